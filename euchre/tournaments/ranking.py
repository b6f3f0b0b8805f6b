"""Who is winning.

The fairness rule: everything is compared per round played, so a bye, a late start or an early
night neither helps nor hurts. To be placed, a player must be there for half the rounds, so that
one lucky round cannot win the night.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from euchre.tournaments.formats import Format
from euchre.tournaments.sheets import Line, Sheet


class Scores(NamedTuple):
    """One round."""

    sheets: Sequence[Sheet]
    byes: Sequence[int] = ()
    #: Every table has finished.
    complete: bool = True


class Tallied(NamedTuple):
    """One player's line in a paper tally."""

    #: By round. None for a round that they did not play.
    points: tuple[int | None, ...]
    loners: int = 0
    byes: int = 0


@dataclass(slots=True)
class Standing:
    #: A player, or in a teams night a team.
    entrant: int
    #: From 1, and shared by those whom no tie-break parts. None for too few rounds.
    place: int | None = None
    #: Points by round, for the rounds played.
    by_round: dict[int, int] = field(default_factory=dict)
    byes: int = 0
    #: The rounds in which they had a bye, or a game that came to no result.
    excused: int = 0
    won: int = 0
    loners: int = 0
    conceded: int = 0
    matchpoints: int = 0
    possible: int = 0

    @property
    def played(self) -> int:
        return len(self.by_round)

    @property
    def points(self) -> int:
        return sum(self.by_round.values())

    @property
    def average(self) -> Fraction:
        return Fraction(self.points, self.played or 1)

    @property
    def percent(self) -> Fraction:
        return Fraction(100 * self.matchpoints, self.possible or 1)

    def merit(self, format: Format) -> tuple[Fraction, ...]:
        ties = (Fraction(n, self.played or 1) for n in (self.won, self.loners, -self.conceded))
        return (self.percent if format.same_deals else self.average, *ties)


def matchpoints(line: Line, side: int, everywhere: Iterable[Line]) -> int:
    """2 for each other pair that did worse with these cards, and 1 for each that did the same.

    `everywhere` is this hand at every table, `line` included.
    """
    own = line.net(side)
    return sum((own > other.net(side)) + (own >= other.net(side)) for other in everywhere) - 1


def _counted(format: Format, scores: Scores) -> list[Sheet]:
    finished = [sheet for sheet in scores.sheets if sheet.counts]
    # Points from one duplicate table would tell the others what their cards are worth.
    if format.same_deals and not (scores.complete and len(finished) > 1):
        return []
    return finished


@lru_cache(maxsize=256)
def _earned(tables: tuple[tuple[Line, ...], ...]) -> list[int]:
    """Each table's matchpoints for side 0. Cached, since every redraw asks for every round."""
    hands = list(zip(*tables, strict=True))
    return [sum(matchpoints(line, 0, hands[n]) for n, line in enumerate(own)) for own in tables]


def rank(format: Format, entrants: Iterable[int], rounds: Sequence[Scores]) -> list[Standing]:
    """Best first, then those without a place. `entrants` has everyone whom the rounds name."""
    rows = {entrant: Standing(entrant) for entrant in entrants}
    held = 0
    for number, scores in enumerate(rounds):
        sheets = _counted(format, scores)
        earned = _earned(tuple(s.lines for s in sheets)) if format.same_deals else []
        for table, sheet in enumerate(sheets):
            for side in (0, 1):
                for row in _credit(rows, number, sheet, side):
                    if earned:
                        possible = 2 * (len(sheets) - 1) * len(sheet.lines)
                        row.matchpoints += possible - earned[table] if side else earned[table]
                        row.possible += possible
        if sheets and scores.complete:
            held += 1
            _excuse(rows, number, scores)
    return _placed(format, rows, held)


def rank_tally(lines: Sequence[Tallied]) -> list[Standing]:
    """As a progressive night is. A tally does not say who won a round, or what was conceded."""
    rows = {}
    for entrant, (points, loners, byes) in enumerate(lines):
        by_round = {number: made for number, made in enumerate(points) if made is not None}
        rows[entrant] = Standing(entrant, None, by_round, byes, excused=byes, loners=loners)
    held = len({number for row in rows.values() for number in row.by_round})
    return _placed(Format.PROGRESSIVE, rows, held)


def _placed(format: Format, rows: dict[int, Standing], held: int) -> list[Standing]:
    def standing(row: Standing) -> tuple[bool, bool, tuple[Fraction, ...]]:
        enough = row.played > 0 and 2 * (row.played + row.excused) >= held
        return enough, row.played > 0, row.merit(format)

    keys = {entrant: standing(row) for entrant, row in rows.items()}
    ranked = sorted(rows.values(), key=lambda row: keys[row.entrant], reverse=True)
    for place, row in enumerate(ranked, 1):
        above = ranked[place - 2]
        if keys[row.entrant][0]:
            level = place > 1 and keys[above.entrant] == keys[row.entrant]
            row.place = above.place if level else place
    return ranked


def _credit(rows: dict[int, Standing], number: int, sheet: Sheet, side: int) -> list[Standing]:
    """Add a side's round to the rows that it counts for, and return them."""
    assert sheet.score is not None
    if side in sheet.absent:
        return []
    own, against = sheet.score[side], sheet.score[1 - side]
    players = sheet.players[side::2]
    credited = [rows[e] for e in (sheet.teams[side::2] or players) if e is not None]
    for row in credited:
        row.by_round[number] = own
        row.conceded += against
        row.won += own > against
        row.loners += sum(p in players if sheet.teams else p == row.entrant for p in sheet.loners)
    return credited


def _excuse(rows: dict[int, Standing], number: int, scores: Scores) -> None:
    """Whoever was there and has no score, through no fault of their own, has still attended."""
    unscored = (e for s in scores.sheets if not s.counts for e in s.teams or s.players)
    for entrant in {*scores.byes, *unscored}:
        if entrant is not None and number not in rows[entrant].by_round:
            rows[entrant].excused += 1
            rows[entrant].byes += entrant in scores.byes


def loner_prize(format: Format, rounds: Sequence[Scores]) -> tuple[list[int], int]:
    """The players with the most lone marches, and how many that is."""
    made = Counter(p for scores in rounds for s in _counted(format, scores) for p in s.loners)
    most = max(made.values(), default=0)
    return sorted(player for player, count in made.items() if count == most), most
