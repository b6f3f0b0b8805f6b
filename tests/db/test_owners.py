import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from db.connection import Database
from db.results import summary_of

RELEASED = Path(__file__).parents[1] / "fixtures" / "database-11.sqlite"


async def test_games_from_before_owners_were_kept_find_theirs(tmp_path):
    path = Path(shutil.copy(RELEASED, tmp_path))
    with closing(sqlite3.connect(path)) as old, old:
        ((guild_id,),) = old.execute("SELECT DISTINCT guild_id FROM games")
        first, second, third = (n for (n,) in old.execute("SELECT id FROM games ORDER BY id"))
        old.execute("UPDATE games SET sealed = 0, night_id = iif(id = ?, 4, NULL)", (third,))
        old.execute("DELETE FROM tables")
        match = [[0, 1], 1, [[[10, 4], first, [], False, False]], []]
        state = json.dumps({"version": 1, "state": {"fixtures": [{"match": match}]}})
        league = "INSERT INTO leagues (id, guild_id, channel_id, state) VALUES (?, ?, 1, ?)"
        old.executemany(league, [(5, guild_id, state), (6, guild_id, "damaged")])
        old.execute("INSERT INTO daily_days VALUES (7, ?, '', 0, '', 0, NULL, 1)", (guild_id,))
        old.execute("INSERT INTO daily_attempts VALUES (?, 7, 1, 'Ann', NULL, NULL)", (second,))
    db = Database(path)
    await db.open()
    try:
        owners = [(await summary_of(db, guild_id, n)).owner for n in (first, second, third)]
    finally:
        await db.close()
    assert owners == [("league", 5), ("daily", 7), ("night", 4)]
