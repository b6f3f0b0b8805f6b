"""Reading a command or a click: who, where, and what they chose."""

import asyncio
from contextlib import suppress
from typing import Any, TypeAlias

import aiohttp
import discord

from bot.core.names import one_line
from bot.core.refusal import Refusal
from bot.core.wording import Label
from bot.tables.commands import Actor
from bot.tables.setup import Person
from db.people import account_of

Interaction: TypeAlias = discord.Interaction[discord.Client]

#: Unknown member, and unknown user.
NOT_IN_SERVER = {10007, 10013}


def guild_of(interaction: Interaction) -> int:
    if interaction.guild_id is None:
        raise Refusal("Euchre is played in a server's channels.")
    return interaction.guild_id


def channel_of(interaction: Interaction) -> int:
    assert interaction.channel_id is not None
    return interaction.channel_id


def person_of(user: discord.User | discord.Member) -> Person:
    return Person(user.id, one_line(user.display_name)[:32])


async def person_with_id(interaction: Interaction, user_id: int) -> Person:
    """Asks Discord, so answer first. Someone who is not in the server has their account's name."""
    if interaction.guild:
        with suppress(discord.NotFound):
            return person_of(await interaction.guild.fetch_member(user_id))
    return person_of(await interaction.client.fetch_user(user_id))


async def has_left_server(interaction: Interaction, user_id: int) -> bool:
    """False if Discord does not say so in time for the interaction to be answered."""
    try:
        async with asyncio.timeout(1):
            if interaction.guild and account_of(user_id):
                await interaction.guild.fetch_member(user_id)
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        return getattr(error, "code", None) in NOT_IN_SERVER
    return False


def actor_of(interaction: Interaction) -> Actor:
    return Actor(
        person_of(interaction.user),
        guild_of(interaction),
        interaction.channel_id,
        interaction.permissions.manage_messages,
    )


def chosen(interaction: Interaction) -> list[str]:
    """The values picked in a menu."""
    data: Any = interaction.data
    return list(data.get("values", ()))


def clicked_privately(interaction: Interaction) -> bool:
    return interaction.message is not None and interaction.message.flags.ephemeral


def require_manage_server(interaction: Interaction) -> None:
    """A server can open a command to anyone, and buttons have no default permissions at all."""
    if not interaction.permissions.manage_guild:
        raise Refusal("That needs the ", Label("Manage Server"), " permission.")


def typed_in(interaction: Interaction, field: str) -> str:
    """A form's answer."""
    data: Any = interaction.data
    fields = (label["component"] for label in data["components"])
    return str(next((one["value"] for one in fields if one["custom_id"] == field), "")).strip()
