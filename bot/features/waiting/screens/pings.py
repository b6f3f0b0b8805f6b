"""The two pings that bring people to a lobby."""

from collections.abc import Sequence

from bot.chat.widgets.parts import Part, Screen, Style, button, rows, safe, text
from bot.features.waiting.model import ANSWER_WITHIN, CALL_EVERY
from bot.people.accounts import mentions
from bot.tables.projection import Projection
from bot.text.words import count, rules_line


def _ping(lobby: Projection, user_ids: Sequence[int], lines: Sequence[str], no: Part) -> Screen:
    buttons = rows([button("Join", f"join:{lobby.id}", Style.PRIMARY), no])
    return Screen([text(mentions(user_ids), *lines), *buttons], pings=tuple(user_ids))


def summons_screen(lobby: Projection, user_ids: Sequence[int]) -> Screen:
    lines = (
        f"**Your table is ready:** {rules_line(lobby.rules)}.",
        f"-# Join within {ANSWER_WITHIN // 60} minutes, or you leave the waiting list.",
    )
    return _ping(lobby, user_ids, lines, button("Not now", "find-leave"))


def call_screen(lobby: Projection, caller: str, user_ids: Sequence[int]) -> Screen:
    free = sum(not seat.person for seat in lobby.seats)
    lines = (
        f"**{safe(caller)}** has {count(free, 'open seat')}: {rules_line(lobby.rules)}.",
        f"-# Only people who asked are pinged, at most once in {CALL_EVERY // 60} minutes.",
    )
    return _ping(lobby, user_ids, lines, button("Stop calling me", "call-stop"))
