"""A form, in Discord."""

from collections.abc import Mapping
from typing import Any

import discord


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


def text_form(
    title: str, custom_id: str, label: str, hint: str, lines: str = ""
) -> discord.ui.Modal:
    form = discord.ui.Modal(title=title, custom_id=custom_id)
    field: Any = discord.ui.TextInput(
        custom_id="lines", style=discord.TextStyle.paragraph, default=lines or None
    )
    form.add_item(discord.ui.Label(text=label, description=hint, component=field))
    form.stop()  # The router takes the answer.
    return form
