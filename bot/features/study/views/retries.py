"""How a second go at a review's mistake went."""

from msgspec import Struct

from bot.features.study.views.position import Option, position_of
from euchre.coach.judging import Mistake
from euchre.moves import Move
from euchre.study.analysis import Analysis


class RetryView(Struct, frozen=True):
    right: bool
    picked: Option
    #: It follows the move, as in "Pass: the same as in the game."
    words: str


def retry_view(mistake: Mistake, move: Move, analysis: Analysis | None) -> RetryView:
    """The analysis is for a move that the review did not price."""
    right = move == mistake.better
    words = "right." if right else "the same as in the game."
    if analysis:
        right = any(choice.is_good for choice in analysis.choices if choice.move == move)
        words = "about as good as the best." if right else "not the best either."
    return RetryView(right, position_of(mistake.view).option(move), words)
