"""A series' view of the nights that count towards it."""

from dataclasses import replace

from bot.features.leagues.model import League, Placing, SeriesNight
from bot.gathering.model import Stage
from bot.gathering.series import PlayedNight
from euchre.tournaments.league import night_points


def runs_at(league: League, at: float) -> bool:
    if league.starts_at is None or league.stage is Stage.SIGN_UP:
        return False
    ends_at = min(league.week_starts(league.weeks), league.ended_at or float("inf"))
    return league.starts_at <= at < ends_at


def counts(league: League, night: PlayedNight) -> bool:
    """A night counts if it starts in the series' channel, during the series."""
    return night.channel_id == league.channel_id and runs_at(league, night.started_at)


def with_night(league: League, night: PlayedNight) -> League:
    if night.stage is not Stage.OVER or not counts(league, night):
        return league
    placings = tuple(
        Placing(user_id, name, night_points(place, night.field))
        for user_id, name, place in night.places
    )
    others = [other for other in league.nights if other.night_id != night.id]
    own = [SeriesNight(night.id, night.started_at, placings)] if placings else []
    nights = tuple(sorted(others + own))
    return league if nights == league.nights else replace(league, nights=nights, closed=False)
