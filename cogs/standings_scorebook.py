"""Keeping a server's record of games: adding one, and exporting them all."""

from dataclasses import dataclass

import discord
from discord import app_commands

from bot.app import EuchreBot
from bot.chat.delivery.interactions import (
    Interaction,
    channel_of,
    guild_of,
    person_of,
    person_with_id,
    require_manage_server,
)
from bot.chat.delivery.replies import Replies
from bot.chat.routing.cog import Cog, on_click
from bot.chat.widgets.parts import Screen, Upload, download, notice, text
from bot.core.clock import Clock
from bot.core.refusal import Refusal
from bot.core.wording import Typed
from bot.features.standings.screens import corrections as screens
from bot.results import exports
from bot.results.book import Results
from bot.results.periods import season_titles
from db.boards import ALL_TIME, season_period
from db.connection import Database
from db.corrections import reserve_game_id
from db.seasons import seasons_of
from euchre.forms import GAME_TYPES
from euchre.scorebook.in_person import doubt_about, result_in_person
from euchre.scorebook.results import Result


@dataclass(eq=False)
class Scorebook(Cog):
    group = "euchre-admin"

    db: Database
    clock: Clock
    results: Results
    replies: Replies

    @app_commands.command(description="Add a game that was played in person to the standings")
    @app_commands.describe(
        winner="A player on the winning side",
        loser="A player on the losing side",
        winning_score="The winners' points",
        losing_score="The losers' points. The same as the winners' is a tie",
        second_winner="The winner's partner",
        second_loser="The loser's partner, or the other loser in cutthroat",
        third_winner="With six players",
        third_loser="With six players",
        game="Euchre, unless you choose",
    )
    @app_commands.choices(
        game=[app_commands.Choice(name=form.title, value=key) for key, form in GAME_TYPES.items()]
    )
    async def record(
        self,
        interaction: Interaction,
        winner: discord.User,
        loser: discord.User,
        winning_score: app_commands.Range[int, -999, 999],
        losing_score: app_commands.Range[int, -999, 999],
        second_winner: discord.User | None = None,
        second_loser: discord.User | None = None,
        third_winner: discord.User | None = None,
        third_loser: discord.User | None = None,
        game: str = "euchre",
    ) -> None:
        winners = [user for user in (winner, second_winner, third_winner) if user]
        losers = [user for user in (loser, second_loser, third_loser) if user]
        for user in (*winners, *losers):
            if user.bot:
                raise Refusal(Typed(user.display_name), " is a bot. Name the people who played.")
        result = result_in_person(
            game, [*map(person_of, winners)], [*map(person_of, losers)], winning_score, losing_score
        )
        if doubt := doubt_about(result):
            sides = (tuple(user.id for user in side) for side in (winners, losers))
            game_id = await reserve_game_id(self.db)
            report = screens.Report(game_id, game, winning_score, losing_score, *sides)
            await self.replies.send(interaction, screens.confirm_recording(result, doubt, report))
        else:
            await self.replies.send(interaction, await self._add(interaction, result), public=True)

    @on_click("record")
    async def record_anyway(self, interaction: Interaction, packed: str) -> None:
        require_manage_server(interaction)
        report = screens.Report.unpack(packed)
        await interaction.response.defer()
        winners = [await person_with_id(interaction, one) for one in report.winners]
        losers = [await person_with_id(interaction, one) for one in report.losers]
        result = result_in_person(
            report.game_type, winners, losers, report.winning_score, report.losing_score
        )
        card = await self._add(interaction, result, report.game_id)
        await self.replies.update(interaction, notice(f"✅ Recorded as game {report.game_id}."))
        await self.replies.send(interaction, card, public=True)

    async def _add(
        self, interaction: Interaction, result: Result, game_id: int | None = None
    ) -> Screen:
        where = guild_of(interaction), channel_of(interaction)
        game = await self.results.enter(*where, result, self.clock.now(), game_id)
        return screens.recorded(game)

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
    await bot.install(Scorebook(bot.db, bot.clock, bot.results, bot.replies))
