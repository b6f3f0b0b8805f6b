"""What study keeps about people, as personal data."""

from dataclasses import dataclass
from typing import Any

from bot.tables.setup import Person
from db import study as stored
from db.connection import Database

#: By table: its key in a download, its line on `/privacy`, and what that counts.
KEPT = {
    "solvers": ("puzzle_rating", "Your {}, and its streak", "puzzle rating"),
    "puzzle_tries": ("puzzle_tries", "Your tries at {}", "puzzle"),
    "review_summaries": ("reviewed_games", "The coach's notes on {}", "game"),
    "puzzles": ("mistakes", "Puzzles made of {} of yours", "mistake"),
    "questions": ("studied_hands", "{} that you asked about", "hand"),
    "question_votes": ("votes", "Your vote on {}", "shared hand"),
}


@dataclass(eq=False)
class StudyRows:
    db: Database
    table: str

    async def data_of(self, user_id: int) -> list[dict[str, Any]]:
        return await stored.rows_of(self.db, self.table, user_id)

    async def forget(self, user_id: int) -> None:
        await stored.forget(self.db, self.table, user_id)

    async def forget_guild(self, guild_id: int) -> None:
        await stored.forget_guild(self.db, self.table, guild_id)

    async def shared(self, one: int, other: int) -> str | None:
        """Nothing here shows that two people cannot be one."""
        return None

    async def link(self, user_id: int, new: Person) -> None:
        await stored.hand_over(self.db, self.table, user_id, new.id)
