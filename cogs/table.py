"""Coming and going at a table: status, seats, pausing, leaving and ending."""

from dataclasses import dataclass

from discord import app_commands

from bot.app import EuchreBot
from bot.chat.delivery.interactions import Interaction
from bot.chat.delivery.presenter import Presenter
from bot.chat.delivery.replies import Replies
from bot.chat.routing.cog import Cog, on_click
from bot.chat.screens.common.faces import Faces
from bot.chat.screens.common.parts import Screen, link, notice, rows
from bot.chat.screens.table import ids, prompts
from bot.chat.screens.table.table import seat_chooser, table_screen
from bot.core.refusal import Refusal
from bot.tables import commands
from bot.tables.setup import Vote
from db.connection import Database
from db.settings import set_pings, wants_pings


@dataclass(eq=False)
class AtTheTable(Cog):
    group = "euchre"

    db: Database
    faces: Faces
    presenter: Presenter
    replies: Replies

    @app_commands.command(description="The score, and whose turn it is")
    async def status(self, interaction: Interaction) -> None:
        table = await self.presenter.table_here(interaction)
        pings_on = await wants_pings(self.db, interaction.user.id)
        buttons = [link("Go to the table", self.presenter.link(table)), ids.pings(not pings_on)]
        await self.replies.send(
            interaction, Screen(table_screen(table, self.faces).parts + rows(buttons))
        )

    @app_commands.command(description="How to play here, and every command")
    async def help(self, interaction: Interaction) -> None:
        pings_on = await wants_pings(self.db, interaction.user.id)
        await self.replies.send(interaction, prompts.help_screen(pings_on=pings_on))

    @on_click("pings")
    async def switch_pings(self, interaction: Interaction, wanted: int) -> None:
        await set_pings(self.db, interaction.user.id, bool(wanted))
        said = "I will ping you when a table waits for you." if wanted else "I will not ping you."
        await self.replies.show(interaction, notice(said, buttons=[ids.pings(not wanted)]))

    @app_commands.command(description="Give your seat to a computer. A loss, once a hand is scored")
    async def leave(self, interaction: Interaction) -> None:
        table = await self.presenter.table_here(interaction)
        await self._leave(interaction, table.id, commands.Leave())

    @on_click("leave")
    async def leave_lobby(self, interaction: Interaction, table_id: int) -> None:
        await self._leave(interaction, table_id, commands.Leave(only_lobby=True))

    async def _leave(self, interaction: Interaction, table_id: int, leave: commands.Leave) -> None:
        table = await self.presenter.submit(interaction, table_id, leave)
        await self.replies.show(interaction, prompts.left(table))

    @on_click("back")
    async def come_back(self, interaction: Interaction, table_id: int) -> None:
        await self.presenter.answer(interaction, table_id, commands.ComeBack())

    @on_click("seats")
    async def offer_seats(self, interaction: Interaction, table_id: int) -> None:
        table = await self.presenter.check(interaction, table_id, commands.AskForSeat())
        if table.kept_seat is not None:
            return await self.come_back(interaction, table_id)
        if table.seat is not None:
            raise Refusal("You already have a seat. **My hand** shows your cards.")
        return await self.replies.send(interaction, seat_chooser(table))

    @on_click("sit")
    async def take_seat(self, interaction: Interaction, table_id: int, seat: int) -> None:
        await self.presenter.answer(interaction, table_id, commands.AskForSeat(seat))

    @app_commands.command(description="Stop the game and its timer (host)")
    async def pause(self, interaction: Interaction) -> None:
        await self._set_paused(interaction, True)
        await self.replies.say(
            interaction, "Paused. The table keeps for a day; `/euchre resume` goes on."
        )

    @app_commands.command(description="Go on with a paused game (host)")
    async def resume(self, interaction: Interaction) -> None:
        await self._set_paused(interaction, False)
        await self.replies.say(interaction, "The game goes on.")

    async def _set_paused(self, interaction: Interaction, paused: bool) -> None:
        table = await self.presenter.table_here(interaction)
        await self.presenter.submit(interaction, table.id, commands.SetPaused(paused))

    @app_commands.command(description="End the game: concede it, or agree to call it off")
    async def end(self, interaction: Interaction) -> None:
        table = await self.presenter.table_here(interaction)
        moderator = table.seat is None
        command = commands.EndAsModerator() if moderator else commands.VoteToEnd(Vote.CONCEDE)
        await self.presenter.check(interaction, table.id, command)
        await self.replies.send(interaction, prompts.confirm_end(table, moderator=moderator))

    @on_click("end")
    async def confirm_end(self, interaction: Interaction, table_id: int, how: str) -> None:
        command = commands.EndAsModerator() if how == "moderator" else commands.VoteToEnd(Vote(how))
        table = await self.presenter.submit(interaction, table_id, command)
        await self.replies.update(interaction, prompts.after_vote(table))

    @on_click("dismiss")
    async def dismiss(self, interaction: Interaction) -> None:
        await self.replies.update(interaction, notice("Nothing changed."))


async def setup(bot: EuchreBot) -> None:
    await bot.install(AtTheTable(bot.db, bot.faces, bot.presenter, bot.replies))
