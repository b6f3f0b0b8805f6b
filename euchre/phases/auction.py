"""The auction of Bid Euchre and Pepper."""

from euchre.cards import Card
from euchre.errors import IllegalCall, IllegalMove, WrongPhase
from euchre.forms import Auction
from euchre.moves import PASS, Kind, Move, bid
from euchre.phases import flow
from euchre.state import Board, Hand, Phase, Verdict


def _auction(board: Board) -> Auction:
    assert board.rules.auction is not None
    return board.rules.auction


def legal(board: Board, cards: tuple[Card, ...]) -> list[Move]:
    auction = _auction(board)
    lowest = auction.bids.index(board.bid) + 1 if board.bid else 0
    bids = [bid(higher.name) for higher in auction.bids[lowest:]]
    stuck = auction.once_round and board.turn == board.dealer and board.bid is None
    return bids if stuck else [PASS, *bids]


def refusal(board: Board, cards: tuple[Card, ...], move: Move) -> IllegalMove:
    if move.kind is Kind.PASS:
        return IllegalCall("After three passes the dealer must bid.")
    if move.kind is Kind.BID:
        open_bids = ", ".join(other.bid for other in legal(board, cards) if other.bid)
        return IllegalCall(f"The bids still open are {open_bids}.")
    return WrongPhase("The auction is still running: pass, or bid.")


def advance(hand: Hand, move: Move) -> Hand:
    board, auction, seat = hand.board, _auction(hand.board), hand.board.actor
    if move.kind is Kind.BID:
        board = board._replace(bid=auction.find(move.bid), maker=seat, passes=0)
    else:
        board = board._replace(passes=board.passes + 1)
    if board.passes == board.rules.players:
        return hand.with_board(flow.finish_unplayed(board, Verdict.THROWN_IN))
    all_heard = seat == board.dealer if auction.once_round else board.left_of(seat) == board.maker
    if all_heard or board.bid == auction.bids[-1]:
        return hand.with_board(board._replace(phase=Phase.NAME_TRUMP, turn=board.maker))
    return hand.with_board(board._replace(turn=board.left_of(seat)))
