"""Pointing to a table that is in another channel or thread."""

from bot.chat.widgets.parts import (
    Screen,
    link,
    notice,
    safe,
)
from bot.chat.widgets.table_ids import join_from_anywhere, way_in
from bot.features.play.screens.panel import PanelNote
from bot.tables.projection import Projection
from bot.text.words import rules_line


def where_note(table: Projection, asked_in: int | None, url: str) -> PanelNote | None:
    """For a panel that is opened away from its table."""
    if table.policy.private or table.channel_id == asked_in:
        return None
    return PanelNote(f"-# This game is in <#{table.channel_id}>.", [link("Go to the table", url)])


def channel_busy(table: Projection, url: str, why_no_thread: str) -> Screen:
    offer = way_in(table)
    return notice(
        f"There is already [a game in this channel]({url}), and {why_no_thread}.",
        "You can take a seat in that game instead." if offer and not table.holds_place else None,
        buttons=[link("Go to the table", url), *filter(None, [offer])],
    )


def moved_to_thread(table: Projection, url: str) -> Screen:
    said = f"This channel has a game already, so yours is in <#{table.channel_id}>."
    return notice(said, buttons=[link("Go to the table", url)])


def opened_in_thread(table: Projection, host: str, url: str) -> Screen:
    what = "a practice game" if table.policy.practice else rules_line(table.rules).split(" · ")[0]
    return notice(
        f"**{safe(host)}** opened {what} in <#{table.channel_id}>.",
        buttons=[*filter(None, [join_from_anywhere(table)]), link("Go to the table", url)],
    )
