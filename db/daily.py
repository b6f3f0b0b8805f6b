"""The daily deal: its days, the computers' replies, and the attempts that have ended."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

import msgspec

from db import tombstones
from db.boards import slots
from db.connection import Database, Reader, Row, Transaction
from db.people import ANONYMOUS, stand_in_for
from db.results import LARGEST_ID
from euchre.deals import Deal
from euchre.tournaments.daily import Played

_DEALS = msgspec.json.Decoder(tuple[Deal, ...])
_HANDS = msgspec.json.Decoder(tuple[Played, ...])
_ATTEMPTS = "daily_attempts JOIN daily_days ON day_id = id"
_VOID = "EXISTS (SELECT 1 FROM games WHERE games.id = game_id AND voided)"


@dataclass(frozen=True, slots=True)
class Day:
    id: int
    guild_id: int
    date: date
    ends_at: float
    closed: bool
    deals: tuple[Deal, ...] = field(repr=False)
    seed: int = field(repr=False)
    expert: tuple[Played, ...] | None = field(repr=False)


class Attempt(NamedTuple):
    game_id: int
    user_id: int
    name: str
    hands: tuple[Played, ...]


class Total(NamedTuple):
    user_id: int
    name: str
    #: The sum of each day's percentage.
    points: float
    days: int


def _text(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _day(rows: Sequence[Row]) -> Day | None:
    for row in rows:
        return Day(
            row["id"],
            row["guild_id"],
            date.fromisoformat(row["date"]),
            row["ends_at"],
            bool(row["closed"]),
            _DEALS.decode(row["deals"]),
            row["seed"],
            row["expert"] and _HANDS.decode(row["expert"]),
        )
    return None


async def day_by_id(db: Reader, day_id: int) -> Day | None:
    if not 0 < day_id <= LARGEST_ID:
        return None
    return _day(await db.fetch("SELECT * FROM daily_days WHERE id = ?", (day_id,)))


async def latest_day(db: Reader, guild_id: int) -> Day | None:
    newest = "SELECT * FROM daily_days WHERE guild_id = ? ORDER BY date DESC LIMIT 1"
    return _day(await db.fetch(newest, (guild_id,)))


async def open_day_ids(db: Reader, guild_id: int, first: date, last: date) -> list[int]:
    rows = await db.fetch(
        "SELECT id FROM daily_days WHERE guild_id = ? AND date BETWEEN ? AND ? AND NOT closed",
        (guild_id, str(first), str(last)),
    )
    return [day_id for (day_id,) in rows]


async def insert_day(
    tx: Transaction, guild_id: int, on: date, ends_at: float, deals: Sequence[Deal], seed: int
) -> Day:
    await tx.execute(
        "INSERT INTO daily_days (guild_id, date, ends_at, deals, seed) VALUES (?, ?, ?, ?, ?)",
        (guild_id, str(on), ends_at, _text(deals), seed),
    )
    day = await latest_day(tx, guild_id)
    assert day is not None
    return day


async def save_expert(db: Database, day_id: int, hands: Sequence[Played]) -> None:
    await db.execute("UPDATE daily_days SET expert = ? WHERE id = ?", (_text(hands), day_id))


async def save_percents(tx: Transaction, day_id: int, percents: Mapping[int, float]) -> None:
    """By game. The day's other attempts have none."""
    await tx.execute("UPDATE daily_attempts SET percent = NULL WHERE day_id = ?", (day_id,))
    await tx.execute_many(
        "UPDATE daily_attempts SET percent = ? WHERE game_id = ?",
        [(percent, game_id) for game_id, percent in percents.items()],
    )


async def days_that_count_a_void(db: Reader) -> list[int]:
    rows = await db.fetch(
        f"SELECT DISTINCT day_id FROM daily_attempts WHERE percent IS NOT NULL AND {_VOID}"
    )
    return [day_id for (day_id,) in rows]


async def close_day(tx: Transaction, day_id: int) -> None:
    await tx.execute("UPDATE daily_attempts SET erased_hash = NULL WHERE day_id = ?", (day_id,))
    await tx.execute("DELETE FROM daily_replies WHERE day_id = ?", (day_id,))
    await tx.execute("UPDATE daily_days SET closed = 1 WHERE id = ?", (day_id,))


async def reply(db: Reader, day_id: int, position: str) -> str | None:
    rows = await db.fetch(
        "SELECT move FROM daily_replies WHERE day_id = ? AND position = ?", (day_id, position)
    )
    return str(rows[0][0]) if rows else None


async def save_reply(db: Database, day_id: int, position: str, move: str) -> None:
    await db.execute(
        "INSERT INTO daily_replies SELECT id, ?, ? FROM daily_days WHERE id = ? AND NOT closed",
        (position, move, day_id),
    )


