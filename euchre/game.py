"""A whole game: its rules, its hands and its score."""

from collections.abc import Iterator
from typing import NamedTuple

from euchre.deals import Deal
from euchre.errors import DealError, WrongPhase
from euchre.hands import apply_move, legal_moves, start_hand
from euchre.moves import Move
from euchre.rules import Rules
from euchre.scorecard import Scorecard
from euchre.scoring import judge_game
from euchre.state import Hand, Verdict


class Game(NamedTuple):
    """Immutable: `deal` and `apply` return a new game, or raise an error that says why not."""

    rules: Rules
    starting_score: tuple[int, ...]
    #: By side.
    score: tuple[int, ...]
    hands: tuple[Hand, ...] = ()
    hands_scored: int = 0
    over: bool = False
    #: A side. None while the game runs, and after a tie.
    winner: int | None = None

    @classmethod
    def new(cls, rules: Rules, score: tuple[int, ...] | None = None) -> "Game":
        score = score or (0,) * rules.sides
        over, winner = judge_game(rules, score, 0)
        return cls(rules, score, score, over=over, winner=winner)

    @property
    def hand(self) -> Hand:
        """The hand being played, or the one just finished."""
        return self.hands[-1]

    @property
    def turn(self) -> int | None:
        """None between hands."""
        return self.hands[-1].board.turn if self.hands else None

    @property
    def next_dealer(self) -> int | None:
        """None before the first deal, when anyone may deal."""
        if not self.hands:
            return None
        board = self.hand.board
        again = board.outcome is not None and board.outcome.verdict is Verdict.REDEAL
        return board.dealer if again else (board.dealer + 1) % self.rules.players

    def legal(self) -> list[Move]:
        return legal_moves(self.hand) if self.hands else []

    def deal(self, deal: Deal) -> "Game":
        if self.over:
            raise DealError("The game is already over.")
        if self.turn is not None:
            raise DealError("The hand before this one is not finished.")
        hand = start_hand(self.rules, deal)
        if self.next_dealer not in (None, deal.dealer):
            raise DealError(f"The dealer must be seat {self.next_dealer}, not {deal.dealer}.")
        return self._replace(hands=(*self.hands, hand))

    def apply(self, move: Move) -> "Game":
        if not self.hands:
            raise WrongPhase("No cards have been dealt.")
        hand = apply_move(self.hand, move)
        game = self._replace(hands=(*self.hands[:-1], hand))
        board, outcome = hand.board, hand.board.outcome
        if outcome is None or board.maker is None:
            return game
        score = tuple(old + new for old, new in zip(self.score, outcome.points, strict=True))
        scored = self.hands_scored + 1
        made_by = self.rules.side(board.maker) if outcome.verdict is Verdict.MADE else None
        over, winner = judge_game(self.rules, score, scored, made_by)
        return game._replace(score=score, hands_scored=scored, over=over, winner=winner)

    def positions(self) -> Iterator[tuple["Game", Move]]:
        """Each earlier position of the game, with the move that was made from it."""
        game = Game.new(self.rules, self.starting_score)
        for hand in self.hands:
            game = game.deal(hand.deal)
            for move in hand.moves:
                yield game, move
                game = game.apply(move)

    def scores(self) -> list[tuple[int, ...]]:
        """The starting score, then the score after each finished hand."""
        return self.scorecard().scores()

    def scorecard(self) -> Scorecard:
        boards = tuple([hand.board for hand in self.hands])
        return Scorecard(self.rules, self.starting_score, self.score, boards, *self[4:])
