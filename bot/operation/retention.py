"""Looks after stored history: finishes interrupted replays, and erases servers that are gone."""

import logging
from typing import TYPE_CHECKING

import discord

from bot.core.clock import Alarm
from db import guilds
from db.corrections import follow_upgrade
from db.replaying import Replayer

if TYPE_CHECKING:
    from bot.app import EuchreBot

log = logging.getLogger(__name__)

KEPT_DAYS = 30
SWEEP_EVERY = 6 * 3600


class Retention:
    def __init__(self, bot: "EuchreBot") -> None:
        self._bot = bot
        self.replayer = Replayer(bot.db)
        self._alarm: Alarm | None = None
        #: The servers of each shard that has lost its connection.
        self._cut_off: dict[int, list[discord.Guild]] = {}
        #: discord.py keeps a server in its cache if the bot was removed between two sessions.
        self._ghosts: dict[int, discord.Guild] = {}

    async def start(self) -> None:
        bot = self._bot
        await follow_upgrade(bot.db)
        bot.add_listener(self._ready, "on_ready")
        bot.add_listener(self._joined, "on_guild_join")
        bot.add_listener(self._joined, "on_guild_available")
        bot.add_listener(self._removed, "on_guild_remove")
        bot.add_listener(self._disconnected, "on_shard_disconnect")
        bot.add_listener(self._resumed, "on_shard_resumed")
        bot.add_listener(self._reconnected, "on_shard_connect")

    async def close(self) -> None:
        if self._alarm:
            self._alarm.cancel()

    async def _ready(self) -> None:
        self._tick()

    async def _joined(self, guild: discord.Guild) -> None:
        await guilds.mark_present(self._bot.db, [guild.id])

    async def _removed(self, guild: discord.Guild) -> None:
        """discord.py reports an outage as another event, and keeps that server in `guilds`."""
        await guilds.mark_removed(self._bot.db, guild.id, self._bot.clock.now())

    async def _disconnected(self, shard_id: int) -> None:
        self._cut_off[shard_id] = [g for g in self._bot.guilds if g.shard_id == shard_id]

    async def _resumed(self, shard_id: int) -> None:
        self._cut_off.pop(shard_id, None)

    async def _reconnected(self, shard_id: int) -> None:
        # A new session makes a new object for every server that the bot is still in.
        for guild in self._cut_off.pop(shard_id, ()):
            if self._bot.get_guild(guild.id) is guild:
                self._ghosts[guild.id] = guild

    def _tick(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = self._bot.clock.call_later(SWEEP_EVERY, self._tick)
        self._bot.tasks.spawn(self.replayer.catch_up_everywhere(), "Replaying ratings")
        self._bot.tasks.spawn(self._sweep(), "Erasing servers that are gone")

    async def _sweep(self) -> None:
        bot, now = self._bot, self._bot.clock.now()
        if self._cut_off:
            return  # The bot may have been added again without hearing of it.
        await guilds.mark_present(bot.db, self._present())
        await guilds.mark_others_removed(bot.db, self._present(), now)
        removed_by = now - KEPT_DAYS * 86_400
        for guild_id in await guilds.due_for_erasing(bot.db, removed_by):
            if await guilds.begin_erasing(bot.db, guild_id, removed_by):
                await bot.nights.forget_guild(guild_id)
                await bot.tables.forget_guild(guild_id)
                await guilds.erase_guild(bot.db, guild_id)
                log.info("Erased server %d, %d days after the bot left it", guild_id, KEPT_DAYS)

    def _present(self) -> list[int]:
        return [guild.id for guild in self._bot.guilds if self._ghosts.get(guild.id) is not guild]
