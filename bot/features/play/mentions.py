"""A mention for each thing that a player must not miss: saved with it, and gone once untrue."""

from dataclasses import replace

from bot.chat.outbox import Message, Outbox
from bot.chat.widgets.parts import Screen
from bot.features.play.screens.mentions import MENTIONED, mention_screen
from bot.tables.projection import project
from bot.tables.setup import Happening, Notice, Status
from bot.tables.table import Table
from db.connection import Transaction
from db.settings import wants_pings


def _topic(table: Table, what: Happening, seat: int | None = None) -> str | None:
    """None for a mention that stays."""
    if what is Happening.AWAY:
        return f"game {table.id}, seat {seat} away"
    return None if what is Happening.REPLACED else f"game {table.id} {what}"


def _true_of(table: Table) -> set[str | None]:
    if table.status is Status.OVER:
        return set()
    topics = {_topic(table, Happening.AWAY, n) for n, seat in enumerate(table.seats) if seat.away}
    if any(seat.kept_for for seat in table.seats):
        topics.add(_topic(table, Happening.INVITED))
    if table.reminded_at > table.touched_at:
        topics.add(_topic(table, Happening.REMINDED))
    return topics


async def save_mentions(outbox: Outbox, tx: Transaction, old: Table | None, new: Table) -> None:
    if new.policy.private:
        return
    for untrue in filter(None, _true_of(old) - _true_of(new) if old else ()):
        await outbox.withdraw(tx, untrue)
    told = old.notices[-1].number if old and old.notices else 0
    alike: dict[tuple[Happening, str | None], list[Notice]] = {}
    for notice in new.notices if new.status is not Status.OVER else ():
        if notice.number > told and notice.what in MENTIONED:
            alike.setdefault((notice.what, _topic(new, notice.what, notice.seat)), []).append(
                notice
            )
    for (what, topic), notices in alike.items():
        until = project(new, None).closes_at if what is Happening.REMINDED else None
        screen = await _screen(tx, new, notices)
        message = Message(new.guild_id, new.channel_id, screen, new.user_ids, until, topic)
        await outbox.add(tx, message)
    if old and new.rematch_of and 0 < len(awaited := _awaited(new)) < len(_awaited(old)):
        screen = await _screen(tx, new, awaited)
        await outbox.reword(tx, str(_topic(new, Happening.INVITED)), screen, new.user_ids)


def _awaited(table: Table) -> list[Notice]:
    """The invitations to a rematch that have yet to be answered."""
    held = {seat.kept_for for seat in table.seats}
    return [one for one in table.notices if one.what is Happening.INVITED and one.person in held]


async def _screen(tx: Transaction, table: Table, notices: list[Notice]) -> Screen:
    screen = mention_screen(project(table, None), notices)
    if notices[0].what is Happening.REMINDED:
        return screen  # The last warning before a loss pings even those who have turned pings off.
    return replace(screen, pings=tuple([one for one in screen.pings if await wants_pings(tx, one)]))
