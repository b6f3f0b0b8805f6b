"""Whole, checked copies of the database, and putting one back. All of this blocks."""

import logging
import re
import sqlite3
import time
from collections.abc import Set
from contextlib import ExitStack, closing, suppress
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

import msgspec

from db.errors import StorageError
from db.files import (
    check_closed,
    check_intact,
    explained,
    look_at,
    owning,
    sidecar,
    version_of,
    write_through,
)

log = logging.getLogger(__name__)

#: Copies made for safety hold data that people may since have deleted, so they do not stay.
SAFETY_COPY_DAYS = 30
#: The keys of notes in a copy, of those whom its next start must erase: ids, and tombstones.
ERASE_AGAIN, ERASED_SINCE = "erase_again", "erased_since"
_STAMP = "%Y%m%d-%H%M%S"


class Kind(StrEnum):
    SCHEDULED = "scheduled"
    MANUAL = "manual"
    UPGRADE = "before-upgrade"
    RESTORE = "before-restore"


class Backup(NamedTuple):
    made_at: float
    kind: Kind
    path: Path


class Tombstone(NamedTuple):
    """That someone was erased: see `db.tombstones`."""

    #: A database has one key. A restore may bring it another.
    key: str
    hash: str
    erased_at: float


def folder_of(database: Path) -> Path:
    return database.parent / "backups"


def name_for(database: Path, kind: Kind, now: float, folder: Path | None = None) -> Path:
    """A path that is not taken."""
    stamp = datetime.fromtimestamp(now, UTC).strftime(_STAMP)
    path = (folder or folder_of(database)) / f"{database.stem}-{stamp}-{kind}.db"
    return name_for(database, kind, now + 1, folder) if path.exists() else path


def backups_of(database: Path, folder: Path | None = None) -> list[Backup]:
    """Oldest first."""
    name = re.compile(rf"{re.escape(database.stem)}-(\d{{8}}-\d{{6}})-(.+)\.db")
    found = []
    for path in (folder or folder_of(database)).glob("*.db"):
        if parts := name.fullmatch(path.name):
            with suppress(ValueError):
                made = datetime.strptime(parts[1], _STAMP).replace(tzinfo=UTC)
                found.append(Backup(made.timestamp(), Kind(parts[2]), path))
    return sorted(found)


def _copy(source: Path, target: Path) -> None:
    """`target` is whole or absent, whenever the process dies."""
    partial = sidecar(target, ".partial")
    with look_at(source) as original, ExitStack() as tidying:
        if not version_of(original):
            raise StorageError("it is empty")
        target.parent.mkdir(parents=True, exist_ok=True)
        tidying.callback(partial.unlink, missing_ok=True)
        partial.unlink(missing_ok=True)
        partial.touch(0o600)
        with closing(sqlite3.connect(partial)) as copy:
            # In one step, which reads one moment's state and holds up no writer.
            original.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
            check_intact(copy)
        with partial.open("rb+") as file:
            write_through(file)
        partial.replace(target)


def back_up(database: Path, target: Path) -> Path:
    with explained(f"Cannot back up {database} to {target}"):
        if target.exists():
            raise StorageError("that file already exists")
        _copy(database, target)
    return target


def prune(database: Path, keep: int, now: float, made_after: float = 0) -> None:
    """Keep every manual backup. Of the rest, keep the newest `keep` scheduled ones and recent
    safety copies, if they were `made_after` then."""
    with explained("Cannot delete old backups"):
        found = backups_of(database)
        old = [each for each in found if each.kind is Kind.SCHEDULED][:-keep]
        old += [
            each
            for each in found
            if each.kind in (Kind.UPGRADE, Kind.RESTORE)
            and now - each.made_at > SAFETY_COPY_DAYS * 86400
        ]
        old += [b for b in found if b.kind is not Kind.MANUAL and b.made_at < made_after]
        for each in set(old):
            sidecar(each.path, "-wal").unlink(missing_ok=True)
            each.path.unlink()
        for leftover in folder_of(database).glob("*.db.partial*"):
            if now - leftover.stat().st_mtime > 86400:
                leftover.unlink()


def _tombstone_file(database: Path, folder: Path | None = None) -> Path:
    return (folder or folder_of(database)) / f"{database.stem}-erased.json"


def kept_tombstones(database: Path, folder: Path | None = None) -> set[Tombstone]:
    path = _tombstone_file(database, folder)
    try:
        return msgspec.json.decode(path.read_bytes(), type=set[Tombstone])
    except (FileNotFoundError, NotADirectoryError):
        return set()
    except (OSError, msgspec.DecodeError) as error:
        log.warning("Cannot read %s, which says who has been erased: %s", path, error)
        return set()


