"""Each defender in turn may choose to face a loner alone."""

from euchre.cards import Card
from euchre.errors import IllegalMove, WrongPhase
from euchre.moves import DEFEND_ALONE, PASS, Move
from euchre.phases import flow
from euchre.state import Board, Hand


def legal(board: Board, cards: tuple[Card, ...]) -> list[Move]:
    return [PASS, DEFEND_ALONE]


def refusal(board: Board, cards: tuple[Card, ...], move: Move) -> IllegalMove:
    return WrongPhase("The defenders must first pass or defend alone.")


def advance(hand: Hand, move: Move) -> Hand:
    board, seat = hand.board, hand.board.actor
    last = flow.defenders(board)[-1]
    if move == DEFEND_ALONE:
        sitting_out = board.sitting_out + board.rules.partners(seat)
        board = board._replace(lone_defender=seat, sitting_out=sitting_out)
    elif seat != last:
        return hand.with_board(board._replace(turn=last))
    return hand.with_board(flow.begin_play(board))
