"""The games that a person may see from anywhere in their server."""

from contextlib import suppress
from dataclasses import replace

import discord

from bot.chat.delivery.interactions import Interaction, actor_of, guild_of
from bot.chat.delivery.permissions import can_view
from bot.chat.widgets.table_ids import free_seats
from bot.core.refusal import Refusal
from bot.tables.commands import Actor, AskForSeat, Join
from bot.tables.manager import TableManager
from bot.tables.offers import Offer
from bot.tables.projection import Projection
from bot.tables.refusals import TableGone
from bot.tables.setup import Status
from db.connection import Reader
from db.tables import channels_in_guild
from db.waiting import undealt


def _as_if_in(interaction: Interaction, channel_id: int) -> Actor | None:
    """The caller in another channel, if they can see it. They moderate nothing there."""
    user = interaction.user
    here = channel_id == interaction.channel_id
    if here or (isinstance(user, discord.Member) and can_view(user, channel_id)):
        return replace(actor_of(interaction), channel_id=channel_id, moderator=False)
    return None


class Directory:
    def __init__(self, db: Reader, tables: TableManager) -> None:
        self._db, self._tables = db, tables

    async def own_tables(self, interaction: Interaction) -> list[Projection]:
        """The one that they most likely mean comes first."""
        user_id = interaction.user.id
        own = [
            table
            for table in await self._tables.views_of(user_id)
            if table.guild_id == interaction.guild_id
            and table.holds_place
            and table.status is not Status.OVER
        ]
        return sorted(
            own,
            key=lambda table: (
                table.policy.private,
                table.channel_id != interaction.channel_id,
                table.paused,
                not table.legal,
                -table.id,
            ),
        )

    async def visible(
        self, interaction: Interaction, skip: int, most: int
    ) -> tuple[list[Projection], bool]:
        """Their own, then the newest, and whether there are more. Only these are loaded."""
        own = await self.own_tables(interaction)
        actors = {table.id: actor_of(interaction) for table in own}
        for table_id, channel_id in await channels_in_guild(self._db, guild_of(interaction)):
            if actor := _as_if_in(interaction, channel_id):
                actors.setdefault(table_id, actor)
        found = []
        for table_id, actor in list(actors.items())[skip : skip + most]:
            with suppress(TableGone):
                found.append(await self._tables.view(table_id, actor))
        return found, len(actors) > skip + most

    async def fullest_lobby(self, interaction: Interaction) -> Projection | None:
        """Of those that they can see, and could join."""
        guild_id, found = guild_of(interaction), []
        channels = dict(await channels_in_guild(self._db, guild_id))
        for table_id in await undealt(self._db, guild_id):
            if table_id in channels and (actor := _as_if_in(interaction, channels[table_id])):
                with suppress(TableGone):
                    found.append(await self._tables.view(table_id, actor))
        return min((t for t in found if Offer.JOIN in t.allowed), key=free_seats, default=None)

    async def join(self, interaction: Interaction, table_id: int, channel_id: int) -> Projection:
        """Take a seat in a lobby, or a computer's from the next deal."""
        actor = _as_if_in(interaction, channel_id)
        if actor is None:
            raise Refusal("You cannot see that table's channel. /euchre tables lists the rest.")
        table = await self._tables.view(table_id, actor)
        if table.holds_place:
            return table
        command = Join() if table.status is Status.LOBBY else AskForSeat()
        return await self._tables.submit(table_id, actor, command)
