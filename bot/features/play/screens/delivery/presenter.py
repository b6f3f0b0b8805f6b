"""The tables in Discord: the manager's subscriber, and the way a click becomes a panel."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection
from contextlib import ExitStack, suppress
from functools import partial

from bot.chat.delivery.channels import Channels
from bot.chat.delivery.interactions import Interaction, actor_of, clicked_privately, has_left_server
from bot.chat.delivery.passing_replies import PassingReplies
from bot.chat.delivery.permissions import missing_permissions
from bot.chat.widgets.faces import Faces
from bot.chat.widgets.markup import marked_up
from bot.core.refusal import Refusal
from bot.features.play.screens.delivery.obstacles import likely_obstacle
from bot.features.play.screens.delivery.table_messages import Placement, TableMessages
from bot.features.play.screens.panel import PanelNote, reaction_note
from bot.tables.commands import Actor, Command, NewTable
from bot.tables.manager import TableManager
from bot.tables.projection import Projection, Snapshot
from bot.tables.refusals import NotHost, TableGone
from bot.tables.setup import Status
from bot.web.audience import Audience
from db.connection import Database
from db.preferences import Preference, Preferences, preferences_of, set_preference
from db.tables import saved_messages

#: Seconds that a new table gets to appear first, so that the panel is under it, by the thumb.
HEAD_START = 0.7


class Presenter:
    def __init__(
        self,
        db: Database,
        tables: TableManager,
        channels: Channels,
        faces: Faces,
        passing: PassingReplies,
        presence: Audience | None,
    ) -> None:
        """`presence` is None if the card table in the browser is off."""
        self._passing, self._presence = passing, presence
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
                snapshot, placement, self._db, self._channels, self._faces, lost, self._presence
            )
        messages = self._messages[table_id]
        if snapshot.public.status is Status.OVER:
            messages.on_posted = messages.ping.post.on_idle = partial(self._tables.wake, table_id)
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

    def presence_changed(self, table_id: int, user_id: int) -> None:
        if messages := self._messages.get(table_id):
            messages.presence_changed(user_id)

    def hear(self, table: Projection, seat: int, reaction: str) -> None:
        """On the panels, so that the channel gets no message."""
        if messages := self._messages.get(table.id):
            messages.hear(table.viewer_id, reaction_note(table.names[seat], reaction))

    # For the cogs.

    def link(self, table: Projection) -> str:
        message_id = self._placements[table.id].message_id
        channel = f"https://discord.com/channels/{table.guild_id}/{table.channel_id}"
        return f"{channel}/{message_id}" if message_id else channel

    async def table_for(self, interaction: Interaction, table_id: int) -> Projection:
        return await self._tables.view(table_id, actor_of(interaction))

    async def table_here(self, interaction: Interaction) -> Projection:
        """This channel's table, or else the one where the caller sits in a night or a league."""
        with suppress(TableGone):
            here = self._tables.id_in_channel(interaction.channel_id or 0)
            return await self.table_for(interaction, here or 0)
        for table in reversed(await self._tables.views_of(interaction.user.id)):
            in_gathering = table.owner and not table.policy.private
            if in_gathering and table.guild_id == interaction.guild_id and table.seat is not None:
                return table
        raise Refusal("There is no game in this channel. /euchre start opens one.")

    async def submit(self, interaction: Interaction, table_id: int, command: Command) -> Projection:
        """Carry a command out, and leave the answer to the caller."""
        return await self._ask(self._tables.submit, interaction, table_id, command)

    async def check(self, interaction: Interaction, table_id: int, command: Command) -> Projection:
        return await self._ask(self._tables.check, interaction, table_id, command)

    async def _ask(
        self,
        ask: Callable[[int, Actor, Command], Awaitable[Projection]],
        interaction: Interaction,
        table_id: int,
        command: Command,
    ) -> Projection:
        """Discord does not tell the bot who leaves a server, so it asks once a host is missed."""
        actor = actor_of(interaction)
        try:
            return await ask(table_id, actor, command)
        except NotHost as refusal:
            if not refusal.host_id or not await has_left_server(interaction, refusal.host_id):
                raise
            await self._tables.host_left_server(table_id, refusal.host_id)
        return await ask(table_id, actor, command)

    async def open(self, interaction: Interaction, wanted: NewTable) -> None:
        """Open a table, and answer with the caller's panel."""
        user_id, posted = interaction.user.id, asyncio.Event()
        self._show_missed_ends(interaction.channel_id or 0)
        with ExitStack() as holds:

            def prepare(table_id: int) -> None:
                messages = self._messages[table_id]
                messages.on_posted = posted.set
                holds.enter_context(messages.panel(user_id).held())

            table = await self._tables.host(actor_of(interaction), wanted, prepare)
            messages = self._messages[table.id]
            panel = messages.panel(user_id)
            panel.wants = await preferences_of(self._db, user_id)
            self._check_channel(interaction, messages, asked=False)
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
            panel.wants = panel.wants or await preferences_of(self._db, interaction.user.id)
            try:
                if command:
                    table = await self.submit(interaction, table_id, command)
            except Refusal as refusal:
                if not before.holds_place:
                    raise
                note, refused = PanelNote(f"⚠️ {marked_up(refusal.line)}"), True
            self._check_channel(interaction, messages, asked=command is None)
            decision = (messages.snapshot.public if refused or not note else before).decision
            panel.set_note(note or PanelNote(), decision, linger=refused)
            clicked = interaction.message
            if clicked and clicked_privately(interaction) and not panel.is_in(clicked.id):
                self._passing.keep(interaction)
            await panel.acknowledge(interaction)
        self._passing.remove(interaction)
        messages.end_back_off()
        return None if refused else table

    async def prefer(self, user_id: int, key: Preference, wanted: bool) -> Preferences:
        """Save a preference, and redraw the person's panels at every table."""
        await set_preference(self._db, user_id, key, wanted)
        return await self.show_preferences(user_id)

    async def show_preferences(self, user_id: int) -> Preferences:
        wants = await preferences_of(self._db, user_id)
        for messages in self._messages.values():
            messages.set_preferences(user_id, wants)
        return wants

    def tell(self, table: Projection, note: PanelNote) -> None:
        """Add something to a viewer's panel, unless the game has moved on since `table`."""
        if (messages := self._messages.get(table.id)) and table.viewer_id:
            panel = messages.panel(table.viewer_id)
            panel.set_note(note, table.decision)
            panel.redraw()

    def _check_channel(
        self, interaction: Interaction, messages: TableMessages, *, asked: bool
    ) -> None:
        private = messages.snapshot.public.policy.private
        if private or interaction.channel_id != messages.post.channel_id:
            return
        missing = missing_permissions(interaction)
        messages.suspect(likely_obstacle(interaction, missing))
        messages.retry_if_stuck(permitted=not missing, asked=asked)
        if not missing:
            self._show_missed_ends(messages.post.channel_id)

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
