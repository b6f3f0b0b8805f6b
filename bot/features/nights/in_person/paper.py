"""A night's PDF."""

from bot.features.nights.model import Night
from bot.features.nights.rules.rounds import as_if_started, sheet_for
from euchre.tournaments.charts import Seating
from euchre.tournaments.mixing import Seats


def seatings(night: Night) -> list[Seating]:
    """Of people, for the rounds so far and those that are planned."""
    night, found = as_if_started(night), []
    for played in night.rounds:
        tables = tuple(one.sheet.players for one in played.sittings)
        byes = (p for entrant in played.byes for p in night.members(entrant) if p is not None)
        found.append(Seating(tables, tuple(byes)))
    ahead: list[Seats] = []
    for planned in night.plan:
        tables = tuple(sheet_for(night, seats, ahead).players for seats in planned.tables)
        ahead += tables
        found.append(Seating(tables, tuple(sorted(set(night.present).difference(*tables)))))
    return found


def pdf(night: Night, title: str, size: str) -> tuple[bytes, list[str]]:
    """And the names that no font could print. Run it in a thread."""
    from bot.art import paper  # Slow to load, and seldom needed.

    rounds = seatings(night)
    named = (p for one in rounds for seats in (*one.tables, one.byes) for p in seats)
    players = sorted({*night.present, *(p for p in named if p is not None)})
    at = {player: place for place, player in enumerate(players)}
    renumbered = [
        Seating(
            tuple(tuple(None if p is None else at[p] for p in seats) for seats in one.tables),
            tuple(at[player] for player in one.byes),
        )
        for one in rounds
    ]
    names = [night.entrants[player].name for player in players]
    length = len(night.bracket.rounds) * night.best_of if night.bracket else 0
    programme = paper.Programme(title, names, renumbered, night.in_teams, night.loners, length)
    return paper.night_pdf(programme, size), paper.unprintable(names)
