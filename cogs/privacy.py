"""A person's own data: seeing it, taking a copy, and deleting it."""

from discord import app_commands

from bot.chat.delivery import replies
from bot.chat.delivery.replies import Interaction
from bot.chat.routing.cog import Cog, guild_of, on_click
from bot.chat.screens.common.parts import Screen, download, notice, text
from bot.chat.screens.server import privacy as screens
from bot.core.refusal import Refusal
from bot.services import exports
from bot.tables import seating
from bot.tables.table import Status, Table
from db.privacy import erase_user, footprints
from db.settings import wants_pings


class Privacy(Cog):
    @app_commands.command(description="See, export or delete what is stored about you")
    async def privacy(self, interaction: Interaction) -> None:
        await self.show(interaction)

    def _tables(self, user_id: int) -> list[Table]:
        return [table for table in self.bot.tables.all() if seating.knows(table, user_id)]

    @on_click("privacy")
    async def show(self, interaction: Interaction) -> None:
        db, user_id = self.bot.db, interaction.user.id
        screen = screens.overview(
            guild_of(interaction),
            await footprints(db, user_id),
            len(self._tables(user_id)),
            len(await self.bot.nights.data_of(user_id)),
            await wants_pings(db, user_id),
        )
        await replies.show(interaction, screen)

    @on_click("privacy-export")
    async def export(self, interaction: Interaction) -> None:
        user_id = interaction.user.id
        await exports.begin(interaction)
        tables = [
            {"game": t.id, "server": str(t.setup.guild_id), "seat": t.seat_of(user_id)}
            for t in self._tables(user_id)
        ]
        nights = await self.bot.nights.data_of(user_id)
        data = await exports.personal_json(self.bot.db, user_id, open_tables=tables, nights=nights)
        upload = await exports.as_upload("my-euchre-data.json", "Your data", data, "Ask my host.")
        about = text(
            "Your data, from every server.",
            f"-# It has the cards of your latest {exports.RECORDS_EXPORTED:,} games. "
            "`/euchre history` downloads any game.",
        )
        await replies.update(interaction, Screen([about, download(upload)], (upload,)))

    @on_click("privacy-ask")
    async def ask(self, interaction: Interaction) -> None:
        await replies.show(interaction, screens.confirm_deletion())

    @on_click("privacy-delete")
    async def delete(self, interaction: Interaction) -> None:
        user_id = interaction.user.id
        # Before the nights forget them, so that a refusal leaves everything as it was.
        for table in self._tables(user_id):
            if table.status is not Status.OVER and seating.holds_place(table, user_id):
                raise Refusal(
                    f"You are seated in <#{table.setup.channel_id}>. "
                    "Finish that game or `/euchre leave`, then try again."
                )
        await interaction.response.defer()
        await self.bot.nights.forget(user_id)
        await self.bot.tables.forget(user_id)
        await erase_user(self.bot.db, user_id)
        await replies.show(interaction, notice("✅ Your data has been deleted."))


setup = Privacy.install
