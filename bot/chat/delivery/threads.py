"""Threads for gatherings' tables. Any of these requests may be made twice.

One that may work later raises `Unavailable`.
"""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, NamedTuple

import discord

from bot.chat.delivery.budget import Budget
from bot.chat.delivery.errors import UNKNOWN_CHANNEL, passing_as_unavailable
from bot.chat.private_api import HTTPClient
from bot.people.accounts import accounts

log = logging.getLogger(__name__)

#: How far this machine's clock may be ahead of Discord's, in seconds.
CLOCK_SLACK = 60
#: Discord's errors for a thread's name: a word that it bars, AutoMod's two, and a bad payload.
NAME_REFUSED = {20031, 200000, 200001, 50035}


class ThreadWanted(NamedTuple):
    guild_id: int
    channel_id: int
    name: str
    #: Without anybody's own words, for when Discord refuses `name`.
    plain_name: str
    private: bool
    #: A thread of this name from since then was made for it, unless `is_taken`.
    since: float
    is_taken: Callable[[int], bool]
    #: It stays open for a week without a message, instead of a day.
    for_a_week: bool = False


class ThreadRefused(Exception):
    def __init__(self, code: int, *, channel_gone: bool) -> None:
        super().__init__(code)
        #: Discord's.
        self.code, self.channel_gone = code, channel_gone


@asynccontextmanager
async def request(budget: Budget, *, urgent: bool = False) -> AsyncIterator[None]:
    await budget.spend(urgent=urgent)
    with passing_as_unavailable():
        yield


@asynccontextmanager
async def optional_request(budget: Budget, what: str) -> AsyncIterator[None]:
    """One that a gathering can go on without, if Discord refuses it for good."""
    try:
        async with request(budget):
            yield
    except discord.HTTPException as error:
        log.warning("Could not %s: Discord's error %d", what, error.code)


def _title(name: str) -> str:
    """Discord repeats a thread's name in a message of its own, where it must mention nobody."""
    return name.replace("@", "\N{FULLWIDTH COMMERCIAL AT}")[:100].strip()


class Threads:
    def __init__(
        self,
        http: Callable[[], HTTPClient],
        guild_by_id: Callable[[int], discord.Guild | None],
        budget: Budget,
    ) -> None:
        self._http, self._guild_by_id, self._budget = http, guild_by_id, budget

    async def is_usable(self, guild_id: int, thread_id: int) -> bool:
        guild = self._guild_by_id(guild_id)
        if guild and (thread := guild.get_thread(thread_id)):
            return not thread.locked
        try:
            async with request(self._budget):
                fetched: object = await self._http().get_channel(thread_id)
        except (discord.NotFound, discord.Forbidden):
            return False
        return not (isinstance(fetched, dict) and fetched.get("thread_metadata", {}).get("locked"))

    async def make(self, wanted: ThreadWanted) -> int:
        """Raises `ThreadRefused`."""
        if (thread_id := self._unsaved(wanted)) is not None:
            return thread_id
        start = partial(
            self._http().start_thread_without_message,
            wanted.channel_id,
            auto_archive_duration=10080 if wanted.for_a_week else 1440,
            type=12 if wanted.private else 11,
            # Until `admit`: adding people to one that is not may take Manage Threads.
            invitable=True,
        )
        try:
            made = await self._named(start, wanted.name, wanted.plain_name)
        except discord.HTTPException as error:
            raise ThreadRefused(error.code, channel_gone=error.code == UNKNOWN_CHANNEL) from error
        return int(made["id"])

    async def _named(self, call: Callable[..., Awaitable[Any]], name: str, plain_name: str) -> Any:
        try:
            async with request(self._budget):
                return await call(name=_title(name))
        except discord.HTTPException as error:
            if error.code not in NAME_REFUSED or name == plain_name:
                raise
        return await self._named(call, plain_name, plain_name)

    async def rename(self, thread_id: int, name: str, plain_name: str = "Euchre table") -> None:
        async with optional_request(self._budget, f"rename thread {thread_id}"):
            thread: Any = await self._http().get_channel(thread_id)
            if thread["name"] != _title(name):
                # An archived thread takes no edit but one that opens it.
                edit = partial(self._http().edit_channel, thread_id, archived=False)
                await self._named(edit, name, plain_name)
                if thread["thread_metadata"]["archived"]:
                    await self.archive(thread_id)

    def _unsaved(self, wanted: ThreadWanted) -> int | None:
        """A thread that was made just before a crash, or whose answer was lost."""
        guild = self._guild_by_id(wanted.guild_id)
        for thread in guild.threads if guild else ():
            if (
                thread.parent_id == wanted.channel_id
                and thread.name in (_title(wanted.name), wanted.plain_name)
                and thread.owner_id == thread.guild.me.id
                and not (thread.archived or thread.locked or wanted.is_taken(thread.id))
                and discord.utils.snowflake_time(thread.id).timestamp() > wanted.since - CLOCK_SLACK
            ):
                return thread.id
        return None

    async def admit(self, thread_id: int, *user_ids: int) -> None:
        """Add them to a private thread, and then stop its members inviting others."""
        for user_id in accounts(user_ids):
            async with optional_request(self._budget, f"add a player to thread {thread_id}"):
                try:
                    await self._http().add_user_to_thread(thread_id, user_id)
                except discord.Forbidden:
                    # If the bot could close it to invitations, it can open it again.
                    await self._set_invitable(thread_id, True)
                    await self._budget.spend()
                    await self._http().add_user_to_thread(thread_id, user_id)
        await self._set_invitable(thread_id, False)

    async def _set_invitable(self, thread_id: int, invitable: bool) -> None:
        async with optional_request(self._budget, f"set who may invite to thread {thread_id}"):
            await self._http().edit_channel(thread_id, invitable=invitable)

    async def add_member(self, thread_id: int, user_id: int) -> None:
        """Put a public thread in their list of channels."""
        for account in accounts([user_id]):
            async with optional_request(self._budget, f"add a player to thread {thread_id}"):
                await self._http().add_user_to_thread(thread_id, account)

    async def dismiss(self, thread_id: int, user_id: int) -> None:
        for account in accounts([user_id]):
            async with optional_request(self._budget, f"take a player out of thread {thread_id}"):
                await self._http().remove_user_from_thread(thread_id, account)

    async def archive(self, thread_id: int, *, archived: bool = True) -> None:
        async with optional_request(self._budget, f"archive thread {thread_id}"):
            await self._http().edit_channel(thread_id, archived=archived)
