"""What one side reports or asks for, until the other side answers."""

from typing import NamedTuple

from bot.core.refusal import Refusal


class Proposal(NamedTuple):
    side: int
    #: Of a game played in person, by side. In a league, None asks for another week.
    score: tuple[int, ...] | None = None
    #: The other side says that it is wrong. Another report, or the organiser, settles it.
    disputed: bool = False


def require_answerable(standing: Proposal | None, asked: Proposal, side: int) -> None:
    """`asked` is what the button showed, so that nobody answers something else, or twice."""
    if standing != asked:
        raise Refusal("That button was out of date: the fixture had already moved on.")
    if side == asked.side:
        raise Refusal("Someone from the other pair must answer.")
