"""The manager's display, and the way a click becomes a change and then a panel."""

import asyncio
from collections import deque
from collections.abc import Callable, Collection
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING

import discord

from bot.chat.delivery.permissions import missing_permissions
from bot.chat.delivery.replies import Interaction, clicked_privately
from bot.chat.delivery.table_messages import Stage
from bot.chat.screens.table.panel import Aside
from bot.core.refusal import Refusal
from bot.tables import seating
from bot.tables.manager import Change, TableGone
from bot.tables.table import Status, Table
from db.tables import saved_messages

if TYPE_CHECKING:
    from bot.app import EuchreBot

#: Seconds that a new table gets to appear first, so that the panel is under it, by the thumb.
HEAD_START = 0.7
#: How many games that ended while the bot was shut out are kept, to be shown once it is let in.
KEPT_UNSHOWN = 100


class Presenter:
    def __init__(self, bot: "EuchreBot") -> None:
        self._bot = bot
        self._stages: dict[int, Stage] = {}
        self._saved: dict[int, tuple[int | None, int | None]] = {}
        self._unshown = deque[Stage](maxlen=KEPT_UNSHOWN)

    async def load(self) -> None:
        self._saved = await saved_messages(self._bot.db)

    def _stage(self, table: Table) -> Stage:
        if table.id not in self._stages:
            self._stages[table.id] = Stage(
                self._bot, table, *self._saved.pop(table.id, (None, None))
            )
        return self._stages[table.id]

    def show(self, table: Table) -> None:
        self._stage(table).show(table)

    def show_end(self, table: Table, then: Callable[[], None]) -> None:
        stage = self._stage(table)
        stage.post.writer.on_idle = then
        stage.show(table)

    def forget(self, table_id: int) -> None:
        if stage := self._stages.pop(table_id, None):
            stage.close()
            stage.post.writer.on_idle = None
            if stage.is_stuck and stage.table.status is Status.OVER:
                self._unshown.append(stage)

    def link(self, table: Table) -> str:
        message_id = self._stage(table).post.message_id
        channel = f"https://discord.com/channels/{table.setup.guild_id}/{table.setup.channel_id}"
        return f"{channel}/{message_id}" if message_id else channel

    def table_for(self, interaction: Interaction, table_id: int) -> Table:
        """The table that a button names, for its own channel and its own players only."""
        table = self._bot.tables.get(table_id)
        if table is None or table.setup.guild_id != interaction.guild_id:
            raise TableGone
        if table.setup.channel_id != interaction.channel_id:
            table.own_seat(interaction.user.id)
        return table

    def table_here(self, interaction: Interaction) -> Table:
        """This channel's table, or else the one where the caller sits in a night."""
        tables = self._bot.tables
        table = tables.in_channel(interaction.channel_id or 0) or next(
            (
                table
                for table in tables.all()
                if table.setup.night_id is not None
                and table.setup.guild_id == interaction.guild_id
                and table.seat_of(interaction.user.id) is not None
            ),
            None,
        )
        if table is None:
            raise Refusal("There is no game in this channel. `/euchre start` opens one.")
        return table

    async def open(self, interaction: Interaction, table: Table) -> None:
        """Open a table, and answer with the caller's panel."""
        user_id, posted = interaction.user.id, asyncio.Event()
        self._show_missed_ends(table.setup.channel_id)
        with ExitStack() as holds:

            def prepare(opened: Table) -> None:
                stage = self._stage(opened)
                stage.post.writer.on_idle = posted.set
                holds.enter_context(stage.panel(user_id).held())

            panel = self._stage(await self._bot.tables.open(table, prepare)).panel(user_id)
            if not self._bot.budget.has_queue:
                with suppress(TimeoutError):
                    await asyncio.wait_for(posted.wait(), HEAD_START)
            await panel.acknowledge(interaction, fresh=True)

    async def answer(
        self,
        interaction: Interaction,
        table: Table,
        change: Change | None = None,
        aside: Aside | None = None,
    ) -> bool:
        """Make the change, and answer with the caller's panel. False if it was refused."""
        stage, user_id = self._stage(table), interaction.user.id
        panel, refused = stage.panel(user_id), False
        with panel.held():
            self._bot.tables.rouse(table.id)
            try:
                if change:
                    await self._bot.tables.change(table.id, change)
            except Refusal as refusal:
                if not (clicked_privately(interaction) and seating.holds_place(table, user_id)):
                    raise
                aside, refused = Aside(f"⚠️ {refusal}"), True
            missing = self._check_permissions(interaction, stage)
            decision = stage.table.decision if refused or not aside else table.decision
            panel.set_aside(aside or Aside(missing), decision, linger=refused)
            await panel.acknowledge(interaction)
        return not refused

    async def answer_quietly(self, interaction: Interaction, table: Table, change: Change) -> None:
        """As `answer`, but a click on the table leaves the caller's panel where it is."""
        if (
            clicked_privately(interaction)
            or not self._stage(table).panel(interaction.user.id).reachable
        ):
            await self.answer(interaction, table, change)
        else:
            await self._bot.tables.change(table.id, change)
            await interaction.response.defer()

    def _check_permissions(self, interaction: Interaction, stage: Stage) -> str:
        if interaction.channel_id != stage.table.setup.channel_id:
            return ""
        missing = missing_permissions(interaction)
        stage.knock(permitted=not missing)
        if not missing:
            self._show_missed_ends(stage.table.setup.channel_id)
        return missing and f"-# I lack {missing} here, so the table may be out of date."

    def _show_missed_ends(self, channel_id: int) -> None:
        for stage in [one for one in self._unshown if one.post.channel_id == channel_id]:
            stage.knock(permitted=True)
            if stage.is_idle and not stage.is_stuck:
                self._unshown.remove(stage)

    def tell(self, table: Table, user_id: int, aside: Aside) -> None:
        """Add something to a panel, unless the game has moved on since `table`."""
        if stage := self._stages.get(table.id):
            panel = stage.panel(user_id)
            panel.set_aside(aside, table.decision)
            panel.redraw()

    def _stage_in(self, channel_id: int) -> Stage | None:
        table = self._bot.tables.in_channel(channel_id)
        return self._stages.get(table.id) if table else None

    def saw_message(self, message: discord.Message) -> None:
        stage = self._stage_in(message.channel.id)
        if stage is None or message.flags.ephemeral:
            return
        if message.author != self._bot.user or message.interaction_metadata:
            stage.saw_chat(3 if message.attachments or message.embeds else 1)

    def saw_deletion(self, channel_id: int, message_ids: Collection[int]) -> None:
        stage = self._stage_in(channel_id)
        if stage and stage.post.message_id in message_ids:
            stage.post.was_deleted()
