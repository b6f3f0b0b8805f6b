"""What the import's screens share."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from bot.chat.widgets.parts import IN_A_MENU, safe
from bot.text.words import listed
from db.seasons import Season

T = TypeVar("T")


def games_words(number: int) -> str:
    return f"{number:,} game" + "s" * (number != 1)


def few(items: Iterable[str], most: int) -> str:
    distinct = list(dict.fromkeys(items))
    more = [f"{len(distinct) - most:,} more"] * (len(distinct) > most)
    return listed([*(safe(item[:40]) for item in distinct[:most]), *more])


def closed_warning(seasons: Iterable[Season | None]) -> str | None:
    names = few((season.name for season in seasons if season and season.ended_at), 3)
    return f"⚠️ This changes the final standings of {names}." if names else None


def fitted(lines: Iterable[str], room: int) -> list[str]:
    """As many as fit in so many characters. Escaping can make a file's words thrice as long."""
    kept: list[str] = []
    for line in lines:
        if (room := room - len(line) - 1) < 0:
            return [*kept, "…"]
        kept.append(line)
    return kept


def page_of(items: Sequence[T], page: int, size: int = IN_A_MENU) -> tuple[Sequence[T], bool]:
    """It wraps round. Also whether there are other pages."""
    start = page % (-(-len(items) // size) or 1) * size
    return items[start : start + size], len(items) > size
