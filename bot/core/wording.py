"""Sentences as data. They hold no markup: each front end spells the pieces in its own way."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import TypeAlias


class Piece:
    """Something that a sentence names. `str` gives it in plain words."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Typed(Piece):
    """A user's own words, such as a name, which must stay text."""

    words: str

    def __str__(self) -> str:
        return self.words


@dataclass(frozen=True, slots=True)
class Label(Piece):
    """What a button or a permission is called."""

    words: str

    def __str__(self) -> str:
        return self.words


@dataclass(frozen=True, slots=True)
class InDiscord(Piece):
    """Advice that names a command. A page leaves it out, for its reader may have no Discord."""

    words: str

    def __str__(self) -> str:
        return ""


@dataclass(frozen=True, slots=True)
class Link(Piece):
    words: str
    url: str

    def __str__(self) -> str:
        return f"{self.words} at {self.url}"


@dataclass(frozen=True, slots=True)
class Channel(Piece):
    id: int

    def __str__(self) -> str:
        return "a Discord channel"


@dataclass(frozen=True, slots=True)
class Moment(Piece):
    at: float
    #: As a day and a time, and not as how long from now.
    in_full: bool = False

    def __str__(self) -> str:
        return (
            "on " * (not self.in_full) + f"{datetime.fromtimestamp(self.at, UTC):%d %b, %H:%M} UTC"
        )


Line: TypeAlias = tuple[str | Piece, ...]


def series(items: Sequence[str | Piece | Line]) -> Line:
    """A, B and C."""
    line: Line = ()
    for place, item in enumerate(items, 1):
        line += (" and " if place == len(items) else ", ",) * bool(line)
        line += item if isinstance(item, tuple) else (item,)
    return line
