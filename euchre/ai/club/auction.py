"""Judging the auction of Bid Euchre and Pepper."""

from euchre.ai.club.worth import worth
from euchre.cards import NO_TRUMP, SUITS, Suit
from euchre.moves import PASS, Move, bid, call
from euchre.views import View

#: What partner and the first lead add to a hand's own tricks.
HELP = 1.0
#: The worth that the bid for twelve points needs.
TO_BID_ALL = 5.0


def _best_suit(view: View) -> Suit:
    return max((*SUITS, NO_TRUMP), key=lambda suit: worth(view.cards, suit))


def bid_or_pass(view: View) -> Move:
    board = view.board
    assert board.rules.auction is not None
    strength = worth(view.cards, _best_suit(view))
    bids = [each for each in board.rules.auction.bids if bid(each.name) in view.legal]
    if strength >= TO_BID_ALL:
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
