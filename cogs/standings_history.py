"""A player's finished games."""

from dataclasses import dataclass

import discord
from discord import app_commands

from bot.app import EuchreBot
from bot.chat.delivery.interactions import Interaction, guild_of
from bot.chat.delivery.replies import Replies
from bot.chat.routing.cog import Cog, on_click
from bot.features.standings.screens.history import PAGE, history_screen
from db.connection import Database
from db.results import games_of


@dataclass(eq=False)
class History(Cog):
    group = "euchre"

    db: Database
    replies: Replies

    @app_commands.command(description="Finished games, to replay, review or download")
    @app_commands.describe(player="Whose games. Yours if left out")
    async def history(self, interaction: Interaction, player: discord.User | None = None) -> None:
        await self.turn_page(interaction, (player or interaction.user).id, 0)

    @on_click("history")
    async def turn_page(self, interaction: Interaction, user_id: int, page: int) -> None:
        guild_id, offset = guild_of(interaction), max(0, page) * PAGE
        games = await games_of(self.db, guild_id, user_id, limit=PAGE + 1, offset=offset)
        screen = history_screen(games, user_id, page, interaction.permissions.manage_guild)
        await self.replies.show(interaction, screen)


async def setup(bot: EuchreBot) -> None:
    await bot.install(History(bot.db, bot.replies))
