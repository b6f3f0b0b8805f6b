"""Judging the auction of Bid Euchre and Pepper."""

from euchre.ai.club.worth import of_suit, worth
from euchre.cards import NO_TRUMPS, SUITS, Card, Suit, power, suit_of, without
from euchre.moves import PASS, Move, bid, call
from euchre.views import View

#: What partner and the first lead add to a hand's own tricks, with one pack.
HELP = 1.3
#: By the number of packs: that help, and what a no-trump hand's worth overstates.
_HELP, _NO_TRUMP_DOUBT = {1: HELP, 2: 2.9}, {1: 0.0, 2: 0.6}


def _tricks(view: View, trump: Suit) -> float:
    """What the side may hope to take."""
    copies = view.board.rules.copies
    doubt = _NO_TRUMP_DOUBT[copies] * (trump in NO_TRUMPS)
    return worth(view.cards, trump, copies) + _HELP[copies] - doubt


def _best_suit(view: View) -> Suit:
    return max((*SUITS, *view.board.rules.no_trumps), key=lambda suit: _tricks(view, suit))


def _is_laydown(view: View, trump: Suit) -> bool:
    """Whether the top trumps should draw the rest, and every other card is a winner."""
    cards, outside = view.cards, without(view.board.rules.pack, view.cards)

    def is_winner(card: Card) -> bool:
        rivals = of_suit(outside, suit_of(card, trump), trump)
        return all(power(rival, trump) <= power(card, trump) for rival in rivals)

    trumps = of_suit(cards, trump, trump)
    tops = sum(map(is_winner, trumps))
    draws_trump = tops >= 2 * view.board.rules.copies and tops + len(trumps) >= len(cards)
    side_cards_win = all(is_winner(card) for card in cards if card not in trumps)
    return (trump in NO_TRUMPS or draws_trump) and side_cards_win


def bid_or_pass(view: View, caution: float = 0.0) -> Move:
    board, trump = view.board, _best_suit(view)
    assert board.rules.auction is not None
    bids = [each for each in board.rules.auction.bids if bid(each.name) in view.legal]
    if _is_laydown(view, trump):
        return bid(bids[-1].name)
    partner_has_it, size = board.is_maker(board.actor), board.rules.hand_size
    tricks = _tricks(view, trump) - (caution + partner_has_it) * board.rules.copies
    affordable = [each for each in bids[:-1] if each.tricks <= min(tricks, size - 1)]
    if not affordable:
        return PASS if PASS in view.legal else bid(bids[0].name)
    # A bid scores its tricks however low it is, so go higher only to shut out those still to speak.
    last_word = board.rules.auction.once_round and board.turn == board.dealer
    shutting_out = [each for each in affordable if each.tricks <= size * 2 / 3 and not last_word]
    return bid((shutting_out[-1] if shutting_out else affordable[0]).name)


def name_trump(view: View) -> Move:
    return call(_best_suit(view))
