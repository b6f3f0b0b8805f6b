"""A person's own data: seeing it, taking a copy, and deleting it."""

from dataclasses import dataclass

from discord import app_commands

from bot.app import EuchreBot
from bot.chat.delivery.interactions import Interaction, guild_of
from bot.chat.delivery.replies import Replies
from bot.chat.routing.cog import Cog, on_click
from bot.chat.widgets.parts import Screen, Upload, download, notice, text
from bot.features.privacy import screens
from bot.people.erasure import Erasure
from bot.results import exports
from db.connection import Database
from db.privacy import footprints
from db.settings import wants_pings


@dataclass(eq=False)
class Privacy(Cog):
    db: Database
    erasure: Erasure
    replies: Replies

    @app_commands.command(description="See, export or delete what is stored about you")
    async def privacy(self, interaction: Interaction) -> None:
        await self.show(interaction)

    @on_click("privacy")
    async def show(self, interaction: Interaction) -> None:
        db, user_id = self.db, interaction.user.id
        kept = await self.erasure.data_of(user_id)
        screen = screens.overview(
            guild_of(interaction),
            await footprints(db, user_id),
            {line: len(kept[key]) for key, line in self.erasure.lines.items()},
            await wants_pings(db, user_id),
            signed_in=bool(kept["sign_ins"]),
        )
        await self.replies.show(interaction, screen)

    @on_click("privacy-export")
    async def export(self, interaction: Interaction) -> None:
        user_id = interaction.user.id
        await self.replies.begin_export(interaction)
        data = await exports.personal_json(self.db, user_id, **await self.erasure.data_of(user_id))
        file = await exports.fitted("my-euchre-data.json", data, "Ask my host.")
        upload = Upload.of("Your data", *file)
        about = text(
            "Your data, from every server.",
            f"-# It has the cards of your latest {exports.RECORDS_EXPORTED:,} games. "
            "`/euchre history` downloads any game.",
        )
        await self.replies.update(interaction, Screen([about, download(upload)], (upload,)))

    @on_click("privacy-ask")
    async def ask(self, interaction: Interaction) -> None:
        await self.replies.show(interaction, screens.confirm_deletion())

    @on_click("privacy-delete")
    async def delete(self, interaction: Interaction) -> None:
        user_id = interaction.user.id
        await self.erasure.require_erasable(user_id)
        await interaction.response.defer()
        await self.erasure.erase_user(user_id)
        await self.replies.show(interaction, notice("✅ Your data has been deleted."))


async def setup(bot: EuchreBot) -> None:
    await bot.install(Privacy(bot.db, bot.erasure, bot.replies))
