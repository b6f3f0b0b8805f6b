"""When things must next be looked at."""

from db.connection import Database, Reader, Transaction


async def save(to: Database | Transaction, kind: str, subject: int, due_at: float) -> None:
    await to.execute("REPLACE INTO deadlines VALUES (?, ?, ?)", (kind, subject, due_at))


async def delete(to: Database | Transaction, kind: str, subject: int) -> None:
    await to.execute("DELETE FROM deadlines WHERE kind = ? AND subject = ?", (kind, subject))


async def in_order(db: Reader) -> list[tuple[str, int, float]]:
    rows = await db.fetch("SELECT kind, subject, due_at FROM deadlines ORDER BY due_at, subject")
    return [(kind, subject, due_at) for kind, subject, due_at in rows]
