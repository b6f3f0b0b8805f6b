"""A released database's names and erased people become records."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.features.nights.saving import NIGHTS
from db import daily, gatherings, people
from db.connection import Database
from db.people import Kind

FIXTURES = Path(__file__).parents[1] / "fixtures"
NAME = 10**12 + 5


@pytest.mark.parametrize(
    ("version", "entrant"), [(3, "$[12][{}][0]"), (11, "$.state.entrants[{}].user_id")]
)
async def test_every_old_kind_of_id_becomes_a_person(tmp_path, version, entrant):
    path = Path(shutil.copy(FIXTURES / f"database-{version}.sqlite", tmp_path))
    # As that release stored an imported name, and those whom it erased.
    with closing(sqlite3.connect(path)) as old, old:
        paths = entrant.format(1), entrant.format(3)
        old.execute("UPDATE nights SET state = json_set(state, ?, NULL, ?, NULL)", paths)
        for place, (user_id, name) in enumerate([(NAME, "Gran"), (-9, "Anonymous")]):
            old.execute(
                "UPDATE participants SET user_id = ?, name = ? WHERE turn = 1 AND place = ?",
                (user_id, name, place),
            )
        if version == 11:
            old.execute("INSERT INTO daily_days VALUES (1, 1, '2026-01-01', 0, '[]', 0, NULL, 1)")
            old.execute("INSERT INTO daily_attempts VALUES (1, 1, NULL, 'Anonymous', '[]', 50)")
    db = Database(path)
    await db.open()
    (saved,) = await gatherings.NIGHTS.not_closed(db)
    ids = [one.user_id for one in NIGHTS.decode(saved.state).entrants[:4]]
    found = [await people.person(db, one) for one in (*ids, NAME, -9)]
    erased = await people.erased_among(db, [*ids, NAME, -9])
    attempts = await daily.finished_attempts(db, 1)
    await db.close()
    assert [one.user_id for one in attempts] == [-9] * (version == 11)
    assert [one.kind for one in found] == [Kind.MEMBER, Kind.ERASED] * 2 + [Kind.NAME, Kind.ERASED]
    assert (len(erased), found[4].name) == (3, "Gran")
    assert [people.account_of(one.id) for one in found] == [ids[0], None, ids[2], None, None, None]
