"""The state of the database, found without changing it."""

import os
import shutil
from pathlib import Path
from typing import NamedTuple

from db.errors import StorageError
from db.files import check_intact, explained, look_at, migrations, version_of


class Checkup(NamedTuple):
    free_bytes: int
    #: 0 if there is no database yet.
    size: int = 0
    needs_upgrade: bool = False
    open_tables: int = 0
    damaged_tables: tuple[int, ...] = ()
    notes: tuple[tuple[str, str], ...] = ()


def check_up(path: Path) -> Checkup:
    with explained(f"Cannot use the database {path}"):
        if path.is_dir():
            raise StorageError("it is a folder, not a file")
        folder = next(parent for parent in path.resolve().parents if parent.exists())
        if not folder.is_dir() or not os.access(folder, os.W_OK | os.X_OK):
            raise StorageError(f"{folder} is not a folder that this user may write to")
        free = shutil.disk_usage(folder).free
        if not path.exists():
            return Checkup(free)
        if not os.access(path, os.W_OK):
            raise StorageError("this user may not write to it")
        with look_at(path) as connection:
            if not (version := version_of(connection)):
                return Checkup(free)
            check_intact(connection)
            tables = connection.execute("SELECT id, damaged FROM tables").fetchall()
            damaged = tuple(table_id for table_id, is_damaged in tables if is_damaged)
            notes = tuple(connection.execute("SELECT key, value FROM notes"))
        old = version < max(migrations())
        return Checkup(free, path.stat().st_size, old, len(tables) - len(damaged), damaged, notes)
