"""Makes Discord and the tables match one night's saved state.

Nothing here remembers how far it got. Each pass looks at what the night lacks, supplies it and
saves that, so a failure or a restart at any point needs only another pass.
"""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

import discord

from bot.chat.delivery.posts import Post
from bot.chat.delivery.threads import UNKNOWN_CHANNEL, Threads
from bot.chat.delivery.writer import Writer, is_passing
from bot.chat.screens.common.parts import Screen
from bot.chat.screens.nights.board import call_screen, night_screen
from bot.core.clock import Alarm
from bot.core.logs import log_failure
from bot.events.nights import rounds
from bot.events.nights import tables as steering
from bot.events.nights.night import Night, Stage
from bot.tables.manager import ChannelBusy, TableGone
from bot.tables.table import Table
from db import nights as stored

if TYPE_CHECKING:
    from bot.app import EuchreBot

log = logging.getLogger(__name__)

RETRY_SECONDS = 30
#: Hands finish all the time at sixteen tables, and one channel takes about an edit a second.
PROGRESS_EVERY = 6


class Runner:
    def __init__(self, bot: "EuchreBot", night: Night, message_id: int | None) -> None:
        self._bot, self.night = bot, night
        self._name = f"Night {night.id}"
        self.threads = Threads(bot)
        self.post = Post(bot, self._name, night.channel_id, message_id, self._draw, self._remember)
        self.post.writer.on_idle = self._shown
        self._passes = Writer(self._pass, self._name, bot.clock, bot.tasks)
        self._alarm: Alarm | None = None
        self._redraw: Alarm | None = None
        #: Discord's error code, while it refuses to make a thread.
        self._refused: int | None = None
        self._stopped = False

    def tables(self) -> dict[int, Table]:
        return steering.tables_of(self._bot.tables, self.night)

    def _draw(self) -> Screen:
        return night_screen(self.night, self.tables(), self._refused)

    async def _remember(self) -> None:
        await stored.save_message(self._bot.db, self.night.id, self.post.message_id)

    def _shown(self) -> None:
        if self.night.stage is Stage.OVER:
            self._passes.poke()

    def adopt(self, night: Night) -> None:
        old, self.night = self.night, night
        if night.stage is Stage.OVER and old.stage is Stage.PLAYING:
            self.post.repost()
        if self._draw() != night_screen(old, self.tables(), self._refused):
            self.post.let_in()
            self.post.writer.poke()
        self._passes.poke()

    def wake(self) -> None:
        self.threads.sound.clear()
        self.post.let_in()
        self.post.writer.poke()
        self._passes.poke()

    def stop(self) -> None:
        self._stopped = self.post.shut_out = True
        for alarm in (self._alarm, self._redraw):
            if alarm:
                alarm.cancel()

    def saw(self, table: Table) -> None:
        if steering.note_leavers(self.night, table) is not self.night:
            self._passes.poke()
        if self._redraw is None and table.game.turn is None:
            self._redraw = self._bot.clock.call_later(PROGRESS_EVERY, self._show_progress)

    def _show_progress(self) -> None:
        self._redraw = None
        self.post.writer.poke()

    def _again_in(self, delay: float) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = self._bot.clock.call_later(delay, self._passes.poke)

    def _is_time(self, at: float) -> bool:
        """If it is not, there is another pass when it is."""
        if early := (wait := at - self._bot.clock.now()) > 0.05:
            self._again_in(wait)
        return not early

    async def _set_sitting(self, index: int, **changes: Any) -> None:
        await self._bot.nights.change(self.night.id, lambda n: n.set_sitting(index, **changes))

    async def steer(self) -> None:
        """Asks nothing of Discord, so the organiser's controls work even while that is failing."""
        for table in self.tables().values():
            if steering.note_leavers(self.night, table) is not self.night:
                note = partial(steering.note_leavers, table=table)
                await self._bot.nights.change(self.night.id, note)
            with suppress(TableGone):
                await self._bot.tables.change(table.id, lambda t: steering.steer(self.night, t))

    async def _pass(self) -> None:
        if self._stopped or not self._bot.is_ready():
            return
        try:
            await self._close_forgotten_sign_up()
            await self.steer()
            await self._write_off_lost_tables()
            await self._begin_round()
            await self._provide_threads()
            await self._open_tables()
            await self.steer()
            await self._call_players()
            await self._tidy_up()
        except Exception as error:
            if is_passing(error):
                raise
            if not self._stopped:
                log_failure(log, f"{self._name} could not go on", error)
                self._again_in(RETRY_SECONDS)

    async def _close_forgotten_sign_up(self) -> None:
        night = self.night
        if night.stage is Stage.SIGN_UP and self._is_time(rounds.sign_up_ends(night)):
            await self._bot.nights.change(night.id, lambda n: rounds.end(n) if n is night else n)

    async def _write_off_lost_tables(self) -> None:
        """A damaged game, or one that cannot be opened, must not hold up the night for good."""
        for index, _ in self.night.unfinished:
            night, sitting = self.night, self.night.sittings[index]
            given_up = sitting.table_id is not None or night.ending or night.rounds[-1].forced
            if given_up and not sitting.done and index not in self.tables():
                await self._set_sitting(index, done=True)

    async def _begin_round(self) -> None:
        night = self.night
        if night.next_at is None or night.paused or night.stage is not Stage.PLAYING:
            return
        # Nobody could answer the timer. Reconnecting wakes the night.
        guild = self._bot.get_guild(night.guild_id)
        if guild and guild.shard_id in self._bot.nights.shards_down:
            return
        if not self._is_time(night.next_at):
            return
        begun = await asyncio.to_thread(rounds.with_next_round, night, self._bot.nights.source)
        # If someone joined or left meanwhile, that change has asked for another pass.
        await self._bot.nights.change(night.id, lambda now: begun if now is night else now)

    async def _provide_threads(self) -> None:
        for index, sitting in self.night.unfinished:
            if sitting.thread_id and not await self.threads.is_usable(sitting.thread_id):
                await self._set_sitting(index, thread_id=None, admitted=(), called=())
                await self.steer()
        for index, sitting in self.night.unfinished:
            if sitting.thread_id is None and not self.night.ending:
                await self._make_thread(index)
                if self._refused is not None:
                    self._again_in(RETRY_SECONDS)
                    break
        for index, _ in self.night.unfinished if self.night.secret else ():
            await self._admit_players(index)

    async def _make_thread(self, index: int) -> None:
        refused = None
        try:
            thread_id = await self.threads.make(self.night, index)
        except discord.HTTPException as error:
            if is_passing(error):
                raise
            refused = error.code
        if refused != self._refused:
            if refused is not None:
                log.warning("%s cannot make a thread: Discord's error %d", self._name, refused)
            self._refused = refused
            self.post.writer.poke()
        if refused == UNKNOWN_CHANNEL and not self.night.ending:
            await self._bot.nights.change(self.night.id, rounds.end)
        elif refused is None:
            await self._bot.nights.change(
                self.night.id,
                lambda n: n.set_sitting(index, thread_id=thread_id)._replace(
                    threads=(*n.threads, thread_id)
                ),
            )

    async def _admit_players(self, index: int) -> None:
        sitting = self.night.sittings[index]
        wanted = tuple(player for player in sitting.seated if player is not None)
        if sitting.thread_id is None or wanted == sitting.admitted:
            return
        for player in set(wanted) ^ set(sitting.admitted):
            if user_id := self.night.entrants[player].user_id:
                request = self.threads.admit if player in wanted else self.threads.dismiss
                await request(sitting.thread_id, user_id)
        await self._set_sitting(index, admitted=wanted)

    async def _open_tables(self) -> None:
        for index, _ in self.night.unfinished:
            night, sitting = self.night, self.night.sittings[index]
            if sitting.done or sitting.table_id or sitting.thread_id is None or night.ending:
                continue
            # After a crash just here, the table is already open, and is found by its tag.
            table = self.tables().get(index)
            try:
                new = steering.new_table(night, index, sitting.thread_id)
                table = table or await self._bot.tables.open(new)
            except ChannelBusy:
                await self._set_sitting(index, thread_id=None)
            else:
                await self._set_sitting(index, table_id=table.id)

    async def _call_players(self) -> None:
        night = self.night
        due = {
            index: players
            for index, s in night.unfinished
            if s.table_id and s.thread_id and not (night.ending or night.rounds[-1].forced)
            if (players := [p for p in s.seated if p is not None and p not in s.called])
        }
        # One call for the whole round, unless Discord is holding some of its tables up.
        if not due or (self._refused is None and any(not s.table_id for _, s in night.unfinished)):
            return
        first = not any(sitting.called for sitting in night.sittings)
        await self.threads.call(night, call_screen(night, due, first))

        def called(now: Night) -> Night:
            for index, players in due.items():
                now = now.set_sitting(index, called=(*now.sittings[index].called, *players))
            return now

        await self._bot.nights.change(night.id, called)
        if first:
            self.post.repost()

    async def _tidy_up(self) -> None:
        night = self.night
        over = night.stage is Stage.OVER
        in_use = () if over else [sitting.thread_id for sitting in night.sittings]
        if spent := [thread_id for thread_id in night.threads if thread_id not in in_use]:
            for thread_id in spent:
                await self.threads.archive(thread_id)
            kept = tuple(thread_id for thread_id in night.threads if thread_id in in_use)
            await self._bot.nights.change(night.id, lambda n: n._replace(threads=kept))
        elif over:
            await self._bot.nights.change(
                night.id, lambda n: n._replace(closed=True) if self.post.writer.idle else n
            )
