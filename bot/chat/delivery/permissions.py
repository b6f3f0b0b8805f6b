"""What the bot needs in a channel to host a table there."""

import discord

from bot.chat.delivery.interactions import Interaction
from bot.core.wording import Label, Line, series

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    create_public_threads=True,
    create_private_threads=True,
    create_events=True,
)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


def missing_permissions(interaction: Interaction) -> Line:
    """Their names, or nothing if the bot has them all."""
    granted = interaction.app_permissions
    needed = {"View Channel": granted.view_channel}
    if isinstance(interaction.channel, discord.Thread):
        needed["Send Messages in Threads"] = granted.send_messages_in_threads
    else:
        needed["Send Messages"] = granted.send_messages
    return _lacking(needed)


def missing_for_threads(granted: discord.Permissions, private: bool) -> Line:
    """As `missing_permissions`, for tables in threads under this channel."""
    needed = {
        "View Channel": granted.view_channel,
        "Send Messages": granted.send_messages,
        "Send Messages in Threads": granted.send_messages_in_threads,
        "Create Private Threads": granted.create_private_threads or not private,
        "Create Public Threads": granted.create_public_threads or private,
    }
    return _lacking(needed)


def missing_to_post(interaction: Interaction, channel_id: int) -> Line:
    """As `missing_permissions`, in another channel of the same server."""
    channel = interaction.guild and interaction.guild.get_channel(channel_id)
    granted = channel.permissions_for(channel.guild.me) if channel else discord.Permissions.none()
    return _lacking({"View Channel": granted.view_channel, "Send Messages": granted.send_messages})


def can_view(member: discord.Member, channel_id: int) -> bool:
    """False for a private thread, whose members the bot does not know."""
    channel = member.guild.get_channel_or_thread(channel_id)
    if isinstance(channel, discord.Thread):
        channel = None if channel.is_private() else channel.parent
    return channel is not None and channel.permissions_for(member).view_channel


def may_write(interaction: Interaction) -> bool:
    """Whether the caller may. A button works even in a channel that they can only read."""
    theirs, in_thread = interaction.permissions, isinstance(interaction.channel, discord.Thread)
    return theirs.send_messages_in_threads if in_thread else theirs.send_messages


def _lacking(needed: dict[str, bool]) -> Line:
    return series([Label(name) for name, held in needed.items() if not held])
