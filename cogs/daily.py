"""The daily deal: playing it, and looking at the results."""

from dataclasses import dataclass

from discord import app_commands
from discord.app_commands import Choice

from bot.app import EuchreBot
from bot.chat.delivery.interactions import Interaction, actor_of, chosen, guild_of
from bot.chat.delivery.permissions import may_write
from bot.chat.delivery.replies import Replies
from bot.chat.preferences import faces_for
from bot.chat.routing.cog import Cog, on_click
from bot.chat.widgets.faces import Faces
from bot.core.refusal import Refusal
from bot.core.throttle import SHARES, Throttle
from bot.features.daily.manager import DailyDeals
from bot.features.daily.results import Period
from bot.features.daily.screens.hands import hand_screen
from bot.features.daily.screens.result import introduction, result_screen, share_screen
from bot.features.daily.screens.standings import standings_screen
from bot.features.daily.views import TITLES
from bot.features.play.screens.delivery.presenter import Presenter
from bot.features.play.screens.panel import PanelNote
from bot.features.study.coaching import Coach
from bot.features.study.screens.replay import replay_screen
from db.connection import Database

PERIODS = [Choice(name=title, value=period.value) for period, title in TITLES.items()]


@dataclass(eq=False)
class Daily(Cog):
    group = "euchre"

    deals: DailyDeals
    coach: Coach
    throttle: Throttle
    db: Database
    faces: Faces
    presenter: Presenter
    replies: Replies

    @app_commands.command(description="Today's four hands, the same for everyone. Three minutes")
    @app_commands.describe(standings="Show the standings instead of dealing")
    @app_commands.choices(standings=PERIODS)
    async def daily(self, interaction: Interaction, standings: str | None = None) -> None:
        if standings:
            await self.show_standings(interaction, Period(standings))
        else:
            await self.play(interaction)

    @on_click("daily")
    async def play(self, interaction: Interaction) -> None:
        begun = await self.deals.begin(actor_of(interaction))
        if begun.table_id is None:
            await self.show_result(interaction, begun.day_id)
        else:
            note = PanelNote(introduction(begun.closes_at))
            await self.presenter.answer(interaction, begun.table_id, note=note)

    @on_click("daily-result")
    async def show_result(self, interaction: Interaction, day_id: int) -> None:
        result = await self.deals.result(guild_of(interaction), interaction.user.id, day_id)
        await self.replies.show(interaction, result_screen(result))

    @on_click("daily-hand")
    async def compare(self, interaction: Interaction, day_id: int, number: int) -> None:
        result = await self.deals.result(guild_of(interaction), interaction.user.id, day_id)
        faces = await faces_for(interaction, self.db, self.faces)
        await self.replies.show(interaction, hand_screen(result, number, faces))

    @on_click("daily-replay")
    async def replay(self, interaction: Interaction, number: int) -> None:
        (game,) = chosen(interaction)
        opened = await self.coach.open(guild_of(interaction), interaction.user.id, game)
        faces = await faces_for(interaction, self.db, self.faces)
        await self.replies.send(interaction, replay_screen(opened, number, 0, faces))

    @on_click("daily-share")
    async def share(self, interaction: Interaction, day_id: int) -> None:
        if not may_write(interaction):
            raise Refusal(
                "You cannot post in this channel. Use /euchre daily in one where you can, "
                "and share it there."
            )
        result = await self.deals.result(guild_of(interaction), interaction.user.id, day_id)
        self.throttle.spend(SHARES, interaction.user.id)
        await self.replies.send(interaction, share_screen(result), public=True)

    @on_click("daily-standings")
    async def show_standings(self, interaction: Interaction, period: Period) -> None:
        standings = await self.deals.standings(guild_of(interaction), interaction.user.id, period)
        await self.replies.show(interaction, standings_screen(standings, interaction.user.id))


async def setup(bot: EuchreBot) -> None:
    deals, coach, presenter = bot.part(DailyDeals), bot.part(Coach), bot.part(Presenter)
    await bot.install(Daily(deals, coach, bot.throttle, bot.db, bot.faces, presenter, bot.replies))
