"""What Discord tells the nights: reconnections, and deleted threads and messages."""

import discord

from bot.chat.routing.cog import Cog


class NightEvents(Cog):
    @Cog.listener("on_ready")
    async def connected(self) -> None:
        self.bot.nights.wake()

    @Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.bot.nights.shards_down.add(shard_id)

    @Cog.listener("on_shard_ready")
    @Cog.listener("on_shard_resumed")
    async def reconnected(self, shard_id: int) -> None:
        self.bot.nights.shards_down.discard(shard_id)
        self.bot.nights.wake()

    @Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self.bot.nights.doubt_channel(event.thread_id)

    @Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"].get("locked"):
            self.bot.nights.doubt_channel(event.thread_id)

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self.bot.nights.doubt_channel(channel.id)

    @Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self.bot.nights.saw_deletion({event.message_id})

    @Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self.bot.nights.saw_deletion(event.message_ids)


setup = NightEvents.install
