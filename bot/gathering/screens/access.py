"""Who may run a night or a league, and who is entering one."""

from dataclasses import replace
from typing import Any

import discord

from bot.chat.delivery.interactions import Interaction, channel_of, guild_of, person_of
from bot.chat.delivery.memberships import Memberships
from bot.chat.private_api import member_from
from bot.core.refusal import Refusal
from bot.core.wording import Channel, Label, Typed
from bot.gathering.manager import GatheringManager
from bot.gathering.model import Entrant, G, Gathering
from db.connection import Reader
from db.pairs import pair_of
from db.settings import guild_settings


async def is_organiser(
    db: Reader, interaction: Interaction, gathering: Gathering | None = None
) -> bool:
    granted = interaction.permissions
    return await _may_run(db, guild_of(interaction), interaction.user, granted, gathering)


async def _may_run(
    db: Reader,
    guild_id: int,
    user: discord.User | discord.Member,
    granted: discord.Permissions,
    gathering: Gathering | None,
) -> bool:
    """Whoever opened a gathering may always manage it."""
    if granted.manage_events or (gathering and gathering.organiser_id == user.id):
        return True
    role = (await guild_settings(db, guild_id)).night_role
    everyone = role == guild_id
    return bool(everyone or (role and isinstance(user, discord.Member) and user.get_role(role)))


async def still_may(
    db: Reader, memberships: Memberships, gathering: Gathering, user_id: int, organise: bool
) -> bool:
    """For a page: they are in its server, and may run it if they ask to. Raises `Unavailable`."""
    member = await memberships.member(gathering.guild_id, user_id)
    if member is None or not organise:
        return member is not None
    granted = member.guild_permissions
    if channel := member.guild.get_channel(gathering.channel_id):
        granted |= channel.permissions_for(member)
    return await _may_run(db, gathering.guild_id, member, granted, gathering)


async def require_organiser(
    db: Reader, interaction: Interaction, gathering: Gathering | None = None
) -> None:
    if not await is_organiser(db, interaction, gathering):
        role = (await guild_settings(db, guild_of(interaction))).night_role
        named = interaction.guild.get_role(role or 0) if interaction.guild else None
        either = (", or the role ", Typed(named.name)) if named else ()
        raise Refusal(
            "Running a night or a league needs the ",
            Label("Manage Events"),
            " permission",
            *either,
            ". To play, use /night join or /league join.",
        )


def entrant_of(interaction: Interaction) -> Entrant:
    return Entrant(*person_of(interaction.user), interaction.permissions.manage_threads)


async def with_usual_partner(db: Reader, interaction: Interaction) -> Entrant:
    entrant = entrant_of(interaction)
    pair = await pair_of(db, guild_of(interaction), interaction.user.id)
    return replace(entrant, wish=pair.partner_id, pair_name=pair.name) if pair else entrant


def entrant_for(member: discord.Member | discord.User, gathering: Gathering) -> Entrant:
    """Someone else, who must be able to play there."""
    if member.bot or not isinstance(member, discord.Member):
        raise Refusal("Choose a person who is in this server.")
    channel = member.guild.get_channel(gathering.channel_id)
    permissions = channel.permissions_for(member) if channel else discord.Permissions.none()
    if not permissions.view_channel:
        raise Refusal(
            Typed(member.display_name),
            " cannot see ",
            Channel(gathering.channel_id),
            ", so could not play there.",
        )
    return Entrant(*person_of(member), permissions.manage_threads)


def all_picked(interaction: Interaction, gathering: Gathering) -> list[Entrant]:
    """The members chosen in a user menu."""
    data: Any = interaction.data
    found = []
    for key in data.get("values") or ():
        user, joined = data["resolved"]["users"][key], data["resolved"].get("members", {}).get(key)
        if joined is None or interaction.guild is None:
            raise Refusal("Choose a person who is in this server.")
        # Without the members intent, the menu's own data is all that is known of them.
        found.append(
            entrant_for(member_from(joined | {"user": user}, interaction.guild), gathering)
        )
    return found


def picked(interaction: Interaction, gathering: Gathering) -> Entrant | None:
    """None if the menu was cleared."""
    return next(iter(all_picked(interaction, gathering)), None)


def picked_pair(interaction: Interaction, gathering: Gathering) -> tuple[Entrant, Entrant]:
    match all_picked(interaction, gathering):
        case [one, other]:
            return one, other
    raise Refusal("Choose two people, who will be partners.")


def home_of(interaction: Interaction) -> int:
    """The channel, even from a thread under it."""
    here = interaction.channel
    return here.parent_id if isinstance(here, discord.Thread) else channel_of(interaction)


async def nearest(gatherings: GatheringManager[G], interaction: Interaction) -> G:
    """This channel's, or else another that the caller can see."""
    home, user = home_of(interaction), interaction.user
    gathering = await gatherings.nearest(guild_of(interaction), home)
    if gathering.channel_id != home and isinstance(user, discord.Member):
        channel = user.guild.get_channel(gathering.channel_id)
        if channel and not channel.permissions_for(user).view_channel:
            raise Refusal(gatherings.none_here)
    return gathering
