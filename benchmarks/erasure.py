"""Deleting the data of a player with many games, while a table plays.

They have 5,000 different partners and opponents, so there is the most to delete.
"""

import gc
import os
import tempfile
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.report import main
from benchmarks.standings import HEAVY, beside_play, fill, results
from db.connection import Database
from db.privacy import erase_user
from euchre.scorebook.in_person import result_in_person

#: Not one of those who play on meanwhile.
LEAVER = HEAVY - 1
TRACES = """SELECT count(*) FROM (
    SELECT 1 FROM participants WHERE user_id = :id UNION ALL
    SELECT 1 FROM standings WHERE user_id = :id UNION ALL
    SELECT 1 FROM tallies WHERE user_id = :id UNION ALL
    SELECT 1 FROM partnerships WHERE :id IN (user_id, other_id) UNION ALL
    SELECT 1 FROM rivalries WHERE :id IN (user_id, other_id)
)"""


def their_games():
    """Without cards, which a deletion does not touch."""
    source = Random(1)
    while True:
        others = source.sample(range(LEAVER - 4999, LEAVER + 5000, 2), 3)
        people = [(user_id, f"Player {user_id}") for user_id in (LEAVER, *others)]
        yield result_in_person("euchre", people[:2], people[2:], 10, 5)


async def measure(games: int = 20_000):
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "euchre.db")
        await fill(path, games, their_games())
        db, finished = Database(path), results(100)
        next(finished)  # The first takes a while to make.
        await db.open()
        gc.freeze()  # As the bot does once it has started.
        os.sync()  # Or the first commits would wait for the filling to reach the disk.
        try:
            ((before,),) = await db.fetch(TRACES, {"id": LEAVER})
            took, waited = await beside_play(db, partial(erase_user, db, LEAVER), finished)
            ((after,),) = await db.fetch(TRACES, {"id": LEAVER})
        finally:
            await db.close()
    seconds = round(took / 1000, 1)
    return {
        "rows": before,
        "rows_left": after,
        "seconds": seconds,
        "longest_wait_ms": round(waited),
    }


if __name__ == "__main__":
    main(
        measure,
        {
            "no move waits over 100 ms": lambda f: f["longest_wait_ms"] <= 100,
            "nothing of theirs is left": lambda f: f["rows"] and not f["rows_left"],
        },
    )
