"""A season: a round robin of pairs and its table, or a series of nights."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import NamedTuple, TypeVar

from euchre.tournaments.matches import Leg, Match
from euchre.tournaments.mixing import Seats

T = TypeVar("T")

FEWEST_TEAMS, MOST_TEAMS = 2, 32
#: What a night of a series is worth to its winner, and to whoever came last.
FIRST_PLACE, LAST_PLACE = 100, 10


def round_robin(teams: int) -> list[list[Seats]]:
    """Every team meets every other once. With an odd number each has a bye, `(team, None)`."""
    turning = teams - 1 + teams % 2
    fixed = None if teams % 2 else turning
    return [
        [(n, fixed), *(((n + k) % turning, (n - k) % turning) for k in range(1, turning // 2 + 1))]
        for n in range(turning)
    ]


def by_week(teams: int, weeks: int = 0) -> list[list[Seats]]:
    """The matches of each week: by default one round. Fewer weeks double some rounds up, and more
    hold as many whole round robins as fit."""
    rounds = round_robin(teams)
    rounds *= max(1, weeks // len(rounds))
    plan: list[list[Seats]] = [[] for _ in range(min(weeks or len(rounds), len(rounds)))]
    for number, matches in enumerate(rounds):
        plan[number * len(plan) // len(rounds)] += [one for one in matches if None not in one]
    return plan


def placed(rows: Iterable[T], merit: Callable[[T], Sequence[int]]) -> list[tuple[int, T]]:
    """Best first, with places from 1. Those who are level share a place, and keep their order."""
    ranked = sorted(((tuple(merit(row)), row) for row in rows), key=itemgetter(0), reverse=True)
    merits = [own for own, _ in ranked]
    return [(merits.index(own) + 1, row) for own, row in ranked]


@dataclass(slots=True)
class TeamRecord:
    team: int
    won: int = 0
    #: Counting forfeits.
    lost: int = 0
    forfeited: int = 0
    scored: int = 0
    conceded: int = 0

    @property
    def difference(self) -> int:
        return self.scored - self.conceded


def league_table(teams: int, matches: Sequence[Match]) -> list[tuple[int, TeamRecord]]:
    """By wins, then wins among those who are level, then point difference, then points scored."""
    rows = [TeamRecord(team) for team in range(teams)]
    beat = Counter[tuple[int, int | None]]()
    for match in matches:
        if not match.settled:
            continue
        winner, played = match.winner, match.played_out
        # A pair that walks out is spared no points, and keeps none that computers won.
        scores = [
            leg.score
            for leg in match.counted
            if not leg.absent or Leg(leg.score).winner == leg.winner
        ]
        for side, team in enumerate(match.sides):
            row, won = rows[team or 0], winner == side
            row.won, row.lost = row.won + won, row.lost + (not won)
            row.forfeited += not (won or played)
            beat[row.team, match.sides[1 - side]] += won
            for score in scores:
                row.scored += score[side]
                row.conceded += score[1 - side]

    def merit(row: TeamRecord) -> tuple[int, ...]:
        among_equals = sum(beat[row.team, other.team] for other in rows if other.won == row.won)
        return row.won, among_equals, row.difference, row.scored

    return placed(rows, merit)


def night_points(place: int, field: int) -> int:
    """Falls evenly with the place, so that a small night and a large one are worth the same."""
    return FIRST_PLACE - (FIRST_PLACE - LAST_PLACE) * (place - 1) // max(field - 1, 1)


class SeriesRecord(NamedTuple):
    player: int
    total: int
    #: The points of every night that they were placed in, best first.
    nights: tuple[int, ...]


def series_table(nights: Iterable[Mapping[int, int]], best: int) -> list[tuple[int, SeriesRecord]]:
    """Each night is points by player. Ties go to the best night, then the next best, and so on."""
    earned: dict[int, list[int]] = {}
    for night in nights:
        for player, points in night.items():
            earned.setdefault(player, []).append(points)
    ordered = {player: tuple(sorted(points, reverse=True)) for player, points in earned.items()}
    rows = (SeriesRecord(player, sum(own[:best]), own) for player, own in ordered.items())
    return placed(rows, lambda row: (row.total, *row.nights))
