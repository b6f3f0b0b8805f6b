"""Numbered migrations. `PRAGMA user_version` is the number of the last one applied."""

import filecmp
import logging
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from db import backup
from db.files import APPLICATION_ID, look_at, migrations, version_of

log = logging.getLogger(__name__)


def _is_repeat(older: backup.Backup, copy: Path) -> bool:
    is_other = older.kind is backup.Kind.UPGRADE and older.path != copy
    return is_other and filecmp.cmp(older.path, copy, shallow=False)


def upgrade(path: Path) -> None:
    """Create the database or bring it up to date. The caller owns the file."""
    version = 0
    if path.exists():
        with look_at(path) as connection:
            version = version_of(connection)
    else:
        path.touch(0o600)  # It will hold every hand.
    pending = {number: script for number, script in migrations().items() if number > version}
    if not pending:
        return
    copy = None
    if version:
        copy = backup.back_up(path, backup.name_for(path, backup.Kind.UPGRADE, time.time()))
        log.info("Upgrading the database from version %d. Its backup is %s", version, copy)
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            # One transaction: if a step fails, the version that ran before still opens the file.
            connection.executescript(
                "PRAGMA secure_delete = ON;\nPRAGMA fullfsync = ON;\nBEGIN;\n"
                + "\n".join(pending.values())
                + f"\nPRAGMA application_id = {APPLICATION_ID};"
                + f"\nPRAGMA user_version = {max(pending)};\nCOMMIT;"
            )
    except sqlite3.Error:
        # Or a supervisor that keeps restarting the bot would fill the disk with copies.
        for older in backup.backups_of(path):
            if copy and _is_repeat(older, copy):
                older.path.unlink()
        raise
