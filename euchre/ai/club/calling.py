"""Making trump, going alone, the discard, and the house rules round them."""

from euchre.ai.club.worth import worst_card, worth
from euchre.cards import BENNY, NO_TRUMP, SAME_COLOUR, SUITS, Card, Suit
from euchre.moves import DEFEND_ALONE, PASS, REDEAL, Kind, Move, call, discard
from euchre.state import Phase
from euchre.views import View

#: The worth that a call needs, by the number of players.
TO_CALL = {2: 2.0, 3: 2.6, 4: 2.2, 6: 1.9}
TO_GO_ALONE = 3.3
TO_DEFEND_ALONE = 3.2
#: The share of the up-card's worth that counts for the dealer's partner, and against the others.
UP_CARD_FOR, UP_CARD_AGAINST = 0.4, 0.6
#: The dealer turned down this colour, so the other side is likelier to hold its bowers.
NEXT_SUIT = 0.15


def call_or_pass(view: View) -> Move:
    suits = sorted({move.suit for move in view.legal if move.kind is Kind.CALL})
    if not suits:
        return _rescue(view)
    suit = max(suits, key=lambda suit: prospects(view, suit))
    strength, rules = prospects(view, suit), view.board.rules
    alone = call(suit, alone=True)
    if alone in view.legal and _wants_to_go_alone(view, strength):
        return alone
    if call(suit) not in view.legal:
        return alone if strength >= TO_GO_ALONE - 0.4 else _rescue(view)
    needed = TO_CALL[rules.players] + 0.1 * rules.benny - 0.1 * (rules.deck > 24)
    return call(suit) if strength >= needed or PASS not in view.legal else _rescue(view)


def prospects(view: View, suit: Suit) -> float:
    """The hand's worth with this trump, allowing for where the up-card goes."""
    board, seat = view.board, view.board.actor
    assert board.up_card is not None
    dealing_side = board.allies(seat, board.dealer)
    if board.phase is Phase.ROUND_TWO:
        is_next = suit == SAME_COLOUR[board.up_card[1]]
        lean = NEXT_SUIT if is_next != dealing_side and suit != NO_TRUMP else 0.0
        return worth(view.cards, suit) + lean
    if seat == board.dealer:
        return _after_discard((*view.cards, board.up_card), suit)
    share = UP_CARD_FOR if dealing_side else -UP_CARD_AGAINST
    return worth(view.cards, suit) + share * worth([board.up_card], suit)


def _after_discard(cards: tuple[Card, ...], trump: Suit) -> float:
    gone = worst_card(cards, trump)
    return worth([card for card in cards if card != gone], trump)


def march_is_enough(view: View) -> bool:
    """Whether a march with partner would win the game, so that a loner has nothing to add."""
    rules = view.board.rules
    side = rules.side(view.board.actor)
    ours = view.score[side] + rules.size.march
    lead = ours - max(points for other, points in enumerate(view.score) if other != side)
    return not rules.hands and ours >= rules.target and lead > rules.win_by_two


def _wants_to_go_alone(view: View, strength: float) -> bool:
    needed = TO_GO_ALONE + 0.2 * (view.board.rules.players > 4)
    return strength >= needed and not march_is_enough(view)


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
    may_go_alone = view.board.up_card == BENNY and view.board.rules.allows_loners
    alone = may_go_alone and _wants_to_go_alone(view, _after_discard(view.cards, trump))
    return discard(card, alone)


def defend(view: View) -> Move:
    assert view.board.trump is not None
    strong = worth(view.cards, view.board.trump) >= TO_DEFEND_ALONE
    return DEFEND_ALONE if strong and not march_is_enough(view) else PASS
