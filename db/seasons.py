"""A server's seasons. A game belongs to the one that is open when it ends."""

from typing import NamedTuple

from db.connection import Database, Reader


class Season(NamedTuple):
    number: int
    name: str
    started_at: float
    #: None while it is open.
    ended_at: float | None


class Podium(NamedTuple):
    """Where a season's final standings were posted."""

    guild_id: int
    number: int
    channel_id: int
    message_id: int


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
        query = "INSERT INTO seasons VALUES (?, ?, ?, ?, ?, NULL, NULL)"
        await tx.execute(query, (guild_id, *season))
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


async def save_podium(db: Database, podium: Podium) -> None:
    await db.execute(
        """UPDATE seasons SET channel_id = :channel_id, message_id = :message_id
           WHERE guild_id = :guild_id AND number = :number""",
        podium._asdict(),
    )


async def _podium(db: Reader, where: str, *values: int) -> Podium | None:
    query = f"SELECT {', '.join(Podium._fields)} FROM seasons WHERE message_id AND {where}"
    return next(map(Podium._make, await db.fetch(query, values)), None)


async def podium_of(db: Reader, guild_id: int, number: int) -> Podium | None:
    return await _podium(db, "guild_id = ? AND number = ?", guild_id, number)


async def podium_in(db: Reader, message_id: int) -> Podium | None:
    return await _podium(db, "message_id = ?", message_id)
