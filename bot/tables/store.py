"""Keeps every open table in the database, and in memory only while it is in use.

A table that is in use is stored as due, so that a restart looks at it at once and a move needs no
second write. Its real deadline is stored when it leaves memory.

Call whatever names one table under that table's lock.
"""

import logging
from dataclasses import dataclass, replace

from bot.core.clock import Clock
from bot.core.logs import describe, log_failure
from bot.core.outages import Outages
from bot.core.scheduler import Scheduler
from bot.tables import saving
from bot.tables.ports import OnSave
from bot.tables.projection import Snapshot
from bot.tables.setup import Status
from bot.tables.table import Table
from db import deadlines
from db import tables as stored
from db.connection import Database

log = logging.getLogger(__name__)

#: The kind of a table's deadline.
GAME = "game"


@dataclass(slots=True)
class Loaded:
    table: Table
    #: Outages before this time have been taken off its clocks.
    clocks_at: float
    #: When it was last asked for, or changed.
    used_at: float
    stored_as_due: bool = True
    #: What the subscribers were last shown.
    snapshot: Snapshot | None = None


class TableStore:
    def __init__(self, db: Database, clock: Clock, scheduler: Scheduler, outages: Outages) -> None:
        self._db, self._clock, self._scheduler, self._outages = db, clock, scheduler, outages
        self.loaded: dict[int, Loaded] = {}
        #: The id of each channel's table, unless that is over.
        self.by_channel: dict[int, int] = {}
        self.on_save: list[OnSave] = []
        self._started_at = 0.0

    async def start(self) -> None:
        self._started_at = self._clock.now()
        self.by_channel = await stored.ids_by_channel(self._db)
        for table_id in await stored.ids_set_aside(self._db):
            await self._try_again(table_id)
        log.info("There are %d open tables", len(self.by_channel))

    async def _try_again(self, table_id: int) -> None:
        """An upgrade may have made it readable. It also needs its channel to be free."""
        saved = await stored.saved_table(self._db, table_id, damaged=True)
        assert saved is not None
        try:
            table = saving.restore(saved)
        except Exception as error:
            log.warning("Game %d still cannot be read: %s", table_id, describe(error))
            return
        if table.status is Status.OVER or table.held_channel not in self.by_channel:
            async with self._db.transaction() as tx:
                await saving.write_setup(tx, table)
                await deadlines.save(tx, GAME, table_id, 0)
            self._index(table)
            log.info("Game %d had been set aside, and goes on", table_id)

    async def insert(self, table: Table) -> Loaded:
        now = self._clock.now()
        async with self._db.transaction(quick=True) as tx:
            table = await saving.insert(tx, replace(table, waiting_since=now, touched_at=now))
            await deadlines.save(tx, GAME, table.id, now)
            for follow in self.on_save:
                await follow(tx, None, table)
        self._index(table)
        self.loaded[table.id] = loaded = Loaded(table, now, now)
        return loaded

    async def load(self, table_id: int) -> Loaded | None:
        saved, now = await stored.saved_table(self._db, table_id), self._clock.now()
        if saved is None:
            return None
        try:
            table = saving.restore(saved)
        except Exception as error:
            log_failure(log, f"Game {table_id} is damaged, and was set aside", error)
            await stored.set_aside(self._db, table_id)
            await self._scheduler.delete(GAME, table_id)
            self._unindex(table_id)
            return None
        waiting_since, touched_at, clocks_at = saved.clocks or (now, now, now)
        if clocks_at < self._started_at:
            # A restart starts the clocks afresh, so that it times nobody out.
            waiting_since, touched_at, clocks_at = now, self._started_at, self._started_at
        table = replace(table, waiting_since=waiting_since, touched_at=touched_at)
        self.loaded[table_id] = loaded = Loaded(table, clocks_at, now, saved.clocks is None)
        return loaded

    async def discount_outages(self, loaded: Loaded) -> bool:
        """Put its clocks on by the time for which its players were cut off. True if any was."""
        table, now = loaded.table, self._clock.now()
        if self._outages.cuts_off(table.guild_id):
            return False

        def moved(start: float) -> float:
            return min(
                now, start + self._outages.lost(table.guild_id, max(start, loaded.clocks_at))
            )

        lost = self._outages.lost(table.guild_id, loaded.clocks_at) > 0
        if lost:
            waiting_since, touched_at = moved(table.waiting_since), moved(table.touched_at)
            await self.commit(
                loaded, replace(table, waiting_since=waiting_since, touched_at=touched_at)
            )
        loaded.clocks_at = now
        return lost

    async def commit(self, loaded: Loaded, new: Table) -> None:
        old, now = loaded.table, self._clock.now()
        if loaded.stored_as_due and saving.is_only_logged(old, new):
            await stored.append_log(self._db, new.id, len(old.log), new.log[len(old.log) :])
        else:
            async with self._db.transaction(quick=True) as tx:
                new = await saving.commit(tx, old, new, now)
                for follow in self.on_save:
                    await follow(tx, old, new)
                if not loaded.stored_as_due:
                    await stored.set_clocks(tx, new.id, None)
                    await deadlines.save(tx, GAME, new.id, now)
            if self.by_channel.get(old.channel_id) == old.id:
                del self.by_channel[old.channel_id]
            self._index(new)
        loaded.table, loaded.stored_as_due = new, True

    async def store_deadline(self, loaded: Loaded, due_at: float) -> None:
        """After this, the table may be dropped from `loaded`."""
        table = loaded.table
        async with self._db.transaction(quick=True) as tx:
            clocks = table.waiting_since, table.touched_at, loaded.clocks_at
            await stored.set_clocks(tx, table.id, clocks)
            await deadlines.save(tx, GAME, table.id, due_at)
        loaded.stored_as_due = False

    async def delete(self, table_id: int) -> None:
        async with self._db.transaction(quick=True) as tx:
            await stored.delete_table(tx, table_id)
            await self._scheduler.delete(GAME, table_id, tx)
        loaded = self.loaded.pop(table_id, None)
        if loaded is None or loaded.table.status is not Status.OVER:
            self._unindex(table_id)

    def _index(self, table: Table) -> None:
        if table.status is not Status.OVER and table.held_channel:
            self.by_channel[table.held_channel] = table.id

    def _unindex(self, table_id: int) -> None:
        self.by_channel = {at: one for at, one in self.by_channel.items() if one != table_id}
