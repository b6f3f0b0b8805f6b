"""`/night join` and `/night standings`, and the buttons that players press."""

from collections.abc import Callable
from dataclasses import dataclass

from discord import app_commands

from bot.app import EuchreBot
from bot.chat.delivery.interactions import Interaction, chosen, guild_of
from bot.chat.delivery.replies import Replies
from bot.chat.preferences import faces_for
from bot.chat.routing.cog import Cog, on_click
from bot.chat.widgets.faces import Faces
from bot.chat.widgets.parts import notice
from bot.core.clock import Clock
from bot.core.refusal import Refusal
from bot.features.nights.manager import NightManager
from bot.features.nights.model import Night
from bot.features.nights.rules import entering, timetable
from bot.features.nights.screens import board as screens
from bot.features.nights.screens.deals import deals_screen
from bot.features.nights.screens.places import standings_screen
from bot.features.nights.screens.words import moderator_warning
from bot.features.study.coaching import Coach
from bot.features.study.screens.replay import replay_screen
from bot.gathering.model import Entrant, Stage
from bot.gathering.screens.access import (
    entrant_of,
    home_of,
    nearest,
    picked,
    require_organiser,
    with_usual_partner,
)
from bot.gathering.screens.planning import require_threads
from bot.gathering.screens.words import shown, under
from db.connection import Database


@dataclass(eq=False)
class Nights(Cog):
    group = "night"

    db: Database
    clock: Clock
    nights: NightManager
    coach: Coach
    faces: Faces
    replies: Replies
    has_pages: bool

    @app_commands.command(name="join", description="Sign up for the night, or check in")
    async def join_nearest(self, interaction: Interaction) -> None:
        night = await nearest(self.nights, interaction)
        night, player = await self._enter(interaction, night.id, entering.join)
        if night.stage is Stage.SIGN_UP:
            said = screens.joined_line(night, player)
            await self.replies.send(interaction, under(screens.night_screen(night, {}), said))
        else:
            await self._welcome(interaction, night, player)

    async def _enter(
        self, interaction: Interaction, night_id: int, enter: Callable[[Night, Entrant], Night]
    ) -> tuple[Night, int]:
        entrant = entrant_of(interaction)
        if (await self._night(interaction, night_id)).in_teams:
            entrant = await with_usual_partner(self.db, interaction)
        night = await self.nights.act(night_id, lambda n: enter(n, entrant))
        return night, entering.present_player(night, entrant.user_id)

    async def _welcome(self, interaction: Interaction, night: Night, player: int) -> None:
        await self.replies.send(interaction, screens.joined_screen(night, player, self.has_pages))

    @on_click("night-show")
    async def show(self, interaction: Interaction, night_id: int) -> None:
        night = await self._night(interaction, night_id)
        screen = screens.night_screen(night, self.nights.tables_of(night_id))
        await self.replies.send(interaction, screen)

    @app_commands.command(description="Show who is winning the night")
    async def standings(self, interaction: Interaction) -> None:
        night = await nearest(self.nights, interaction)
        played = await self.nights.last_played(night, home_of(interaction))
        screen = screens.latest_standings(night, played, interaction.user.id)
        await self.replies.send(interaction, screen)

    @on_click("night-standings")
    async def turn_page(self, interaction: Interaction, night_id: int, page: int) -> None:
        night = await self._night(interaction, night_id)
        await self.replies.show(interaction, standings_screen(night, interaction.user.id, page))

    async def _night(self, interaction: Interaction, night_id: int) -> Night:
        return await self.nights.get(night_id, guild_of(interaction))

    @on_click("night-join")
    async def join(self, interaction: Interaction, night_id: int) -> None:
        await self._welcome(interaction, *await self._enter(interaction, night_id, entering.join))

    @on_click("night-check-in")
    async def check_in(self, interaction: Interaction, night_id: int) -> None:
        night, player = await self._enter(interaction, night_id, timetable.check_in)
        await self._welcome(interaction, night, player)

    @on_click("night-partner")
    async def choose_partner(self, interaction: Interaction, night_id: int) -> None:
        night = await self._night(interaction, night_id)
        entrant, partner = entrant_of(interaction), picked(interaction, night)
        wish = partner.user_id if partner else None
        await self.nights.act(night_id, lambda n: entering.choose_partner(n, entrant, wish))
        said = "You are in, and I will find you a partner."
        if partner:
            said = f"You are in, with {shown(partner.name)} if they join and choose nobody else."
        await self.replies.show(interaction, notice(said))

    @on_click("night-leave")
    async def leave(self, interaction: Interaction, night_id: int) -> None:
        night = await self._night(interaction, night_id)
        if night.stage is not Stage.PLAYING:
            return await self.quit(interaction, night_id)
        player = entering.present_player(night, interaction.user.id)
        return await self.replies.send(interaction, screens.leaving_screen(night, player))

    @on_click("night-quit")
    async def quit(self, interaction: Interaction, night_id: int) -> None:
        await self._night(interaction, night_id)
        await self.nights.act(night_id, lambda n: entering.leave(n, interaction.user.id))
        await self.replies.show(interaction, notice("You have left the night."))

    @on_click("night-start")
    async def begin(self, interaction: Interaction, night_id: int) -> None:
        night = await self._night(interaction, night_id)
        await require_organiser(self.db, interaction, night)
        if night.in_person:
            raise Refusal("This night is now played in person. Start it from /night manage.")
        require_threads(interaction, f"{night.format} night", night.secret)
        night = await self.nights.act(night_id, lambda n: timetable.start(n, self.clock.now()))
        started = "The night has started. `/night manage` has your controls."
        await self.replies.say(interaction, started, moderator_warning(night) or "")

    @on_click("night-table")
    async def my_table(self, interaction: Interaction, night_id: int) -> None:
        night = await self._night(interaction, night_id)
        night.require(Stage.PLAYING)
        # Someone who has gone home from real tables can still dispute their last score.
        player = night.player(interaction.user.id) if night.in_person else None
        player = entering.present_player(night, interaction.user.id) if player is None else player
        await self.replies.show(interaction, screens.my_table_screen(night, player, self.has_pages))

    @on_click("night-deals")
    async def compare(
        self, interaction: Interaction, night_id: int, number: int, hand: int
    ) -> None:
        night = await self._night(interaction, night_id)
        await self.replies.show(interaction, deals_screen(night, number, hand, interaction.user.id))

    @on_click("night-deals-round")
    async def compare_round(self, interaction: Interaction, night_id: int) -> None:
        await self.compare(interaction, night_id, int(chosen(interaction)[0]), 0)

    @on_click("night-replay")
    async def replay(self, interaction: Interaction, hand: int) -> None:
        (game,) = chosen(interaction)
        opened = await self.coach.open(guild_of(interaction), interaction.user.id, game)
        faces = await faces_for(interaction, self.db, self.faces)
        await self.replies.send(interaction, replay_screen(opened, hand, 0, faces))


async def setup(bot: EuchreBot) -> None:
    both = bot.part(NightManager), bot.part(Coach)
    await bot.install(Nights(bot.db, bot.clock, *both, bot.faces, bot.replies, bool(bot.web)))
