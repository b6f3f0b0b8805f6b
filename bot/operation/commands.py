"""Tells Discord the slash commands, but only when what it has is not what the bot has."""

import hashlib
import json
import logging
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from db.settings import read_note, write_note

if TYPE_CHECKING:
    from bot.app import EuchreBot

log = logging.getLogger(__name__)

NOTE = "commands"


def _ours(bot: "EuchreBot") -> list[dict[str, Any]]:
    return [command.to_dict(bot.tree) for command in bot.tree.get_commands()]


def fingerprint(bot: "EuchreBot", theirs: Iterable[Mapping[str, Any]]) -> str:
    """Changes with our commands, and when anything else deletes or overwrites Discord's.

    Discord fills in defaults, so its copy cannot simply be compared with ours.
    """
    versions = sorted((each["name"], each["id"], each.get("version")) for each in theirs)
    return hashlib.sha256(json.dumps([_ours(bot), versions], sort_keys=True).encode()).hexdigest()


async def sync_commands(bot: "EuchreBot") -> None:
    assert bot.application_id is not None
    noted = await read_note(bot.db, NOTE)
    if noted and noted == fingerprint(bot, await bot.http.get_global_commands(bot.application_id)):
        return
    synced = await bot.http.bulk_upsert_global_commands(bot.application_id, _ours(bot))
    log.info("Synced %d commands", len(synced))
    await write_note(bot.db, NOTE, fingerprint(bot, synced))
