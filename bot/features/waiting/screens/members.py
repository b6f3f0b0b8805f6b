"""The people on a waiting list, in Discord: what they can see, and pinging them."""

from collections.abc import Callable, Sequence

import discord
from cachetools import TTLCache

from bot.chat.delivery.channels import Channels
from bot.chat.delivery.courier import Courier
from bot.chat.delivery.permissions import can_view
from bot.chat.delivery.posts import nonce_of
from bot.chat.delivery.threads import request
from bot.core.retry import Unavailable
from bot.features.waiting.screens.waiting import summons_screen
from bot.tables.projection import Projection

#: Seconds for which someone's roles are remembered, and for how many people.
REMEMBERED_FOR, MOST_REMEMBERED = 10 * 60, 1024


class DiscordMembers:
    def __init__(
        self, guild_by_id: Callable[[int], discord.Guild | None], channels: Channels
    ) -> None:
        self._guild_by_id, self._channels = guild_by_id, channels
        self._members = TTLCache[tuple[int, int], discord.Member | None](
            MOST_REMEMBERED, REMEMBERED_FOR, channels.clock.now
        )

    async def can_see(self, guild_id: int, user_id: int, channel_id: int) -> bool:
        guild = self._guild_by_id(guild_id)
        if guild is None or guild.unavailable:
            raise Unavailable
        try:
            member = self._members[guild_id, user_id]
        except KeyError:
            member = self._members[guild_id, user_id] = await self._fetch(guild, user_id)
        return member is not None and can_view(member, channel_id)

    async def _fetch(self, guild: discord.Guild, user_id: int) -> discord.Member | None:
        try:
            async with request(self._channels.budget):
                return await guild.fetch_member(user_id)
        except (discord.NotFound, discord.Forbidden):
            return None

    async def summon(self, lobby: Projection, user_ids: Sequence[int], answer_by: float) -> None:
        screen = summons_screen(lobby, user_ids, answer_by)
        # With the minute, or Discord would drop a second call to someone who asked again.
        key = f"{lobby.id} {sorted(user_ids)} {answer_by // 60}"
        await Courier(self._channels).post(lobby.channel_id, screen, nonce_of(key))
