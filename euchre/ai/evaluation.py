"""What each legal move is worth, judged only on what its player can know."""

from collections.abc import Collection

from euchre.ai.move_values import Evaluation, Forecast, Results
from euchre.moves import Move
from euchre.views import View

__all__ = ["Evaluation", "Forecast", "Results", "contenders", "evaluate", "hunches"]


def evaluate(
    view: View, seed: int, samples: int | None = None, only: Collection[Move] = ()
) -> Evaluation:
    """Judge the moves of the seat whose turn it is. The same arguments give the same answer.

    `only` saves work: the result then has just those moves, and any that come to the same.
    """
    if not view.legal:
        raise ValueError("It is not this seat's turn.")
    from euchre.ai import expert  # Not at the top: it brings in numba.

    return expert.evaluate(view, seed, samples, only)


def contenders(view: View) -> list[Move]:
    """The moves that expert would think about at all."""
    from euchre.ai import expert

    return expert.contenders(view)


def hunches(view: View) -> dict[Move, float]:
    """The network's guess at how the moves differ in points: rough, but with no search at all."""
    from euchre.ai import expert

    return expert.hunches(view)
