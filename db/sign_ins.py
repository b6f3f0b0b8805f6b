"""Links to the card table in the browser, and the sign-ins that they buy. Only hashes are kept."""

import hashlib
from typing import NamedTuple

from db.connection import Database, Reader

_SAVE = "REPLACE INTO web_sign_ins VALUES (?, ?, ?, ?)"


class Link(NamedTuple):
    hash: bytes
    user_id: int
    name: str
    guild_id: int
    channel_id: int | None
    table_id: int
    made_at: float
    used: bool


class SignIn(NamedTuple):
    hash: bytes
    user_id: int
    expires_at: float
    #: It opens this game, and nothing else.
    only_table: int | None = None


def hashed(secret: str) -> bytes:
    # The secrets are random and long, so they need neither salt nor a slow hash.
    return hashlib.sha256(secret.encode(errors="replace")).digest()


async def add_link(db: Database, link: Link) -> None:
    await db.execute("INSERT INTO web_links VALUES (?, ?, ?, ?, ?, ?, ?, ?)", link)


async def find_link(db: Reader, digest: bytes) -> Link | None:
    rows = await db.fetch("SELECT * FROM web_links WHERE hash = ?", (digest,))
    return Link(*rows[0]) if rows else None


async def used_link(db: Reader, user_id: int, table_id: int) -> Link | None:
    rows = await db.fetch(
        """SELECT * FROM web_links WHERE user_id = ? AND table_id = ? AND used
           ORDER BY made_at DESC LIMIT 1""",
        (user_id, table_id),
    )
    return Link(*rows[0]) if rows else None


async def has_pass(db: Reader, guild_id: int, user_id: int) -> bool:
    query = "SELECT 1 FROM web_links WHERE guild_id = ? AND user_id = ? AND used LIMIT 1"
    return bool(await db.fetch(query, (guild_id, user_id)))


async def end_passes(db: Database, guild_id: int, user_id: int) -> None:
    query = "DELETE FROM web_links WHERE guild_id = ? AND user_id = ?"
    await db.execute(query, (guild_id, user_id))


async def guilds_of(db: Reader, user_id: int) -> list[int]:
    """Where they have used a link, the latest first, and then wherever else they have a table."""
    rows = await db.fetch(
        """SELECT guild_id FROM (
               SELECT guild_id, made_at FROM web_links WHERE user_id = :user AND used
               UNION ALL
               SELECT guild_id, 0 FROM table_users JOIN tables ON tables.id = table_id
               WHERE user_id = :user
           ) GROUP BY guild_id ORDER BY max(made_at) DESC""",
        {"user": user_id},
    )
    return [guild_id for (guild_id,) in rows]


async def use_link(db: Database, link: Link, sign_in: SignIn) -> bool:
    """False if someone else was first."""
    async with db.transaction(quick=True) as tx:
        current = await find_link(tx, link.hash)
        if current is None or current.used:
            return False
        await tx.execute("UPDATE web_links SET used = 1 WHERE hash = ?", (link.hash,))
        await tx.execute(_SAVE, sign_in)
    return True


async def add_sign_ins(db: Database, *sign_ins: SignIn) -> None:
    async with db.transaction(quick=True) as tx:
        await tx.execute_many(_SAVE, sign_ins)


async def note_seen(db: Database, user_id: int, now: float) -> None:
    await db.execute("UPDATE people SET seen_at = ? WHERE id = ?", (now, user_id))


async def find_sign_in(db: Reader, digest: bytes, now: float) -> SignIn | None:
    query = "SELECT * FROM web_sign_ins WHERE hash = ? AND expires_at > ?"
    rows = await db.fetch(query, (digest, now))
    return SignIn(*rows[0]) if rows else None


async def all_sign_ins(db: Reader) -> list[SignIn]:
    return [SignIn(*row) for row in await db.fetch("SELECT * FROM web_sign_ins")]


async def delete_sign_in(db: Database, digest: bytes) -> None:
    await db.execute("DELETE FROM web_sign_ins WHERE hash = ?", (digest,))


async def of_user(db: Reader, user_id: int) -> tuple[list[Link], list[SignIn]]:
    links = await db.fetch("SELECT * FROM web_links WHERE user_id = ?", (user_id,))
    sign_ins = await db.fetch("SELECT * FROM web_sign_ins WHERE user_id = ?", (user_id,))
    return [Link(*row) for row in links], [SignIn(*row) for row in sign_ins]


async def delete_user(db: Database, user_id: int) -> None:
    async with db.transaction() as tx:
        await tx.execute("DELETE FROM web_links WHERE user_id = ?", (user_id,))
        await tx.execute("DELETE FROM web_sign_ins WHERE user_id = ?", (user_id,))


async def delete_guild(db: Database, guild_id: int) -> None:
    await db.execute("DELETE FROM web_links WHERE guild_id = ?", (guild_id,))


async def delete_old(db: Database, now: float, made_before: float) -> None:
    await db.execute("DELETE FROM web_links WHERE made_at < ?", (made_before,))
    await db.execute("DELETE FROM web_sign_ins WHERE expires_at <= ?", (now,))
