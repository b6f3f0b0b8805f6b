"""Where in a server Euchre may be played."""

import discord

from bot.chat.delivery.interactions import Interaction, channel_of
from bot.core.refusal import Refusal
from bot.core.wording import Channel, Label, Line, Typed, series
from db.settings import GuildSettings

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
