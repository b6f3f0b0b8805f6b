"""Looks after stored history: finishes interrupted replays, and erases servers that are gone."""

import logging
from collections.abc import Callable, Sequence

import discord

from bot.core.clock import Clock
from bot.core.scheduler import Scheduler
from bot.people.erasure import KEPT_DAYS, Erasure
from db import guilds
from db.connection import Database
from db.corrections import follow_upgrade
from db.replaying import Replayer

log = logging.getLogger(__name__)

SWEEP = "sweep"
SWEEP_EVERY = 6 * 3600


class Retention:
    def __init__(
        self,
        db: Database,
        erasure: Erasure,
        replayer: Replayer,
        cached_guilds: Callable[[], Sequence[discord.Guild]],
        clock: Clock,
        scheduler: Scheduler,
    ) -> None:
        self._db, self._erasure, self._replayer = db, erasure, replayer
        self._cached_guilds, self._clock, self._scheduler = cached_guilds, clock, scheduler
        #: The servers of each shard that has lost its connection.
        self._cut_off: dict[int, list[discord.Guild]] = {}
        #: discord.py keeps a server in its cache if the bot was removed between two sessions.
        self._stale: dict[int, discord.Guild] = {}
        scheduler.register(SWEEP, self._sweep)

    async def start(self) -> None:
        await follow_upgrade(self._db)

    def sweep_soon(self) -> None:
        self._scheduler.wake_in(SWEEP, 0, 0)

    async def joined(self, guild_id: int) -> None:
        await guilds.mark_present(self._db, [guild_id])

    async def removed(self, guild_id: int) -> None:
        """discord.py reports an outage as another event, and keeps that server in its cache."""
        await guilds.mark_removed(self._db, guild_id, self._clock.now())

    def disconnected(self, shard_id: int) -> None:
        self._cut_off[shard_id] = [g for g in self._cached_guilds() if g.shard_id == shard_id]

    def reconnected(self, shard_id: int, *, resumed: bool) -> None:
        before = self._cut_off.pop(shard_id, ())
        if not resumed:
            # A new session makes a new object for every server that the bot is still in.
            now = {guild.id: guild for guild in self._cached_guilds()}
            self._stale |= {guild.id: guild for guild in before if now.get(guild.id) is guild}

    async def _sweep(self, _: int) -> None:
        self._scheduler.wake_in(SWEEP, 0, SWEEP_EVERY)
        # While cut off, the bot may have been added again without hearing of it.
        if not self._cut_off:
            await self._erase_servers_left()
        await self._replayer.catch_up_everywhere()

    async def _erase_servers_left(self) -> None:
        db, now = self._db, self._clock.now()
        await guilds.mark_present(db, self._present())
        await guilds.mark_others_removed(db, self._present(), now)
        removed_by = now - KEPT_DAYS * 86_400
        for guild_id in await guilds.due_for_erasing(db, removed_by):
            if await guilds.begin_erasing(db, guild_id, removed_by):
                await self._erasure.erase_guild(guild_id)
                log.info("Erased server %d, %d days after the bot left it", guild_id, KEPT_DAYS)

    def _present(self) -> list[int]:
        return [g.id for g in self._cached_guilds() if self._stale.get(g.id) is not g]
