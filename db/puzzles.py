"""Puzzles: the stock, people's own mistakes, their tries and their ratings."""

from collections.abc import Sequence
from typing import NamedTuple

from db.boards import slots
from db.connection import Database, Reader, Transaction
from db.results import LARGEST_ID


class Try(NamedTuple):
    id: int
    puzzle_id: int
    puzzle: str
    #: None until it is answered.
    pick: str | None
    rating_change: int | None
    #: For an own mistake: its game and hand, its misses, and when it is next due.
    game_id: int | None
    hand: int | None
    misses: int
    due_at: float | None


class Shelf(NamedTuple):
    """What one person has not yet seen of a theme."""

    theme: str
    unseen: int
    #: The puzzle that is nearest to the wanted difficulty, and how far off it is.
    nearest_id: int
    distance: int


async def add_to_stock(db: Database, theme: str, difficulty: int, puzzle: str) -> None:
    await db.execute(
        "INSERT INTO puzzles (theme, difficulty, puzzle) VALUES (?, ?, ?)",
        (theme, difficulty, puzzle),
    )


async def stocked(db: Reader) -> dict[str, int]:
    """By theme."""
    rows = await db.fetch("SELECT theme, count(*) FROM puzzles WHERE user_id IS NULL GROUP BY 1")
    return {row[0]: row[1] for row in rows}


async def shelves(db: Reader, user_id: int, themes: Sequence[str], difficulty: int) -> list[Shelf]:
    # With min(), SQLite takes the id from the row that is nearest.
    rows = await db.fetch(
        f"""SELECT theme, count(*), id, min(abs(difficulty - ?)) FROM puzzles
            WHERE user_id IS NULL AND theme IN ({slots(themes)})
            AND id NOT IN (SELECT puzzle_id FROM puzzle_tries WHERE user_id = ?) GROUP BY theme""",
        (difficulty, *themes, user_id),
    )
    return [Shelf(*row) for row in rows]


async def due_mistake(
    db: Reader, guild_id: int, user_id: int, theme: str | None, now: float
) -> int | None:
    """None straight after another, so that a backlog never crowds the rated puzzles out."""
    rows = await db.fetch(
        """SELECT puzzles.id FROM puzzles JOIN games USING (turn)
           WHERE user_id = :user AND guild_id = :guild AND due_at <= :now AND NOT voided
           AND theme = coalesce(:theme, theme) AND NOT EXISTS (
               SELECT 1 FROM puzzles AS last WHERE last.user_id = :user AND last.id = (
                   SELECT puzzle_id FROM puzzle_tries WHERE user_id = :user ORDER BY id DESC LIMIT 1
               )
           ) ORDER BY misses DESC, turn DESC, puzzles.id LIMIT 1""",
        {"guild": guild_id, "user": user_id, "theme": theme, "now": now},
    )
    return int(rows[0][0]) if rows else None


async def _try(db: Reader, guild_id: int, user_id: int, where: str, value: object) -> Try | None:
    rows = await db.fetch(
        f"""SELECT t.id, puzzle_id, puzzle, pick, rating_change, games.id, hand, misses, due_at
            FROM puzzle_tries AS t JOIN puzzles ON puzzles.id = puzzle_id
            LEFT JOIN games USING (turn)
            WHERE t.user_id = ? AND (turn IS NULL OR guild_id = ?) AND {where}
            ORDER BY t.id DESC LIMIT 1""",
        (user_id, guild_id, value),
    )
    return Try(*rows[0]) if rows else None


async def try_by_id(db: Reader, guild_id: int, user_id: int, try_id: int) -> Try | None:
    known = 0 < try_id <= LARGEST_ID
    return await _try(db, guild_id, user_id, "t.id = ?", try_id) if known else None


async def open_try(db: Reader, guild_id: int, user_id: int, theme: str | None) -> Try | None:
    return await _try(db, guild_id, user_id, "pick IS NULL AND theme = coalesce(?, theme)", theme)


async def begin_try(db: Database, user_id: int, puzzle_id: int) -> None:
    await db.execute(
        "INSERT INTO puzzle_tries (user_id, puzzle_id) SELECT ?, id FROM puzzles WHERE id = ?",
        (user_id, puzzle_id),
    )


async def end_try(tx: Transaction, tried: Try, solved: bool) -> None:
    await tx.execute(
        "UPDATE puzzle_tries SET pick = ?, solved = ?, rating_change = ? WHERE id = ?",
        (tried.pick, solved, tried.rating_change, tried.id),
    )
    if tried.game_id:
        await tx.execute(
            "UPDATE puzzles SET misses = ?, due_at = ? WHERE id = ?",
            (tried.misses, tried.due_at, tried.puzzle_id),
        )


async def solver_of(db: Reader, user_id: int) -> str | None:
    rows = await db.fetch("SELECT solver FROM solvers WHERE user_id = ?", (user_id,))
    return str(rows[0][0]) if rows else None


async def save_solver(tx: Transaction, user_id: int, solver: str) -> None:
    await tx.execute("INSERT OR REPLACE INTO solvers VALUES (?, ?)", (user_id, solver))
