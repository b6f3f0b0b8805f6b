"""Nights into the database, and back."""

import json
from enum import StrEnum
from functools import cache
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from bot.events.nights.night import Night
from db import nights as stored
from db.connection import Database
from db.results import unseal
from euchre.rules import Rules


@cache
def _fields(kind: type) -> list[Any]:
    return list(get_type_hints(kind).values())


def _build(kind: Any, data: Any) -> Any:
    """JSON data as the named tuples, tuples and enums that `kind` declares."""
    if data is None:
        return None
    if kind is Rules:
        return Rules.of(data)
    if isinstance(kind, UnionType):
        return _build(get_args(kind)[0], data)
    if get_origin(kind) is tuple:
        return tuple([_build(get_args(kind)[0], item) for item in data])
    if issubclass(kind, tuple):
        return kind(*map(_build, _fields(kind), data))
    return kind(data) if issubclass(kind, StrEnum) else data


def decode(state: str) -> Night:
    night: Night = _build(Night, json.loads(state))
    return night


def encode(night: Night) -> str:
    return json.dumps(night, default=Rules.changes, separators=(",", ":"))


async def insert(db: Database, night: Night) -> Night:
    async with db.transaction() as tx:
        night = night._replace(id=await stored.insert_night(tx, night.guild_id, night.channel_id))
        await stored.update_night(tx, night.id, encode(night), night.closed)
        await stored.set_users(tx, night.id, night.user_ids)
    return night


async def commit(db: Database, old: Night, new: Night) -> None:
    """A duplicate round's games are opened to everyone with its last result, and never before."""
    async with db.transaction() as tx:
        await stored.update_night(tx, new.id, encode(new), new.closed)
        if new.user_ids != old.user_ids:
            await stored.set_users(tx, new.id, new.user_ids)
        if old.unfinished and not new.unfinished:
            await unseal(tx, [sitting.table_id for sitting in new.sittings if sitting.table_id])
