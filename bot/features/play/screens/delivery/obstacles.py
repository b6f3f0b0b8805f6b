"""Why the table cannot be posted in a channel, and how to mend that."""

import discord

from bot.chat.delivery.interactions import Interaction
from bot.chat.delivery.permissions import invite_link
from bot.chat.widgets.markup import marked_up
from bot.core.wording import Label, Line, Link

_THEN = "Then press **Refresh**."
UNEXPLAINED = (
    "**Discord will not let me post the table here.** A moderator can check this channel's "
    f"permissions and AutoMod rules. {_THEN}"
)


def not_a_member(interaction: Interaction) -> Line:
    """Empty, unless the server added the application without the `bot` scope."""
    if interaction.client.get_guild(interaction.guild_id or 0):
        return ()
    return (
        "This server has my commands, but I am not a member of it. Someone with ",
        Label("Manage Server"),
        " can ",
        Link("invite me", invite_link(interaction.application_id)),
        ".",
    )


def likely_obstacle(interaction: Interaction, missing: Line) -> str:
    """Discord's error is the same for most causes, so this goes by where the interaction is."""
    channel = interaction.channel
    thread = channel if isinstance(channel, discord.Thread) else None
    if outside := not_a_member(interaction):
        why = marked_up(outside)
    elif missing:
        why = f"I lack {marked_up(missing)}. A moderator can allow that."
    elif thread and thread.locked:
        why = "This thread is locked. A moderator can unlock it."
    elif thread and thread.is_private():
        me = interaction.client.user
        why = f"I am not in this private thread. To add me, mention {me and me.mention} here."
    else:
        return UNEXPLAINED
    return f"**I cannot post the table.** {why} {_THEN}"
