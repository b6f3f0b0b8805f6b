"""What a table's sentences name, besides the pieces of `core.wording`."""

from dataclasses import dataclass

from bot.core.wording import Line, Moment, Piece
from bot.text import words
from bot.text.words import IN_WORDS
from euchre.cards import SUIT_NAMES, Suit
from euchre.moves import Move
from euchre.rules import Rules


@dataclass(slots=True)
class Seated(Piece):
    seat: int
    name: str

    def __str__(self) -> str:
        return self.name


@dataclass(slots=True)
class SuitName(Piece):
    suit: Suit

    def __str__(self) -> str:
        return SUIT_NAMES[self.suit]


@dataclass(slots=True)
class Made(Piece):
    """A move, in the past tense."""

    move: Move
    rules: Rules

    def __str__(self) -> str:
        return words.move_made(self.move, self.rules, IN_WORDS)


@dataclass(frozen=True, slots=True)
class IdleUntil(Moment):
    """Plain words cannot count down, so they say how long the whole wait is."""

    since: float = 0

    def __str__(self) -> str:
        minutes = round((self.at - self.since) / 60)
        wait = f"{minutes // 60} hours" if minutes >= 120 else f"{minutes} minutes"
        return f"after {wait} without play"


def plain(line: Line) -> str:
    return "".join(map(str, line))
