"""Coming and going at a table: status, seats, pausing, leaving and ending."""

from dataclasses import dataclass

from discord import app_commands

from bot.app import EuchreBot
from bot.chat.delivery.interactions import Interaction, chosen, clicked_privately
from bot.chat.delivery.passing_replies import PassingReplies
from bot.chat.delivery.replies import Replies
from bot.chat.preferences import faces_for
from bot.chat.routing.cog import Cog, on_click
from bot.chat.widgets import table_ids
from bot.chat.widgets.faces import Faces
from bot.chat.widgets.markup import marked_up
from bot.chat.widgets.parts import Screen, link, notice, rows
from bot.core.refusal import Refusal
from bot.features.play.screens import prompts
from bot.features.play.screens.delivery.presenter import Presenter
from bot.features.play.screens.panel import Page, PanelNote
from bot.features.play.screens.table import seat_chooser, table_screen
from bot.tables import commands
from bot.tables.setup import Vote
from db.connection import Database
from db.preferences import Preference, Preferences, preferences_of, set_conventions
from db.settings import wants_pings
from euchre.conventions import Convention


@dataclass(eq=False)
class AtTheTable(Cog):
    group = "euchre"

    db: Database
    faces: Faces
    presenter: Presenter
    replies: Replies
    passing: PassingReplies

    @app_commands.command(description="The score, and whose turn it is")
    async def status(self, interaction: Interaction) -> None:
        table = await self.presenter.table_here(interaction)
        pings_on = await wants_pings(self.db, interaction.user.id)
        buttons = [
            link("Go to the table", self.presenter.link(table)),
            table_ids.pings(not pings_on),
        ]
        shown = table_screen(table, await faces_for(interaction, self.db, self.faces))
        await self.passing.send(interaction, Screen(shown.parts + rows(buttons)))

    @app_commands.command(description="How to play here, and every command")
    async def help(self, interaction: Interaction) -> None:
        wants = await preferences_of(self.db, interaction.user.id)
        await self.passing.send(interaction, prompts.help_screen(wants))

    @on_click("page")
    async def turn_to(self, interaction: Interaction, table_id: int, page: Page) -> None:
        note = PanelNote(page=page)
        if page is Page.END:
            try:
                await self.presenter.check(interaction, table_id, commands.VoteToEnd(Vote.CONCEDE))
            except Refusal as refusal:
                note = PanelNote(f"⚠️ {marked_up(refusal.line)}")
        await self.presenter.answer(interaction, table_id, note=note)

    @on_click("prefer")
    async def prefer(
        self, interaction: Interaction, table_id: int, key: Preference, wanted: int
    ) -> None:
        wants = await self.presenter.prefer(interaction.user.id, key, bool(wanted))
        await self._show_preferences(interaction, table_id, wants)

    @on_click("conventions")
    async def agree(self, interaction: Interaction, table_id: int) -> None:
        user_id = interaction.user.id
        await set_conventions(self.db, user_id, frozenset(map(Convention, chosen(interaction))))
        wants = await self.presenter.show_preferences(user_id)
        await self._show_preferences(interaction, table_id, wants)

    async def _show_preferences(
        self, interaction: Interaction, table_id: int, wants: Preferences
    ) -> None:
        if table_id:
            await self.turn_to(interaction, table_id, Page.MENU)
        else:
            await self.passing.update(interaction, prompts.help_screen(wants))

    @on_click("pings")
    async def switch_pings(self, interaction: Interaction, wanted: int) -> None:
        await self.presenter.prefer(interaction.user.id, Preference.PINGS, bool(wanted))
        said = "I will ping you when a table waits for you." if wanted else "I will not ping you."
        show = self.passing.update if clicked_privately(interaction) else self.passing.send
        await show(interaction, notice(said, buttons=[table_ids.pings(not wanted)]))

    @app_commands.command(description="Give your seat to a computer. A loss, once a hand is scored")
    async def leave(self, interaction: Interaction) -> None:
        await self.leave_game(interaction, (await self.presenter.table_here(interaction)).id)

    @on_click("quit")
    async def leave_game(self, interaction: Interaction, table_id: int) -> None:
        await self.presenter.answer(interaction, table_id, commands.Leave())

    @on_click("leave")
    async def leave_lobby(self, interaction: Interaction, table_id: int) -> None:
        await self.presenter.answer(interaction, table_id, commands.Leave(only_lobby=True))

    @on_click("back")
    async def come_back(self, interaction: Interaction, table_id: int) -> None:
        await self.presenter.answer(interaction, table_id, commands.ComeBack())

    @on_click("seats")
    async def offer_seats(self, interaction: Interaction, table_id: int) -> None:
        table = await self.presenter.check(interaction, table_id, commands.AskForSeat())
        if table.kept_seat is None and table.seat is None:
            await self.passing.send(interaction, seat_chooser(table))
        else:
            await self.come_back(interaction, table_id)

    @on_click("sit")
    async def take_seat(self, interaction: Interaction, table_id: int, seat: int) -> None:
        await self.presenter.answer(interaction, table_id, commands.AskForSeat(seat))

    @app_commands.command(description="Stop the game and its timer (host)")
    async def pause(self, interaction: Interaction) -> None:
        await self.set_paused(interaction, (await self.presenter.table_here(interaction)).id, 1)

    @app_commands.command(description="Go on with a paused game (host)")
    async def resume(self, interaction: Interaction) -> None:
        await self.set_paused(interaction, (await self.presenter.table_here(interaction)).id, 0)

    @on_click("pause")
    async def set_paused(self, interaction: Interaction, table_id: int, paused: int) -> None:
        command = commands.SetPaused(bool(paused))
        if (await self.presenter.table_for(interaction, table_id)).seat is not None:
            await self.presenter.answer(interaction, table_id, command)
        else:
            await self.presenter.submit(interaction, table_id, command)
            await self.replies.say(interaction, "The game goes on.")

    @app_commands.command(description="End the game: concede it, or agree to call it off")
    async def end(self, interaction: Interaction) -> None:
        table = await self.presenter.table_here(interaction)
        if table.seat is None:
            await self.presenter.check(interaction, table.id, commands.EndAsModerator())
            await self.replies.send(interaction, prompts.confirm_end_as_moderator(table))
        else:
            await self.turn_to(interaction, table.id, Page.END)

    @on_click("end")
    async def confirm_end(self, interaction: Interaction, table_id: int, how: str) -> None:
        if how == "moderator":
            await self.presenter.submit(interaction, table_id, commands.EndAsModerator())
            await self.replies.update(interaction, notice("The game is over."))
        else:
            await self.presenter.answer(interaction, table_id, commands.VoteToEnd(Vote(how)))

    @on_click("withdraw")
    async def withdraw(self, interaction: Interaction, table_id: int) -> None:
        await self.presenter.answer(interaction, table_id, commands.WithdrawOffer())

    @on_click("dismiss")
    async def dismiss(self, interaction: Interaction) -> None:
        await self.replies.update(interaction, notice("Nothing changed."))


async def setup(bot: EuchreBot) -> None:
    await bot.install(AtTheTable(bot.db, bot.faces, bot.part(Presenter), bot.replies, bot.passing))
