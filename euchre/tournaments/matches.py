"""A match between two teams: one game, or the best of several."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from euchre.tournaments.mixing import Seats


class Leg(NamedTuple):
    """One game of a match."""

    #: By side.
    score: tuple[int, ...]
    game_id: int | None = None
    #: The sides that nobody played for. They lose it, whatever computers scored for them.
    absent: tuple[int, ...] = ()
    void: bool = False
    corrected: bool = False

    @property
    def winner(self) -> int | None:
        if len(self.absent) == 1:
            return 1 - self.absent[0]
        if self.absent or self.score[0] == self.score[1]:
            return None
        return int(self.score[1] > self.score[0])


@lru_cache(maxsize=2048)
def _tally(legs: tuple[Leg, ...], best_of: int) -> tuple[tuple[Leg, ...], tuple[int, ...]]:
    """Cached, since every redraw of a league asks about every match."""
    counted, wins = [], [0, 0]
    for leg in legs:
        if not leg.void and leg.winner is not None and 2 * max(wins) < best_of:
            counted.append(leg)
            wins[leg.winner] += 1
    return tuple(counted), tuple(wins)


class Match(NamedTuple):
    #: Teams. None is a bye, or in a bracket a team that is not known yet.
    sides: Seats
    best_of: int = 1
    legs: tuple[Leg, ...] = ()
    #: The sides that gave it up. When both did, nobody wins.
    forfeited: tuple[int, ...] = ()

    @property
    def counted(self) -> tuple[Leg, ...]:
        """The games with a winner, up to the one that decided the match."""
        return _tally(self.legs, self.best_of)[0]

    @property
    def wins(self) -> tuple[int, ...]:
        return _tally(self.legs, self.best_of)[1]

    @property
    def played_out(self) -> bool:
        return 2 * max(self.wins) > self.best_of

    @property
    def settled(self) -> bool:
        return bool(self.forfeited) or self.played_out

    @property
    def winner(self) -> int | None:
        """A side."""
        if self.played_out:
            return int(self.wins[1] > self.wins[0])
        return 1 - self.forfeited[0] if len(self.forfeited) == 1 else None

    @property
    def score(self) -> tuple[int, ...] | None:
        """The points of a single game, or the games won of a longer match."""
        if not (counted := self.counted):
            return None
        return counted[0].score if self.best_of == 1 else self.wins

    def without(self, out: Collection[int]) -> "Match":
        """Unless it is settled, forfeited by whichever of its teams have withdrawn."""
        gone = tuple(side for side, team in enumerate(self.sides) if team in out)
        return self._replace(forfeited=gone) if gone and not self.settled else self

    def turned(self) -> "Match":
        """The same match, with its sides the other way round."""
        legs = tuple(
            leg._replace(score=leg.score[::-1], absent=tuple(1 - side for side in leg.absent))
            for leg in self.legs
        )
        forfeited = tuple(1 - side for side in self.forfeited)
        return Match(self.sides[::-1], self.best_of, legs, forfeited)
