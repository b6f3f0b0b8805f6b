"""Keeps one night a channel, and takes each through one change at a time: commit, then show."""

import asyncio
import logging
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from random import Random, SystemRandom
from typing import TYPE_CHECKING, Any, TypeAlias

from bot.core.logs import log_failure
from bot.core.refusal import Refusal
from bot.events.nights import entering, rounds, saving
from bot.events.nights import tables as steering
from bot.events.nights.night import Night, Stage
from bot.events.nights.runner import Runner
from bot.tables.table import Table
from db import nights as stored

if TYPE_CHECKING:
    from bot.app import EuchreBot

log = logging.getLogger(__name__)

Change: TypeAlias = Callable[[Night], Night]

#: Between rounds, unless the host has set a pace of 0, for no waits.
BREAK_SECONDS = 45


class NightGone(Refusal):
    def __init__(self) -> None:
        super().__init__("I have no night to show here. `/night start` opens one.")


class Director:
    def __init__(self, bot: "EuchreBot") -> None:
        self._bot = bot
        self._runners: dict[int, Runner] = {}
        self._turn = asyncio.Lock()
        #: For charts and duplicate deals.
        self.source: Random = SystemRandom()
        self.shards_down: set[int] = set()

    async def start(self) -> None:
        for saved in await stored.open_nights(self._bot.db):
            if night := await self._read(saved):
                self._runners[night.id] = Runner(self._bot, night, saved.message_id)
        self._bot.tables.on_change.append(self._saw_table)
        self._bot.tables.on_end.append(self._record)

    async def close(self) -> None:
        for runner in self._runners.values():
            runner.stop()

    async def _read(self, saved: stored.SavedNight | None) -> Night | None:
        if saved is None:
            return None
        try:
            return saving.decode(saved.state)
        except Exception as error:
            log_failure(log, f"Night {saved.id} is damaged, and was set aside", error)
            await stored.set_aside(self._bot.db, saved.id)
            return None

    def running(self) -> list[Night]:
        return [r.night for r in self._runners.values() if r.night.stage is not Stage.OVER]

    async def get(self, night_id: int, guild_id: int | None = None) -> Night:
        runner = self._runners.get(night_id)
        night = runner.night if runner else None
        night = night or await self._read(await stored.night_by_id(self._bot.db, night_id))
        if night is None or guild_id not in (None, night.guild_id):
            raise NightGone
        return night

    async def nearest(self, guild_id: int, channel_id: int) -> Night:
        """The night running in this channel, or elsewhere in the server, or else the last one."""
        if running := [night for night in self.running() if night.guild_id == guild_id]:
            return max(running, key=lambda night: (night.channel_id == channel_id, night.id))
        night = await self._read(await stored.latest_night(self._bot.db, guild_id, channel_id))
        if night is None:
            raise NightGone
        return night

    async def open(self, night: Night) -> Night:
        async with self._turn:
            if any(other.channel_id == night.channel_id for other in self.running()):
                raise Refusal("This channel already has a night. `/night manage` can end it.")
            night = await saving.insert(self._bot.db, night)
            log.info("Night %d opened in channel %d", night.id, night.channel_id)
            self._run(night, None)
        return night

    def _run(self, night: Night, message_id: int | None) -> None:
        self._runners[night.id] = runner = Runner(self._bot, night, message_id)
        runner.wake()

    async def change(self, night_id: int, change: Change) -> Night:
        """Apply a change and commit it. If either raises, the night stays as it was."""
        # A cancelled caller's statement would still run, and leave memory behind the database.
        return await asyncio.shield(self._change(night_id, change))

    async def _change(self, night_id: int, change: Change) -> Night:
        bot = self._bot
        async with self._turn:
            old = await self.get(night_id)
            pause = BREAK_SECONDS if bot.settings.pace else 0
            new = rounds.settle(change(old), bot.clock.now() + pause)
            if new == old:
                return old
            await saving.commit(bot.db, old, new)
            if runner := self._runners.get(night_id):
                runner.adopt(new)
                if new.closed:
                    self._runners.pop(night_id).stop()
            elif not new.closed and (saved := await stored.night_by_id(bot.db, night_id)):
                self._run(new, saved.message_id)
            return new

    async def act(self, night_id: int, change: Change) -> Night:
        """A person's change, which reaches the tables without waiting for Discord."""
        night = await self.change(night_id, change)
        if runner := self._runners.get(night_id):
            self._bot.tasks.spawn(runner.steer(), f"Night {night_id}")
        return night

    def _saw_table(self, table: Table) -> None:
        if runner := self._runners.get(table.setup.night_id or 0):
            runner.saw(table)

    async def _record(self, table: Table) -> None:
        if table.setup.night_id is not None:
            with suppress(NightGone):
                await self.change(table.setup.night_id, partial(steering.record, table=table))

    def wake(self) -> None:
        """After a new connection, when anything may have happened unseen."""
        for runner in self._runners.values():
            runner.wake()

    def doubt_channel(self, channel_id: int) -> None:
        """A thread has been deleted or locked, or a channel deleted."""
        for runner in self._runners.values():
            night = runner.night
            if channel_id == night.channel_id and night.stage is not Stage.OVER:
                ended = self.change(night.id, lambda n: n if n.ending else rounds.end(n))
                self._bot.tasks.spawn(ended, f"Night {night.id}")
            elif channel_id in night.threads:
                runner.wake()

    def saw_deletion(self, message_ids: Collection[int]) -> None:
        for runner in self._runners.values():
            if runner.post.message_id in message_ids:
                runner.post.was_deleted()

    async def forget(self, user_id: int) -> None:
        for night in self.running():
            if night.stage is Stage.PLAYING and night.player(user_id) in night.present:
                raise Refusal(
                    f"You are playing in the night in <#{night.channel_id}>. Leave it first."
                )
        for saved in await stored.nights_of(self._bot.db, user_id):
            with suppress(NightGone):
                await self.change(saved.id, partial(entering.forget, user_id=user_id))

    async def data_of(self, user_id: int) -> list[dict[str, Any]]:
        saved = await stored.nights_of(self._bot.db, user_id)
        return [_data(night, user_id) for one in saved if (night := await self._read(one))]

    async def forget_guild(self, guild_id: int) -> None:
        async with self._turn:
            await stored.delete_guild(self._bot.db, guild_id)
            for night in [runner.night for runner in self._runners.values()]:
                if night.guild_id == guild_id:
                    self._runners.pop(night.id).stop()


def _data(night: Night, user_id: int) -> dict[str, Any]:
    data: dict[str, Any] = {
        "night": night.id,
        "server": night.guild_id,
        "opened_at": night.opened_at,
        "format": night.format.value,
        "organiser": night.organiser_id == user_id,
    }
    player = night.player(user_id)
    if player is not None:
        data |= {
            "name": night.entrants[player].name,
            "status": night.entrants[player].presence.value,
        }
    for row in night.standings():
        if row.entrant == night.entry_of(player):
            by_round = {number + 1: points for number, points in row.by_round.items()}
            data |= {"place": row.place, "points_by_round": by_round, "lone_marches": row.loners}
    return data
