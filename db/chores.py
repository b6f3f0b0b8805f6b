"""Long changes to a server's history, done in short transactions so that moves get in between.

Committing a chore is the promise to finish it. Each step reads its chore afresh, so it is safe to
stop after any of them, and for two tasks to work on one server at once. They leave boards stale:
`Replayer.catch_up` finishes a server's chores, also after a crash, before it rates anything.
"""

import json
import zlib
from collections.abc import Awaitable, Callable, Iterable
from enum import StrEnum
from typing import Any, NamedTuple

from db import rewriting
from db.connection import Database, Transaction
from db.corrections import correct_score


class Kind(StrEnum):
    ADD_GAMES = "add games"
    REMOVE_IMPORT = "remove import"
    CORRECT = "correct"
    UNCORRECT = "uncorrect"
    LINK = "link"
    ERASE = "erase"


async def _correct(tx: Transaction, guild_id: int, game_id: int, score: list[int]) -> bool:
    await correct_score(tx, guild_id, game_id, score)
    return True


async def _uncorrect(
    tx: Transaction, guild_id: int, game_id: int, new: list[int], old: list[int]
) -> bool:
    """Unless it has been corrected again since."""
    if await tx.fetch("SELECT 1 FROM games WHERE id = ? AND score = ?", (game_id, json.dumps(new))):
        await correct_score(tx, guild_id, game_id, old)
        await tx.execute(
            "UPDATE games SET first_score = nullif(first_score, score) WHERE id = ?", (game_id,)
        )
    return True


#: Each takes a transaction, the server and the chore's arguments, and says whether it is finished.
_STEPS: dict[str, Callable[..., Awaitable[bool]]] = {
    Kind.ADD_GAMES: rewriting.add_games,
    Kind.REMOVE_IMPORT: rewriting.remove_import,
    Kind.CORRECT: _correct,
    Kind.UNCORRECT: _uncorrect,
    Kind.LINK: rewriting.link,
    Kind.ERASE: rewriting.erase,
}


class Chore(NamedTuple):
    kind: Kind
    packed: bytes

    @classmethod
    def of(cls, kind: Kind, *arguments: Any) -> "Chore":
        return cls(kind, zlib.compress(json.dumps(arguments).encode()))


async def add_chores(tx: Transaction, guild_id: int, chores: Iterable[Chore]) -> None:
    await tx.execute_many(
        "INSERT INTO chores (guild_id, kind, packed) VALUES (?, ?, ?)",
        [(guild_id, *chore) for chore in chores],
    )
    # A running replay has the old history in memory, and would write it back.
    await tx.execute(
        "UPDATE boards SET stale = stale + 1 WHERE guild_id = ? AND stale", (guild_id,)
    )


async def finish_chores(db: Database, guild_id: int) -> bool:
    """In the order in which they were added. False if there were none."""
    first = "SELECT id, kind, packed FROM chores WHERE guild_id = ? ORDER BY id LIMIT 1"
    any_found = False
    while await db.fetch(first, (guild_id,)):
        any_found = True
        async with db.transaction(quick=True) as tx:
            for chore_id, kind, packed in await tx.fetch(first, (guild_id,)):
                if await _STEPS[kind](tx, guild_id, *json.loads(zlib.decompress(packed))):
                    await tx.execute("DELETE FROM chores WHERE id = ?", (chore_id,))
    return any_found
