"""The tables in Discord: the manager's subscriber, and the way a click becomes a panel."""

import asyncio
from collections import defaultdict
from collections.abc import Collection
from contextlib import ExitStack, suppress
from functools import partial

from bot.chat.delivery.channels import Channels
from bot.chat.delivery.interactions import Interaction, actor_of, clicked_privately
from bot.chat.delivery.permissions import missing_permissions
from bot.chat.delivery.table_messages import Placement, TableMessages
from bot.chat.screens.common.faces import Faces
from bot.chat.screens.table.panel import PanelNote
from bot.core.refusal import Refusal
from bot.tables.commands import Command, NewTable
from bot.tables.manager import TableManager
from bot.tables.projection import Projection, Snapshot
from bot.tables.refusals import TableGone
from bot.tables.setup import Status
from db.connection import Database
from db.tables import saved_messages

#: Seconds that a new table gets to appear first, so that the panel is under it, by the thumb.
HEAD_START = 0.7


class Presenter:
    def __init__(
        self, db: Database, tables: TableManager, channels: Channels, faces: Faces
    ) -> None:
        self._db, self._tables, self._channels, self._faces = db, tables, channels, faces
        self._messages: dict[int, TableMessages] = {}
        self._placements = defaultdict[int, Placement](Placement)
        #: By channel, the games that ended while the bot was shut out of it.
        self._missed_ends = defaultdict[int, set[int]](set)

    async def start(self) -> None:
        for table_id, saved in (await saved_messages(self._db)).items():
            self._placements[table_id] = Placement(*saved)

    # As the manager's subscriber.

    def show(self, snapshot: Snapshot) -> None:
        table_id = snapshot.id
        if table_id not in self._messages:
            placement, lost = self._placements[table_id], partial(self._plan_ping, table_id)
            self._messages[table_id] = TableMessages(
                snapshot, placement, self._db, self._channels, self._faces, lost
            )
        messages = self._messages[table_id]
        if snapshot.public.status is Status.OVER:
            messages.post.on_idle = messages.ping.post.on_idle = partial(
                self._tables.wake, table_id
            )
        messages.show(snapshot)

    def needed_until(self, table_id: int) -> float:
        messages = self._messages.get(table_id)
        return messages.needed_until() if messages else 0

    def missed_end(self, table_id: int) -> bool:
        messages = self._messages.get(table_id)
        return messages is not None and messages.is_stuck and not messages.post.channel_is_gone

    def forget(self, table_id: int, *, for_good: bool) -> None:
        if for_good:
            self._placements.pop(table_id, None)
        if messages := self._messages.pop(table_id, None):
            messages.close()
            if not for_good and messages.snapshot.public.status is Status.OVER:
                self._missed_ends[messages.post.channel_id].add(table_id)

    def _plan_ping(self, table_id: int) -> None:
        if messages := self._messages.get(table_id):
            messages.plan_ping()

    # For the cogs.

    def link(self, table: Projection) -> str:
        message_id = self._placements[table.id].message_id
        channel = f"https://discord.com/channels/{table.guild_id}/{table.channel_id}"
        return f"{channel}/{message_id}" if message_id else channel

    async def table_for(self, interaction: Interaction, table_id: int) -> Projection:
        return await self._tables.view(table_id, actor_of(interaction))

    async def table_here(self, interaction: Interaction) -> Projection:
        """This channel's table, or else the one where the caller sits in an event."""
        with suppress(TableGone):
            here = self._tables.id_in_channel(interaction.channel_id or 0)
            return await self.table_for(interaction, here or 0)
        for table in reversed(await self._tables.views_of(interaction.user.id)):
            in_event = table.owner and not table.policy.private
            if in_event and table.guild_id == interaction.guild_id and table.seat is not None:
                return table
        raise Refusal("There is no game in this channel. `/euchre start` opens one.")

    async def submit(self, interaction: Interaction, table_id: int, command: Command) -> Projection:
        """Carry a command out, and leave the answer to the caller."""
        return await self._tables.submit(table_id, actor_of(interaction), command)

    async def check(self, interaction: Interaction, table_id: int, command: Command) -> Projection:
        return await self._tables.check(table_id, actor_of(interaction), command)

    async def open(self, interaction: Interaction, wanted: NewTable) -> None:
        """Open a table, and answer with the caller's panel."""
        user_id, posted = interaction.user.id, asyncio.Event()
        self._show_missed_ends(interaction.channel_id or 0)
        with ExitStack() as holds:

            def prepare(table_id: int) -> None:
                messages = self._messages[table_id]
                messages.post.on_idle = posted.set
                holds.enter_context(messages.panel(user_id).held())

            table = await self._tables.host(actor_of(interaction), wanted, prepare)
            panel = self._messages[table.id].panel(user_id)
            if not self._channels.budget.has_queue:
                with suppress(TimeoutError):
                    await asyncio.wait_for(posted.wait(), HEAD_START)
            await panel.acknowledge(interaction, fresh=True)

    async def answer(
        self,
        interaction: Interaction,
        table_id: int,
        command: Command | None = None,
        note: PanelNote | None = None,
    ) -> Projection | None:
        """Carry the command out, and answer with the caller's panel. None if it was refused."""
        before = table = await self.table_for(interaction, table_id)
        messages, refused = self._messages[table_id], False
        panel = messages.panel(interaction.user.id)
        with panel.held():
            try:
                if command:
                    table = await self.submit(interaction, table_id, command)
            except Refusal as refusal:
                if not (clicked_privately(interaction) and before.holds_place):
                    raise
                note, refused = PanelNote(f"⚠️ {refusal}"), True
            missing = self._check_permissions(interaction, messages)
            decision = (messages.snapshot.public if refused or not note else before).decision
            panel.set_note(note or PanelNote(missing), decision, linger=refused)
            await panel.acknowledge(interaction)
        messages.end_back_off()
        return None if refused else table

    async def answer_quietly(
        self, interaction: Interaction, table_id: int, command: Command
    ) -> None:
        """As `answer`, but a click on the table leaves the caller's panel where it is."""
        await self.table_for(interaction, table_id)
        panel = self._messages[table_id].panel(interaction.user.id)
        if clicked_privately(interaction) or not panel.reachable:
            await self.answer(interaction, table_id, command)
        else:
            await self.submit(interaction, table_id, command)
            await interaction.response.defer()

    def tell(self, table: Projection, note: PanelNote) -> None:
        """Add something to a viewer's panel, unless the game has moved on since `table`."""
        if (messages := self._messages.get(table.id)) and table.viewer_id:
            panel = messages.panel(table.viewer_id)
            panel.set_note(note, table.decision)
            panel.redraw()

    def _check_permissions(self, interaction: Interaction, messages: TableMessages) -> str:
        private = messages.snapshot.public.policy.private
        if private or interaction.channel_id != messages.post.channel_id:
            return ""
        missing = missing_permissions(interaction)
        messages.retry_if_stuck(permitted=not missing)
        if not missing:
            self._show_missed_ends(messages.post.channel_id)
        return missing and f"-# I lack {missing} here, so the table may be out of date."

    def _show_missed_ends(self, channel_id: int) -> None:
        for table_id in self._missed_ends.pop(channel_id, ()):
            self._tables.wake(table_id)

    # From the gateway.

    def saw_chat(self, channel_id: int) -> None:
        if table_id := self._tables.id_in_channel(channel_id):
            self._placements[table_id].chat += 1

    def saw_deletion(self, channel_id: int, message_ids: Collection[int]) -> None:
        table_id = self._tables.id_in_channel(channel_id) or 0
        if messages := self._messages.get(table_id):
            if messages.post.message_id in message_ids:
                messages.post.was_deleted()
        elif table_id and self._placements[table_id].message_id in message_ids:
            # Its first edit finds the message gone, and posts it again.
            self._tables.wake(table_id)
