"""A series' view of the nights that count towards it."""

from dataclasses import replace

from bot.features.leagues.model import League, Placing, SeriesNight
from bot.features.nights.model import Night
from bot.gathering.event import Stage
from euchre.tournaments.league import night_points


def counts(league: League, night: Night) -> bool:
    """A night counts if it starts in the series' channel, during the series."""
    if league.starts_at is None or league.stage is Stage.SIGN_UP or not night.rounds:
        return False
    ends_at = min(league.week_starts(league.weeks), league.ended_at or float("inf"))
    return night.channel_id == league.channel_id and league.starts_at <= night.started_at < ends_at


def with_night(league: League, night: Night) -> League:
    """Both of a pair earn its points."""
    if night.stage is not Stage.OVER or not counts(league, night):
        return league
    rows = night.standings()
    rows = rows if any(row.played for row in rows) else []
    field = sum(row.place is not None for row in rows)
    placings = tuple(
        Placing(entrant.user_id, entrant.name, night_points(row.place, field))
        for row in rows
        for player in night.members(row.entrant)
        if row.place and player is not None and (entrant := night.entrants[player]).user_id
    )
    others = [other for other in league.nights if other.night_id != night.id]
    own = [SeriesNight(night.id, night.started_at, placings)] if placings else []
    nights = tuple(sorted(others + own))
    return league if nights == league.nights else replace(league, nights=nights, closed=False)