async def save_attempt(
    db: Database, day_id: int, game_id: int, user_id: int, name: str, hands: Sequence[Played] | None
) -> None:
    """Only the first save of a game counts."""
    await db.execute(
        "INSERT OR IGNORE INTO daily_attempts VALUES (?, ?, ?, ?, ?, NULL, NULL)",
        (game_id, day_id, user_id, name, hands and _text(hands)),
    )


async def has_attempted(db: Reader, day_id: int, user_id: int) -> bool:
    theirs = "SELECT 1 FROM daily_attempts WHERE day_id = ? AND user_id = ?"
    return bool(await db.fetch(theirs, (day_id, user_id)))


async def attempted_before_erasure(db: Reader, day_id: int, user_id: int) -> bool:
    hashes = await tombstones.hashes_of(db, user_id)
    theirs = f"SELECT 1 FROM daily_attempts WHERE day_id = ? AND erased_hash IN ({slots(hashes)})"
    return bool(await db.fetch(theirs, (day_id, *hashes)))


async def finished_attempts(db: Reader, day_id: int) -> list[Attempt]:
    rows = await db.fetch(
        f"""SELECT game_id, user_id, name, hands FROM daily_attempts
            WHERE day_id = ? AND hands IS NOT NULL AND NOT {_VOID} ORDER BY game_id""",
        (day_id,),
    )
    return [Attempt(game, user, name, _HANDS.decode(hands)) for game, user, name, hands in rows]


async def game_ids(db: Reader, day_id: int) -> list[int]:
    rows = await db.fetch("SELECT game_id FROM daily_attempts WHERE day_id = ?", (day_id,))
    return [game_id for (game_id,) in rows]


async def has_finished_its_deals(db: Reader, user_id: int, game_id: int) -> bool:
    """Whether the game is an attempt at a daily deal that this person has played to the end."""
    return 0 < game_id <= LARGEST_ID and bool(
        await db.fetch(
            """SELECT 1 FROM daily_attempts AS asked JOIN daily_attempts AS own USING (day_id)
               WHERE asked.game_id = ? AND own.user_id = ? AND own.hands IS NOT NULL""",
            (game_id, user_id),
        )
    )


async def days_finished(db: Reader, guild_id: int, user_id: int) -> list[date]:
    rows = await db.fetch(
        f"SELECT date FROM {_ATTEMPTS} WHERE user_id = ? AND guild_id = ? AND hands IS NOT NULL",
        (user_id, guild_id),
    )
    return [date.fromisoformat(day) for (day,) in rows]


async def closed_totals(db: Reader, guild_id: int, first: date, last: date) -> list[Total]:
    # With max(), SQLite takes the name from the row that has the latest date.
    rows = await db.fetch(
        f"""SELECT user_id, name, sum(percent), count(*), max(date) FROM {_ATTEMPTS}
            WHERE guild_id = ? AND date BETWEEN ? AND ? AND percent IS NOT NULL
            GROUP BY user_id""",
        (guild_id, str(first), str(last)),
    )
    return [Total(*row[:4]) for row in rows]


async def attempts_of(db: Reader, user_id: int) -> list[dict[str, Any]]:
    """With no card or call in it."""
    rows = await db.fetch(
        f"""SELECT CAST(guild_id AS TEXT) AS server, date, game_id AS game, name,
            hands IS NOT NULL AS finished, percent FROM {_ATTEMPTS} WHERE user_id = ?""",
        (user_id,),
    )
    return [dict(row, finished=bool(row["finished"])) for row in rows]


async def anonymise(db: Database, user_id: int) -> None:
    """Their hands and their places stay, so that nobody else's score or place changes."""
    async with db.transaction() as tx:
        digest = min(await tombstones.hashes_of(tx, user_id), default=None)
        theirs = f"SELECT DISTINCT guild_id FROM {_ATTEMPTS} WHERE user_id = ?"
        for (guild_id,) in await tx.fetch(theirs, (user_id,)):
            await tx.execute(
                """UPDATE daily_attempts
                   SET user_id = ?, name = ?, erased_hash = iif(closed, NULL, ?)
                   FROM daily_days WHERE day_id = id AND guild_id = ? AND user_id = ?""",
                (await stand_in_for(tx, guild_id, user_id), ANONYMOUS, digest, guild_id, user_id),
            )


async def day_ids(db: Reader, guild_id: int) -> list[int]:
    rows = await db.fetch("SELECT id FROM daily_days WHERE guild_id = ?", (guild_id,))
    return [day_id for (day_id,) in rows]


async def delete_day(db: Database, day_id: int) -> None:
    await db.execute("DELETE FROM daily_days WHERE id = ?", (day_id,))
