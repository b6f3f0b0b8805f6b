"""The result of an evaluation. `euchre.ai.evaluation` is its public home."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from euchre.moves import Move


class Results(NamedTuple):
    """The chances that a side makes trump and then does each of these. A march is also made."""

    made: float
    march: float
    #: Or in an auction, set.
    euchred: float


class Forecast(NamedTuple):
    """How the hand may end after one move."""

    #: The standard error of the move's own points.
    error: float
    ours: Results
    theirs: Results


@dataclass(frozen=True, slots=True)
class Evaluation:
    """Every move is tried on the same sampled deals, so errors belong to pairs of moves."""

    #: Expert's move. It plays for the game, so this need not have the most points.
    best: Move
    #: For each legal move: what the viewer's side expects to score this hand, less the others.
    points: Mapping[Move, float]
    #: For each legal move: the side's chance of winning the game, from 0 to 1. A tie is a half.
    wins: Mapping[Move, float]
    #: The standard error of the difference between two moves, for every ordered pair.
    point_errors: Mapping[tuple[Move, Move], float]
    win_errors: Mapping[tuple[Move, Move], float]
    forecasts: Mapping[Move, Forecast] = field(default_factory=dict)

    def error(self, move: Move, other: Move) -> float:
        """The standard error of `points[move] - points[other]`."""
        return self.point_errors[move, other]

    def win_error(self, move: Move, other: Move) -> float:
        """The standard error of `wins[move] - wins[other]`."""
        return self.win_errors[move, other]

    def plays_to_the_score(self, move: Move, other: Move) -> bool:
        """Whether `move` gives up points to `other`, yet does as much to win the game."""
        gives_up = self.points[other] - self.points[move] > 2 * self.error(move, other)
        return gives_up and self.wins[move] >= self.wins[other] - self.win_error(move, other)
