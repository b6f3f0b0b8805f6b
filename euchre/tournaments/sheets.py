"""A table's score sheet for one round."""

from typing import NamedTuple

from euchre.state import Board, Verdict
from euchre.tournaments.mixing import Seats

MOST_POINTS_A_HAND = 4
#: In a game to a target, as far as a typed score goes.
MOST_POINTS = 199


class Line(NamedTuple):
    """One hand."""

    #: By side.
    points: tuple[int, ...]
    maker: int
    trump: str
    alone: bool
    #: The makers'.
    tricks: int

    @classmethod
    def of(cls, board: Board) -> "Line":
        assert board.outcome and board.trump and board.maker is not None
        tricks = board.tricks_of_side(board.rules.side(board.maker))
        return cls(board.outcome.points, board.maker, board.trump, board.alone, tricks)

    def net(self, side: int) -> int:
        return self.points[side] - self.points[1 - side]


class Sheet(NamedTuple):
    #: By seat, whom the round counts for. None is nobody: a computer is never ranked.
    players: Seats
    #: By side, in a teams night.
    teams: Seats = ()
    lines: tuple[Line, ...] = ()
    #: By side. None until the table has finished, and for a game that was called off.
    score: tuple[int, ...] | None = None
    #: Who made each lone march.
    loners: tuple[int, ...] = ()
    corrected: bool = False
    #: Its game has been voided. The score is kept, in case the game is restored.
    void: bool = False
    #: The sides whose team did not turn up.
    absent: tuple[int, ...] = ()

    @property
    def counts(self) -> bool:
        return self.score is not None and not self.void

    def with_lines(self, lines: tuple[Line, ...]) -> "Sheet":
        score = tuple(sum(line.points[side] for line in lines) for side in (0, 1))
        return self._replace(lines=lines, score=score)

    def correct(self, points: tuple[int, ...], hand: int | None = None) -> "Sheet":
        """The points of one hand, or with None of the whole round."""
        if hand is None:
            return self._replace(score=points, corrected=True)
        lines = list(self.lines)
        lines[hand] = lines[hand]._replace(points=points)
        return self.with_lines(tuple(lines))._replace(corrected=True)


def is_lone_march(board: Board) -> bool:
    return board.alone and board.outcome is not None and board.outcome.verdict is Verdict.MARCH
