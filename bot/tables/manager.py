"""Keeps one table a channel, and takes each through one change at a time: commit, then show."""

import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import TypeAlias

from bot.core.beat import Beat
from bot.core.clock import Clock
from bot.core.locks import Locks
from bot.core.outages import Outages
from bot.core.scheduler import Scheduler
from bot.core.tasks import uninterrupted
from bot.tables import applying, ending, schedule, seating
from bot.tables.commands import Actor, Command, NewTable
from bot.tables.ports import Subscriber, TableOwner
from bot.tables.projection import Projection, Snapshot, project
from bot.tables.refusals import ChannelBusy, TableGone
from bot.tables.schedule import Action
from bot.tables.setup import Status
from bot.tables.steps import Steps
from bot.tables.store import GAME, Loaded, TableStore
from bot.tables.table import Table
from db import tables as stored
from db.connection import Database

log = logging.getLogger(__name__)

Change: TypeAlias = Callable[[Table], Table]

#: A table leaves memory once it has been unused for this long, and has as long to its next step.
IDLE_SECONDS = 15
#: How often, and for how long, an end that could not be shown is tried again.
MISSED_END_RETRY, MISSED_END_KEPT = 6 * 3600, 7 * 86_400
#: Alarms ring this much early or late.
SLACK = 0.05
#: With so many tables in memory, moves wait for so many seconds to go together.
CROWD, BEAT = 100, 0.025


