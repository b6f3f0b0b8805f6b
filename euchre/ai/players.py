"""The one way to ask a computer player for a move."""

from random import Random

from euchre.ai import beginner, club
from euchre.ai.levels import Level
from euchre.deals import shuffle_and_deal
from euchre.game import Game
from euchre.moves import Move
from euchre.rules import Rules
from euchre.views import View, view_of


def choose(view: View, level: Level, seed: int) -> Move:
    """The move for the seat whose turn it is. The same view and seed give the same move."""
    if not view.legal:
        raise ValueError("It is not this seat's turn.")
    if level is Level.BEGINNER:
        return beginner.choose(view, seed)
    if level is Level.CLUB or len(view.legal) == 1:
        return club.choose(view)
    from euchre.ai import expert  # Not at the top: it brings in numba.

    return expert.choose(view, seed)


def prepare() -> None:
    """Load expert, and compile it if need be, so that its first move is as quick as the rest."""
    from euchre.ai import expert

    game = Game.new(Rules()).deal(shuffle_and_deal(Rules(), 0, Random(0)))
    expert.evaluate(view_of(game, game.turn), 0, samples=1)
