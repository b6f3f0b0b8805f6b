"""Playing the tricks."""

from euchre.cards import SUIT_NAMES, Card, card_name, left_bower, suit_of, winning_index
from euchre.errors import CardNotHeld, IllegalMove, Renege, WrongPhase
from euchre.moves import Kind, Move, play
from euchre.phases import flow
from euchre.scoring import score_hand
from euchre.state import Board, Hand, Play, Trick


def legal(board: Board, cards: tuple[Card, ...]) -> list[Move]:
    led, trump = board.led_suit, board.trump
    following = [card for card in cards if suit_of(card, trump) == led] if led else None
    return [play(card) for card in dict.fromkeys(following or cards)]


def refusal(board: Board, cards: tuple[Card, ...], move: Move) -> IllegalMove:
    if move.kind is not Kind.PLAY:
        return WrongPhase("It is time to play a card.")
    if move.card not in cards:
        return CardNotHeld(f"That player does not hold the {card_name(move.card)}.")
    assert board.led_suit is not None
    message = f"You must follow suit: {SUIT_NAMES[board.led_suit]} were led."
    left = left_bower(board.trump)
    if left in (move.card, board.trick[0].card) or (
        left in cards and board.led_suit == board.trump
    ):
        message += " The left bower is trump, not its printed suit."
    return Renege(message)


def advance(hand: Hand, move: Move) -> Hand:
    board, seat = hand.board, hand.board.actor
    hand = hand.without(seat, move.cards)
    plays = (*board.trick, Play(seat, move.card))
    if len(plays) < board.rules.players - len(board.sitting_out):
        return hand.with_board(board._replace(trick=plays, turn=board.left_of(seat)))
    winner = plays[winning_index([card for _, card in plays], board.trump)].seat
    board = board._replace(trick=(), tricks=(*board.tricks, Trick(plays, winner)), turn=winner)
    if len(board.tricks) == board.rules.hand_size:
        taken = sum(board.is_maker(trick.winner) for trick in board.tricks)
        board = flow.finish(board, score_hand(board, taken))
    return hand.with_board(board)
