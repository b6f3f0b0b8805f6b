"""Sides and results, in Discord's markup. `names` are by seat, and already safe to show."""

from collections.abc import Sequence

from bot.chat.widgets.parts import safe
from bot.text import hands
from bot.text.words import SIDE_NAMES
from euchre.rules import Rules
from euchre.state import Board

# None is shaped like a suit. Orange differs in shape from green, which some see alike.
SIDE_MARKS = ("🟦", "🟠", "🟩")


def side_name(side: int) -> str:
    return f"{SIDE_MARKS[side]} {SIDE_NAMES[side]}"


def by_side(numbers: Sequence[object]) -> str:
    return "\u2002".join([f"{SIDE_MARKS[side]}\u00a0{n}" for side, n in enumerate(numbers)])


def outcome_line(board: Board, names: Sequence[str]) -> str:
    """How a finished hand went."""
    assert board.outcome is not None
    cry, scored = hands.exclamation(board), enumerate(board.outcome.points)
    points = [f"{SIDE_MARKS[side]}\u00a0{n:+d}" for side, n in scored if n]
    return " ".join([f"**{cry}**"] * bool(cry) + [hands.how_it_went(board, names), *points])


def named_sides(rules: Rules, names: Sequence[str], score: Sequence[int]) -> list[tuple[str, int]]:
    return [
        (" & ".join(names[seat] for seat in rules.seats_of(side)), points)
        for side, points in enumerate(score)
    ]


def score_lines(rules: Rules, names: Sequence[str], score: Sequence[int]) -> list[str]:
    return [f"**{points}**\u2002{safe(side)}" for side, points in named_sides(rules, names, score)]
