"""Keeping a server's record of games: voiding one, adding one, and exporting them all."""

from dataclasses import dataclass

import discord
from discord import app_commands

from bot.app import EuchreBot
from bot.chat.delivery.interactions import (
    Interaction,
    clicked_privately,
    guild_of,
    person_of,
    person_with_id,
    require_manage_server,
)
from bot.chat.delivery.replies import Replies
from bot.chat.routing.cog import Cog, on_click
from bot.chat.widgets.parts import Screen, Upload, download, notice, safe, text
from bot.core.clock import Clock
from bot.core.refusal import Refusal
from bot.core.tasks import Tasks
from bot.features.standings.screens import corrections as screens
from bot.results import exports
from bot.results.periods import season_titles
from bot.results.voiding import Voiding
from db.boards import ALL_TIME, season_period
from db.connection import Database
from db.corrections import record_game, reserve_game_id
from db.results import GameSummary, games_of
from db.seasons import seasons_of
from euchre.forms import GAME_TYPES
from euchre.scorebook.in_person import doubt_about, result_in_person
from euchre.scorebook.results import Result

GAMES_SEARCHED = 200


@dataclass(eq=False)
class Scorebook(Cog):
    group = "euchre-admin"

    db: Database
    clock: Clock
    tasks: Tasks
    voiding: Voiding
    replies: Replies

    @app_commands.command(description="Void a game, or restore one, and recompute the standings")
    @app_commands.describe(game="The game's number. Type a name to search the latest games")
    async def void(self, interaction: Interaction, game: int) -> None:
        guild_id = guild_of(interaction)
        found = await self.voiding.find(guild_id, game)
        warnings = await self.voiding.warnings(guild_id, found, not found.voided)
        await self.replies.send(interaction, screens.confirm_voiding(found, warnings))

    @void.autocomplete("game")
    async def suggest(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
        if not interaction.permissions.manage_guild:
            return []
        games = await games_of(self.db, guild_of(interaction), None, limit=GAMES_SEARCHED)
        offers = (app_commands.Choice(name=screens.suggestion(g), value=g.id) for g in games)
        return [offer for offer in offers if typed.casefold() in offer.name.casefold()][:25]

    @on_click("void")
    async def confirm(self, interaction: Interaction, game_id: int, voided: int) -> None:
        require_manage_server(interaction)
        guild_id = guild_of(interaction)
        game = await self.voiding.find(guild_id, game_id)
        await self.voiding.change(guild_id, game, bool(voided))
        # Supervised, so that a shutdown stops it before the database closes.
        work = self._follow_up(interaction, game, bool(voided))
        self.tasks.spawn(work, f"Recomputing after game {game_id}")

    async def _follow_up(self, interaction: Interaction, game: GameSummary, voided: bool) -> None:
        guild_id, by = guild_of(interaction), person_of(interaction.user).name
        try:
            await self.replies.update(interaction, screens.corrected(game, voided, done=False))
        finally:
            await self.voiding.follow_up(guild_id, game, voided)
        closed = await self.voiding.closed_season(guild_id, game)
        news = screens.announcement(game, voided, by, closed)
        if clicked_privately(interaction):
            await self.replies.update(interaction, screens.corrected(game, voided, done=True))
            await self.replies.send(interaction, news, public=True)
        else:
            await self.replies.update(interaction, news)

    @on_click("scorebook-cancel")
    async def cancel(self, interaction: Interaction) -> None:
        await self.replies.show(interaction, notice("Cancelled. Nothing has changed."))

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
                raise Refusal(f"{safe(user.display_name)} is a bot. Name the people who played.")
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
        guild_id = guild_of(interaction)
        added = await record_game(self.db, guild_id, result, self.clock.now(), game_id)
        if added is None:
            raise Refusal("That game is already recorded.")
        return screens.recorded(await self.voiding.find(guild_id, added))

    @on_click("record-undo")
    async def undo_record(self, interaction: Interaction, game_id: int) -> None:
        require_manage_server(interaction)
        guild_id = guild_of(interaction)
        game = await self.voiding.find(guild_id, game_id)
        if not game.voided and (warnings := await self.voiding.warnings(guild_id, game, True)):
            await self.replies.send(interaction, screens.confirm_voiding(game, warnings))
        else:
            await self.confirm(interaction, game_id, 1)

    @app_commands.command(description="Download the standings and the games, for a spreadsheet")
    @app_commands.describe(season="Only this season")
    async def export(self, interaction: Interaction, season: int | None = None) -> None:
        db, guild_id = self.db, guild_of(interaction)
        numbers = [one.number for one in await seasons_of(db, guild_id)]
        if season is not None and season not in numbers:
            raise Refusal(f"This server has no season {season}.")
        periods = [season_period(season)] if season else [ALL_TIME, *map(season_period, numbers)]
        await self.replies.begin_export(interaction)
        advice = "Export one `season` at a time."
        standings = await exports.standings_csv(db, guild_id, periods)
        games = await exports.games_csv(db, guild_id, season)
        uploads = (
            Upload.of("The standings", *await exports.fitted("standings.csv", standings, advice)),
            Upload.of("The games", *await exports.fitted("games.csv", games, advice)),
        )
        about = text("The standings, and a row for each game. Times are in UTC.")
        await self.replies.update(interaction, Screen([about, *map(download, uploads)], uploads))

    @export.autocomplete("season")
    async def seasons(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
        titles = season_titles(await seasons_of(self.db, guild_of(interaction)), typed)
        return [app_commands.Choice(name=title, value=n) for n, title in titles.items()][:25]


async def setup(bot: EuchreBot) -> None:
    await bot.install(Scorebook(bot.db, bot.clock, bot.tasks, bot.voiding, bot.replies))
