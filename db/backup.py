"""Whole, checked copies of the database, and putting one back. All of this blocks."""

import os
import re
import sqlite3
import time
from contextlib import closing, suppress
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from db.errors import StorageError
from db.files import check_closed, check_intact, explained, look_at, owning, sidecar, version_of

#: Copies made for safety hold data that people may since have deleted, so they do not stay.
SAFETY_COPY_DAYS = 30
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


def folder_of(database: Path) -> Path:
    return database.parent / "backups"


def name_for(database: Path, kind: Kind, now: float, folder: Path | None = None) -> Path:
    """A path that is not taken."""
    stamp = datetime.fromtimestamp(now, UTC).strftime(_STAMP)
    path = (folder or folder_of(database)) / f"{database.stem}-{stamp}-{kind}.db"
    return name_for(database, kind, now + 1, folder) if path.exists() else path


def backups_of(database: Path) -> list[Backup]:
    """Oldest first."""
    name = re.compile(rf"{re.escape(database.stem)}-(\d{{8}}-\d{{6}})-(.+)\.db")
    found = []
    for path in folder_of(database).glob("*.db"):
        if parts := name.fullmatch(path.name):
            with suppress(ValueError):
                made = datetime.strptime(parts[1], _STAMP).replace(tzinfo=UTC)
                found.append(Backup(made.timestamp(), Kind(parts[2]), path))
    return sorted(found)


def _copy(source: Path, target: Path) -> None:
    """`target` is whole or absent, whenever the process dies."""
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = sidecar(target, ".partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(0o600)
        with look_at(source) as original, closing(sqlite3.connect(partial)) as copy:
            if not version_of(original):
                raise StorageError("it is empty")
            # In one step, which reads one moment's state and holds up no writer.
            original.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
            check_intact(copy)
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def back_up(database: Path, target: Path) -> Path:
    with explained(f"Cannot back up {database} to {target}"):
        if target.exists():
            raise StorageError("that file already exists")
        _copy(database, target)
    return target


def prune(database: Path, keep: int, now: float) -> None:
    """Keep the newest `keep` scheduled backups, recent safety copies, and every manual one."""
    with explained("Cannot delete old backups"):
        found = backups_of(database)
        old = [each for each in found if each.kind is Kind.SCHEDULED][:-keep]
        old += [
            each
            for each in found
            if each.kind in (Kind.UPGRADE, Kind.RESTORE)
            and now - each.made_at > SAFETY_COPY_DAYS * 86400
        ]
        for each in old:
            each.path.unlink()
        for leftover in folder_of(database).glob("*.db.partial*"):
            if now - leftover.stat().st_mtime > 86400:
                leftover.unlink()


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
    try:
        _copy(database, kept)
    except (sqlite3.Error, StorageError):
        # Damaged or too new, which is often why it is being replaced: keep its bytes.
        for suffix in ("-wal", ""):
            if sidecar(database, suffix).exists():
                sidecar(database, suffix).replace(sidecar(kept, suffix))
    return kept
