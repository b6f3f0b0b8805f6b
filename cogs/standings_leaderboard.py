"""The leaderboard."""

from dataclasses import dataclass

from discord import app_commands
from discord.app_commands import Choice as Offer

from bot.app import EuchreBot
from bot.chat.delivery.interactions import Interaction, chosen, guild_of
from bot.chat.delivery.replies import Replies
from bot.chat.routing.cog import Cog, on_click
from bot.chat.widgets.parts import Screen
from bot.core.clock import Clock
from bot.core.refusal import Refusal
from bot.features.standings.screens.leaderboard import leaderboard
from bot.features.standings.views.leaderboard import ORDER_TITLES, PERIOD, Choice, open_leaderboard
from bot.results.periods import season_titles
from db.boards import ALL_TIME, month_of, season_period
from db.connection import Database
from db.seasons import seasons_of
from db.settings import zone_of
from db.standings import Order
from euchre.forms import GAME_TYPES


@dataclass(eq=False)
class Leaderboard(Cog):
    db: Database
    clock: Clock
    replies: Replies

    @app_commands.command(description="This server's standings")
    @app_commands.describe(
        game="The game that you last played, unless you choose",
        period="All time, unless you choose",
        order="What to rank by, for players or for partnerships",
        people_only="Only games with no computer players",
        season="Look up a season",
        page="The page to open",
    )
    @app_commands.choices(
        game=[Offer(name=form.title, value=key) for key, form in GAME_TYPES.items()],
        period=[
            Offer(name="This season", value="season"),
            Offer(name="This month", value="month"),
            Offer(name="All time", value=ALL_TIME),
        ],
        order=[Offer(name=title, value=key.value) for key, title in ORDER_TITLES.items()],
    )
    async def leaderboard(
        self,
        interaction: Interaction,
        game: str = "",
        period: str = ALL_TIME,
        order: str = Order.RATING.value,
        people_only: bool = False,
        season: int | None = None,
        page: app_commands.Range[int, 1] = 1,
    ) -> None:
        if period == "season" or season is not None:
            period = await self._season(guild_of(interaction), season)
        elif period == "month":
            period = month_of(self.clock.now(), await zone_of(self.db, guild_of(interaction)))
        choice = Choice(game, period, people_only, Order(order), page)
        await self.replies.send(interaction, await self._draw(interaction, choice), public=True)

    async def _season(self, guild_id: int, number: int | None) -> str:
        seasons = await seasons_of(self.db, guild_id)
        if not seasons:
            raise Refusal("This server has had no season. /euchre-admin season starts one.")
        if number is not None and not 1 <= number <= len(seasons):
            raise Refusal(f"There is no season {number}. The latest is number {len(seasons)}.")
        return season_period(number or seasons[0].number)

    @leaderboard.autocomplete("season")
    async def suggest_seasons(self, interaction: Interaction, typed: str) -> list[Offer[int]]:
        seasons = await seasons_of(self.db, guild_of(interaction))
        titles = season_titles(seasons, typed)
        return [Offer(name=title, value=number) for number, title in titles.items()][:25]

    @on_click("board-open")
    async def open(self, interaction: Interaction) -> None:
        await self.replies.send(interaction, await self._draw(interaction, Choice("")))

    @on_click("board")
    async def change(
        self,
        interaction: Interaction,
        control: str,
        game_type: str,
        period: str,
        people_only: int,
        order: Order,
        page: int,
    ) -> None:
        if control == "period":
            (period,) = chosen(interaction)
        elif control == "order":
            order = Order(*chosen(interaction))
        if game_type not in GAME_TYPES or not PERIOD.fullmatch(period):
            raise Refusal("I no longer know that board. /leaderboard opens a new one.")
        choice = Choice(game_type, period, bool(people_only), order, page)
        screen = await self._draw(interaction, choice)
        # A public board turns only for whoever asked for it. Anyone else gets their own.
        asked = interaction.message and interaction.message.interaction_metadata
        is_theirs = asked and asked.user.id == interaction.user.id
        await (self.replies.update if is_theirs else self.replies.show)(interaction, screen)

    async def _draw(self, interaction: Interaction, choice: Choice) -> Screen:
        who = guild_of(interaction), interaction.user.id
        return leaderboard(await open_leaderboard(self.db, *who, choice, self.clock.now()))


async def setup(bot: EuchreBot) -> None:
    await bot.install(Leaderboard(bot.db, bot.clock, bot.replies))
