import asyncio
import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from db.connection import Database
from db.errors import StorageError
from db.files import uri_of

ADD = "INSERT INTO pings_off VALUES (?)"


async def stored(db):
    return [user for (user,) in await db.fetch("SELECT user_id FROM pings_off")]


async def test_statements_that_queue_up_share_one_commit(db):
    log = db.path.with_name(f"{db.path.name}-wal")
    await db.execute(ADD, (0,))
    one_commit = log.stat().st_size
    await asyncio.gather(*(db.execute(ADD, (user,)) for user in range(1, 100)))
    assert await stored(db) == list(range(100))
    assert log.stat().st_size <= 2 * one_commit


async def test_a_statement_fails_only_for_itself(db):
    writes = [db.execute(ADD, (user,)) for user in (1, 1, 2, 2**70, 3)]
    results = await asyncio.gather(*writes, return_exceptions=True)
    assert [result and type(result) for result in results] == [
        *(None, StorageError, None, OverflowError, None)
    ]
    assert await stored(db) == [1, 2, 3]


async def test_a_cancelled_caller_does_not_disturb_the_rest(db):
    first, second = (asyncio.create_task(db.execute(ADD, (user,))) for user in (1, 2))
    await asyncio.sleep(0)
    first.cancel()
    await second
    assert await stored(db) == [1, 2]


@pytest.mark.parametrize("quick", [False, True])
@pytest.mark.parametrize("turns", range(1, 6))
async def test_a_cancelled_transaction_is_all_or_nothing(db, quick, turns):
    async def add_pair():
        async with db.transaction(quick=quick) as tx:
            await tx.execute(ADD, (1,))
            await asyncio.sleep(0)
            await tx.execute_many(ADD, [(2,)])

    task = asyncio.create_task(add_pair())
    for _ in range(turns):
        await stored(db)
    task.cancel()
    await db.execute(ADD, (3,))
    assert await stored(db) in ([3], [1, 2, 3])


async def test_a_quick_transaction_waits_for_another_programs_lock(db):
    async def add():
        async with db.transaction(quick=True) as tx:
            await tx.execute(ADD, (1,))

    with closing(sqlite3.connect(db.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        adding = asyncio.create_task(add())
        assert await stored(db) == []
        assert not adding.done()
    await adding
    assert await stored(db) == [1]


async def test_closing_commits_what_was_queued_and_refuses_the_rest(tmp_path):
    db = Database(tmp_path / "closing.db")
    await db.open()
    write = asyncio.create_task(db.execute(ADD, (1,)))
    await asyncio.sleep(0)
    await db.close()
    await write
    with pytest.raises(StorageError, match="shutting down"):
        await db.execute(ADD, (2,))
    await db.open()
    assert await stored(db) == [1]
    await db.close()


async def test_a_commit_reaches_the_platter_on_a_mac_too(db):
    async with db.transaction() as tx:
        assert [tuple(row) for row in await tx.fetch("PRAGMA fullfsync")] == [(1,)]


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\attic\club files\euchre.db", "file:////attic/club%20files/euchre.db"),
        (r"C:\club #1\euchre.db", "file:///C:/club%20%231/euchre.db"),
    ],
)
def test_a_windows_path_becomes_a_uri_with_no_host(path, uri):
    assert uri_of(PureWindowsPath(path)) == uri