class TableManager:
    """Front ends send commands and get projections. Only the bot's own gatherings get a `Table`."""

    def __init__(
        self, db: Database, steps: Steps, clock: Clock, scheduler: Scheduler, outages: Outages
    ) -> None:
        self._db, self._steps, self._clock = db, steps, clock
        self._scheduler, self._outages = scheduler, outages
        self._store = TableStore(db, clock, scheduler, outages)
        self._locks, self._opening = Locks(), Locks()
        self._beat = Beat(BEAT, lambda: self.loaded_count >= CROWD)
        #: Those that fell due during an outage.
        self._held_back: set[int] = set()
        self.subscribers: list[Subscriber] = []
        self.on_save = self._store.on_save
        #: By `Owner.kind`.
        self.owners: dict[str, TableOwner] = {}
        scheduler.register(GAME, self._advance)
        outages.on_end.append(self._after_outage)

    async def start(self) -> None:
        await self._store.start()

    @property
    def open_count(self) -> int:
        return len(self._store.by_channel)

    @property
    def loaded_count(self) -> int:
        return len(self._store.loaded)

    def id_in_channel(self, channel_id: int) -> int | None:
        return self._store.by_channel.get(channel_id)

    # For front ends.

    async def host(
        self, actor: Actor, wanted: NewTable, opened: Callable[[int], None] | None = None
    ) -> Projection:
        """`opened` learns the new table's id in the same turn as the subscribers do."""
        return project(await self.open(applying.new_table(actor, wanted), opened), actor.person.id)

    async def submit(self, table_id: int, actor: Actor, command: Command) -> Projection:
        """Carry a command out, or raise `Refusal`."""
        await self._beat.wait()
        table = await self.change(table_id, lambda t: applying.apply(t, actor, command))
        return self._seen_by(table, actor)

    async def check(self, table_id: int, actor: Actor, command: Command) -> Projection:
        """Refuse as `submit` would, but change nothing. Returns the table as it is."""
        table = await self.get(table_id)
        applying.apply(table, actor, command)
        return self._seen_by(table, actor)

    async def view(self, table_id: int, actor: Actor) -> Projection:
        table = await self.get(table_id)
        applying.admit(table, actor)
        return self._seen_by(table, actor)

    async def views_of(self, user_id: int) -> list[Projection]:
        """Every table that names this person, in any server."""
        return [project(table, user_id) for table in await self.naming(user_id)]

    def wake(self, table_id: int) -> None:
        """Look at a table now, loading it if need be."""
        self._scheduler.wake_in(GAME, table_id, 0)

    async def channel_deleted(self, channel_id: int) -> None:
        with suppress(TableGone):
            table_id = self.id_in_channel(channel_id) or 0
            await self.change(table_id, ending.close_homeless, by_person=False)

    async def host_left_server(self, table_id: int, user_id: int) -> None:
        await self.change(table_id, lambda t: seating.lose_host(t, user_id), by_person=False)

    # For gatherings and services.

    async def open(self, table: Table, opened: Callable[[int], None] | None = None) -> Table:
        async with self._opening[table.channel_id]:
            if existing := await self._find(self.id_in_channel(table.held_channel or 0) or 0):
                if existing.table.deserted:
                    await self.change(existing.table.id, ending.close_deserted, by_person=False)
                if existing.table.status is not Status.OVER:
                    raise ChannelBusy(existing.table.id)
            loaded = await self._store.insert(table)
            log.info("Game %d opened in channel %d", loaded.table.id, table.channel_id)
            self._publish(loaded)
            if opened:
                opened(loaded.table.id)
            return loaded.table

    async def get(self, table_id: int) -> Table:
        if loaded := await self._find(table_id):
            return loaded.table
        raise TableGone

    async def naming(self, user_id: int) -> list[Table]:
        return await self._get_each(await stored.ids_of_user(self._db, user_id))

    async def owned_by(self, kind: str, owner_id: int) -> list[Table]:
        return await self._get_each(await stored.ids_of_owner(self._db, kind, owner_id))

    async def change(self, table_id: int, change: Change, *, by_person: bool = True) -> Table:
        """Apply a change and commit it. If either raises, the table stays as it was."""
        return await uninterrupted(self._change(table_id, change, by_person))

    async def delete(self, table_id: int) -> None:
        async with self._locks[table_id]:
            await self._store.delete(table_id)
            self._steps.forget(table_id)
            for subscriber in self.subscribers:
                subscriber.forget(table_id, for_good=True)

    def _seen_by(self, table: Table, actor: Actor) -> Projection:
        """The subscribers' own projection, unless the table has moved on since."""
        loaded = self._store.loaded.get(table.id)
        if loaded and loaded.snapshot and loaded.snapshot.is_of(table):
            return loaded.snapshot.seen_by(actor.person.id)
        return project(table, actor.person.id)

    async def _get_each(self, table_ids: Iterable[int]) -> list[Table]:
        return [found.table for one in table_ids if (found := await self._find(one))]

    async def _find(self, table_id: int) -> Loaded | None:
        if loaded := self._store.loaded.get(table_id):
            loaded.used_at = self._clock.now()
            return loaded
        async with self._locks[table_id]:
            return await self._up_to_date(table_id)

    async def _up_to_date(self, table_id: int) -> Loaded | None:
        """Under the table's lock: in memory, and with any outage taken off its clocks."""
        was_loaded = table_id in self._store.loaded
        loaded = self._store.loaded.get(table_id) or await self._store.load(table_id)
        moved = False
        try:
            moved = loaded is not None and await self._store.discount_outages(loaded)
        finally:
            if loaded and (moved or not was_loaded):
                self._publish(loaded)
        return loaded

    async def _change(self, table_id: int, change: Change, by_person: bool) -> Table:
        async with self._locks[table_id]:
            loaded = await self._up_to_date(table_id)
            if loaded is None:
                raise TableGone
            old, loaded.used_at = loaded.table, self._clock.now()
            new = change(old)
            if new is not old:
                await self._store.commit(loaded, _stamped(old, new, loaded.used_at, by_person))
                if new.status is Status.OVER and old.status is not Status.OVER:
                    log.info("Game %d ended: %s", table_id, new.ending)
                self._publish(loaded)
            return loaded.table

    def _publish(self, loaded: Loaded) -> None:
        table = loaded.table
        step = schedule.next_step(table)
        # A computer thinks within its pause, or a quick move would look forced.
        at_once = step is None or step.action is Action.COMPUTER
        soonest = min(step.at, loaded.used_at + IDLE_SECONDS) if step else 0
        self._scheduler.wake_at(GAME, table.id, 0 if at_once else soonest)
        loaded.snapshot = snapshot = Snapshot(table, loaded.snapshot)
        for subscriber in self.subscribers:
            subscriber.show(snapshot)
        if table.owner and (owner := self.owners.get(table.owner.kind)):
            owner.table_changed(table)

    def _after_outage(self) -> None:
        waiting, self._held_back = {*self._held_back, *self._store.loaded}, set()
        for table_id in waiting:
            self.wake(table_id)

    async def _advance(self, table_id: int) -> None:
        """Do what is due, or else sleep until something is."""
        async with self._locks[table_id]:
            loaded = await self._up_to_date(table_id)
        if loaded is None:
            await self._scheduler.delete(GAME, table_id)
            return
        table = loaded.table
        step = schedule.next_step(table)
        if table.status is Status.OVER:
            await self._finish(table)
        elif self._outages.cuts_off(table.guild_id):
            self._held_back.add(table_id)
        elif step and (step.action is Action.COMPUTER or step.at <= self._clock.now() + SLACK):
            planned = await self._steps.plan(table, step.action)
            if step.at <= self._clock.now() + SLACK:
                await self._beat.wait()
                # If a click got in meanwhile, that click has set the next alarm.
                with suppress(TableGone):
                    await self.change(
                        table_id, lambda t: planned(t) if t is table else t, by_person=False
                    )
            elif loaded.table is table:
                self._scheduler.wake_at(GAME, table_id, step.at)
        else:
            await self._rest(loaded, step.at if step else self._clock.now() + MISSED_END_KEPT)

    def _needed_until(self, table_id: int) -> float:
        return max((each.needed_until(table_id) for each in self.subscribers), default=0)

    async def _rest(self, loaded: Loaded, due_at: float) -> None:
        """Take the table out of memory, unless it is wanted before long."""
        table = loaded.table

        def wanted_until() -> float:
            if due_at < self._clock.now() + IDLE_SECONDS:
                return due_at
            until = max(loaded.used_at + IDLE_SECONDS, self._needed_until(table.id))
            return until if until > self._clock.now() + SLACK else 0

        async with self._locks[table.id]:
            if self._store.loaded.get(table.id) is not loaded or loaded.table is not table:
                return
            if not wanted_until():
                await self._store.store_deadline(loaded, due_at)
            # Asked again, because a look at the table does not wait for its lock.
            if until := wanted_until():
                self._scheduler.wake_at(GAME, table.id, min(due_at, until))
            else:
                self._unload(table.id, due_at)

    def _unload(self, table_id: int, due_at: float) -> None:
        self._store.loaded.pop(table_id, None)
        self._steps.forget(table_id)
        self._scheduler.wake_at(GAME, table_id, due_at)
        for subscriber in self.subscribers:
            subscriber.forget(table_id, for_good=False)

    async def _finish(self, table: Table) -> None:
        """Its row stays until the end has been shown and its owner has heard of it."""
        if (until := self._needed_until(table.id)) > self._clock.now():
            self._scheduler.wake_at(GAME, table.id, until)
            return
        missed = any(subscriber.missed_end(table.id) for subscriber in self.subscribers)
        if table.owner and (owner := self.owners.get(table.owner.kind)):
            await owner.table_ended(table)
        now = self._clock.now()
        if missed and now < table.ended_at + MISSED_END_KEPT:
            async with self._locks[table.id]:
                self._unload(table.id, now + MISSED_END_RETRY)
        else:
            await self.delete(table.id)


def _stamped(old: Table, new: Table, now: float, by_person: bool) -> Table:
    entries = new.log[: len(old.log)] + tuple(e._replace(at=now) for e in new.log[len(old.log) :])
    same_wait = (
        new.decision == old.decision
        and (new.status, new.paused) == (old.status, old.paused)
        and schedule.awaited(new) == schedule.awaited(old)
    )
    since = old.waiting_since if same_wait else now
    return replace(
        new, log=entries, waiting_since=since, touched_at=now if by_person else old.touched_at
    )
