"""Who is in a server, and what they can see there.

Without a privileged intent the bot never hears that someone has left, so it asks each time.
"""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import discord

from bot.chat.delivery.budget import Budget
from bot.chat.delivery.interactions import NOT_IN_SERVER, person_of
from bot.chat.delivery.threads import request
from bot.core.refusal import Refusal
from bot.core.retry import Unavailable
from bot.people.matching import Member

#: The gateway answers a search with up to 100 members, and discord.py sends 110 a minute.
#: The time allows for a full night's names in a server of any size.
MOST_FOUND, SEARCH_SECONDS = 100, 150
#: With more names than letters, searching by initial takes fewer requests.
MANY_NAMES = 26


@dataclass(eq=False)
class Memberships:
    """Each method raises `Unavailable` if Discord does not say."""

    guild_by_id: Callable[[int], discord.Guild | None]
    budget: Budget

    def _guild(self, guild_id: int) -> discord.Guild:
        guild = self.guild_by_id(guild_id)
        if guild is None or guild.unavailable:
            raise Unavailable
        return guild

    async def member(self, guild_id: int, user_id: int) -> discord.Member | None:
        try:
            async with request(self.budget, urgent=True):
                return await self._guild(guild_id).fetch_member(user_id)
        except discord.HTTPException as error:
            if error.code in NOT_IN_SERVER:
                return None
            raise Unavailable from error

    async def writable(self, guild_id: int, user_id: int) -> list[discord.TextChannel]:
        """Those in which both they and the bot can post."""
        guild, member = self._guild(guild_id), await self.member(guild_id, user_id)
        return [
            channel
            for channel in guild.text_channels
            if member and all(channel.permissions_for(m).send_messages for m in (member, guild.me))
        ]

    async def can_see(self, guild_id: int, user_id: int, channel_id: int | None) -> bool:
        """With no channel, whether they are in the server."""
        member = await self.member(guild_id, user_id)
        if member is None or channel_id is None:
            return member is not None
        channel = await self.channel(guild_id, channel_id)
        if not isinstance(channel, discord.Thread):
            return channel is not None and channel.permissions_for(member).view_channel
        granted = channel.parent and channel.parent.permissions_for(member)
        if not (granted and granted.view_channel):
            return False
        if channel.is_private() and not granted.manage_threads:
            try:
                async with request(self.budget, urgent=True):
                    await channel.fetch_member(user_id)
            except (discord.NotFound, discord.Forbidden):
                return False
        return True

    async def channel(
        self, guild_id: int, channel_id: int
    ) -> discord.abc.GuildChannel | discord.Thread | None:
        """An archived thread is in no cache. None if it is gone, or closed to the bot."""
        guild = self._guild(guild_id)
        if cached := guild.get_channel_or_thread(channel_id):
            return cached
        try:
            async with request(self.budget, urgent=True):
                return await guild.fetch_channel(channel_id)
        except (discord.NotFound, discord.Forbidden):
            return None


async def members_like(guild: discord.Guild | None, names: Sequence[str]) -> list[Member]:
    """Those whose names begin as these do, as far as Discord tells in time."""
    found: dict[str, list[discord.Member]] = {}
    lengths = (1, 3, None) if len(names) > MANY_NAMES else (3, None)
    if guild is not None and guild.channels:  # Otherwise the bot is not in it.
        try:
            async with asyncio.timeout(SEARCH_SECONDS) as allowed:
                for name in names:
                    for start in (name[:length].casefold() for length in lengths):
                        if start not in found:
                            found[start] = await guild.query_members(
                                start, limit=MOST_FOUND, cache=False
                            )
                        if len(found[start]) < MOST_FOUND:
                            break
        except (TimeoutError, OSError, discord.DiscordException):
            # Only a huge import uses up the time, and its preview lists who was not matched.
            if not allowed.expired():
                raise Refusal(
                    "Discord did not say who is in the server, so I cannot tell its members from "
                    "new names. Try again in a minute."
                ) from None
    return [
        Member(one.id, [person_of(one).name, one.name, one.global_name or one.name])
        for some in found.values()
        for one in some
        if not one.bot
    ]
