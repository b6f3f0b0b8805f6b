"""Keeping a server's record of games: voiding one, adding one, and exporting them all."""

from dataclasses import dataclass

import discord
from discord import app_commands

from bot.app import EuchreBot
from bot.chat.delivery.interactions import Interaction, guild_of, person_of, require_manage_server
from bot.chat.delivery.replies import Replies
from bot.chat.routing.cog import Cog, on_click
from bot.chat.screens.common.parts import Screen, Upload, download, safe, text
from bot.chat.screens.standings import seasons as screens
from bot.core.clock import Clock
from bot.core.refusal import Refusal
from bot.core.tasks import Tasks
from bot.services import exports
from db.boards import ALL_TIME, season_period
from db.connection import Database
from db.corrections import record_game, set_voided
from db.replaying import Replayer
from db.results import GameSummary, games_of, summary_of
from db.seasons import seasons_of
from euchre.forms import GAME_TYPES
from euchre.in_person import result_in_person

GAMES_SEARCHED = 200


@dataclass(eq=False)
class Scorebook(Cog):
    group = "euchre-admin"

    db: Database
    clock: Clock
    tasks: Tasks
    replayer: Replayer
    replies: Replies

    @app_commands.command(description="Void a game, or restore one, and recompute the standings")
    @app_commands.describe(game="The game's number. Type a name to search the latest games")
    async def void(self, interaction: Interaction, game: int) -> None:
        await self.replies.send(
            interaction, screens.confirm_voiding(await self._find(interaction, game))
        )

    @void.autocomplete("game")
    async def suggest(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
        if not interaction.permissions.manage_guild:
            return []
        games = await games_of(self.db, guild_of(interaction), None, limit=GAMES_SEARCHED)
        offers = (app_commands.Choice(name=screens.suggestion(g), value=g.id) for g in games)
        return [offer for offer in offers if typed.casefold() in offer.name.casefold()][:25]

    async def _find(self, interaction: Interaction, game_id: int) -> GameSummary:
        game = await summary_of(self.db, guild_of(interaction), game_id)
        if game is None:
            raise Refusal(
                f"This server has no finished game {game_id}. "
                "A game of a duplicate night appears once every table has played its deals."
            )
        return game

    @on_click("void")
    async def confirm(self, interaction: Interaction, game_id: int, voided: int) -> None:
        require_manage_server(interaction)
        game, guild_id = await self._find(interaction, game_id), guild_of(interaction)
        if not await set_voided(self.db, guild_id, game_id, bool(voided)):
            raise Refusal(f"Game {game_id} {'is already void' if voided else 'already counts'}.")

        async def recompute() -> None:
            try:
                await self.replies.update(
                    interaction, screens.corrected(game, bool(voided), done=False)
                )
            finally:
                await self.replayer.catch_up(guild_id)
            await self.replies.update(interaction, screens.corrected(game, bool(voided), done=True))

        # Supervised, so that a shutdown stops it before the database closes.
        self.tasks.spawn(recompute(), f"Recomputing after game {game_id}")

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
        now = self.clock.now()
        game_id = await record_game(self.db, guild_of(interaction), result, now)
        screen = screens.recorded(await self._find(interaction, game_id))
        await self.replies.send(interaction, screen, public=True)

    @app_commands.command(description="Download the standings and the games, for a spreadsheet")
    @app_commands.describe(season="Only this season, by its number")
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


async def setup(bot: EuchreBot) -> None:
    await bot.install(Scorebook(bot.db, bot.clock, bot.tasks, bot.replayer, bot.replies))
