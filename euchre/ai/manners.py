"""Moves that make a human partner wince. Expert makes them only for a clear gain, or never."""

import math

from euchre.ai.counting import Count
from euchre.ai.scores import march_is_enough
from euchre.cards import beats, power, suit_of
from euchre.moves import Kind, Move
from euchre.state import Phase
from euchre.views import View

#: What taking a trick from partner must gain, in points.
OVERTAKING = 0.02
TRUMPING = 0.3


def reluctance(view: View, move: Move) -> float:
    """The points that `move` must gain over the others to be made."""
    if move.alone:
        return math.inf if is_needless_loner(view, move) else 0.0
    board = view.board
    winning = board.winning_play
    if winning is None or not board.allies(winning.seat, board.actor):
        return 0.0
    if not beats(move.card, winning.card, board.trump) or not Count(view).stands(winning.card):
        return 0.0
    return OVERTAKING if suit_of(move.card, board.trump) == board.led_suit else TRUMPING


def is_needless_loner(view: View, move: Move) -> bool:
    """Whether going alone can add nothing: a march would win the game, or cannot be made."""
    board, rules = view.board, view.board.rules
    if move.kind is not Kind.DEFEND and move._replace(alone=False) not in view.legal:
        return False
    if march_is_enough(rules, view.score, rules.side(board.actor)):
        return True
    if board.phase is not Phase.ROUND_ONE or board.allies(board.actor, board.dealer):
        return False
    assert board.up_card is not None
    # The dealer picks up a trump that this hand cannot beat, and must take a trick with it.
    return all(power(card, move.suit) < power(board.up_card, move.suit) for card in view.cards)
