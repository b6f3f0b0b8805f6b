"""What the cogs for importing, and for what has been imported, have in common."""

from dataclasses import dataclass

from bot.chat.delivery.interactions import (
    Interaction,
    channel_of,
    guild_of,
    person_of,
    require_manage_server,
)
from bot.chat.delivery.replies import Replies
from bot.chat.outbox import Message, Outbox
from bot.chat.routing.cog import Cog
from bot.chat.widgets.parts import Screen, notice
from bot.core.tasks import Tasks
from bot.features.importing.importer import Announce, Importer
from bot.features.importing.screens import afterwards
from db import imports, people
from db.connection import Database, Transaction
from db.imports import Import, Named
from db.settings import zone_of

RECOMPUTING = notice("⏳ Updating the games and the ratings…")


def managed(interaction: Interaction) -> int:
    require_manage_server(interaction)
    return guild_of(interaction)


@dataclass(eq=False)
class ImportCog(Cog):
    db: Database
    tasks: Tasks
    importer: Importer
    replies: Replies
    outbox: Outbox

    async def show_home(self, interaction: Interaction, page: int) -> None:
        guild_id = managed(interaction)
        made = await imports.imports_of(self.db, guild_id)
        guests = [Named(one.id, one.name) for one in await people.names_in(self.db, guild_id)]
        zone = await zone_of(self.db, guild_id)
        await self.replies.show(interaction, afterwards.home(made, guests, page, zone))

    def _announcer(self, interaction: Interaction, *, undone: bool) -> Announce:
        by, where = person_of(interaction.user), (guild_of(interaction), channel_of(interaction))

        async def announce(tx: Transaction, made: Import) -> None:
            players = await imports.corrected_for(tx, made.id)
            news = afterwards.announcement(made, by.name, players, undone=undone)
            await self.outbox.add(tx, Message(*where, news, naming=[by.id]))

        return announce

    def _finish(self, interaction: Interaction, done: Screen) -> None:
        async def work() -> None:
            try:
                await self.replies.update(interaction, RECOMPUTING)
            finally:
                await self.importer.catch_up(guild_of(interaction))
            await self.replies.update(interaction, done)

        # Supervised, so that a shutdown stops it before the database closes.
        self.tasks.spawn(work(), f"Importing in server {interaction.guild_id}")
