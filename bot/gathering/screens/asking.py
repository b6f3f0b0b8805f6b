"""Questions to an organiser or a player: a form, or which of two times they meant."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any
from zoneinfo import ZoneInfo

import discord

from bot.chat.widgets.parts import Part, Screen, Style, button, notice, rows, safe, text
from bot.core.times import spelled


def form(
    title: str, custom_id: str, fields: Mapping[str, tuple[str, str | None]], longest: int = 3
) -> discord.ui.Modal:
    """`fields` are a label and a default, by name."""
    made = discord.ui.Modal(title=title[:45], custom_id=custom_id)
    for name, (label, default) in fields.items():
        field: Any = discord.ui.TextInput(custom_id=name, default=default, max_length=longest)
        made.add_item(discord.ui.Label(text=label[:45], component=field))
    made.stop()  # The router takes the answer, so discord.py need not keep the form.
    return made


def which_time(
    times: Sequence[float], zone: ZoneInfo, custom_id: Callable[[int], str], *before: str
) -> Screen:
    choices = [button(spelled(at, zone), custom_id(int(at)), Style.PRIMARY) for at in times]
    return Screen(
        [text(*before, f"**Which do you mean?** These are in {zone}."), *rows(choices, 1)]
    )


def confirm(question: str, changes: Sequence[str], yes: Part, no: Part) -> Screen:
    """`changes` have no markup."""
    return notice(question, *(f"⚠️ {safe(change)}" for change in changes[:8]), buttons=[yes, no])
