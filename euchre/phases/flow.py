"""The steps from one phase to the next."""

from euchre.cards import Suit
from euchre.state import Board, Hand, Outcome, Phase, Verdict


def make_trump(board: Board, trump: Suit, alone: bool) -> Board:
    board = board._replace(trump=trump, maker=board.actor)
    return go_alone(board) if alone else board


def go_alone(board: Board) -> Board:
    return board._replace(alone=True, sitting_out=board.rules.partners(board.actor))


def pick_up(hand: Hand) -> Hand:
    """A dealer who sits out takes the up-card only to have it to give, and does not discard."""
    board, dealer = hand.board, hand.board.dealer
    plays = dealer not in board.sitting_out
    if plays or board.rules.partners_best:
        board = board._replace(phase=Phase.DISCARD, turn=dealer, picked_up=True)
        hand = hand.holding(dealer, (*hand.cards[dealer], hand.kitty[0]))
        hand = hand._replace(kitty=hand.kitty[1:])
    return hand.with_board(board if plays else call_for_best(board))


def call_for_best(board: Board) -> Board:
    if board.alone and board.rules.partners_best:
        return board._replace(phase=Phase.MAKE_ROOM, turn=board.maker)
    return offer_defence(board)


def defenders(board: Board) -> list[int]:
    """From the dealer's left."""
    players = board.rules.players
    seats = ((board.dealer + step) % players for step in range(1, players + 1))
    return [seat for seat in seats if not board.is_maker(seat)]


def offer_defence(board: Board) -> Board:
    if board.alone and board.rules.defend_alone:
        return board._replace(phase=Phase.DEFEND, turn=defenders(board)[0])
    return begin_play(board)


def begin_play(board: Board) -> Board:
    assert board.maker is not None
    if board.bid is not None:
        leader = board.maker
    elif board.alone and board.rules.loner_lead == "loner":
        leader = board.left_of(board.maker)
    else:
        leader = board.left_of(board.dealer)
    return board._replace(phase=Phase.PLAY, turn=leader)


def finish(board: Board, outcome: Outcome) -> Board:
    return board._replace(phase=Phase.DONE, turn=None, outcome=outcome)


def finish_unplayed(board: Board, verdict: Verdict) -> Board:
    return finish(board, Outcome(verdict, (0,) * board.rules.sides))
