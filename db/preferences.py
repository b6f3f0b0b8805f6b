"""How a player wants to be shown the game, and to be partnered, in every server."""

from enum import StrEnum
from typing import NamedTuple

from db.connection import Database, Reader
from db.settings import set_pings
from euchre.conventions import Conventions, from_written, written

#: Finished games after which tips stop, unless the player asks for them.
GAMES_TO_LEARN = 5


class Preference(StrEnum):
    WORDS_ONLY = "words_only"
    TIPS = "tips"
    PINGS = "pings"
    REACTIONS = "reactions"


class Preferences(NamedTuple):
    words_only: bool = False
    tips: bool = True
    pings: bool = True
    #: For a computer partner to keep.
    conventions: Conventions = frozenset()
    reactions: bool = True


DEFAULTS = Preferences()


async def preferences_of(db: Reader, user_id: int) -> Preferences:
    ((*switches, conventions),) = await db.fetch(
        """SELECT words_only,
                  coalesce(tips, NOT EXISTS (
                      SELECT 1 FROM participants WHERE user_id = :user LIMIT 1 OFFSET :earlier)),
                  NOT EXISTS (SELECT 1 FROM pings_off WHERE user_id = :user),
                  coalesce(reactions, TRUE),
                  coalesce(conventions, '')
           FROM (SELECT :user AS user_id) LEFT JOIN preferences USING (user_id)""",
        {"user": user_id, "earlier": GAMES_TO_LEARN - 1},
    )
    words_only, tips, pings, reactions = map(bool, switches)
    return Preferences(words_only, tips, pings, from_written(conventions), reactions)


async def conventions_of(db: Reader, user_id: int) -> Conventions:
    rows = await db.fetch("SELECT conventions FROM preferences WHERE user_id = ?", (user_id,))
    return from_written(rows[0][0] if rows else "")


async def set_conventions(db: Database, user_id: int, conventions: Conventions) -> None:
    await db.execute(
        """INSERT INTO preferences (user_id, conventions) VALUES (?, ?)
           ON CONFLICT DO UPDATE SET conventions = excluded.conventions""",
        (user_id, written(conventions)),
    )


async def set_preference(db: Database, user_id: int, key: Preference, wanted: bool) -> None:
    if key is Preference.PINGS:
        await set_pings(db, user_id, wanted)
    else:
        await db.execute(
            f"""INSERT INTO preferences (user_id, {key}) VALUES (?, ?)
                ON CONFLICT DO UPDATE SET {key} = excluded.{key}""",
            (user_id, wanted),
        )


async def chosen_preferences(db: Reader, user_id: int) -> dict[str, bool]:
    rows = await db.fetch(
        "SELECT words_only, tips, reactions FROM preferences WHERE user_id = ?", (user_id,)
    )
    chosen = {key: bool(on) for row in rows for key, on in dict(row).items() if on is not None}
    return chosen | dict.fromkeys(sorted(await conventions_of(db, user_id)), True)


async def forget_preferences(db: Database, user_id: int) -> None:
    await db.execute("DELETE FROM preferences WHERE user_id = ?", (user_id,))
