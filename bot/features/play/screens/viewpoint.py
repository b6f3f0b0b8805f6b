"""How one viewer is told of seats and sides: as You, Us and Them, or by name and colour."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from bot.chat.widgets.faces import Faces
from bot.chat.widgets.markup import marked_up
from bot.chat.widgets.parts import safe
from bot.chat.widgets.phrases import SIDE_MARKS
from bot.core.wording import Line, Typed
from bot.features.play.views.lines import Made, Seated, SuitName
from bot.people.guests import apart
from bot.tables.projection import Projection
from bot.text.words import SIDE_NAMES, move_made

#: In ordinary letters. With its card and its roles, a longer name would wrap on a phone.
NAME_WIDTH = 12


def _letter_width(char: str) -> float:
    if unicodedata.east_asian_width(char) in "WF" or char in "MWmw@…":
        return 1.8
    return 1.2 if char.isupper() else 1


@lru_cache(maxsize=8192)
def width(name: str) -> float:
    """Roughly, in ordinary letters."""
    return sum(map(_letter_width, name))


def _cut(name: str) -> str:
    if width(name) <= NAME_WIDTH:
        return name
    while width(name) > NAME_WIDTH - width("…"):
        name = name[:-1]
    return name.rstrip() + "…"


@lru_cache(maxsize=8192)
def short(name: str) -> str:
    """Safe to show."""
    own, mark = apart(name)
    return safe(_cut(own) + mark)


@lru_cache(maxsize=8192)
def seat_names(names: tuple[str, ...], you: int | None) -> tuple[str, ...]:
    """Short and safe. Those that would read alike get their seat's number."""
    cut = [short(name) for name in names]
    taken = [name.casefold() for name in (*cut, "You")]
    return tuple(
        "You" if seat == you else f"{name}{seat + 1}" if taken.count(name.casefold()) > 1 else name
        for seat, name in enumerate(cut)
    )


@cache
def _sides(players: int, sides: int, first_seat: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Each seat's side, and the sides in turn from that seat's."""
    side_of = tuple(seat % sides for seat in range(players))
    return side_of, tuple((first_seat + step) % sides for step in range(sides))


class Viewpoint:
    """`seat` is None for the public table, whoever is looking at it."""

    __slots__ = ("_order", "faces", "names", "seat", "side_of", "sides", "table")

    def __init__(self, table: Projection, faces: Faces, seat: int | None) -> None:
        self.table, self.faces, self.seat = table, faces, seat
        self.names = seat_names(table.names, seat)
        rules = table.rules
        self.side_of, self._order = _sides(rules.players, rules.sides, seat or 0)
        ours = self._order[0]
        #: What each side is called.
        self.sides: Sequence[str]
        if seat is None:
            self.sides = SIDE_NAMES if faces.in_words else SIDE_MARKS
        elif len(self._order) == rules.players:
            self.sides = self.names
        else:
            self.sides = ("Them", "Us") if ours else ("Us", "Them")

    def say(self, line: Line, show: Callable[[str], str] = short) -> str:
        """`show` makes a name safe."""
        said = ""
        for piece in line:
            match piece:
                case str():
                    said += piece
                case Seated():
                    said += self.names[piece.seat]
                case SuitName():
                    said += self.faces.suit(piece.suit)
                case Typed():
                    said += show(piece.words)
                case Made():
                    said += move_made(piece.move, piece.rules, self.faces)
                case _:
                    said += marked_up([piece])
        return said

    def tally(self, figures: Sequence[object]) -> str:
        """A figure for each side, the viewer's first."""
        between = "\u2002" if self.sides is SIDE_MARKS else " · "
        return between.join([f"{self.sides[side]}\u00a0{figures[side]}" for side in self._order])

    def points(self, points: Sequence[int]) -> str:
        scored = [f"{self.sides[s]}\u00a0{points[s]:+d}" for s in self._order if points[s]]
        return ", ".join(scored)

    def callers(self, callers: tuple[str, ...]) -> Sequence[str]:
        """As `names`, but with whoever made a call and has since left."""
        if callers == self.table.names:
            return self.names
        by_seat = zip(self.names, self.table.names, callers, strict=True)
        return [shown if now == then else short(then) for shown, now, then in by_seat]

    def mark(self, emoji: str) -> str:
        """An ornament before a line, which a screen reader is spared."""
        return "" if self.faces.in_words else f"{emoji} "
