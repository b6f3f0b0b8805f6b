"""The demo's first message, whose one button deals a newcomer in."""

from dataclasses import dataclass, replace

from bot.chat.delivery.interactions import Interaction, guild_of
from bot.chat.delivery.replies import Replies
from bot.chat.routing.cog import Cog, on_click
from bot.chat.widgets.faces import Faces
from bot.chat.widgets.parts import Screen, Style, box, button, row, text
from bot.features.guests.hosting import GuestHosting, Host
from bot.features.guests.screens.inviting import party_screen
from bot.features.guests.tables import TABLE
from bot.features.play.screens.delivery.hosting import Hosting
from bot.settings import RUN_SETUP
from bot.tables.manager import TableManager
from euchre.ai.levels import Level
from euchre.rules import Rules

_BE_THE_GUEST = text(
    "-# No phone can reach the demo, so be the guest yourself: open the link in a private window, "
    "type a name, and then press **Start** above."
)


def welcome(faces: Faces) -> Screen:
    steps = text(
        f"## Let's play Euchre\n{faces.cards(['JH', 'JD', 'AH', 'KH', 'AS'])}",
        "Computers take the other seats. At your turn, click a call or a card here, or press "
        "**Open table** to play the same game on a card table.",
    )
    buttons = row(
        button("Deal me in", "deal-me-in", Style.GOOD),
        button("Invite a guest", "with-a-guest"),
        button("A night with real cards", "real-cards"),
        button("New to Euchre?", "learn:0"),
        button("Rules", "manual:rules"),
    )
    about = text(
        "-# This is the real bot in a simulated Discord. Nothing leaves this machine, and nothing "
        "is kept. Type `/` for every command, and use *Viewing as* to be a second player. "
        "Try `/night start`: seven simulated members will join you.",
        f"-# To play on your own Discord server, {RUN_SETUP}.",
    )
    return Screen([box(steps, buttons, about)])


@dataclass(eq=False)
class DealIn(Cog):
    hosting: Hosting
    guests: GuestHosting
    tables: TableManager
    replies: Replies

    @on_click("with-a-guest")
    async def invite(self, interaction: Interaction) -> None:
        """Opens a lobby, and presses its Invite."""
        wanted = await self.hosting.new_table(interaction, Rules(), Level.EXPERT)
        await self.hosting.open(interaction, replace(wanted, timer=0))
        host = Host(interaction.user.id, guild_of(interaction), organiser=True, manager=True)
        table_id = max(table.id for table in await self.tables.views_of(host.id))
        screen = party_screen(await self.guests.invite(host, TABLE, table_id))
        await self.replies.send(interaction, replace(screen, parts=[*screen.parts, _BE_THE_GUEST]))

    @on_click("deal-me-in")
    async def deal_in(self, interaction: Interaction) -> None:
        # With no timer, since a newcomer will want to look round.
        wanted = await self.hosting.new_table(interaction, Rules(), Level.EXPERT)
        await self.hosting.open(interaction, replace(wanted, timer=0, start=True))
