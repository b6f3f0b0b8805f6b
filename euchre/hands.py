"""Playing one hand: start it, list the legal moves, apply one."""

from euchre.cards import BENNY, Card
from euchre.deals import Deal, check_deal
from euchre.errors import WrongPhase
from euchre.moves import FACE_DOWN, Move
from euchre.phases import PHASES
from euchre.rules import Rules
from euchre.state import Board, Hand, Phase


def opening_board(rules: Rules, dealer: int, up_card: Card | None) -> Board:
    if up_card == BENNY:
        return Board(rules, dealer, up_card, Phase.TURNED_BENNY, dealer)
    phase = Phase.AUCTION if rules.auction else Phase.ROUND_ONE
    return Board(rules, dealer, up_card, phase, (dealer + 1) % rules.players)


def start_hand(rules: Rules, deal: Deal) -> Hand:
    check_deal(rules, deal)
    board = opening_board(rules, deal.dealer, deal.kitty[0] if deal.kitty else None)
    return Hand(board, deal, deal.cards, deal.kitty)


def legal_moves(hand: Hand) -> list[Move]:
    board = hand.board
    return [] if board.turn is None else PHASES[board.phase].legal(board, hand.cards[board.turn])


def apply_move(hand: Hand, move: Move) -> Hand:
    """The hand after the seat whose turn it is makes `move`. Raises `IllegalMove`."""
    board = hand.board
    if board.turn is None:
        raise WrongPhase("This hand is over.")
    phase, cards = PHASES[board.phase], hand.cards[board.turn]
    if move not in phase.legal(board, cards):
        raise phase.refusal(board, cards, move)
    seen = move._replace(cards=()) if move.kind in FACE_DOWN else move
    board = board._replace(log=(*board.log, (board.turn, seen)))
    return phase.advance(hand._replace(board=board, moves=(*hand.moves, move)), move)
