"""What the bot needs in a channel to host a table there."""

import discord

from bot.chat.delivery.replies import Interaction
from bot.chat.screens.common.words import listed


def missing_permissions(interaction: Interaction) -> str:
    """Their names, ready to show, or nothing if the bot has them all."""
    granted = interaction.app_permissions
    needed = {"View Channel": granted.view_channel}
    if isinstance(interaction.channel, discord.Thread):
        needed["Send Messages in Threads"] = granted.send_messages_in_threads
    else:
        needed["Send Messages"] = granted.send_messages
    return listed([f"**{name}**" for name, held in needed.items() if not held])
