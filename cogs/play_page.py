"""**Open table** and **Watch**: a private link to the card table in the browser."""

from dataclasses import dataclass, replace

from bot.app import EuchreBot
from bot.chat.delivery.interactions import Interaction, actor_of
from bot.chat.delivery.passing_replies import PassingReplies
from bot.chat.routing.cog import Cog, on_click
from bot.chat.widgets.parts import notice
from bot.core.refusal import Refusal
from bot.features.play.screens.delivery.presenter import Presenter
from bot.features.play.screens.page_link import page_link
from bot.web.server import WebServer
from bot.web.sign_in import SignIns


@dataclass(eq=False)
class Web(Cog):
    #: None if the card table is off.
    server: WebServer | None
    sign_ins: SignIns
    presenter: Presenter
    passing: PassingReplies

    @on_click("web")
    async def open_page(self, interaction: Interaction, table_id: int) -> None:
        if self.server is None:
            raise Refusal("This bot's host has turned the card table off.")
        table = await self.presenter.table_for(interaction, table_id)
        if table.seat is None and not table.may_watch:
            raise Refusal("This game cannot be watched: others have yet to play the same cards.")
        # A player can ask from any channel, but a rematch belongs in the table's.
        actor = replace(actor_of(interaction), channel_id=table.channel_id)
        url = await self.server.link(actor, table_id)
        await self.passing.send(interaction, page_link(table, url))

    @on_click("web-sign-out")
    async def sign_out(self, interaction: Interaction) -> None:
        await self.sign_ins.forget(interaction.user.id)
        done = "✅ Every browser is signed out, and your links no longer work."
        await self.passing.send(interaction, notice(done))


async def setup(bot: EuchreBot) -> None:
    await bot.install(Web(bot.web, bot.sign_ins, bot.part(Presenter), bot.passing))
