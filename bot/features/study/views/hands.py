"""A hand's analysis, and the question as it is shared."""

from collections.abc import Sequence

from msgspec import Struct

from bot.features.study.views.position import Option, Position, position_of
from bot.text.words import signed
from euchre.ai.evaluation import Results
from euchre.moves import Kind
from euchre.study.analysis import Analysis, Choice
from euchre.views import View

LEGEND = "Expected points this hand: yours, less theirs, with a 95% range. “Made” counts marches."


class Chances(Struct, frozen=True):
    """That a side makes trump, and then makes it, marches or is euchred."""

    #: "Us" or "Them".
    who: str
    words: str


class Priced(Struct, frozen=True):
    option: Option
    #: The points and their range, such as "+0.42" and "±0.05".
    figure: str
    range: str
    #: The chance of winning the game, where that may be what decides.
    wins: float | None
    good: bool
    #: The viewer voted for it.
    picked: bool
    chances: tuple[Chances, ...]


class HandView(Struct, frozen=True):
    #: None unless the viewer may share it.
    question_id: int | None
    position: Position
    #: The best first.
    choices: tuple[Priced, ...]
    reason: str
    legend: str


class SharedView(Struct, frozen=True):
    """For everyone, so it holds nothing of the answer."""

    question_id: int
    asker_id: int
    position: Position
    #: In the order of the position's options.
    votes: tuple[int, ...]


def _chances(view: View, choice: Choice) -> tuple[Chances, ...]:
    board, failed = view.board, "set" if view.board.rules.auction else "euchred"
    sides: dict[str, Results] = {"Us": choice.ours, "Them": choice.theirs}
    if board.trump:
        del sides["Them" if board.is_maker(board.actor) else "Us"]
    elif choice.move.kind is Kind.CALL:
        del sides["Them"]
    return tuple(
        Chances(who, f"made {made:.0%}, march {march:.0%}, {failed} {lost:.0%}")
        for who, (made, march, lost) in sides.items()
        if made + lost > 0
    )


def hand_view(
    question_id: int | None, view: View, analysis: Analysis, vote: str | None = None
) -> HandView:
    position = position_of(view)
    choices = (
        Priced(
            position.option(one.move),
            signed(one.points),
            f"±{one.margin:.2f}",
            one.wins if analysis.for_the_score else None,
            good=one.is_good,
            picked=str(one.move) == vote,
            chances=_chances(view, one),
        )
        for one in analysis.choices
    )
    return HandView(question_id, position, tuple(choices), analysis.reason, LEGEND)


def shared_view(question_id: int, asker_id: int, view: View, votes: Sequence[str]) -> SharedView:
    position = position_of(view)
    tally = tuple(votes.count(one.move) for one in position.options)
    return SharedView(question_id, asker_id, position, tally)
