"""A decision as plain data, to store or to share. It has only what its own seat may know."""

from dataclasses import dataclass

from euchre.cards import Card
from euchre.conventions import Convention
from euchre.deals import Deal
from euchre.hands import opening_board
from euchre.moves import FACE_DOWN, Kind, Move, parse_move
from euchre.options import Value
from euchre.phases import PHASES
from euchre.rules import Rules
from euchre.state import Hand
from euchre.views import View


def empty_hand(rules: Rules, dealer: int, up_card: Card | None) -> Hand:
    """The start of a hand in which no card but the up-card has a place yet."""
    deal = Deal(dealer, ((),) * rules.players, (up_card,) if up_card else ())
    return Hand(opening_board(rules, dealer, up_card), deal, deal.cards, deal.kitty)


def after_public(hand: Hand, move: Move) -> Hand:
    """The hand after a move as the whole table sees it. Nothing is checked."""
    board = hand.board._replace(log=(*hand.board.log, (hand.board.actor, move)))
    unseen = move._replace(cards=("",)) if move.kind in FACE_DOWN else move
    return PHASES[board.phase].advance(hand.with_board(board), unseen)


def _public_move(text: str) -> Move:
    kind, *rest = text.split()
    return Move(Kind(kind), alone=bool(rest)) if rest in ([], ["alone"]) else parse_move(text)


@dataclass(frozen=True, slots=True)
class Question:
    rules: dict[str, Value]
    score: tuple[int, ...]
    dealer: int
    up_card: Card | None
    #: The mover's, now.
    cards: tuple[Card, ...]
    #: As the table saw them.
    moves: tuple[str, ...]
    hands_scored: int = 0
    discard: Card | None = None
    lone_discard: Card | None = None
    given: Card | None = None
    conventions: tuple[Convention, ...] = ()

    @classmethod
    def of(cls, view: View) -> "Question":
        board = view.board
        return cls(
            board.rules.changes(),
            view.score,
            board.dealer,
            board.up_card,
            view.cards,
            tuple(str(move) for _, move in board.log),
            view.hands_scored,
            view.discard,
            view.lone_discard,
            view.given,
            tuple(sorted(view.conventions)),
        )

    def view(self) -> View:
        hand = empty_hand(Rules.of(self.rules), self.dealer, self.up_card)
        for text in self.moves:
            hand = after_public(hand, _public_move(text))
        board = hand.board
        return View(
            board,
            board.actor,
            self.score,
            self.hands_scored,
            self.cards,
            self.discard,
            tuple(sorted(PHASES[board.phase].legal(board, self.cards))),
            self.lone_discard,
            self.given,
            frozenset(self.conventions),
        )
