"""A server's Events list. Every call that touches it is here, and may be made twice."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any, NamedTuple

import discord

from bot.chat.delivery.budget import Budget
from bot.chat.delivery.threads import optional_request
from bot.chat.private_api import HTTPClient

#: The only kind of event that can be in a text channel, and the only privacy level.
EXTERNAL, GUILD_ONLY = 3, 2


class Listing(NamedTuple):
    """An entry in a server's Events list."""

    guild_id: int
    channel_id: int
    name: str
    about: str
    starts_at: float
    ends_at: float


def event_fields(listing: Listing, place: str) -> dict[str, Any]:
    return {
        "name": listing.name[:100],
        "description": listing.about[:1000],
        "entity_type": EXTERNAL,
        "privacy_level": GUILD_ONLY,
        "entity_metadata": {"location": place[:100]},
        "scheduled_start_time": datetime.fromtimestamp(listing.starts_at, UTC).isoformat(),
        "scheduled_end_time": datetime.fromtimestamp(listing.ends_at, UTC).isoformat(),
    }


class ScheduledEvents:
    def __init__(
        self,
        http: Callable[[], HTTPClient],
        guild_by_id: Callable[[int], discord.Guild | None],
        budget: Budget,
    ) -> None:
        self._http, self._guild_by_id, self._budget = http, guild_by_id, budget

    async def put(self, listing: Listing, listing_id: int | None) -> int | None:
        """Change that entry, or else make one. Returns its id, or None if that is refused."""
        guild = self._guild_by_id(listing.guild_id)
        if guild is None or not guild.me.guild_permissions.create_events:
            return None
        channel = guild.get_channel(listing.channel_id)
        # Every member sees the list, so it must not name a channel that some cannot see.
        public = channel and channel.permissions_for(guild.default_role).view_channel
        fields = event_fields(listing, f"#{channel.name}" if channel and public else "Discord")
        async with optional_request(self._budget, f"list an event in server {guild.id}"):
            found = await self._find(guild, listing, listing_id)
            await self._budget.spend()
            if found:
                await self._http().edit_scheduled_event(guild.id, found, **fields)
                return found
            return int((await self._http().create_guild_scheduled_event(guild.id, **fields))["id"])
        return None

    async def _find(
        self, guild: discord.Guild, listing: Listing, listing_id: int | None
    ) -> int | None:
        """That one, unless someone has deleted it, or else one made just before a crash."""
        for event in await self._http().get_scheduled_events(guild.id, False):
            starts_at = datetime.fromisoformat(event["scheduled_start_time"]).timestamp()
            own = str(event.get("creator_id")) == str(guild.me.id)
            same = (event.get("description"), starts_at) == (listing.about, listing.starts_at)
            if int(event["id"]) == listing_id or (own and same):
                return int(event["id"])
        return None

    async def remove(self, guild_id: int, listing_id: int) -> None:
        async with optional_request(self._budget, f"remove an event in server {guild_id}"):
            await self._http().delete_scheduled_event(guild_id, listing_id)
