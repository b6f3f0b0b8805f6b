"""Sentences that were worded for any front end, in Discord's markup."""

import re
from collections.abc import Iterable

from bot.chat.widgets.parts import safe
from bot.core.wording import Channel, InDiscord, Label, Link, Moment, Piece, Typed

_COMMAND = re.compile(r"(?<![\w/`])/(?:(?:euchre|euchre-admin|night|league|study) )?[a-z][a-z-]+")


def marked_up(line: Iterable[str | Piece]) -> str:
    return "".join(map(_spell, line))


def _spell(piece: str | Piece) -> str:
    match piece:
        case Typed(words):
            return safe(words)
        case Label(words):
            return f"**{words}**"
        case InDiscord(words):
            return _spell(words)
        case Link(words, url):
            return f"[{words}](<{url}>)"
        case Channel(channel_id):
            return f"<#{channel_id}>"
        case Moment(at, in_full):
            return f"<t:{int(at)}:{'F' if in_full else 'R'}>"
    return _COMMAND.sub(r"`\g<0>`", str(piece))
