"""Links that let people without Discord in to something. Each thing has at most one."""

from typing import NamedTuple

from db.connection import Database, Reader, Transaction


class Invitation(NamedTuple):
    hash: bytes
    secret: str | None
    #: What it leads to, such as "night" and its id.
    kind: str
    subject: int
    guild_id: int
    #: Who made it.
    user_id: int
    expires_at: float
    only_table: int | None = None
    uses: int = 0


async def _select(db: Reader, where: str, *values: object) -> list[Invitation]:
    return [
        Invitation(*r) for r in await db.fetch(f"SELECT * FROM invitations WHERE {where}", values)
    ]


async def find(db: Reader, digest: bytes) -> Invitation | None:
    return next(iter(await _select(db, "hash = ?", digest)), None)


async def to(db: Reader, kind: str, subject: int) -> Invitation | None:
    return next(iter(await _select(db, "kind = ? AND subject = ?", kind, subject)), None)


async def made_by(db: Reader, user_id: int) -> list[Invitation]:
    return await _select(db, "user_id = ?", user_id)


async def save(tx: Transaction, invitation: Invitation) -> None:
    await tx.execute("REPLACE INTO invitations VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", invitation)


async def count_use(tx: Transaction, digest: bytes, most: int) -> bool:
    """False if it has none left, or is gone."""
    query = "UPDATE invitations SET uses = uses + 1 WHERE hash = ? AND uses < ? RETURNING 1"
    return bool(await tx.fetch(query, (digest, most)))


async def uninvite(db: Database, kind: str, subject: int, user_id: int) -> None:
    await db.execute(
        "REPLACE INTO uninvited SELECT hash, ? FROM invitations WHERE kind = ? AND subject = ?",
        (user_id, kind, subject),
    )


async def is_uninvited(db: Reader, digest: bytes, user_id: int) -> bool:
    query = "SELECT 1 FROM uninvited WHERE hash = ? AND user_id = ?"
    return bool(await db.fetch(query, (digest, user_id)))


async def delete(db: Database, kind: str, subject: int) -> None:
    await db.execute("DELETE FROM invitations WHERE kind = ? AND subject = ?", (kind, subject))


async def delete_user(db: Database, user_id: int) -> None:
    await db.execute("DELETE FROM invitations WHERE user_id = ?", (user_id,))


async def delete_guild(db: Database, guild_id: int) -> None:
    await db.execute("DELETE FROM invitations WHERE guild_id = ?", (guild_id,))


async def delete_old(db: Database, before: float) -> None:
    await db.execute("DELETE FROM invitations WHERE expires_at < ?", (before,))
