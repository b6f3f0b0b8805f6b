"""The one way to ask a computer player for a move."""

from euchre.ai import club
from euchre.levels import Level
from euchre.moves import Move
from euchre.views import View


def choose(view: View, level: Level, seed: int) -> Move:
    """The move for the seat whose turn it is. The same view and seed give the same move."""
    if not view.legal:
        raise ValueError("It is not this seat's turn.")
    return club.choose(view)
