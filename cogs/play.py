"""Playing a hand: the panel and its buttons."""

from dataclasses import dataclass

from discord import app_commands

from bot.app import EuchreBot
from bot.chat.delivery.interactions import Interaction, guild_of
from bot.chat.delivery.passing_replies import PassingReplies
from bot.chat.preferences import faces_for
from bot.chat.routing.cog import Cog, on_click
from bot.chat.widgets.faces import Faces
from bot.chat.widgets.parts import Screen
from bot.core.refusal import Refusal
from bot.core.throttle import CLICKS, HINTS, Throttle
from bot.features.learning.screens.cheat_sheet import cheat_sheet
from bot.features.play.screens.delivery.presenter import Presenter
from bot.features.play.screens.elsewhere import where_note
from bot.features.play.screens.hint import hint_text
from bot.features.play.screens.panel import Page, PanelNote, hint_warning
from bot.features.play.screens.prompts import with_way_back
from bot.features.play.screens.result import recap_screen
from bot.features.play.screens.sealed import NOT_YET
from bot.features.waiting.screens.directory import Directory
from bot.tables import commands
from bot.tables.projection import Projection
from bot.tables.refusals import TableGone
from bot.tables.setup import Status
from bot.thinking import Thinker
from db.connection import Database
from db.results import load_game
from euchre.moves import parse_move


@dataclass(eq=False)
class Play(Cog):
    group = "euchre"

    db: Database
    throttle: Throttle
    thinker: Thinker
    faces: Faces
    directory: Directory
    presenter: Presenter
    passing: PassingReplies

    @app_commands.command(description="Show your cards, wherever your game is")
    async def hand(self, interaction: Interaction) -> None:
        if own := await self.directory.own_tables(interaction):
            note = where_note(own[0], interaction.channel_id, self.presenter.link(own[0]))
            await self.presenter.answer(interaction, own[0].id, note=note)
        else:
            await self._show_panel(interaction, await self.presenter.table_here(interaction))

    @on_click("hand")
    async def my_hand(self, interaction: Interaction, table_id: int) -> None:
        await self._show_panel(interaction, await self.presenter.table_for(interaction, table_id))

    @on_click("panel")
    async def refresh(self, interaction: Interaction, table_id: int) -> None:
        await self.presenter.answer(interaction, table_id)

    async def _show_panel(self, interaction: Interaction, table: Projection) -> None:
        if not table.holds_place:
            raise Refusal("You are not seated at this table.")
        await self.presenter.answer(interaction, table.id)

    @on_click("m")
    async def move(self, interaction: Interaction, table_id: int, decision: int, text: str) -> None:
        command = commands.MakeMove(decision, parse_move(text))
        if await self.presenter.answer(interaction, table_id, command):
            # The game itself paces real moves.
            self.throttle.forgive(CLICKS, interaction.user.id)
            self.throttle.forgive(HINTS, interaction.user.id)

    @on_click("held")
    async def tap_out_of_turn(self, interaction: Interaction, table_id: int, _place: int) -> None:
        table = await self.presenter.table_for(interaction, table_id)
        await self.presenter.answer(interaction, table_id, commands.Consider(table.decision))

    @on_click("under")
    async def go_under(self, interaction: Interaction, table_id: int, decision: int) -> None:
        await self.pick(interaction, table_id, decision, "")

    @on_click("pick")
    async def pick(
        self, interaction: Interaction, table_id: int, decision: int, cards: str
    ) -> None:
        note = PanelNote(page=Page.UNDER, picked=tuple(cards.split("+")))
        await self.presenter.answer(interaction, table_id, commands.Consider(decision), note)

    @on_click("undo")
    async def take_back(self, interaction: Interaction, table_id: int, decision: int) -> None:
        await self.presenter.answer(interaction, table_id, commands.TakeBack(decision))

    @on_click("hint")
    async def hint(
        self, interaction: Interaction, table_id: int, decision: int, warned: int
    ) -> None:
        presenter, command = self.presenter, commands.TakeHint(decision)
        table = await presenter.table_for(interaction, table_id)
        if not warned and table.hint_would_cost:
            await presenter.check(interaction, table_id, command)
            await presenter.answer(interaction, table_id, note=hint_warning(table))
            return
        self.throttle.spend(HINTS, interaction.user.id)
        hinted = await presenter.answer(interaction, table_id, command, PanelNote("Thinking…"))
        if hinted and (view := hinted.view):
            faces = await faces_for(interaction, self.db, self.faces)
            evaluation = await self.thinker.evaluate(view)
            advice = hint_text(view, evaluation, faces, bool(hinted.open_hands))
            presenter.tell(hinted, PanelNote(advice))

    @on_click("cheat")
    async def cheat(self, interaction: Interaction, table_id: int) -> None:
        table = await self._unveiled(interaction, table_id)
        sheet = cheat_sheet(table.game.board, await faces_for(interaction, self.db, self.faces))
        await self._show_beside(interaction, table, sheet)

    async def _unveiled(self, interaction: Interaction, table_id: int) -> Projection:
        table = await self.presenter.table_for(interaction, table_id)
        if table.veiled:
            raise Refusal(NOT_YET)
        return table

    async def _show_beside(
        self, interaction: Interaction, table: Projection, screen: Screen
    ) -> None:
        await self.passing.send(interaction, with_way_back(screen, table))
        if table.seat is not None:
            self.presenter.tell(table, PanelNote())  # Its menu has been used.

    @on_click("last")
    async def last_hand(self, interaction: Interaction, game_id: int) -> None:
        if stored := await load_game(self.db, guild_of(interaction), game_id):
            names = tuple({p.seat: p.name for p in stored.result.participants}.values())
            await self.passing.send(
                interaction, recap_screen(stored.result.game.scorecard(), names)
            )
            return
        table = await self._unveiled(interaction, game_id)
        if table.status is not Status.PLAYING:
            raise TableGone
        await self._show_beside(interaction, table, recap_screen(table.game, table.names))


async def setup(bot: EuchreBot) -> None:
    await bot.install(
        Play(
            bot.db,
            bot.throttle,
            bot.thinker,
            bot.faces,
            bot.part(Directory),
            bot.part(Presenter),
            bot.passing,
        )
    )
