"""Where in a server Euchre may be played."""

from dataclasses import dataclass

import discord

from bot.chat.delivery.interactions import Interaction, channel_of
from bot.chat.delivery.memberships import Memberships
from bot.chat.table_threads import TableThreads
from bot.core.refusal import Refusal
from bot.core.wording import Channel, Label, Line, Typed, series
from db.connection import Reader
from db.settings import GuildSettings, guild_settings

ALL_GONE = (
    "Euchre is limited to channels that no longer exist. Someone with ",
    Label("Manage Server"),
    " must choose others, or allow it anywhere, in /euchre-admin settings.",
)


def existing_channels(interaction: Interaction, settings: GuildSettings) -> list[int]:
    guild = interaction.guild
    if guild is None or not guild.channels:  # Not in the cache, so nothing is known to be gone.
        return list(settings.channels)
    return [one for one in settings.channels if guild.get_channel_or_thread(one)]


def require_allowed_channel(interaction: Interaction, settings: GuildSettings) -> None:
    channel = interaction.channel
    parent = channel.parent if isinstance(channel, discord.Thread) else channel
    within = getattr(channel, "parent_id", None), getattr(parent, "category_id", None)
    if settings.allows(channel_of(interaction), *within):
        return
    places = [_named(interaction, one) for one in existing_channels(interaction, settings)]
    if not places:
        raise Refusal(*ALL_GONE)
    raise Refusal("In this server, Euchre is played in ", *series(places), ".")


def _named(interaction: Interaction, channel_id: int) -> Line:
    channel = interaction.guild and interaction.guild.get_channel(channel_id)
    if isinstance(channel, discord.CategoryChannel):  # Its mention would lead nowhere.
        return "the channels under ", Typed(channel.name)
    return (Channel(channel_id),)


@dataclass(eq=False)
class ChannelVenues:
    """For a request that does not come from Discord."""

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
        return settings.pace_or(self.pace)
