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
from tests.support.history import log_of, random_game, result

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
    source, played = Random(1), random_game(target=5)
    log = log_of(played)
    while True:
        others = source.sample(range(LEAVER - 5000, LEAVER + 5000, 2), 3)
        yield result(LEAVER, *(one + 1 for one in others), played=played, log=log)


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
