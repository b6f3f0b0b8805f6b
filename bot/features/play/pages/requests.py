"""Lets a page in to its table, and turns its messages into the manager's commands."""

from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Protocol

from bot.core.refusal import Refusal
from bot.core.tasks import Tasks
from bot.core.throttle import HINTS, Throttle
from bot.features.play.pages import frames, messages
from bot.features.play.pages.access import CANNOT_SEE, Access
from bot.features.play.pages.live import GONE, LivePages
from bot.features.play.pages.lobby import edit_command
from bot.features.play.pages.table import ended_frame, hint_frame
from bot.features.play.reactions import Reactions
from bot.features.play.rematches import Rematches
from bot.tables import commands
from bot.tables.commands import Actor, NewTable
from bot.tables.manager import TableManager
from bot.tables.projection import Projection
from bot.tables.refusals import ChannelBusy, TableGone
from bot.tables.setup import Vote
from bot.text.rule_menus import preset_menu
from bot.thinking import Thinker
from bot.web import limits
from bot.web.audience import Audience, Page
from bot.web.clubs import in_time
from bot.web.frames import Next
from bot.web.sign_in import Barred
from db.connection import Reader
from db.results import load_game
from db.settings import all_presets
from euchre.moves import parse_move
from euchre.scorebook.results import DAILY

_COMMANDS: dict[type[messages.Message], commands.Command] = {
    messages.Join: commands.Join(),
    messages.Start: commands.Start(),
    messages.Back: commands.ComeBack(),
    messages.SitIn: commands.AskForSeat(),
    messages.Pause: commands.SetPaused(True),
    messages.Resume: commands.SetPaused(False),
    messages.End: commands.VoteToEnd(Vote.CALL_OFF),
    messages.CallOff: commands.VoteToEnd(Vote.CALL_OFF),
    messages.Concede: commands.VoteToEnd(Vote.CONCEDE),
    messages.Withdraw: commands.WithdrawOffer(),
}


class Venues(Protocol):
    async def pace_in(self, guild_id: int, channel_id: int) -> float:
        """The pace of a new game in that channel. Raises `Refusal` if it may not have one."""


@dataclass(eq=False)
class Requests:
    db: Reader
    tables: TableManager
    thinker: Thinker
    tasks: Tasks
    throttle: Throttle
    access: Access
    audience: Audience
    live: LivePages
    venues: Venues
    open_in_thread: Callable[[Actor, NewTable], Coroutine[Any, Any, Projection]]
    rematches: Rematches
    reactions: Reactions

    async def admit(self, page: Page) -> Actor:
        """Show the page its table, or raise `Barred`."""
        actor = await self.access.admit(page)
        try:
            table = await self.tables.view(page.table_id, actor)
        except TableGone:
            await self._show_result(page, actor)
        except Refusal as refusal:
            raise Barred(CANNOT_SEE) from refusal
        else:
            self.live.send(page, table)
        if page.ended:
            for later in await self.tables.views_of(actor.person.id):
                self.live.point_to(later)
        return actor

    async def _show_result(self, page: Page, actor: Actor) -> None:
        stored = await load_game(self.db, actor.guild_id, page.table_id)
        if stored is None:  # A daily deal stays sealed, but not to whoever played it.
            sealed = await load_game(self.db, actor.guild_id, page.table_id, sealed_too=True)
            if sealed and sealed.owner and sealed.owner.kind == DAILY:
                own = any(p.user_id == actor.person.id for p in sealed.result.participants)
                stored = sealed if own else None
        if stored:
            page.guild_id, page.ended = actor.guild_id, True
            links = self.live.links.of_stored(stored, actor)
            page.writer.put(ended_frame(stored, actor.person.id, links))
        else:
            page.writer.close_with(GONE)

    async def carry_out(self, page: Page, actor: Actor, sent: str | bytes) -> None:
        """Raises `Refusal`. What changes at the table reaches the page as it does every other."""
        submit = partial(self.tables.submit, page.table_id, actor)
        match message := messages.decode(sent):
            case messages.Move(decision, move):
                await submit(commands.MakeMove(decision, parse_move(move)))
                # The game itself paces real moves.
                self.throttle.forgive(limits.MESSAGES, actor.person.id)
                self.throttle.forgive(HINTS, actor.person.id)
            case messages.Undo(decision):
                await submit(commands.TakeBack(decision))
            case messages.Leave(lobby):
                await submit(commands.Leave(only_lobby=lobby))
            case messages.Sit(seat):
                await submit(commands.Sit(seat))
            case messages.SetLevel(seat, level):
                await submit(commands.SetLevel(seat, level))
            case messages.ListPresets():
                table = await self.tables.view(page.table_id, actor)
                await self.tables.check(table.id, actor, commands.SetRules(table.rules))
                presets = await all_presets(self.db, actor.guild_id)
                page.writer.put(frames.Presets(preset_menu(presets)))
            case messages.Edit():
                presets = await all_presets(self.db, actor.guild_id)
                table = await self.tables.view(page.table_id, actor)
                await submit(edit_command(table, message, presets))
            case messages.React(reaction):
                # What the page was last shown outlasts the table, for a "Good game".
                table = page.table or await self.tables.view(page.table_id, actor)
                self.reactions.send(table, reaction)
            case messages.Hint():
                await self._hint(page, actor, message)
            case messages.Rematch():
                table_id = await self._rematch(page, actor)
                page.writer.put(Next(table_id, now=True))
            case messages.Look(looking):
                self.audience.set_looking(page, looking)
                page.writer.put(frames.Here())
            case _:
                await submit(_COMMANDS[type(message)])

    async def _hint(self, page: Page, actor: Actor, asked: messages.Hint) -> None:
        command = commands.TakeHint(asked.decision)
        table = await self.tables.check(page.table_id, actor, command)
        if table.hint_would_cost and not asked.warned:
            page.writer.put(frames.Cost(asked.decision))
            return
        self.throttle.spend(HINTS, actor.person.id)
        table = await self.tables.submit(page.table_id, actor, command)
        # Expert may still be starting, and meanwhile the page must be able to move.
        self.tasks.spawn(self._advise(page, table), f"A hint in game {table.id}")

    async def _advise(self, page: Page, table: Projection) -> None:
        assert table.view is not None
        evaluation = await self.thinker.evaluate(table.view)
        if page.table and page.table.legal and page.table.decision == table.decision:
            page.writer.put(hint_frame(table, evaluation))

    async def _rematch(self, page: Page, actor: Actor) -> int:
        assert actor.channel_id is not None
        await self.access.require_may_post(page, actor)
        timer = page.table.timer if page.table else None
        ask = partial(self.rematches.ask, actor, page.table_id, timer)
        if isinstance(found := await ask(), Projection):
            return found.id
        pace = await in_time(self.venues.pace_in(actor.guild_id, actor.channel_id))
        with suppress(ChannelBusy):
            return (await self.tables.host(actor, replace(found, pace=pace))).id
        if isinstance(found := await ask(), Projection):  # Another player pressed just before.
            return found.id
        return (await in_time(self.open_in_thread(actor, replace(found, pace=pace)))).id
