"""Making trump, going alone, the discard, and the house rules round them."""

from collections.abc import Sequence

from euchre.ai.club.worth import of_suit, trump_worth, worst_card, worth
from euchre.ai.manners import is_needless_loner
from euchre.cards import NO_TRUMP, SAME_COLOUR, SUITS, Card, Suit
from euchre.moves import DEFEND_ALONE, PASS, REDEAL, Kind, Move, call, discard
from euchre.state import Board, Phase
from euchre.views import View

#: The worth that a call needs, from the dealer's left to the dealer, with four players.
ORDER_UP = (2.25, 1.95, 2.25, 2.05)
#: The same in round two, for the turned-down card's colour ("next") and for the other colour.
CALL_NEXT = (1.5, 1.8, 1.7, 1.6)
CALL_ACROSS = (2.05, 1.6, 1.95, 1.6)
#: What going alone needs, by seat, in each round.
ALONE = ((2.75, 3.0, 2.9, 2.85), (2.75, 2.8, 2.85, 2.85))
#: The share of the up-card's worth that counts for the dealer's partner, and against the others.
UP_CARD = {True: 0.15, False: -0.3}
#: What a call needs beyond that, by the number of players. With no partner it takes more.
TABLE_SIZE = {2: -0.3, 3: 0.4, 4: 0.0, 6: -0.1}
NO_TRUMP_EXTRA = 0.4
TO_DEFEND_ALONE = 3.2


def call_or_pass(view: View, caution: float = 0.0) -> Move:
    """`caution` is how much more worth than usual the player wants."""
    suits = sorted({move.suit for move in view.legal if move.kind is Kind.CALL})
    if not suits:
        return _rescue(view)
    strengths = {suit: _strength(view, suit) - caution for suit in suits}
    suit = max(suits, key=lambda suit: strengths[suit] - _needed(view.board, suit))
    strength, alone = strengths[suit], call(suit, alone=True)
    if call(suit) not in view.legal:
        return alone if strength >= _needed_alone(view.board) - 0.4 else _rescue(view)
    if alone in view.legal and _goes_alone(view, alone, strength - caution):
        return alone
    enough = strength >= _needed(view.board, suit) and not _is_too_thin(view, suit)
    return call(suit) if enough or PASS not in view.legal else _rescue(view)


def _place(board: Board) -> int:
    """The mover's seat as one of four, from the dealer's left. Larger tables repeat the middle."""
    seat = board.actor
    if seat == board.dealer:
        return 3
    if seat == board.left_of(board.dealer):
        return 0
    return 1 if board.allies(seat, board.dealer) else 2


def _needed(board: Board, suit: Suit) -> float:
    assert board.up_card is not None
    rules, table = board.rules, ORDER_UP
    if board.phase is Phase.ROUND_TWO:
        table = CALL_NEXT if suit == SAME_COLOUR[board.up_card[1]] else CALL_ACROSS
    needed = table[_place(board)] + TABLE_SIZE[rules.players]
    return needed + 0.1 * rules.benny + NO_TRUMP_EXTRA * (suit == NO_TRUMP)


def _needed_alone(board: Board) -> float:
    needed = ALONE[board.phase is Phase.ROUND_TWO][_place(board)]
    return needed + 0.2 * board.rules.benny + 0.2 * (board.rules.players > 4)


def _holding(view: View, suit: Suit) -> Sequence[Card]:
    """The cards that the mover would play with."""
    board = view.board
    if board.phase is Phase.ROUND_TWO or board.actor != board.dealer:
        return view.cards
    assert board.up_card is not None
    cards = view.cards if board.picked_up else (*view.cards, board.up_card)
    gone = worst_card(cards, suit)
    return [card for card in cards if card != gone]


def _strength(view: View, suit: Suit) -> float:
    """The hand's worth with this trump, allowing for where the up-card goes."""
    board, strength = view.board, worth(_holding(view, suit), suit)
    if board.phase is Phase.ROUND_ONE and board.actor != board.dealer:
        assert board.up_card is not None
        strength += UP_CARD[board.allies(board.actor, board.dealer)] * trump_worth(
            board.up_card, suit
        )
    return strength


def _is_too_thin(view: View, suit: Suit) -> bool:
    """One or two low trumps are not enough, unless the side cards are all but winners."""
    cards = _holding(view, suit)
    trumps = of_suit(cards, suit, suit)
    aces = sum(card[0] == "A" for card in cards)
    low = all(card[0] in "789TQ" for card in trumps)
    return suit != NO_TRUMP and len(trumps) <= 2 and low and len(trumps) + aces < 4


def _goes_alone(view: View, move: Move, strength: float) -> bool:
    return strength >= _needed_alone(view.board) and not is_needless_loner(view, move)


def _rescue(view: View) -> Move:
    if REDEAL in view.legal:
        return REDEAL
    swaps = [move for move in view.legal if move.kind is Kind.UNDER]
    if not swaps:
        return PASS

    def kept(move: Move) -> float:
        cards = [card for card in view.cards if card not in move.cards]
        return max(worth(cards, suit) for suit in SUITS)

    return max(swaps, key=kept)


def name_unseen(view: View) -> Move:
    """With no card to look at, one suit is as good as another."""
    return view.legal[view.hands_scored % len(view.legal)]


def lay_away(view: View) -> Move:
    trump = view.board.trump
    assert trump is not None
    card = worst_card(view.cards, trump)
    alone = discard(card, alone=True)
    if alone in view.legal and _goes_alone(view, alone, _strength(view, trump)):
        return alone
    return discard(card)


def defend(view: View) -> Move:
    assert view.board.trump is not None
    strong = worth(view.cards, view.board.trump) >= TO_DEFEND_ALONE
    return DEFEND_ALONE if strong and not is_needless_loner(view, DEFEND_ALONE) else PASS
