"""A player's finished games."""

from dataclasses import dataclass

import discord
from discord import app_commands

from bot.app import EuchreBot
from bot.chat.delivery.interactions import Interaction, guild_of
from bot.chat.delivery.replies import Replies
from bot.chat.routing.cog import Cog, on_click
from bot.features.standings.screens.history import PAGE, history_screen
from bot.features.standings.screens.people import BY_NAME, person_meant, suggest_people
from db.connection import Database
from db.results import games_of


@dataclass(eq=False)
class History(Cog):
    group = "euchre"

    db: Database
    replies: Replies

    @app_commands.command(description="Finished games, to replay, review or download")
    @app_commands.describe(player="Whose games. Yours if left out", name=BY_NAME)
    async def history(
        self, interaction: Interaction, player: discord.User | None = None, name: str | None = None
    ) -> None:
        who = await person_meant(self.db, interaction, player, name)
        await self.turn_page(interaction, who.id, 0)

    @history.autocomplete("name")
    async def suggest(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await suggest_people(self.db, interaction, typed)

    @on_click("history")
    async def turn_page(self, interaction: Interaction, user_id: int, page: int) -> None:
        guild_id, offset = guild_of(interaction), max(0, page) * PAGE
        games = await games_of(self.db, guild_id, user_id, limit=PAGE + 1, offset=offset)
        screen = history_screen(games, user_id, page, interaction.permissions.manage_guild)
        await self.replies.show(interaction, screen)


async def setup(bot: EuchreBot) -> None:
    await bot.install(History(bot.db, bot.replies))
