"""Keeps one table a channel, and takes each through one change at a time: commit, then show."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeAlias

from bot.core.clock import Alarm, Clock
from bot.core.logs import log_failure
from bot.core.refusal import Refusal
from bot.core.tasks import Tasks
from bot.tables import ending, play, saving, schedule, seating
from bot.tables.ports import Computer, DealSource, Display
from bot.tables.schedule import Action
from bot.tables.table import Status, Table
from db import tables as stored
from db.connection import Database
from db.errors import StorageError

log = logging.getLogger(__name__)

Change: TypeAlias = Callable[[Table], Table]

RETRY_SECONDS = 10
#: Seconds between tables waking after a restart, so that there is no burst of requests.
WAKE_SPACING = 0.1


class ChannelBusy(Refusal):
    def __init__(self, table: Table) -> None:
        super().__init__("There is already a game in this channel.")
        self.table = table


class TableGone(Refusal):
    def __init__(self) -> None:
        super().__init__("This game is over. `/euchre start` opens a new one.")


@dataclass(slots=True)
class _Live:
    table: Table
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    alarm: Alarm | None = None
    #: Since when its players have been unable to reach the bot.
    cut_off_at: float | None = None
    #: Loaded from the database, and not yet shown or running.
    asleep: bool = False


class Manager:
    def __init__(
        self,
        db: Database,
        display: Display,
        computer: Computer,
        deals: DealSource,
        clock: Clock,
        tasks: Tasks,
    ) -> None:
        self._db, self._display, self._computer = db, display, computer
        self._deals, self._clock, self._tasks = deals, clock, tasks
        self._live: dict[int, _Live] = {}
        self._by_channel: dict[int, int] = {}
        self._opening = asyncio.Lock()
        #: Called after every commit. They must be quick, and must not raise.
        self.on_change: list[Callable[[Table], None]] = []
        #: Awaited once a table's end has been shown. After a failure or a restart they hear
        #: of it again, and until they have all returned the table can still be found.
        self.on_end: list[Callable[[Table], Awaitable[None]]] = []

    def get(self, table_id: int) -> Table | None:
        live = self._live.get(table_id)
        return live.table if live else None

    def in_channel(self, channel_id: int) -> Table | None:
        return self.get(self._by_channel.get(channel_id, 0))

    def all(self) -> list[Table]:
        return [live.table for live in self._live.values()]

    async def open(self, table: Table, opened: Callable[[Table], None] | None = None) -> Table:
        """Save and run a new table. `opened` learns its id before anything is shown."""
        async with self._opening:
            if existing := self.in_channel(table.setup.channel_id):
                raise ChannelBusy(existing)
            now = self._clock.now()
            table = replace(table, waiting_since=now, touched_at=now)
            table = await saving.insert(self._db, table)
            log.info("Game %d opened in channel %d", table.id, table.setup.channel_id)
            if opened:
                opened(table)
            self._publish(self._adopt(table))
        return table

    async def change(self, table_id: int, change: Change, *, by_person: bool = True) -> Table:
        """Apply a change and commit it. If either raises, the table stays as it was."""
        live = self._live.get(table_id)
        if live is None:
            raise TableGone
        # A cancelled caller's statement would still run, and leave memory behind the database.
        return await asyncio.shield(self._change(live, change, by_person))

    async def _change(self, live: _Live, change: Change, by_person: bool) -> Table:
        async with live.lock:
            old = live.table
            new = change(old)
            if new is old:
                return old
            now = self._clock.now()
            new = await saving.commit(self._db, old, _stamped(old, new, now, by_person), now)
            self._unindex(old)
            live.table = new
            self._index(new)
            self._publish(live)
            return new

    def _adopt(self, table: Table) -> _Live:
        self._live[table.id] = live = _Live(table)
        self._index(table)
        return live

    def _index(self, table: Table) -> None:
        if table.status is not Status.OVER:
            self._by_channel[table.setup.channel_id] = table.id

    def _unindex(self, table: Table) -> None:
        if self._by_channel.get(table.setup.channel_id) == table.id:
            del self._by_channel[table.setup.channel_id]

    def _publish(self, live: _Live) -> None:
        table, live.asleep = live.table, False
        self._schedule(live)
        if table.status is Status.OVER:
            log.info("Game %d ended: %s", table.id, table.setup.ending)
            self._display.show_end(table, lambda: self._run(live, self._announce))
        else:
            self._display.show(table)
        for listener in self.on_change:
            listener(table)

    def _set_alarm(self, live: _Live, delay: float | None, callback: Callable[[], None]) -> None:
        if live.alarm:
            live.alarm.cancel()
        live.alarm = None if delay is None else self._clock.call_later(delay, callback)

    def _schedule(self, live: _Live) -> None:
        step = schedule.next_step(live.table) if live.cut_off_at is None else None
        delay = step.at - self._clock.now() if step else None
        if step and step.action is Action.COMPUTER:
            delay = 0  # It thinks within the pause, or a quick move would look forced.
        self._set_alarm(live, delay, lambda: self._run(live, self._advance))

    def _run(self, live: _Live, work: Callable[[_Live], Awaitable[None]]) -> None:
        async def keep_trying() -> None:
            before = live.table
            try:
                await work(live)
            except Exception as error:
                if isinstance(error, StorageError):
                    log.error("Game %d could not be saved: %s", before.id, error)
                else:
                    log_failure(log, f"Game {before.id} could not go on", error)
                if live.table is before:
                    self._set_alarm(live, RETRY_SECONDS, lambda: self._run(live, work))

        self._tasks.spawn(keep_trying(), f"Game {live.table.id}")

    async def _advance(self, live: _Live) -> None:
        table = live.table
        step = schedule.next_step(table)
        if step is None or (
            step.action is not Action.COMPUTER and step.at > self._clock.now() + 0.05
        ):
            self._schedule(live)
            return
        planned = await self._plan(table, step.action)

        async def carry_out(_: _Live) -> None:
            # If a click got in meanwhile, that click has set the next alarm.
            await self.change(table.id, lambda t: planned(t) if t is table else t, by_person=False)

        wait = step.at - self._clock.now()
        if wait <= 0.05:
            await carry_out(live)
        elif live.table is table:
            self._set_alarm(live, wait, lambda: self._run(live, carry_out))

    async def _plan(self, table: Table, action: Action) -> Change:
        game, fixed = table.game, table.setup.deals
        if action is Action.CLOSE:
            return ending.close_idle
        if action is Action.DEAL:
            upcoming = fixed[len(game.hands) :]
            cards = upcoming[0] if upcoming else self._deals(table.rules, game.next_dealer)
            return lambda t: play.deal(t, cards)
        if action is Action.LAST_CARD:
            return lambda t: play.make_move(t, game.legal()[0], play.AUTO)
        seat = game.hand.board.actor
        move, level = await self._computer.choose(table.view(seat), table.seats[seat].level)
        if action is Action.TIME_OUT:
            return lambda t: play.time_out(t, move)
        return lambda t: play.make_move(t, move, level)

    async def _announce(self, live: _Live) -> None:
        for listener in self.on_end:
            await listener(live.table)
        await stored.delete_table(self._db, live.table.id)
        self._drop(live)

    async def load(self) -> None:
        """Read the saved tables. They answer clicks at once, and `wake` restarts their clocks."""
        async for saved in stored.saved_tables(self._db):
            try:
                self._adopt(saving.restore(saved, self._clock.now())).asleep = True
            except Exception as error:
                log_failure(log, f"Game {saved.id} is damaged, and was set aside", error)
                await stored.set_aside(self._db, saved.id)

    def wake(self) -> None:
        for place, live in enumerate(self._live.values()):
            if live.asleep:
                self._set_alarm(live, place * WAKE_SPACING, partial(self.rouse, live.table.id))

    def rouse(self, table_id: int) -> None:
        """Wake a table now, if it is still waiting for its turn to wake."""
        live, now = self._live.get(table_id), self._clock.now()
        if live and live.asleep:
            live.table = replace(live.table, waiting_since=now, touched_at=now)
            self._publish(live)

    def cut_off(self, affected: Callable[[Table], bool]) -> None:
        """Stop the clocks of tables whose players cannot reach the bot."""
        for live in self._live.values():
            table = live.table
            running = not live.asleep and table.status is not Status.OVER
            if live.cut_off_at is None and running and affected(table):
                live.cut_off_at = self._clock.now()
                self._schedule(live)

    def reconnect(self, affected: Callable[[Table], bool]) -> None:
        now = self._clock.now()
        for live in self._live.values():
            table = live.table
            if live.cut_off_at is not None and affected(table):
                lost, live.cut_off_at = now - live.cut_off_at, None
                live.table = replace(
                    table,
                    waiting_since=min(now, table.waiting_since + lost),
                    touched_at=min(now, table.touched_at + lost),
                )
                if table.status is not Status.OVER:
                    self._publish(live)

    async def forget(self, user_id: int) -> None:
        """Take a person's name and id off the tables that they have left."""
        tables = [table for table in self.all() if seating.knows(table, user_id)]
        if any(t.status is not Status.OVER and seating.holds_place(t, user_id) for t in tables):
            raise Refusal("You are seated in a game. Finish it or `/euchre leave`, then try again.")
        for table in tables:
            with suppress(TableGone):
                await self.change(
                    table.id, lambda t: seating.anonymise(t, user_id), by_person=False
                )

    async def forget_guild(self, guild_id: int) -> None:
        for live in [live for live in self._live.values() if live.table.setup.guild_id == guild_id]:
            async with live.lock:
                await stored.delete_table(self._db, live.table.id)
                self._drop(live)
        await stored.delete_guild_tables(self._db, guild_id)

    def _drop(self, live: _Live) -> None:
        if live.alarm:
            live.alarm.cancel()
        self._unindex(live.table)
        self._live.pop(live.table.id, None)
        self._display.forget(live.table.id)

    def stop(self) -> None:
        for live in self._live.values():
            if live.alarm:
                live.alarm.cancel()


def _stamped(old: Table, new: Table, now: float, by_person: bool) -> Table:
    entries = new.log[: len(old.log)] + tuple(e._replace(at=now) for e in new.log[len(old.log) :])
    same_wait = (
        new.decision == old.decision
        and (new.status, new.setup.paused) == (old.status, old.setup.paused)
        and schedule.awaited(new) == schedule.awaited(old)
    )
    since = old.waiting_since if same_wait else now
    touched = now if by_person else old.touched_at
    return Table(new.id, new.setup, new.game, entries, new.decision, since, touched)
