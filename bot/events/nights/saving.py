"""Nights into the database, and back."""

from dataclasses import replace
from typing import Any

import msgspec

from bot.core.documents import Codec
from bot.events.nights.night import Night
from db import nights as stored
from db.connection import Database
from db.results import unseal
from euchre.rules import Rules


def _from_version_1(old: list[Any]) -> dict[str, Any]:
    """Arrays become objects. The names are those that version 1 had, in its order."""

    def named(names: str, values: list[Any]) -> dict[str, Any]:
        return dict(zip(names.split(), values, strict=False))

    night = named(
        "id guild_id channel_id organiser_id opened_at format rules length byes timer pace stage "
        "entrants teams rounds plan planned_for next_at paused ending threads closed",
        old,
    )
    rounds = [named("sittings byes deals forced", one) for one in night["rounds"]]
    sitting = "sheet seated held thread_id admitted called table_id done"
    return night | {
        "rules": msgspec.to_builtins(Rules.of(night["rules"])),
        "entrants": [named("user_id name moderator presence wish", e) for e in night["entrants"]],
        "rounds": [r | {"sittings": [named(sitting, s) for s in r["sittings"]]} for r in rounds],
    }


NIGHTS = Codec(Night, _from_version_1)


async def insert(db: Database, night: Night) -> Night:
    async with db.transaction() as tx:
        night = replace(night, id=await stored.insert_night(tx, night.guild_id, night.channel_id))
        await stored.update_night(tx, night.id, NIGHTS.encode(night), night.closed)
        await stored.set_users(tx, night.id, night.user_ids)
    return night


async def commit(db: Database, old: Night, new: Night) -> None:
    """A duplicate round's games are opened to everyone with its last result, and never before."""
    async with db.transaction() as tx:
        await stored.update_night(tx, new.id, NIGHTS.encode(new), new.closed)
        if new.user_ids != old.user_ids:
            await stored.set_users(tx, new.id, new.user_ids)
        if old.unfinished and not new.unfinished:
            await unseal(tx, [sitting.table_id for sitting in new.sittings if sitting.table_id])
