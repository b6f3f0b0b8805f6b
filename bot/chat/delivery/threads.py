"""A night's requests to Discord, apart from its own message. Any of them may be made twice."""

import asyncio
import hashlib
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

import discord

from bot.chat.delivery.payloads import deliver
from bot.chat.delivery.writer import PATIENCE, is_passing
from bot.chat.screens.common.parts import Screen
from bot.events.nights.night import Night

if TYPE_CHECKING:
    from bot.app import EuchreBot

log = logging.getLogger(__name__)

UNKNOWN_CHANNEL = 10003
#: How far this machine's clock may be ahead of Discord's, in seconds.
CLOCK_SLACK = 60


def missing_permissions(granted: discord.Permissions, private: bool) -> list[str]:
    needed = {
        "View Channel": granted.view_channel,
        "Send Messages": granted.send_messages,
        "Send Messages in Threads": granted.send_messages_in_threads,
        "Create Private Threads": granted.create_private_threads or not private,
        "Create Public Threads": granted.create_public_threads or private,
    }
    return [name for name, held in needed.items() if not held]


class Threads:
    def __init__(self, bot: "EuchreBot") -> None:
        self._bot = bot
        #: Known to exist and not to be locked, until the gateway says otherwise.
        self.sound: set[int] = set()

    @asynccontextmanager
    async def _request(self) -> AsyncIterator[None]:
        await self._bot.budget.spend()
        async with asyncio.timeout(PATIENCE):
            yield

    @asynccontextmanager
    async def _optional(self, what: str) -> AsyncIterator[None]:
        """A request that the night can go on without, if Discord refuses it for good."""
        try:
            async with self._request():
                yield
        except discord.HTTPException as error:
            if is_passing(error):
                raise
            log.warning("Could not %s: Discord's error %d", what, error.code)

    async def is_usable(self, thread_id: int) -> bool:
        if thread_id not in self.sound:
            thread = self._bot.get_channel(thread_id)
            try:
                if thread is None:
                    async with self._request():
                        thread = await self._bot.fetch_channel(thread_id)
            except (discord.NotFound, discord.Forbidden):
                return False
            if isinstance(thread, discord.Thread) and thread.locked:
                return False
            self.sound.add(thread_id)
        return True

    async def make(self, night: Night, index: int) -> int:
        round_ = f" · round {len(night.rounds)}" if night.secret else ""
        name = f"Table {index + 1}{round_} · night {night.id}"
        thread_id = self._unsaved(night, name)
        if thread_id is None:
            async with self._request():
                made = await self._bot.http.start_thread_without_message(
                    night.channel_id,
                    name=name,
                    auto_archive_duration=1440,
                    type=12 if night.secret else 11,
                    invitable=not night.secret,
                )
            thread_id = int(made["id"])
        self.sound.add(thread_id)
        return thread_id

    def _unsaved(self, night: Night, name: str) -> int | None:
        """A thread that was made just before a crash, or whose answer was lost."""
        guild = self._bot.get_guild(night.guild_id)
        for thread in guild.threads if guild else ():
            if (
                (thread.parent_id, thread.name) == (night.channel_id, name)
                and thread.owner_id == thread.guild.me.id
                and not (thread.archived or thread.locked or thread.id in night.threads)
                # Given up because another game had it. Taking it up again would go on for ever.
                and self._bot.tables.in_channel(thread.id) is None
                and discord.utils.snowflake_time(thread.id).timestamp()
                > night.opened_at - CLOCK_SLACK
            ):
                return thread.id
        return None

    async def admit(self, thread_id: int, user_id: int) -> None:
        async with self._optional(f"add a player to thread {thread_id}"):
            await self._bot.http.add_user_to_thread(thread_id, user_id)

    async def dismiss(self, thread_id: int, user_id: int) -> None:
        async with self._optional(f"take a player out of thread {thread_id}"):
            await self._bot.http.remove_user_from_thread(thread_id, user_id)

    async def archive(self, thread_id: int) -> None:
        async with self._optional(f"archive thread {thread_id}"):
            await self._bot.http.edit_channel(thread_id, archived=True)
        self.sound.discard(thread_id)

    async def call(self, night: Night, screen: Screen) -> None:
        # The same call has the same nonce, so Discord drops one that a restart sends again.
        posting = f"{night.id} {len(night.rounds)} {screen.parts}"
        nonce = hashlib.sha256(posting.encode()).hexdigest()[:24]
        async with self._optional(f"call the players of night {night.id}"):
            channel = self._bot.get_partial_messageable(night.channel_id)
            await deliver(channel.send, screen, editing=False, nonce=nonce)
