"""Changing a stored game: correcting its score, voiding it, or restoring it."""

import re
from dataclasses import dataclass

from discord import app_commands

from bot.app import EuchreBot
from bot.chat.delivery.interactions import (
    Interaction,
    channel_of,
    chosen,
    clicked_privately,
    guild_of,
    person_of,
    require_manage_server,
    typed_in,
)
from bot.chat.delivery.replies import Replies
from bot.chat.routing.cog import Cog, on_click
from bot.chat.widgets.parts import notice
from bot.core.refusal import Refusal
from bot.core.tasks import Tasks
from bot.features.standings.screens import corrections as screens
from bot.gathering.screens.access import is_organiser
from bot.results.book import Amendment, Results, require_correctable
from db.connection import Database
from db.corrections import card_of, save_card
from db.results import GameSummary, games_of
from db.settings import zone_of

GAMES_SEARCHED = 200
WHICH_GAME = "The game's number. Type a name to search the latest games"


@dataclass(eq=False)
class Corrections(Cog):
    group = "euchre-admin"

    db: Database
    tasks: Tasks
    results: Results
    replies: Replies

    async def _game(self, interaction: Interaction, game_id: int) -> GameSummary:
        """Whoever may record a single game may also mend one."""
        if not await is_organiser(self.db, interaction):
            require_manage_server(interaction)
        game = await self.results.find(guild_of(interaction), game_id)
        if game.hands or game.owner or game.imported:
            require_manage_server(interaction)
        if interaction.message and not clicked_privately(interaction):
            # Its card, which 1.0.0 kept no note of.
            await save_card(self.db, game.id, channel_of(interaction), interaction.message.id)
        return game

    @app_commands.command(description="Void a game, or restore one, and recompute the standings")
    @app_commands.describe(game=WHICH_GAME)
    async def void(self, interaction: Interaction, game: int) -> None:
        found = await self._game(interaction, game)
        change = Amendment(voided=not found.voided)
        warnings = await self.results.preview(guild_of(interaction), found, change)
        await self.replies.send(interaction, screens.confirm_voiding(found, warnings))

    @app_commands.command(description="Correct a game's score, and recompute the standings")
    @app_commands.describe(game=WHICH_GAME)
    async def correct(self, interaction: Interaction, game: int) -> None:
        await self.ask_for_score(interaction, game)

    @void.autocomplete("game")
    @correct.autocomplete("game")
    async def suggest(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
        if not interaction.permissions.manage_guild:
            return []
        games = await games_of(self.db, guild_of(interaction), None, limit=GAMES_SEARCHED)
        zone = await zone_of(self.db, guild_of(interaction))
        offers = (app_commands.Choice(name=screens.suggestion(g, zone), value=g.id) for g in games)
        return [offer for offer in offers if typed.casefold() in offer.name.casefold()][:25]

    @on_click("void")
    async def confirm_void(self, interaction: Interaction, game_id: int, voided: int) -> None:
        game = await self._game(interaction, game_id)
        await self._amend(interaction, game, Amendment(voided=bool(voided)))

    @on_click("record-undo")
    async def undo_record(self, interaction: Interaction, game_id: int) -> None:
        game, change = await self._game(interaction, game_id), Amendment(voided=True)
        if warnings := await self.results.preview(guild_of(interaction), game, change):
            await self.replies.send(interaction, screens.confirm_voiding(game, warnings))
        else:
            await self._amend(interaction, game, change)

    @on_click("history-correct")
    async def pick_from_history(self, interaction: Interaction) -> None:
        await self.ask_for_score(interaction, int(chosen(interaction)[0]))

    @on_click("correct")
    async def ask_for_score(self, interaction: Interaction, game_id: int) -> None:
        game = await self._game(interaction, game_id)
        require_correctable(game)
        if elsewhere := await self.results.own_form(guild_of(interaction), game):
            await self.replies.send(interaction, screens.hand_by_hand(game, elsewhere))
        else:
            await interaction.response.send_modal(screens.score_form(game))

    @on_click("correcting")
    async def read_score(self, interaction: Interaction, game_id: int) -> None:
        game = await self._game(interaction, game_id)
        typed = [
            typed_in(interaction, f"side{n}").replace("−", "-") for n in range(len(game.score))
        ]
        if not all(re.fullmatch(r"-?[0-9]{1,3}", one) for one in typed):
            raise Refusal("A side's points must be a whole number. Nothing was changed.")
        await self._ask(interaction, game, tuple(map(int, typed)))

    async def _ask(
        self, interaction: Interaction, game: GameSummary, score: tuple[int, ...]
    ) -> None:
        warnings = await self.results.preview(guild_of(interaction), game, Amendment(score))
        await self.replies.send(interaction, screens.confirm_correcting(game, score, warnings))

    @on_click("corrected")
    async def confirm_score(self, interaction: Interaction, game_id: int, scores: str) -> None:
        """`scores` is the new one, and then the one that the question showed."""
        game, points = await self._game(interaction, game_id), tuple(map(int, scores.split(",")))
        score, was = points[: len(game.score)], points[len(game.score) :]
        if game.score in (was, score):
            await self._amend(interaction, game, Amendment(score))
        else:
            await self._ask(interaction, game, score)

    async def _amend(self, interaction: Interaction, game: GameSummary, change: Amendment) -> None:
        guild_id, by = guild_of(interaction), person_of(interaction.user).name
        # Its players may not be able to see the channel in which this was typed.
        played_in = (await card_of(self.db, game.id)).channel_id
        is_open = interaction.guild and interaction.guild.get_channel_or_thread(played_in)
        told_in = played_in if is_open else channel_of(interaction)
        await self.results.amend(guild_id, game, change, by, told_in)
        # Supervised, so that a shutdown stops it before the database closes.
        self.tasks.spawn(self._follow_up(interaction, game), f"Showing game {game.id}")

    async def _follow_up(self, interaction: Interaction, before: GameSummary) -> None:
        guild_id = guild_of(interaction)
        after = await self.results.find(guild_id, before.id)
        await self.replies.show(interaction, screens.amended(before, after, done=False))
        await self.results.recompute(guild_id)
        await self.replies.update(interaction, screens.amended(before, after, done=True))

    @on_click("scorebook-cancel")
    async def cancel(self, interaction: Interaction) -> None:
        await self.replies.show(interaction, notice("Cancelled. Nothing has changed."))


async def setup(bot: EuchreBot) -> None:
    await bot.install(Corrections(bot.db, bot.tasks, bot.results, bot.replies))
