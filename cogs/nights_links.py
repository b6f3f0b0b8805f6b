"""Links to a night's pages: the wall, the organiser's, and a player's own."""

from dataclasses import dataclass

from bot.app import EuchreBot
from bot.chat.delivery.interactions import Interaction, guild_of
from bot.chat.delivery.replies import Replies
from bot.chat.routing.cog import Cog, on_click
from bot.features.nights.links import NightLinks, Role
from bot.features.nights.manager import NightManager
from bot.features.nights.model import Night
from bot.features.nights.rules.entering import present_player
from bot.features.nights.screens import links as screens
from bot.gathering.screens.access import require_organiser
from db.connection import Database


@dataclass(eq=False)
class NightPages(Cog):
    db: Database
    nights: NightManager
    links: NightLinks
    replies: Replies

    async def _managed(self, interaction: Interaction, night_id: int) -> Night:
        night = await self.nights.get(night_id, guild_of(interaction))
        await require_organiser(self.db, interaction, night)
        return night

    @on_click("night-wall")
    async def wall(self, interaction: Interaction, night_id: int) -> None:
        night = await self._managed(interaction, night_id)
        links = await self.links.open_wall(night, interaction.user.id)
        await self.replies.show(interaction, screens.wall_screen(night, links))

    @on_click("night-wall-off")
    async def withdraw(self, interaction: Interaction, night_id: int) -> None:
        night = await self._managed(interaction, night_id)
        await self.links.withdraw_wall(night)
        await self.replies.show(interaction, screens.withdrawn_screen(night))

    @on_click("night-desk")
    async def organisers_page(self, interaction: Interaction, night_id: int) -> None:
        await self._give(interaction, Role.ORGANISER, await self._managed(interaction, night_id))

    @on_click("night-page")
    async def players_page(self, interaction: Interaction, night_id: int) -> None:
        night = await self.nights.get(night_id, guild_of(interaction))
        present_player(night, interaction.user.id)
        await self._give(interaction, Role.PLAYER, night)

    async def _give(self, interaction: Interaction, role: Role, night: Night) -> None:
        url = await self.links.link(role, night, interaction.user.id)
        await self.replies.send(interaction, screens.pass_screen(role, url))


async def setup(bot: EuchreBot) -> None:
    await bot.install(NightPages(bot.db, bot.part(NightManager), bot.part(NightLinks), bot.replies))
