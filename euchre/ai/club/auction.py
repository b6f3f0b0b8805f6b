"""Judging the auction of Bid Euchre and Pepper."""

from collections.abc import Sequence

from euchre.ai.club.worth import of_suit, worth
from euchre.cards import NO_TRUMP, SUITS, Card, Suit, pack, power, suit_of
from euchre.moves import PASS, Move, bid, call
from euchre.views import View

#: What partner and the first lead add to a hand's own tricks.
HELP = 1.3


def _best_suit(view: View) -> Suit:
    return max((*SUITS, NO_TRUMP), key=lambda suit: worth(view.cards, suit))


def _is_laydown(cards: Sequence[Card], trump: Suit) -> bool:
    """Whether the top trumps should draw the rest, and every other card is a winner."""
    outside = [card for card in pack() if card not in cards]

    def is_winner(card: Card) -> bool:
        rivals = of_suit(outside, suit_of(card, trump), trump)
        return all(power(rival, trump) < power(card, trump) for rival in rivals)

    trumps = of_suit(cards, trump, trump)
    tops = sum(map(is_winner, trumps))
    draws_trump = trump == NO_TRUMP or (tops >= 2 and tops + len(trumps) >= 6)
    return draws_trump and all(is_winner(card) for card in cards if card not in trumps)


def bid_or_pass(view: View, caution: float = 0.0) -> Move:
    board = view.board
    assert board.rules.auction is not None
    strength = worth(view.cards, _best_suit(view)) - caution
    bids = [each for each in board.rules.auction.bids if bid(each.name) in view.legal]
    if _is_laydown(view.cards, _best_suit(view)):
        return bid(bids[-1].name)
    partner_has_it = board.is_maker(board.actor)
    tricks = strength + HELP - partner_has_it
    affordable = [each for each in bids[:-1] if each.tricks <= min(tricks, 5)]
    if not affordable:
        return PASS if PASS in view.legal else bid(bids[0].name)
    # A bid scores its tricks however low it is, so go higher only to shut out those still to speak.
    last_word = board.rules.auction.once_round and board.turn == board.dealer
    shutting_out = [each for each in affordable if each.tricks <= 4 and not last_word]
    return bid((shutting_out[-1] if shutting_out else affordable[0]).name)


def name_trump(view: View) -> Move:
    return call(_best_suit(view))
