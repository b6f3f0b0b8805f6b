"""Whether a channel may have a game, when the request does not come from Discord."""

from dataclasses import dataclass

import discord

from bot.chat.delivery.memberships import Memberships
from bot.chat.table_threads import TableThreads
from bot.core.refusal import Refusal
from db.connection import Reader
from db.settings import guild_settings


@dataclass(eq=False)
class ChannelVenues:
    db: Reader
    memberships: Memberships
    threads: TableThreads
    pace: float

    async def pace_in(self, guild_id: int, channel_id: int) -> float:
        channel = await self.memberships.channel(guild_id, channel_id)
        thread = channel if isinstance(channel, discord.Thread) else None
        parent = thread.parent if thread else channel
        settings = await guild_settings(self.db, guild_id)
        if not (parent and settings.allows(channel_id, parent.id, parent.category_id)) or (
            thread and thread.locked
        ):
            raise Refusal("That channel takes no more games. A member can start one in another.")
        if thread and not thread.is_private() and thread.owner_id == thread.guild.me.id:
            await self.threads.archive_later(channel_id)  # The game will open it again.
        return self.pace if settings.pace is None else settings.pace
