"""Tells Discord the slash commands, but only when what it has is not what the bot has."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import discord
from discord.app_commands import CommandTree

from bot.chat.delivery.errors import PATIENCE, passing_as_unavailable
from bot.core.scheduler import Scheduler
from bot.core.tasks import Tasks
from db.connection import Database
from db.settings import read_note, write_note

log = logging.getLogger(__name__)

NOTE = "commands"
#: The command that enabling Activities adds. Discord refuses a sync that leaves it out.
ENTRY_POINT = 4


def _ours(tree: CommandTree[Any]) -> list[dict[str, Any]]:
    return [command.to_dict(tree) for command in tree.get_commands()]


def fingerprint(tree: CommandTree[Any], theirs: Iterable[Mapping[str, Any]]) -> str:
    """Changes with our commands, and when anything else deletes or overwrites Discord's.

    Discord fills in defaults, so its copy cannot simply be compared with ours.
    """
    versions = sorted((each["name"], each["id"], each.get("version")) for each in theirs)
    return hashlib.sha256(json.dumps([_ours(tree), versions], sort_keys=True).encode()).hexdigest()


class CommandSync:
    def __init__(
        self, tree: CommandTree[Any], db: Database, scheduler: Scheduler, tasks: Tasks
    ) -> None:
        self._tree, self._db, self._scheduler, self._tasks = tree, db, scheduler, tasks
        scheduler.register(NOTE, self._try)

    async def start(self) -> None:
        """Games in progress need no commands, so they do not wait long for this."""
        first = asyncio.Event()
        self._tasks.spawn(self._try_first(first), "Syncing the commands")
        with suppress(TimeoutError):
            await asyncio.wait_for(first.wait(), PATIENCE)

    async def _try_first(self, done: asyncio.Event) -> None:
        await self._scheduler.run(NOTE, 0)
        done.set()

    async def _try(self, _: int) -> None:
        try:
            with passing_as_unavailable():
                await self._sync()
        except discord.HTTPException as error:
            # Its words are about our commands, so they hold no card.
            log.error("Discord refused the commands, so it keeps those it had: %s", error)

    async def _sync(self) -> None:
        tree, client = self._tree, self._tree.client
        theirs = await client.http.get_global_commands(client.application_id)
        if await read_note(self._db, NOTE) == fingerprint(tree, theirs):
            return
        wanted = _ours(tree) + [each for each in theirs if each.get("type") == ENTRY_POINT]
        synced = await client.http.bulk_upsert_global_commands(client.application_id, wanted)
        log.info("Synced %d commands", len(synced))
        await write_note(self._db, NOTE, fingerprint(tree, synced))
