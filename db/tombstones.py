"""That someone was erased, and when: enough to know their id again, and never the id itself.

The tombstones are also kept in a file among the backups, which outlives the database.
"""

import hmac
import secrets
from collections.abc import Iterable

from db.backup import Tombstone
from db.connection import Reader, Transaction


def hash_of(key: str, person_id: int) -> str:
    return hmac.digest(key.encode(), b"%d" % person_id, "sha256").hex()


async def every_tombstone(db: Reader) -> set[Tombstone]:
    return {Tombstone(*row) for row in await db.fetch("SELECT * FROM tombstones")}


async def _keys(db: Reader) -> list[str]:
    return [key for (key,) in await db.fetch("SELECT DISTINCT key FROM tombstones")]


async def hashes_of(db: Reader, person_id: int) -> list[str]:
    """One for each key."""
    return [hash_of(key, person_id) for key in await _keys(db)]


async def save(tx: Transaction, tombstones: Iterable[Tombstone]) -> None:
    await tx.execute_many("INSERT OR IGNORE INTO tombstones VALUES (?, ?, ?)", tombstones)


async def bury(tx: Transaction, person_ids: Iterable[int], now: float) -> None:
    key = min(await _keys(tx), default=secrets.token_hex(16))
    await save(tx, [Tombstone(key, hash_of(key, one), now) for one in person_ids])


def matching(tombstones: Iterable[Tombstone], person_ids: Iterable[int]) -> dict[int, float]:
    """When each of those who have a tombstone was last erased."""
    latest = {(key, digest): at for key, digest, at in sorted(tombstones)}
    keys, found = {key for key, _ in latest}, dict[int, float]()
    for one in person_ids:
        for key in keys:
            if (at := latest.get((key, hash_of(key, one)))) is not None:
                found[one] = max(at, found.get(one, at))
    return found


async def erased_at(db: Reader, person_ids: Iterable[int]) -> dict[int, float]:
    """Whatever these people did until then must not be stored under their id or name again."""
    return matching(await every_tombstone(db), person_ids)
