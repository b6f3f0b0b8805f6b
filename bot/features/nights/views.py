"""What a night tells people, as data with no markup."""

from datetime import datetime
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from bot.features.nights.model import COMPUTER, Night
from bot.features.nights.sittings import Sitting
from bot.gathering.views import Line
from bot.text.words import count, rules_line
from euchre.tournaments.mixing import Seats
from euchre.tournaments.ranking import Standing, loner_prize

TITLE = "Euchre night"


class Seat(NamedTuple):
    """Where one player is in the round that is being played."""

    #: From 1.
    table: int
    partner: str
    opponents: tuple[str, ...]
    sitting: Sitting


def about(night: Night) -> str:
    said = [night.format.capitalize(), rules_line(night.rules)]
    if night.in_person:
        said[1:] = ["in person", night.round_length.each]
    if (plan := night.timetable) and not night.rounds:
        start = datetime.fromtimestamp(plan.starts_at, ZoneInfo(plan.zone))
        said.insert(0, f"{start:%A} {start.day} {start:%B, %H:%M %Z}")
    return " · ".join(said)


def names(night: Night, players: Seats) -> tuple[str, ...]:
    return tuple(entrant.name if entrant else COMPUTER for entrant in night.entrants_at(players))


def seating(night: Night) -> dict[int, Seat]:
    """By player, at the tables that are still playing."""
    seats = {}
    for index, sitting in night.unfinished:
        there = names(night, sitting.seated)
        for at, player in enumerate(sitting.seated):
            if player is not None:
                seats[player] = Seat(index + 1, there[at - 2], there[1 - at % 2 :: 2], sitting)
    return seats


def resting(night: Night) -> tuple[int, ...]:
    """Those with a bye, unless they have since gone home or been called in as a substitute."""
    free = set(night.present).difference(*(sitting.seated for sitting in night.sittings))
    bracket = night.bracket
    if night.in_person and not bracket:
        return tuple(sorted(free))  # Also a team's third player, and a latecomer.
    byes = sorted(bracket.still_in) if bracket else night.rounds[-1].byes
    players = (p for entrant in byes for p in night.members(entrant))
    return tuple(p for p in players if p is not None and p in free)


def standings(night: Night) -> list[Line]:
    rows = night.standings()
    uneven = len({row.played for row in rows if row.played}) > 1
    return [_line(night, row, uneven) for row in rows]


def _line(night: Night, row: Standing, uneven: bool) -> Line:
    players = night.named(row.entrant)
    figure, facts = "", []
    if row.played:
        figure = f"{float(row.average):.2f} a round" if uneven else count(row.points, "point")
        figure = f"{float(row.percent):.1f}%" if night.secret else figure
        facts = [f"won {row.won} of {row.played}", f"{row.points} for, {row.conceded} against"]
        facts = [count(row.played, "round")] if night.tally else facts
        facts += [count(n, noun) for n, noun in ((row.loners, "loner"), (row.byes, "bye")) if n]
    figure = night.bracket.reached(row.entrant) if night.bracket else figure
    note = "left" * set(players).isdisjoint(night.present)
    return Line(row.place, row.entrant, names(night, players), figure, note, tuple(facts))


def most_loners(night: Night) -> tuple[list[str], int]:
    """Who made the most, and how many that is."""
    if night.tally:
        most = max(line.loners for line in night.tally)
        best = (n for n, line in enumerate(night.tally) if most and line.loners == most)
        return [night.name_of(entrant) for entrant in best], most
    players, most = loner_prize(night.format, night.scores)
    return [*names(night, tuple(players))], most


def data_of(night: Night, user_id: int) -> dict[str, Any]:
    data: dict[str, Any] = {
        "night": night.id,
        "server": night.guild_id,
        "opened_at": night.opened_at,
        "format": night.format.value,
        "where": night.where.value,
        "organiser": night.organiser_id == user_id,
    }
    player = night.player(user_id)
    if player is not None:
        entrant = night.entrants[player]
        data |= {"name": entrant.name, "status": entrant.presence.value}
    for row in night.standings():
        if row.entrant == night.ranked_as(player):
            by_round = {number + 1: points for number, points in row.by_round.items()}
            data |= {"place": row.place, "points_by_round": by_round}
            data |= {"lone_marches": row.loners}
    return data
