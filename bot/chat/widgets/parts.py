"""The parts of a message, as the plain data of Discord's Components V2.

Plain data is several times cheaper to build than discord.ui objects, and can be compared,
which is how an edit that changes nothing gets skipped.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import lru_cache
from math import ceil
from typing import Any, NamedTuple, TypeAlias

from bot.core.names import one_line

Part: TypeAlias = dict[str, Any]

ROW, BUTTON, MENU, USER_MENU, ROLE_MENU, CHANNEL_MENU = 1, 2, 3, 5, 6, 8
TEXT, GALLERY, FILE, DIVIDER, BOX = 10, 12, 13, 14, 17
TEXT_CHANNEL, NEWS_CHANNEL = 0, 5
#: The most options that Discord allows.
IN_A_MENU = 25
BY_AGE = "◀ Newer", "Older ▶"
GREEN, GOLD, GREY, RED = 0x2E8B57, 0xF0B232, 0x80848E, 0xD83C3E


class Style(IntEnum):
    PRIMARY = 1
    PLAIN = 2
    GOOD = 3
    DANGER = 4


class Emoji(NamedTuple):
    name: str
    id: int

    def __str__(self) -> str:
        return f"<:{self.name}:{self.id}>"


@dataclass(frozen=True, slots=True)
class Upload:
    """A picture or a file. `make` runs off the event loop, and only if the upload is sent."""

    name: str
    #: Alt text. Where the bot may not attach files, it stands in for the picture.
    alt: str
    make: Callable[[], bytes] = field(compare=False, repr=False)

    @classmethod
    def of(cls, alt: str, name: str, data: bytes) -> "Upload":
        return cls(name, alt, lambda: data)


@dataclass(frozen=True, slots=True)
class Screen:
    parts: list[Part]
    uploads: tuple[Upload, ...] = ()
    #: The only users that this message may ping.
    pings: tuple[int, ...] = ()


def text(*lines: str | None) -> Part:
    """Empty lines and None are left out. Pass users' own words through `safe`."""
    return {"type": TEXT, "content": "\n".join([line for line in lines if line])}


def box(*parts: Part | None, colour: int = GREEN) -> Part:
    return {"type": BOX, "accent_color": colour, "components": [part for part in parts if part]}


def divider() -> Part:
    return {"type": DIVIDER}


def button(
    label: str,
    custom_id: str,
    style: Style = Style.PLAIN,
    *,
    disabled: bool = False,
    emoji: Emoji | None = None,
) -> Part:
    """The label may be empty if there is an emoji."""
    part = {"type": BUTTON, "style": int(style), "custom_id": custom_id}
    if label:
        part["label"] = label[:80]
    if disabled:
        part["disabled"] = True
    if emoji:
        part["emoji"] = {"name": emoji.name, "id": str(emoji.id)}
    return part


def link(label: str, url: str) -> Part:
    return {"type": BUTTON, "style": 5, "label": label[:80], "url": url}


def row(*items: Part | None) -> Part | None:
    """Up to five buttons, or one menu. None if there is nothing to put in it."""
    present = [item for item in items if item]
    return {"type": ROW, "components": present} if present else None


def rows(buttons: Sequence[Part], width: int = 5) -> list[Part]:
    starts = range(0, len(buttons), width)
    return [{"type": ROW, "components": list(buttons[at : at + width])} for at in starts]


def even_rows(buttons: Sequence[Part], most: int) -> list[Part]:
    """Six buttons make two rows of three, not five and a stray."""
    return rows(buttons, ceil(len(buttons) / ceil(len(buttons) / most))) if buttons else []


def paging(
    prefix: str, page: int, more: bool, labels: tuple[str, str] = ("Previous", "Next")
) -> Part | None:
    """Each button's id is `prefix`, a colon and a page, from 0. None if there is only one page."""
    back = button(labels[0], f"{prefix}:{page - 1}", disabled=not page)
    onward = button(labels[1], f"{prefix}:{page + 1}", disabled=not more)
    return row(back, onward) if page or more else None


def option(label: str, value: str, description: str = "", *, chosen: bool = False) -> Part:
    part = {"label": label[:100], "value": value, "default": chosen}
    return part | {"description": description[:100]} if description else part


def menu(custom_id: str, placeholder: str, options: Sequence[Part], *, many: bool = False) -> Part:
    """A row with a menu of up to 25 options."""
    return _menu(MENU, custom_id, placeholder, len(options) if many else 1, many, options=options)


def picker(
    kind: int,
    custom_id: str,
    placeholder: str,
    chosen: Iterable[int] = (),
    most: int = 1,
    *,
    text_only: bool = False,
) -> Part:
    """A row with a USER_MENU, ROLE_MENU or CHANNEL_MENU. It may be left empty."""
    what = {USER_MENU: "user", ROLE_MENU: "role", CHANNEL_MENU: "channel"}[kind]
    defaults = [{"id": str(one), "type": what} for one in chosen]
    types = [TEXT_CHANNEL, NEWS_CHANNEL] * text_only
    return _menu(
        kind, custom_id, placeholder, most, True, default_values=defaults, channel_types=types
    )


def _menu(
    kind: int, custom_id: str, placeholder: str, most: int, optional: bool, **rest: Sequence[object]
) -> Part:
    part = {"type": kind, "custom_id": custom_id, "placeholder": placeholder[:150]}
    part |= {"min_values": 0 if optional else 1, "max_values": most}
    if optional:
        part["required"] = False
    return {"type": ROW, "components": [part | {k: list(v) for k, v in rest.items() if v}]}


def picture(upload: Upload) -> Part:
    """Also list the upload in the screen's `uploads`."""
    item = {"media": {"url": f"attachment://{upload.name}"}, "description": upload.alt[:1024]}
    return {"type": GALLERY, "items": [item]}


def download(upload: Upload) -> Part:
    """Also list the upload in the screen's `uploads`."""
    return {"type": FILE, "file": {"url": f"attachment://{upload.name}"}}


def notice(*lines: str | None, buttons: Sequence[Part] = ()) -> Screen:
    return Screen([text(*lines), *rows(buttons)])


def walk(parts: Iterable[Part]) -> Iterator[Part]:
    for part in parts:
        yield part
        yield from walk(part.get("components", ()))


_MARKUP = re.compile(r"([\\*_~`|>#\[\]()<-])")
_LIVE = re.compile(r"([@:<]|(?<=\w)\.(?=\w))")


@lru_cache(maxsize=8192)
def safe(words: str) -> str:
    """A user's words, kept as text: no markdown, mention, timestamp, emoji code or link."""
    plain = one_line(words)
    escaped = _LIVE.sub("\\1\u200b", _MARKUP.sub(r"\\\1", plain))
    if any(unicodedata.bidirectional(char) in ("R", "AL") for char in plain):
        return f"\u2068{escaped}\u2069"  # Isolated, or it would reorder the score beside it.
    return escaped
