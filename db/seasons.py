"""A server's seasons. A game belongs to the one that is open when it ends."""

from typing import NamedTuple

from db.connection import Database, Reader


class Season(NamedTuple):
    number: int
    name: str
    started_at: float
    #: None while it is open.
    ended_at: float | None


async def seasons_of(db: Reader, guild_id: int) -> list[Season]:
    """The newest first."""
    rows = await db.fetch(
        """SELECT number, name, started_at, ended_at FROM seasons
           WHERE guild_id = ? ORDER BY number DESC""",
        (guild_id,),
    )
    return [Season(*row) for row in rows]


async def start_season(db: Database, guild_id: int, name: str | None, now: float) -> Season | None:
    """None if one is open already."""
    async with db.transaction() as tx:
        earlier = await seasons_of(tx, guild_id)
        if earlier and earlier[0].ended_at is None:
            return None
        number = len(earlier) + 1
        season = Season(number, name or f"Season {number}", now, None)
        await tx.execute("INSERT INTO seasons VALUES (?, ?, ?, ?, ?)", (guild_id, *season))
    return season


async def close_season(db: Database, guild_id: int, number: int, now: float) -> Season | None:
    """None unless that season was open."""
    async with db.transaction() as tx:
        seasons = await seasons_of(tx, guild_id)
        if not seasons or (seasons[0].number, seasons[0].ended_at) != (number, None):
            return None
        await tx.execute(
            "UPDATE seasons SET ended_at = ? WHERE guild_id = ? AND number = ?",
            (now, guild_id, number),
        )
    return seasons[0]._replace(ended_at=now)
