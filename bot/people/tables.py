"""People's places at open tables, as personal data."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from bot.core.refusal import Refusal
from bot.core.tasks import Tasks
from bot.core.wording import Channel
from bot.people.erasure import stand_in
from bot.tables import seating
from bot.tables.manager import TableManager
from bot.tables.ports import Listener
from bot.tables.projection import Snapshot
from bot.tables.refusals import TableGone
from bot.tables.setup import Person, Status
from bot.tables.table import Table
from db import tables as stored
from db.connection import Database
from db.replaying import Replayer


def _handed_over(table: Table, user_id: int, new: Person, *, erased: bool = False) -> Table:
    """They hold no seat in play. What they did here becomes `new`'s."""

    def swap(person: Person | None) -> Person | None:
        return new if person and person.id == user_id else person

    if (kept := table.seat_kept_for(user_id)) is not None:
        table = seating.keep_seat(table, kept, None)
    table = seating.amend_participant(
        table, user_id, lambda p: replace(p, user_id=new.id, name=new.name, erased=erased)
    )
    return replace(
        table,
        seats=tuple(replace(seat, person=swap(seat.person)) for seat in table.seats),
        host_id=new.id if table.host_id == user_id else table.host_id,
        paused_by=None if table.paused_by == user_id else table.paused_by,
        notices=tuple(replace(one, person=swap(one.person)) for one in table.notices),
        sat=tuple((new.id if who == user_id else who, seat) for who, seat in table.sat),
        removed=tuple(who for who in table.removed if who != user_id),
        votes=tuple(vote for vote in table.votes if vote[0] != user_id),
        rating_changes=tuple(c for c in table.rating_changes if c.user_id != user_id),
    )


def _without(table: Table, user_id: int, new: Person) -> Table:
    """After a restore they may be seated again, and then they leave."""
    if table.status is not Status.OVER and (seat := table.seat_of(user_id)) is not None:
        table = seating.vacate(table, seat)
    return _handed_over(seating.stop_waiting(table, user_id), user_id, new, erased=True)


class LateRatings(Listener):
    """Only a replay knows how strong someone was who left a game and was erased before its end."""

    def __init__(self, tables: TableManager, replayer: Replayer, tasks: Tasks) -> None:
        self._tables, self._replayer, self._tasks = tables, replayer, tasks

    def show(self, snapshot: Snapshot) -> None:
        if snapshot.public.status is Status.OVER:
            table_id = snapshot.public.id
            self._tasks.spawn(self._rate_again(table_id), f"Rating game {table_id}")

    async def _rate_again(self, table_id: int) -> None:
        with suppress(TableGone):
            table = await self._tables.get(table_id)
            if any(p.erased for p in table.participants):
                await self._replayer.catch_up(table.guild_id)


class OpenTables:
    def __init__(self, db: Database, tables: TableManager) -> None:
        self._db, self._tables = db, tables

    async def data_of(self, user_id: int) -> list[dict[str, Any]]:
        readable = [
            {"game": table.id, "server": str(table.guild_id), "seat": table.seat_of(user_id)}
            for table in await self._tables.naming(user_id)
        ]
        set_aside = await stored.ids_set_aside(self._db, naming=user_id)
        return [*readable, *({"game": one, "set_aside": True} for one in set_aside)]

    async def require_erasable(self, user_id: int) -> None:
        for table in await self._tables.naming(user_id):
            if table.is_daily:
                continue  # Its owner deletes it, and nobody else is let down.
            if table.status is not Status.OVER and seating.holds_place(table, user_id):
                advice = ". Finish that game or /euchre leave, then try again."
                raise Refusal("You are seated in ", Channel(table.channel_id), advice)

    async def forget(self, user_id: int) -> None:
        for table in await self._tables.naming(user_id):
            new = await stand_in(self._db, table.guild_id, user_id)
            with suppress(TableGone):
                change = partial(_without, user_id=user_id, new=new)
                await self._tables.change(table.id, change, by_person=False)
        # One name cannot be taken out of what cannot be read.
        for table_id in await stored.ids_set_aside(self._db, naming=user_id):
            await self._tables.delete(table_id)

    async def forget_guild(self, guild_id: int) -> None:
        for table_id in await stored.ids_in_guild(self._db, guild_id):
            await self._tables.delete(table_id)

    async def shared(self, one: int, other: int) -> str | None:
        tables = await self._tables.naming(one)
        return next((f"game {t.id}" for t in tables if {one, other} <= set(dict(t.sat))), None)

    async def link(self, user_id: int, new: Person) -> None:
        for table in await self._tables.naming(user_id):
            with suppress(TableGone):
                change = partial(_handed_over, user_id=user_id, new=new)
                await self._tables.change(table.id, change, by_person=False)
