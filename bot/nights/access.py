"""Who may run a night, and who is entering one."""

from typing import Any

import discord

from bot.cog import channel_of, guild_of, person_of
from bot.delivery.replies import Interaction
from bot.nights.night import Entrant, Night
from bot.refusal import Refusal
from bot.ui.parts import one_line
from db.settings import guild_settings


async def require_organiser(interaction: Interaction, night: Night | None = None) -> None:
    """Whoever opened a night may always manage it."""
    user = interaction.user
    if interaction.permissions.manage_events or (night and night.organiser_id == user.id):
        return
    role = (await guild_settings(interaction.client.db, guild_of(interaction))).night_role
    everyone = role == interaction.guild_id
    if not (everyone or (role and isinstance(user, discord.Member) and user.get_role(role))):
        either = f", or the role <@&{role}>" if role else ""
        raise Refusal(f"Running a night needs the **Manage Events** permission{either}.")


def _reads_private_threads(permissions: discord.Permissions) -> bool:
    return permissions.manage_threads or permissions.administrator


def entrant_of(interaction: Interaction) -> Entrant:
    return Entrant(*person_of(interaction.user), _reads_private_threads(interaction.permissions))


def picked(interaction: Interaction) -> Entrant | None:
    """The member chosen in a user menu. None if it was cleared."""
    data: Any = interaction.data
    if not data.get("values"):
        return None
    (key,), resolved = data["values"], data["resolved"]
    user, member = resolved["users"][key], resolved.get("members", {}).get(key)
    if user.get("bot") or member is None:
        raise Refusal("Choose a person who is in this server.")
    name = member.get("nick") or user.get("global_name") or user["username"]
    permissions = discord.Permissions(int(member.get("permissions", 0)))
    return Entrant(int(key), one_line(name)[:32], _reads_private_threads(permissions))


async def nearest_night(interaction: Interaction) -> Night:
    channel = interaction.channel
    here = channel.parent_id if isinstance(channel, discord.Thread) else channel_of(interaction)
    return await interaction.client.nights.nearest(guild_of(interaction), here)
