"""What Discord tells the bot unasked: connections, chat, and whatever has been deleted."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

import discord

from bot.app import EuchreBot
from bot.chat.routing.cog import Cog
from bot.core.outages import Outages
from bot.features.play.screens.delivery.presenter import Presenter
from bot.gathering.manager import GatheringManager
from bot.operation.retention import Retention
from bot.tables.manager import TableManager


@dataclass(eq=False)
class Gateway(Cog):
    outages: Outages
    tables: TableManager
    presenter: Presenter
    gatherings: Sequence[GatheringManager[Any]]
    retention: Retention

    @Cog.listener()
    async def on_ready(self) -> None:
        for shard_id in range(self.outages.shard_count):
            self.outages.connected(shard_id)
        self._wake_gatherings()
        self.retention.sweep_soon()

    @Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.outages.begin(shard_id)
        self.retention.disconnected(shard_id)

    @Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        self.outages.end(shard_id)
        self.retention.reconnected(shard_id, resumed=False)

    @Cog.listener()
    async def on_shard_ready(self, _shard_id: int) -> None:
        self._wake_gatherings()

    @Cog.listener()
    async def on_shard_resumed(self, shard_id: int) -> None:
        self.outages.end(shard_id)
        self.retention.reconnected(shard_id, resumed=True)
        self._wake_gatherings()

    @Cog.listener("on_guild_join")
    @Cog.listener("on_guild_available")
    async def joined(self, guild: discord.Guild) -> None:
        if self.outages.cuts_off(guild.id):
            self.outages.end(guild.id)
            self._wake_gatherings()
        await self.retention.joined(guild.id)

    @Cog.listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self.outages.begin(guild.id)

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.retention.removed(guild.id)

    @Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        ours = message.guild and message.author == message.guild.me
        if not message.flags.ephemeral and (not ours or message.interaction_metadata):
            self.presenter.saw_chat(message.channel.id)

    @Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._messages_deleted(event.channel_id, {event.message_id})

    @Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self._messages_deleted(event.channel_id, event.message_ids)

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._channel_deleted(channel.id)

    @Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._channel_deleted(event.thread_id)

    @Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"].get("locked"):
            for gatherings in self.gatherings:
                gatherings.channel_lost(event.thread_id)

    def _wake_gatherings(self) -> None:
        for gatherings in self.gatherings:
            gatherings.wake()

    def _messages_deleted(self, channel_id: int, message_ids: Collection[int]) -> None:
        self.presenter.saw_deletion(channel_id, message_ids)
        for gatherings in self.gatherings:
            gatherings.saw_deletion(message_ids)

    async def _channel_deleted(self, channel_id: int) -> None:
        for gatherings in self.gatherings:
            gatherings.channel_lost(channel_id)
        await self.tables.channel_deleted(channel_id)


async def setup(bot: EuchreBot) -> None:
    await bot.install(
        Gateway(bot.outages, bot.tables, bot.part(Presenter), bot.gatherings, bot.retention)
    )
