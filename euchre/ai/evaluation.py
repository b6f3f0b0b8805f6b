"""What each legal move is worth, judged only on what its player can know."""

from euchre.ai.move_values import Evaluation
from euchre.views import View

__all__ = ["Evaluation", "evaluate"]


def evaluate(view: View, seed: int, samples: int | None = None) -> Evaluation:
    """Judge the moves of the seat whose turn it is. The same arguments give the same answer."""
    if not view.legal:
        raise ValueError("It is not this seat's turn.")
    from euchre.ai import expert  # Not at the top: it brings in numba.

    return expert.evaluate(view, seed, samples)
