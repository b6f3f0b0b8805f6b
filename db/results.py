"""Finished games."""

from typing import NamedTuple

from db.connection import Reader, Transaction
from euchre.results import RatingChange, Result


class StoredGame(NamedTuple):
    id: int
    result: Result
    ended_at: float
    night_id: int | None
    rating_changes: tuple[RatingChange, ...]


async def save_result(
    tx: Transaction,
    game_id: int,
    guild_id: int,
    result: Result,
    *,
    ended_at: float,
    night_id: int | None = None,
    sealed: bool = False,
) -> tuple[RatingChange, ...]:
    """Store and rate a game, exactly once. A sealed game cannot be listed or opened."""
    return ()


async def load_game(db: Reader, guild_id: int, game_id: int) -> StoredGame | None:
    """None unless it is a finished, unsealed game of this server."""
    return None
