"""Whether a channel may have a game, when the request does not come from Discord."""

from collections.abc import Callable
from dataclasses import dataclass

import discord

from bot.core.refusal import Refusal
from db.connection import Reader
from db.settings import guild_settings


@dataclass(eq=False)
class ChannelVenues:
    db: Reader
    get_channel: Callable[[int], object]
    pace: float

    async def pace_in(self, guild_id: int, channel_id: int) -> float:
        channel, settings = self.get_channel(channel_id), await guild_settings(self.db, guild_id)
        within = (getattr(channel, name, None) for name in ("parent_id", "category_id"))
        locked = isinstance(channel, discord.Thread) and channel.locked
        if locked or not settings.allows(channel_id, *within):
            raise Refusal("That channel takes no more games. `/euchre start` opens one elsewhere.")
        return self.pace if settings.pace is None else settings.pace
