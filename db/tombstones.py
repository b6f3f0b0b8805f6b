"""That someone was erased, and when: enough to know their id again, and never the id itself.

The tombstones are also kept in a file among the backups, which outlives the database.
"""

import hmac
import secrets
from collections.abc import Iterable
from typing import TypeVar

from db.backup import Tombstone
from db.connection import Reader, Transaction

#: A person's id, or a `name_in` a server.
Who = TypeVar("Who", bound=int | str)


def name_in(guild_id: int, spelling: str) -> str:
    """All that a file has of someone without an account."""
    return f"{guild_id} {spelling}"


def hash_of(key: str, who: int | str) -> str:
    return hmac.digest(key.encode(), str(who).encode(), "sha256").hex()


async def every_tombstone(db: Reader) -> set[Tombstone]:
    return {Tombstone(*row) for row in await db.fetch("SELECT * FROM tombstones")}


async def _keys(db: Reader) -> list[str]:
    return [key for (key,) in await db.fetch("SELECT DISTINCT key FROM tombstones")]


async def hashes_of(db: Reader, person_id: int) -> list[str]:
    """One for each key."""
    return [hash_of(key, person_id) for key in await _keys(db)]


async def save(tx: Transaction, tombstones: Iterable[Tombstone]) -> None:
    await tx.execute_many("INSERT OR IGNORE INTO tombstones VALUES (?, ?, ?)", tombstones)


async def bury(tx: Transaction, person_ids: Iterable[int | str], now: float) -> None:
    key = min(await _keys(tx), default=secrets.token_hex(16))
    await save(tx, [Tombstone(key, hash_of(key, one), now) for one in person_ids])


def matching(tombstones: Iterable[Tombstone], person_ids: Iterable[Who]) -> dict[Who, float]:
    """When each of those who have a tombstone was last erased."""
    latest = {(key, digest): at for key, digest, at in sorted(tombstones)}
    keys, found = {key for key, _ in latest}, dict[Who, float]()
    for one in person_ids:
        for key in keys:
            if (at := latest.get((key, hash_of(key, one)))) is not None:
                found[one] = max(at, found.get(one, at))
    return found


async def erased_at(db: Reader, person_ids: Iterable[Who]) -> dict[Who, float]:
    """Whatever these people did until then must not be stored under their id or name again."""
    return matching(await every_tombstone(db), person_ids)
