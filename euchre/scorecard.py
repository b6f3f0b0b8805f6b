"""What everyone at the table knows of a game: each hand's board, and the score."""

from typing import NamedTuple

from euchre.rules import Rules
from euchre.state import Board


class Scorecard(NamedTuple):
    rules: Rules
    starting_score: tuple[int, ...]
    #: By side.
    score: tuple[int, ...]
    boards: tuple[Board, ...]
    hands_scored: int
    over: bool
    #: A side. None while the game runs, and after a tie.
    winner: int | None

    @property
    def board(self) -> Board:
        """Of the hand being played, or the one just finished."""
        return self.boards[-1]

    @property
    def turn(self) -> int | None:
        """None between hands."""
        return self.board.turn if self.boards else None

    @property
    def previous_board(self) -> Board | None:
        return self.boards[-2] if len(self.boards) > 1 else None

    @property
    def last_played(self) -> Board | None:
        """The latest finished hand that had tricks."""
        return next((b for b in reversed(self.boards) if b.outcome and b.tricks), None)

    def scores(self) -> list[tuple[int, ...]]:
        """The starting score, then the score after each finished hand."""
        scores = [self.starting_score]
        for board in self.boards:
            if outcome := board.outcome:
                scores.append(tuple(map(sum, zip(scores[-1], outcome.points, strict=True))))
        return scores
