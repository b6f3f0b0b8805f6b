"""A player's statistics."""

from dataclasses import dataclass

import discord
from discord import app_commands

from bot.app import EuchreBot
from bot.chat.delivery.interactions import Interaction, chosen, guild_of, person_of
from bot.chat.delivery.replies import Replies
from bot.chat.routing.cog import Cog, on_click
from bot.chat.widgets.parts import Screen
from bot.core.refusal import Refusal
from bot.core.wording import Typed
from bot.features.standings.screens.people import BY_NAME, person_meant, suggest_people
from bot.features.standings.screens.stats import stats_screen
from bot.tables.setup import Person
from db.connection import Database
from db.settings import zone_of
from db.standings import name_of
from db.stats import stats_of, types_played
from euchre.forms import GAME_TYPES


@dataclass(eq=False)
class Statistics(Cog):
    db: Database
    replies: Replies

    @app_commands.command(description="A player's rating, calls, loners, partners and luck")
    @app_commands.describe(
        player="You, unless you choose",
        versus="Head to head with this player",
        game="The game that they last played, unless you choose",
        share="Show it to the channel",
        name=BY_NAME,
        versus_name="Head to head with anyone in the club, by name",
    )
    @app_commands.choices(
        game=[app_commands.Choice(name=form.title, value=key) for key, form in GAME_TYPES.items()]
    )
    async def stats(
        self,
        interaction: Interaction,
        player: discord.User | None = None,
        versus: discord.User | None = None,
        game: str = "",
        share: bool = False,
        name: str | None = None,
        versus_name: str | None = None,
    ) -> None:
        who = await person_meant(self.db, interaction, player, name)
        other = await person_meant(self.db, interaction, versus, versus_name)
        screen = await self._draw(interaction, who, game, other)
        await self.replies.send(interaction, screen, public=share)

    @stats.autocomplete("name")
    @stats.autocomplete("versus_name")
    async def suggest(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await suggest_people(self.db, interaction, typed)

    @on_click("stats")
    async def other_game(self, interaction: Interaction, game_type: str, user_id: int) -> None:
        who, other = await self._known(interaction, user_id), person_of(interaction.user)
        await self.replies.show(interaction, await self._draw(interaction, who, game_type, other))

    @on_click("stats-versus")
    async def head_to_head(self, interaction: Interaction, game_type: str, user_id: int) -> None:
        who = other = await self._known(interaction, user_id)
        for picked in chosen(interaction):
            other = await self._known(interaction, int(picked))
        await self.replies.show(interaction, await self._draw(interaction, who, game_type, other))

    async def _known(self, interaction: Interaction, user_id: int) -> Person:
        name = await name_of(self.db, guild_of(interaction), user_id)
        if name is None:
            raise Refusal("That person has no finished games in this server.")
        return Person(user_id, name)

    async def _draw(
        self, interaction: Interaction, who: Person, game_type: str, other: Person
    ) -> Screen:
        db, guild_id = self.db, guild_of(interaction)
        played = await types_played(db, guild_id, who.id)
        if not played or (game_type and game_type not in played):
            subject = ("You have",) if who.id == interaction.user.id else (Typed(who.name), " has")
            of = f" of {GAME_TYPES[game_type].title}" if game_type in GAME_TYPES else ""
            raise Refusal(
                *subject,
                f" no finished games{of} here yet, practice aside. /euchre start opens a table.",
            )
        game_type, versus = game_type or played[0], other if other.id != who.id else None
        stats = await stats_of(db, guild_id, game_type, who.id, versus.id if versus else None)
        zone = await zone_of(db, guild_id)
        return stats_screen(*who, stats, game_type, played, versus.name if versus else None, zone)


async def setup(bot: EuchreBot) -> None:
    await bot.install(Statistics(bot.db, bot.replies))
