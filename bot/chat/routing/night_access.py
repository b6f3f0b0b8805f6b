"""Who may run a night, and who is entering one."""

from typing import Any

import discord

from bot.chat.delivery.interactions import Interaction, channel_of, guild_of, person_of
from bot.chat.private_api import member_from
from bot.core.refusal import Refusal
from bot.events.nights.manager import NightManager
from bot.events.nights.night import Entrant, Night
from db.connection import Reader
from db.settings import guild_settings


async def require_organiser(
    db: Reader, interaction: Interaction, night: Night | None = None
) -> None:
    """Whoever opened a night may always manage it."""
    user = interaction.user
    if interaction.permissions.manage_events or (night and night.organiser_id == user.id):
        return
    role = (await guild_settings(db, guild_of(interaction))).night_role
    everyone = role == interaction.guild_id
    if not (everyone or (role and isinstance(user, discord.Member) and user.get_role(role))):
        exists = role and interaction.guild and interaction.guild.get_role(role)
        either = f", or the role <@&{role}>" if exists else ""
        raise Refusal(f"Running a night needs the **Manage Events** permission{either}.")


def entrant_of(interaction: Interaction) -> Entrant:
    return Entrant(*person_of(interaction.user), interaction.permissions.manage_threads)


def picked(interaction: Interaction, night: Night) -> Entrant | None:
    """The member chosen in a user menu. None if it was cleared."""
    data: Any = interaction.data
    if not data.get("values"):
        return None
    (key,), resolved, guild = data["values"], data["resolved"], interaction.guild
    user, joined = resolved["users"][key], resolved.get("members", {}).get(key)
    channel = guild and guild.get_channel(night.channel_id)
    if user.get("bot") or joined is None or not channel:
        raise Refusal("Choose a person who is in this server.")
    # Without the members intent, the menu's own data is all that is known of them.
    member = member_from(joined | {"user": user}, channel.guild)
    permissions = channel.permissions_for(member)
    if not permissions.view_channel:
        raise Refusal(f"{member.mention} cannot see {channel.mention}, so could not play there.")
    return Entrant(*person_of(member), permissions.manage_threads)


async def nearest_night(nights: NightManager, interaction: Interaction) -> Night:
    channel = interaction.channel
    here = channel.parent_id if isinstance(channel, discord.Thread) else channel_of(interaction)
    return await nights.nearest(guild_of(interaction), here)
