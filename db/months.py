"""Keeps each game in the month that the server's own calendar gives it."""

from dataclasses import replace

from db.boards import month_of, slots
from db.connection import Database, Transaction
from db.corrections import recounting
from db.settings import GuildSettings, change_guild_settings, guild_settings

#: Read, and moved, between other people's moves.
GAMES_READ, GAMES_MOVED = 2000, 20


async def follow_zone(db: Database, guild_id: int) -> None:
    """Move the games that are in another month. Their boards go stale, for a `Replayer`.

    The settings say when this has been finished, so after a crash it is simply run again.
    """
    while (settings := await guild_settings(db, guild_id)).months_zone != settings.time_zone:
        await _move_all(db, guild_id, settings)


async def _move_all(db: Database, guild_id: int, settings: GuildSettings) -> None:
    reached = float("-inf"), 0
    while games := await db.fetch(
        f"""SELECT rated_at, turn, ended_at, import_day, month FROM games
            WHERE guild_id = ? AND (rated_at, turn) > (?, ?)
            ORDER BY rated_at, turn LIMIT {GAMES_READ}""",
        (guild_id, *reached),
    ):
        reached = games[-1]["rated_at"], games[-1]["turn"]
        wrong = [
            (right, turn)
            for _, turn, ended_at, day, month in games
            if (right := month_of(ended_at, settings.zone, day)) != month
        ]
        for start in range(0, len(wrong), GAMES_MOVED):
            async with db.transaction() as tx:
                await _move(tx, wrong[start : start + GAMES_MOVED])

    def finished(now: GuildSettings) -> GuildSettings:
        return replace(now, months_zone=settings.time_zone)

    await change_guild_settings(db, guild_id, finished)


async def _move(tx: Transaction, moves: list[tuple[str, int]]) -> None:
    turns = [turn for _, turn in moves]
    games = await tx.fetch(f"SELECT * FROM games WHERE turn IN ({slots(turns)})", turns)
    async with recounting(tx, games):
        await tx.execute_many("UPDATE games SET month = ? WHERE turn = ?", moves)
