import asyncio
import sqlite3
from contextlib import closing

import pytest

from db import backup, files, migrate
from db.backup import Kind
from db.connection import Database
from db.errors import StorageError
from db.settings import read_note, write_note

DAY = 86400


@pytest.fixture
def path(tmp_path):
    return tmp_path / "euchre.db"


async def save(path, value):
    db = Database(path)
    await db.open()
    await write_note(db, "key", value)
    await db.close()


async def saved(path):
    db = Database(path)
    await db.open()
    try:
        return await read_note(db, "key")
    finally:
        await db.close()


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


async def test_a_backup_during_writes_is_one_moment_in_one_file(path, tmp_path):
    db = Database(path)
    await db.open()
    target, count = tmp_path / "out" / "copy.db", 0

    async def write_pair():
        async with db.transaction() as tx:
            for key in ("key", "twin"):
                await tx.execute("REPLACE INTO notes VALUES (?, ?)", (key, count))

    await write_pair()
    copying = asyncio.create_task(asyncio.to_thread(backup.back_up, path, target))
    while not copying.done():
        count += 1
        await write_pair()
    await db.close()
    assert list(target.parent.iterdir()) == [await copying]
    with files.look_at(target) as copy:
        (first,), (second,) = copy.execute("SELECT value FROM notes")
    assert first == second


async def test_restore_keeps_what_it_replaces(path, tmp_path):
    await save(path, "old")
    copy = backup.back_up(path, tmp_path / "copy.db")
    await save(path, "new")
    kept = backup.restore(copy, path)
    assert (await saved(path), await saved(kept)) == ("old", "new")


async def test_restore_mends_a_damaged_database(path, tmp_path):
    await save(path, "old")
    copy = backup.back_up(path, tmp_path / "copy.db")
    path.write_bytes(b"rubbish" * 1000)
    files.sidecar(path, "-wal").write_bytes(b"more rubbish")
    kept = backup.restore(copy, path)
    assert await saved(path) == "old"
    assert kept.read_bytes() == b"rubbish" * 1000


async def test_restore_is_refused_while_the_bot_runs(path, tmp_path):
    db = Database(path)
    await db.open()
    copy = backup.back_up(path, tmp_path / "copy.db")
    with pytest.raises(StorageError, match="Another process"):
        backup.restore(copy, path)
    await db.close()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda copy: copy.unlink(), "no such file"),
        (lambda copy: copy.write_bytes(b""), "empty"),
        (lambda copy: copy.write_text("a shopping list\n" * 20), "not a database"),
        (lambda copy: copy.write_bytes(copy.read_bytes()[:9000]), "malformed|damaged"),
        (lambda copy: run_sql(copy, "PRAGMA user_version = 9999"), "newer version"),
        (lambda copy: run_sql(copy, "PRAGMA application_id = 0"), "another program"),
    ],
)
async def test_a_bad_backup_is_refused_and_nothing_changes(path, tmp_path, spoil, cause):
    await save(path, "mine")
    copy = backup.back_up(path, tmp_path / "copy.db")
    spoil(copy)
    with pytest.raises(StorageError, match=cause):
        backup.restore(copy, path)
    assert await saved(path) == "mine"


async def test_a_backup_needs_a_database_and_overwrites_nothing(path):
    with pytest.raises(StorageError, match="no such file"):
        backup.back_up(path, backup.name_for(path, Kind.MANUAL, 0))
    assert list(path.parent.iterdir()) == []
    await save(path, "mine")
    with pytest.raises(StorageError, match="already exists"):
        backup.back_up(path, path)


def test_pruning_keeps_the_newest_and_every_manual_backup(path):
    backup.folder_of(path).mkdir()
    for day in (1, 2, 50):
        for kind in Kind:
            backup.name_for(path, kind, day * DAY).touch()
    other = backup.name_for(path.with_name("other.db"), Kind.SCHEDULED, 0)
    other.touch()
    backup.prune(path, keep=2, now=51 * DAY)
    left = backup.backups_of(path)
    assert {kind: [b.made_at / DAY for b in left if b.kind is kind] for kind in Kind} == {
        Kind.SCHEDULED: [2, 50],
        Kind.MANUAL: [1, 2, 50],
        Kind.UPGRADE: [50],
        Kind.RESTORE: [50],
    }
    assert other.exists()


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("CREATE TABLE recipes (name)", "another program"),
        ("CREATE TABLE recipes (name); PRAGMA user_version = 1", "another program"),
        (
            f"PRAGMA journal_mode = WAL; PRAGMA application_id = {files.APPLICATION_ID};"
            "PRAGMA user_version = 9999",
            "newer version",
        ),
    ],
)
async def test_a_database_that_is_not_ours_is_refused_untouched(path, script, cause):
    run_sql(path, script)
    before = path.read_bytes()
    with pytest.raises(StorageError, match=cause):
        await Database(path).open()
    assert path.read_bytes() == before


def add_migrations(monkeypatch, *scripts):
    known = files.migrations()
    for module in (files, migrate):
        more = known | dict(enumerate(scripts, max(known) + 1))
        monkeypatch.setattr(module, "migrations", lambda more=more: more)


async def test_a_backup_comes_before_every_upgrade(path, monkeypatch):
    await save(path, "before")
    assert backup.backups_of(path) == []
    with monkeypatch.context() as patch:
        add_migrations(patch, "UPDATE notes SET value = 'after';")
        assert await saved(path) == "after"
    (copy,) = backup.backups_of(path)
    assert (copy.kind, await saved(copy.path)) == (Kind.UPGRADE, "before")


async def test_a_failed_upgrade_changes_nothing_and_does_not_fill_the_disk(path, monkeypatch):
    await save(path, "before")
    with monkeypatch.context() as patch:
        add_migrations(patch, "UPDATE notes SET value = 'after';", "DROP TABLE missing;")
        for _ in range(3):
            with pytest.raises(StorageError, match="no such table"):
                await saved(path)
    assert await saved(path) == "before"
    assert len(backup.backups_of(path)) == 1


async def test_no_upgrade_without_its_backup(path, monkeypatch):
    await save(path, "before")
    backup.folder_of(path).write_text("a file in the folder's way")
    with monkeypatch.context() as patch:
        add_migrations(patch, "UPDATE notes SET value = 'after';")
        with pytest.raises(StorageError, match="Cannot back up"):
            await saved(path)
    assert await saved(path) == "before"
