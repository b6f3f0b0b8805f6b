"""Making trump, going alone, the discard, and the house rules round them."""

from collections.abc import Sequence

from euchre.ai.club.worth import of_suit, trump_worth, worst_card, worth
from euchre.ai.conventions import partner_denied_next
from euchre.ai.manners import is_needless_loner
from euchre.cards import NO_TRUMPS, SAME_COLOUR, SUITS, Card, Suit, power, suit_of
from euchre.moves import DEFEND_ALONE, PASS, REDEAL, Kind, Move, call, discard
from euchre.state import Board, Phase
from euchre.views import View

#: The worth that a call needs, from the dealer's left to the dealer, with four players.
ORDER_UP = (1.65, 1.3, 1.95, 1.6)
#: The same in round two, for the turned-down card's colour ("next") and for the other colour.
CALL_NEXT = (1.1, 1.45, 1.25, 1.15)
CALL_ACROSS = (1.55, 1.2, 1.3, 1.25)
#: What calling next needs beyond that, when partner has agreed to call it and has passed.
NEXT_DENIED = 0.15
#: What going alone needs, by seat, in each round.
ALONE = ((2.55, 3.05, 3.1, 2.75), (2.7, 2.95, 2.95, 2.6))
#: What each ace and jack adds to the need: it is as good for defending, so a pass is worth more.
DEFENCE = 0.2
#: The first seat calls first in round two as well, so it waits with this share of another suit's
#: worth above a bare call.
WAITING, BARE_CALL = 0.4, 1.5
#: What a side ace adds for a loner, beyond its usual worth.
LONE_ACE = 0.15
#: The share of the up-card's worth that counts for the dealer's partner, and against the others.
UP_CARD = {True: 0.15, False: -0.3}
#: What a call needs beyond that, by the number of players. With no partner it takes more.
TABLE_SIZE = {2: -0.3, 3: 0.4, 4: 0.0, 6: -0.1}
NO_TRUMP_EXTRA = 0.4
TO_DEFEND_ALONE = 3.2
#: What going alone needs beyond the usual, under each house rule.
ALONE_EXTRA = {"benny": 0.2, "partners_best": -0.5, "alone_must_take_five": 0.65}


def call_or_pass(view: View, caution: float = 0.0) -> Move:
    """`caution` is how much more worth than usual the player wants."""
    suits = sorted({move.suit for move in view.legal if move.kind is Kind.CALL})
    if not suits:
        return _rescue(view)
    strengths = {suit: _strength(view, suit) - caution for suit in suits}
    suit = max(suits, key=lambda suit: strengths[suit] - _needed(view, suit))
    strength, alone = strengths[suit], call(suit, alone=True)
    if call(suit) not in view.legal:
        return alone if strength >= _needed_alone(view.board) - 0.4 else _rescue(view)
    if PASS in view.legal and (strength < _needed(view, suit) or _is_too_thin(view, suit)):
        return _rescue(view)
    lone = alone in view.legal and _goes_alone(view, alone, strength - caution)
    return alone if lone else call(suit)


def _place(board: Board) -> int:
    """The mover's seat as one of four, from the dealer's left. Larger tables repeat the middle."""
    seat = board.actor
    if seat == board.dealer:
        return 3
    if seat == board.left_of(board.dealer):
        return 0
    return 1 if board.allies(seat, board.dealer) else 2


def _needed(view: View, suit: Suit) -> float:
    board = view.board
    assert board.up_card is not None
    rules, table = board.rules, ORDER_UP
    if board.phase is Phase.ROUND_TWO:
        table = CALL_NEXT if suit == SAME_COLOUR[board.up_card[1]] else CALL_ACROSS
    needed = table[_place(board)] + TABLE_SIZE[rules.players]
    needed += NEXT_DENIED * (table is CALL_NEXT and partner_denied_next(view))
    needed += DEFENCE * sum(card[0] in "AJ" for card in view.cards)
    if board.phase is Phase.ROUND_ONE and not _place(board):
        other = max(worth(view.cards, other) for other in SUITS if other != suit)
        needed += WAITING * max(other - BARE_CALL, 0)
    return needed + 0.1 * rules.benny + NO_TRUMP_EXTRA * (suit in NO_TRUMPS)


def _needed_alone(board: Board) -> float:
    needed = ALONE[board.phase is Phase.ROUND_TWO][_place(board)]
    extras = (extra for key, extra in ALONE_EXTRA.items() if board.rules[key])
    return needed + sum(extras) + 0.2 * (board.rules.players > 4)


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
    return suit not in NO_TRUMPS and len(trumps) <= 2 and low and len(trumps) + aces < 4


def _goes_alone(view: View, move: Move, strength: float) -> bool:
    trump = move.suit or view.board.trump
    aces = sum(card[0] == "A" and card[1] != trump for card in view.cards)
    strength += LONE_ACE * aces * (trump in SUITS)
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


def give_best(view: View) -> Move:
    """The highest trump, or else the highest card, from the shortest suit."""
    trump = view.board.trump

    def merit(move: Move) -> tuple[int, int]:
        return power(move.card, trump), -len(of_suit(view.cards, suit_of(move.card, trump), trump))

    return max(view.legal, key=merit)


def defend(view: View) -> Move:
    assert view.board.trump is not None
    strong = worth(view.cards, view.board.trump) >= TO_DEFEND_ALONE
    return DEFEND_ALONE if strong and not is_needless_loner(view, DEFEND_ALONE) else PASS
