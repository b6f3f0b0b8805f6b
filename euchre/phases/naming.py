"""One player must name trump: the winner of an auction, or a dealer who turned the benny."""

from euchre.cards import SUIT_NAMES, SUITS, Card
from euchre.errors import IllegalCall, IllegalMove, WrongPhase
from euchre.moves import Kind, Move, call
from euchre.phases import flow
from euchre.state import Board, Hand


def legal(board: Board, cards: tuple[Card, ...]) -> list[Move]:
    return [call(suit) for suit in (*SUITS, *board.rules.no_trumps)]


def refusal(board: Board, cards: tuple[Card, ...], move: Move) -> IllegalMove:
    if move.kind is not Kind.CALL:
        return WrongPhase("Trump must be named now.")
    if board.bid and not move.alone:
        return IllegalCall(f"{SUIT_NAMES[move.suit].capitalize()} is not in this game's rules.")
    if board.bid:
        return IllegalCall("The bid decides who plays alone: just name trump.")
    return IllegalCall("On a turned benny, name one of the four suits. Going alone comes later.")


def advance(hand: Hand, move: Move) -> Hand:
    bid = hand.board.bid
    board = flow.make_trump(hand.board, move.suit, alone=bid is not None and bid.alone)
    return hand.with_board(flow.begin_play(board)) if bid else flow.pick_up(hand.with_board(board))
