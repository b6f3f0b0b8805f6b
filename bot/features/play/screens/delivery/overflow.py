"""A table that was asked for in a channel that has a game: it goes into a thread."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any

import discord

from bot.chat.delivery.interactions import Interaction, actor_of
from bot.chat.delivery.memberships import Memberships
from bot.chat.delivery.permissions import missing_for_threads
from bot.chat.delivery.replies import Replies
from bot.chat.delivery.threads import ThreadRefused
from bot.chat.outbox import Message, Outbox
from bot.chat.table_threads import TableThreads
from bot.chat.widgets.markup import marked_up
from bot.core.refusal import Refusal
from bot.core.retry import Unavailable
from bot.core.throttle import THREADS, Throttle
from bot.features.play.screens import elsewhere
from bot.features.play.screens.delivery.presenter import Presenter
from bot.tables.commands import Actor, NewTable
from bot.tables.manager import TableManager
from bot.tables.projection import Projection

ONLY_FROM_TEXT = "I can open a thread for another only from a text channel"
REFUSED = "Discord refused me a thread for another (error {})"


def thread_parent(channel: Any) -> Any:
    """The channel under which a new thread would go. From a public thread, that is its parent."""
    if isinstance(channel, discord.Thread) and not channel.is_private():
        channel = channel.parent
    return channel if channel and channel.type is discord.ChannelType.text else None


def why_no_thread(interaction: Interaction) -> str:
    """The end of a sentence, or nothing if a thread can be opened."""
    if thread_parent(interaction.channel) is None:
        return ONLY_FROM_TEXT
    granted, channel = interaction.app_permissions, interaction.channel
    if isinstance(channel, discord.Thread) and channel.parent:
        granted = channel.parent.permissions_for(channel.guild.me)
    missing = marked_up(missing_for_threads(granted, private=False))
    return missing and f"I need {missing} to open a thread for another"


def in_own_thread(interaction: Interaction) -> discord.Thread | None:
    """The caller's thread, if it is a public one that the bot opened."""
    channel, me = interaction.channel, interaction.client.user
    if isinstance(channel, discord.Thread) and not channel.is_private():
        return channel if me and channel.owner_id == me.id else None
    return None


@dataclass(eq=False)
class Overflow:
    tables: TableManager
    threads: TableThreads
    presenter: Presenter
    replies: Replies
    throttle: Throttle
    memberships: Memberships
    outbox: Outbox
    #: The games whose rematch is on its way into a thread.
    _rematches: set[int | None] = field(default_factory=set)

    async def open(self, interaction: Interaction, wanted: NewTable, busy_id: int) -> bool:
        """False if it could only offer a seat at the table that is there."""
        with self._only_one(wanted):
            busy = await self.presenter.table_for(interaction, busy_id)
            if why_not := why_no_thread(interaction):
                return await self._offer_seat(interaction, busy, why_not)
            actor = actor_of(interaction)
            self.throttle.spend(THREADS, actor.person.id)
            await self.replies.say(interaction, "⏳ Opening a thread for your game…")
            try:
                table = await self._host(actor, wanted, thread_parent(interaction.channel).id)
            except ThreadRefused as refused:
                return await self._offer_seat(interaction, busy, REFUSED.format(refused.code))
            except Unavailable:
                why_not = "Discord did not answer when I asked for a thread. Try again in a moment"
                return await self._offer_seat(interaction, busy, why_not)
        url = self.presenter.link(table)
        await self.replies.update(interaction, elsewhere.moved_to_thread(table, url))
        announcement = elsewhere.opened_in_thread(table, actor.person.name, url)
        await self.replies.send(interaction, announcement, public=True)
        with suppress(Unavailable):
            await self.threads.add_member(table.channel_id, actor.person.id)
        return True

    async def open_from_page(self, actor: Actor, wanted: NewTable) -> Projection:
        """Raises `Refusal` or `Unavailable`."""
        guild_id, channel_id, person = actor.guild_id, actor.channel_id, actor.person
        assert channel_id is not None
        busy = "Another game has that channel, and "
        with self._only_one(wanted):
            parent = thread_parent(await self.memberships.channel(guild_id, channel_id))
            if parent is None:
                raise Refusal(f"{busy}{ONLY_FROM_TEXT}.")
            if missing := missing_for_threads(parent.permissions_for(parent.guild.me), False):
                raise Refusal(busy, "I need ", *missing, " to open a thread for another.")
            self.throttle.spend(THREADS, person.id)
            try:
                table = await self._host(actor, wanted, parent.id)
            except ThreadRefused as refused:
                raise Refusal(f"{busy}{REFUSED.format(refused.code)}.") from None
        announcement = elsewhere.opened_in_thread(table, person.name, self.presenter.link(table))
        await self.outbox.send(Message(guild_id, channel_id, announcement, [person.id]))
        with suppress(Unavailable):
            await self.threads.add_member(table.channel_id, person.id)
        return table

    @contextmanager
    def _only_one(self, wanted: NewTable) -> Iterator[None]:
        if wanted.rematch_of and wanted.rematch_of in self._rematches:
            raise Refusal("I am opening a thread for the rematch. Press Rematch again in a moment.")
        self._rematches.add(wanted.rematch_of)
        try:
            yield
        finally:
            self._rematches.discard(wanted.rematch_of)

    async def _host(self, actor: Actor, wanted: NewTable, parent_id: int) -> Projection:
        name = f"{actor.person.name}'s {'practice' if wanted.practice else 'table'}"
        thread_id = await self.threads.make(actor.guild_id, parent_id, name, actor.person.id)
        return await self.tables.host(replace(actor, channel_id=thread_id), wanted)

    async def opened_in_place(self, interaction: Interaction) -> None:
        """A game in a thread that had been archived has opened it again."""
        if thread := in_own_thread(interaction):
            await self.threads.archive_later(thread.id)

    async def _offer_seat(self, interaction: Interaction, busy: Projection, why_not: str) -> bool:
        screen = elsewhere.channel_busy(busy, self.presenter.link(busy), why_not)
        answer = self.replies.update if interaction.response.is_done() else self.replies.send
        await answer(interaction, screen)
        return False
