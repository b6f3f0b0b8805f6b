"""Call for best: the loner lays one card away, to make room for the one that partner gives."""

from euchre.cards import Card, card_name
from euchre.errors import CardNotHeld, IllegalCall, IllegalMove, WrongPhase
from euchre.moves import Kind, Move, discard
from euchre.state import Board, Hand, Phase


def legal(board: Board, cards: tuple[Card, ...]) -> list[Move]:
    return [discard(card) for card in cards]


def refusal(board: Board, cards: tuple[Card, ...], move: Move) -> IllegalMove:
    if move.kind is not Kind.DISCARD:
        return WrongPhase("Call for best: the loner must discard first.")
    if move.card not in cards:
        return CardNotHeld(f"The loner does not hold the {card_name(move.card)}.")
    return IllegalCall("You are already alone: just discard.")


def advance(hand: Hand, move: Move) -> Hand:
    loner = hand.board.actor
    (partner,) = hand.board.rules.partners(loner)
    return hand.without(loner, move.cards)._replace(
        board=hand.board._replace(phase=Phase.GIVE, turn=partner),
        kitty=move.cards + hand.kitty,
        lone_discard=move.card,
    )
