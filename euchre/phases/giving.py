"""Call for best: the partner of a loner who has discarded gives one card, face down."""

from euchre.cards import Card, card_name
from euchre.errors import CardNotHeld, IllegalMove, WrongPhase
from euchre.moves import Kind, Move, give
from euchre.phases import flow
from euchre.state import Board, Hand


def legal(board: Board, cards: tuple[Card, ...]) -> list[Move]:
    return [give(card) for card in cards]


def refusal(board: Board, cards: tuple[Card, ...], move: Move) -> IllegalMove:
    if move.kind is not Kind.GIVE:
        return WrongPhase("The loner's partner must give a card first.")
    return CardNotHeld(f"The loner's partner does not hold the {card_name(move.card)}.")


def advance(hand: Hand, move: Move) -> Hand:
    board, loner = hand.board, hand.board.maker
    assert loner is not None
    hand = hand.without(board.actor, move.cards).holding(loner, hand.cards[loner] + move.cards)
    return hand._replace(board=flow.offer_defence(board), given=move.card)