def _leave_note(copy: Path, key: str, value: str) -> None:
    with closing(sqlite3.connect(copy)) as connection, connection:
        connection.execute("REPLACE INTO notes VALUES (?, ?)", (key, value))


def keep_tombstones(database: Path, tombstones: Set[Tombstone]) -> None:
    """Add them to the file among the backups, and to each backup, which may be restored with
    nothing beside it. A start erases whoever is in either."""
    path, kept = _tombstone_file(database), kept_tombstones(database)
    if tombstones <= kept:
        return
    listed = msgspec.json.encode(sorted(kept | tombstones))
    for each in backups_of(database):
        with suppress(sqlite3.Error):  # It is damaged, or the host has made it read-only.
            _leave_note(each.path, ERASED_SINCE, listed.decode())
    with explained(f"Cannot write {path}"):
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = sidecar(path, ".partial")
        partial.touch(0o600)
        with partial.open("wb") as file:
            file.write(listed)
            write_through(file)
        partial.replace(path)


def _seats(connection: sqlite3.Connection, *, erased: bool) -> dict[tuple[float, ...], int]:
    """Each seat's person, by its game and its place."""
    gone = "user_id IN erased_people" if version_of(connection) > 11 else "user_id < 0"
    rows = connection.execute(
        f"""SELECT id, ended_at, place, user_id FROM participants JOIN games USING (turn)
            WHERE {"NOT" * (not erased)} {gone} AND user_id NOT NULL"""
    )
    return {row[:3]: row[3] for row in rows}


def _catch_up(incoming: Path, source: Path, database: Path) -> None:
    """Learn who has been erased from whatever can still be read: the database, and the backups
    here and beside `source`. An earlier release kept no tombstone, but left their seats."""
    found, gone = kept_tombstones(database, source.parent), set[tuple[float, ...]]()
    others = {*backups_of(database), *backups_of(database, source.parent)}
    for path in (database, *(each.path for each in others)):
        with suppress(sqlite3.Error, StorageError), look_at(path) as connection:
            gone.update(_seats(connection, erased=True))
            found |= {Tombstone(*row) for row in connection.execute("SELECT * FROM tombstones")}
    keep_tombstones(database, found)
    with look_at(incoming) as connection:
        named = _seats(connection, erased=False) if gone else {}
    if ids := {named[seat] for seat in gone & named.keys()}:
        _leave_note(incoming, ERASE_AGAIN, " ".join(map(str, ids)))


def _sign_out(database: Path) -> None:
    """Nothing can say which of a backup's browsers have signed out since."""
    with closing(sqlite3.connect(database)) as connection:
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
        for table in tables & {"web_links", "web_sign_ins", "invitations", "uninvited"}:
            connection.executescript(f"PRAGMA secure_delete = ON; DELETE FROM {table};")


def _keep_guests_in(incoming: Path, database: Path) -> None:
    """A guest has no other way in, and the database that is replaced knows their browser."""
    with suppress(sqlite3.Error, StorageError), look_at(database) as live:
        rows = live.execute("SELECT * FROM web_sign_ins").fetchall()
        with closing(sqlite3.connect(incoming)) as copy, copy:
            guests = {one for (one,) in copy.execute("SELECT id FROM people WHERE seen_at > 0")}
            theirs = [row for row in rows if row[1] in guests]
            copy.executemany("INSERT INTO web_sign_ins VALUES (?, ?, ?, ?)", theirs)


def restore(source: Path, database: Path) -> Path | None:
    """Returns where the database that was replaced has been kept, if there was one."""
    with explained(f"Cannot restore {source}"), owning(database):
        if source.resolve() == database.resolve():
            raise StorageError("it is the database itself")
        database = database.resolve()
        check_closed(database)
        incoming = sidecar(database, ".incoming")
        _copy(source, incoming)
        try:
            _sign_out(incoming)
            _keep_guests_in(incoming, database)
            _catch_up(incoming, source, database)
            kept = _keep(database) if database.exists() else None
            # A log left by the old file would be played into the new one.
            for suffix in ("-wal", "-shm", "-journal"):
                sidecar(database, suffix).unlink(missing_ok=True)
            incoming.replace(database)
        finally:
            incoming.unlink(missing_ok=True)
        return kept


def _keep(database: Path) -> Path:
    kept = name_for(database, Kind.RESTORE, time.time())
    kept.parent.mkdir(exist_ok=True)
    try:
        _copy(database, kept)
    except (sqlite3.Error, StorageError):
        # Damaged or too new, which is often why it is being replaced: keep its bytes.
        for suffix in ("-wal", ""):
            if sidecar(database, suffix).exists():
                sidecar(database, suffix).replace(sidecar(kept, suffix))
    return kept
