"""The one gate for hidden cards. Messages, hints and computer players get a view, never a game."""

from typing import NamedTuple

from euchre.cards import Card, sort_cards
from euchre.conventions import Conventions
from euchre.game import Game
from euchre.hands import legal_moves
from euchre.moves import Move
from euchre.state import Board, Hand, Phase


class View(NamedTuple):
    board: Board
    #: None for an onlooker.
    seat: int | None
    score: tuple[int, ...]
    hands_scored: int
    #: The seat's own cards, sorted. Empty for a dealer who must name trump on a turned benny.
    cards: tuple[Card, ...] = ()
    #: The seat's own discard, as dealer.
    discard: Card | None = None
    #: Empty unless it is this seat's turn.
    legal: tuple[Move, ...] = ()
    #: The seat's own discard, as a loner who called for best.
    lone_discard: Card | None = None
    #: The card given in call for best, which the loner and their partner both know.
    given: Card | None = None
    #: What the seat has agreed with its partner.
    conventions: Conventions = frozenset()

    @property
    def discards(self) -> tuple[Card, ...]:
        """All that the seat has laid away. A dealer who calls for best discards twice."""
        return tuple(filter(None, (self.discard, self.lone_discard)))


def _visible(hand: Hand, seat: int) -> tuple[Card, ...]:
    board = hand.board
    if board.phase is Phase.TURNED_BENNY and seat == board.dealer:
        return ()
    return sort_cards(hand.cards[seat], board.trump)


def view_of(game: Game, seat: int | None, conventions: Conventions = frozenset()) -> View:
    """What `seat` may know of the current hand."""
    hand = game.hand
    if seat is None:
        return View(hand.board, None, game.score, game.hands_scored)
    return View(
        hand.board,
        seat,
        game.score,
        game.hands_scored,
        cards=_visible(hand, seat),
        discard=hand.discard if seat == hand.board.dealer else None,
        # Sorted, so that the order in which the cards were dealt plays no part.
        legal=tuple(sorted(legal_moves(hand))) if seat == hand.board.turn else (),
        lone_discard=hand.lone_discard if seat == hand.board.maker else None,
        given=hand.given if hand.given and hand.board.is_maker(seat) else None,
        conventions=conventions,
    )


def open_hands(game: Game) -> tuple[tuple[Card, ...], ...]:
    """Every seat's cards, for an open practice game."""
    return tuple(_visible(game.hand, seat) for seat in range(game.rules.players))
