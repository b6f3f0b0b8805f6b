"""A table that was asked for in a channel that has a game: it goes into a thread."""

from contextlib import suppress
from dataclasses import replace

import discord

from bot.chat.delivery.interactions import Interaction, actor_of
from bot.chat.delivery.permissions import missing_for_threads
from bot.chat.delivery.replies import Replies
from bot.chat.delivery.threads import ThreadRefused
from bot.chat.table_threads import TableThreads
from bot.chat.widgets.markup import marked_up
from bot.core.retry import Unavailable
from bot.core.throttle import THREADS, Throttle
from bot.features.play.screens import elsewhere
from bot.features.play.screens.delivery.presenter import Presenter
from bot.tables.commands import NewTable
from bot.tables.manager import TableManager
from bot.tables.projection import Projection


def thread_parent(interaction: Interaction) -> int | None:
    """The channel under which a new thread would go. From a public thread, that is its parent."""
    channel = interaction.channel
    if isinstance(channel, discord.Thread) and not channel.is_private():
        channel = channel.parent
    is_text = channel and channel.type is discord.ChannelType.text
    return channel.id if channel and is_text else None


def why_no_thread(interaction: Interaction) -> str:
    """The end of a sentence, or nothing if a thread can be opened."""
    if thread_parent(interaction) is None:
        return "I can open a thread for another only from a text channel"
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


class Overflow:
    def __init__(
        self,
        tables: TableManager,
        threads: TableThreads,
        presenter: Presenter,
        replies: Replies,
        throttle: Throttle,
    ) -> None:
        self._tables, self._threads, self._presenter = tables, threads, presenter
        self._replies, self._throttle = replies, throttle

    async def open(self, interaction: Interaction, wanted: NewTable, busy_id: int) -> bool:
        """False if it could only offer a seat at the table that is there."""
        busy, actor = await self._presenter.table_for(interaction, busy_id), actor_of(interaction)
        parent_id, why_not = thread_parent(interaction), why_no_thread(interaction)
        if why_not or parent_id is None:
            return await self._offer_seat(interaction, busy, why_not)
        self._throttle.spend(THREADS, actor.person.id)
        await self._replies.say(interaction, "⏳ Opening a thread for your game…")
        name = f"{actor.person.name}'s {'practice' if wanted.practice else 'table'}"
        try:
            thread_id = await self._threads.make(actor.guild_id, parent_id, name, actor.person.id)
        except ThreadRefused as refused:
            why_not = f"Discord refused me a thread for another (error {refused.code})"
            return await self._offer_seat(interaction, busy, why_not)
        except Unavailable:
            why_not = "Discord did not answer when I asked for a thread. Try again in a moment"
            return await self._offer_seat(interaction, busy, why_not)
        table = await self._tables.host(replace(actor, channel_id=thread_id), wanted)
        url = self._presenter.link(table)
        await self._replies.update(interaction, elsewhere.moved_to_thread(table, url))
        announcement = elsewhere.opened_in_thread(table, actor.person.name, url)
        await self._replies.send(interaction, announcement, public=True)
        with suppress(Unavailable):
            await self._threads.add_member(thread_id, actor.person.id)
        return True

    async def opened_in_place(self, interaction: Interaction) -> None:
        """A game in a thread that had been archived has opened it again."""
        if thread := in_own_thread(interaction):
            await self._threads.archive_later(thread.id)

    async def _offer_seat(self, interaction: Interaction, busy: Projection, why_not: str) -> bool:
        screen = elsewhere.channel_busy(busy, self._presenter.link(busy), why_not)
        answer = self._replies.update if interaction.response.is_done() else self._replies.send
        await answer(interaction, screen)
        return False
