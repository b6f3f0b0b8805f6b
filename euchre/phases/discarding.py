"""The dealer, having picked up, lays one card away."""

from euchre.cards import BENNY, Card, card_name
from euchre.errors import CardNotHeld, IllegalCall, IllegalMove, WrongPhase
from euchre.moves import Kind, Move, discard
from euchre.phases import flow
from euchre.state import Board, Hand


def legal(board: Board, cards: tuple[Card, ...]) -> list[Move]:
    moves = [discard(card) for card in cards]
    if board.up_card == BENNY and board.rules.allows_loners:
        moves += [discard(card, alone=True) for card in cards]
    return moves


def refusal(board: Board, cards: tuple[Card, ...], move: Move) -> IllegalMove:
    if move.kind is not Kind.DISCARD:
        return WrongPhase("The dealer must discard first.")
    if move.card not in cards:
        return CardNotHeld(f"The dealer does not hold the {card_name(move.card)}.")
    return IllegalCall("Only a dealer with a partner who turned the benny goes alone on a discard.")


def advance(hand: Hand, move: Move) -> Hand:
    board = flow.go_alone(hand.board) if move.alone else hand.board
    return hand.without(board.dealer, move.cards)._replace(
        board=flow.call_for_best(board), kitty=move.cards + hand.kitty, discard=move.card
    )
