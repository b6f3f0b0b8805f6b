"""A server's time zone, and all that follows it: what repeats, and the monthly boards."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias

from bot.core.clock import Clock
from bot.core.locks import Locks
from bot.core.tasks import Tasks
from bot.gathering.manager import GatheringGone, GatheringManager
from db import months
from db.connection import Database
from db.replaying import Replayer
from db.settings import GuildSettings, change_guild_settings, guild_settings, guilds_with_settings

#: A kind of gathering, and what puts one in a `zone`, as of `now`. Doing that twice is harmless.
Follower: TypeAlias = tuple[GatheringManager[Any], Callable[..., Any]]


class ServerZones:
    def __init__(self, db: Database, replayer: Replayer, clock: Clock, tasks: Tasks) -> None:
        self._db, self._replayer, self._clock, self._tasks = db, replayer, clock, tasks
        self.followers: list[Follower] = []
        self._counting = Locks()

    async def set(self, guild_id: int, name: str) -> None:
        def change(old: GuildSettings) -> GuildSettings:
            counted_in = old.months_zone if old.time_zone == name else ""
            return replace(old, time_zone=name, zone_chosen=True, months_zone=counted_in)

        await self._follow(guild_id, await change_guild_settings(self._db, guild_id, change))

    async def catch_up(self) -> None:
        """For a change that a crash cut short, or that an older release did not follow."""
        for guild_id in await guilds_with_settings(self._db):
            await self._follow(guild_id, await guild_settings(self._db, guild_id))

    async def _follow(self, guild_id: int, settings: GuildSettings) -> None:
        if settings.months_zone != settings.time_zone:
            self._tasks.spawn(self._count_months(guild_id), f"The months of server {guild_id}")
        for gatherings, in_zone in self.followers:
            change = partial(in_zone, zone=settings.zone, now=self._clock.now())
            for gathering in gatherings.running():
                if gathering.guild_id == guild_id and change(gathering) != gathering:
                    with suppress(GatheringGone):
                        await gatherings.change(gathering.id, change)

    async def _count_months(self, guild_id: int) -> None:
        async with self._counting[guild_id]:
            await months.follow_zone(self._db, guild_id)
        await self._replayer.catch_up(guild_id)
