"""`/euchre-admin export`: a server's standings and games, for a spreadsheet."""

from dataclasses import dataclass

from discord import app_commands

from bot.app import EuchreBot
from bot.chat.delivery.interactions import Interaction, guild_of
from bot.chat.delivery.replies import Replies
from bot.chat.routing.cog import Cog
from bot.chat.widgets.parts import Screen, Upload, download, text
from bot.core.refusal import Refusal
from bot.results import exports
from bot.results.periods import season_titles
from db.boards import ALL_TIME, season_period
from db.connection import Database
from db.seasons import seasons_of


@dataclass(eq=False)
class Scorebook(Cog):
    group = "euchre-admin"

    db: Database
    replies: Replies

    @app_commands.command(description="Download the standings and the games, for a spreadsheet")
    @app_commands.describe(season="Only this season")
    async def export(self, interaction: Interaction, season: int | None = None) -> None:
        db, guild_id = self.db, guild_of(interaction)
        numbers = [one.number for one in await seasons_of(db, guild_id)]
        if season is not None and season not in numbers:
            raise Refusal(f"This server has no season {season}.")
        periods = [season_period(season)] if season else [ALL_TIME, *map(season_period, numbers)]
        await self.replies.begin_export(interaction)
        advice = "Export one season at a time."
        standings = await exports.standings_csv(db, guild_id, periods)
        games = await exports.games_csv(db, guild_id, season)
        uploads = (
            Upload.of("The standings", *await exports.fitted("standings.csv", standings, advice)),
            Upload.of("The games", *await exports.fitted("games.csv", games, advice)),
        )
        about = text("The standings, and a row for each game.")
        await self.replies.update(interaction, Screen([about, *map(download, uploads)], uploads))

    @export.autocomplete("season")
    async def seasons(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
        titles = season_titles(await seasons_of(self.db, guild_of(interaction)), typed)
        return [app_commands.Choice(name=title, value=n) for n, title in titles.items()][:25]


async def setup(bot: EuchreBot) -> None:
    await bot.install(Scorebook(bot.db, bot.replies))
