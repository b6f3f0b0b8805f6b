"""Sides and results, in Discord's markup. `names` are by seat, and already safe to show."""

from collections.abc import Sequence

from bot.text.words import SIDE_NAMES, count
from euchre.state import Board, Verdict

# None is shaped like a suit. Orange differs in shape from green, which some see alike.
SIDE_MARKS = ("🟦", "🟠", "🟩")


def side_name(side: int) -> str:
    return f"{SIDE_MARKS[side]} {SIDE_NAMES[side]}"


def by_side(numbers: Sequence[object]) -> str:
    return "\u2002".join([f"{SIDE_MARKS[side]}\u00a0{n}" for side, n in enumerate(numbers)])


def outcome_line(board: Board, names: Sequence[str]) -> str:
    """How a finished hand went."""
    outcome, rules = board.outcome, board.rules
    assert outcome is not None
    if outcome.verdict is Verdict.REDEAL:
        return f"{names[board.log[-1][0]]} asked for a **redeal**."
    if board.maker is None:
        return "Everyone passed, so the hand was **thrown in**."
    taken = board.tricks_of_side(rules.side(board.maker))
    maker, alone = names[board.maker], " **alone**" if board.alone else ""
    if board.bid:
        made = "**made it**" if outcome.verdict is Verdict.MADE else "was **set**"
        said = (
            f"{maker} bid {board.bid.label.lower()}{alone} and {made}, with {count(taken, 'trick')}"
        )
    elif outcome.verdict is Verdict.MARCH:
        said = f"**March!** {maker} called and took every trick{alone}"
        if not board.alone and rules.partners(board.maker):
            said = f"**March!** {maker}'s side took every trick"
    elif outcome.verdict is Verdict.EUCHRED:
        said = f"**Euchred!** {maker} called{alone} and got {count(taken, 'trick')}"
        if board.lone_defender is not None:
            said += f", against {names[board.lone_defender]} defending alone"
    else:
        said = f"{maker} called{alone} and **made it**, with {taken} tricks"
    points = (f"{SIDE_MARKS[side]}\u00a0{n:+d}" for side, n in enumerate(outcome.points) if n)
    return f"{said}. {' '.join(points)}"
