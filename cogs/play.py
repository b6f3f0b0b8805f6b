"""Playing a hand: the panel and its buttons."""

from discord import app_commands

from bot.chat.delivery import replies
from bot.chat.delivery.replies import Interaction
from bot.chat.routing.cog import Cog, guild_of, on_click
from bot.chat.screens.learning.cheat_sheet import cheat_sheet
from bot.chat.screens.table.board import last_played
from bot.chat.screens.table.hint import hint_text
from bot.chat.screens.table.panel import Aside, hint_warning
from bot.chat.screens.table.result import recap_screen
from bot.core.refusal import Refusal
from bot.core.throttle import CLICKS, HINTS
from bot.tables import play, seating
from bot.tables.table import Status, Table
from db.results import load_game
from euchre.moves import parse_move


class Play(Cog):
    group = "euchre"

    @app_commands.command(description="Show your cards")
    async def hand(self, interaction: Interaction) -> None:
        await self._show_panel(interaction, self.bot.presenter.table_here(interaction))

    @on_click("hand")
    async def my_hand(self, interaction: Interaction, table_id: int) -> None:
        await self._show_panel(interaction, self.bot.presenter.table_for(interaction, table_id))

    @on_click("panel")
    async def refresh(self, interaction: Interaction, table_id: int) -> None:
        presenter = self.bot.presenter
        await presenter.answer(interaction, presenter.table_for(interaction, table_id))

    async def _show_panel(self, interaction: Interaction, table: Table) -> None:
        if not seating.holds_place(table, interaction.user.id):
            table.own_seat(interaction.user.id)
        await self.bot.presenter.answer(interaction, table)

    @on_click("m")
    async def move(self, interaction: Interaction, table_id: int, decision: int, text: str) -> None:
        user_id, move = interaction.user.id, parse_move(text)
        if await self.act(
            interaction, table_id, lambda t: play.person_moves(t, user_id, decision, move)
        ):
            # The game itself paces real moves.
            self.bot.throttle.forgive(CLICKS, user_id)
            self.bot.throttle.forgive(HINTS, user_id)

    @on_click("under")
    async def choose_under(self, interaction: Interaction, table_id: int, decision: int) -> None:
        def check(table: Table) -> Table:
            play.require_turn(table, interaction.user.id, decision)
            return table

        table = self.bot.presenter.table_for(interaction, table_id)
        await self.bot.presenter.answer(interaction, table, check, Aside(going_under=True))

    @on_click("undo")
    async def take_back(self, interaction: Interaction, table_id: int, decision: int) -> None:
        await self.act(
            interaction, table_id, lambda t: play.take_back(t, interaction.user.id, decision)
        )

    @on_click("hint")
    async def hint(
        self, interaction: Interaction, table_id: int, decision: int, warned: int
    ) -> None:
        bot, user_id = self.bot, interaction.user.id
        table = bot.presenter.table_for(interaction, table_id)
        if not warned and play.hint_would_cost(table, user_id):
            play.require_hint(table, user_id, decision)
            await bot.presenter.answer(interaction, table, aside=hint_warning(table))
            return
        bot.throttle.spend(HINTS, user_id)
        if await bot.presenter.answer(
            interaction, table, lambda t: play.take_hint(t, user_id, decision), Aside("Thinking…")
        ):
            view = table.view(table.own_seat(user_id))
            advice = hint_text(view, await bot.thinker.evaluate(view), bot.faces)
            bot.presenter.tell(table, user_id, Aside(advice))

    @on_click("cheat")
    async def cheat(self, interaction: Interaction, table_id: int) -> None:
        table = self.bot.presenter.table_for(interaction, table_id)
        await replies.send(interaction, cheat_sheet(table.game.hand.board, self.bot.faces))

    @on_click("last")
    async def last_hand(self, interaction: Interaction, game_id: int) -> None:
        stored = await load_game(self.bot.db, guild_of(interaction), game_id)
        if stored:
            game = stored.result.game
            names = list({p.seat: p.name for p in stored.result.participants}.values())
        else:
            table = self.bot.presenter.table_for(interaction, game_id)
            table.require(Status.PLAYING)
            game, names = table.game, list(map(table.name_of, range(len(table.seats))))
        board = last_played(game)
        if board is None:
            raise Refusal("No hand has been played out yet.")
        await replies.send(interaction, recap_screen(board, names))


setup = Play.install
