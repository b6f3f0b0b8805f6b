"""The database as a file: whose it is, who holds it, and how to look without touching."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from importlib import resources
from pathlib import Path, PurePath
from typing import BinaryIO

import filelock

from db.errors import StorageError

#: "EUCH", in the file's header.
APPLICATION_ID = 0x45554348


class InUse(StorageError):
    def __init__(self, path: Path) -> None:
        cause = "The bot may be running in another window. Stop that one first."
        super().__init__(f"Another process is using the database {path}. {cause}")


def migrations() -> dict[int, str]:
    files = resources.files("db").joinpath("migrations").iterdir()
    found = {int(f.name[:4]): f.read_text("utf-8") for f in files if f.name.endswith(".sql")}
    return dict(sorted(found.items()))


def sidecar(path: Path, suffix: str) -> Path:
    path = path.resolve()
    return path.with_name(path.name + suffix)


def uri_of(path: PurePath) -> str:
    """SQLite refuses a host in a URI, so a Windows network path keeps its own in the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file:", "file://", 1)


def write_through(file: BinaryIO) -> None:
    """On macOS `fsync` stops at the drive's cache. `PRAGMA fullfsync` is SQLite's cure."""
    file.flush()
    os.fsync(file.fileno())
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # A network drive cannot.
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)


@contextmanager
def explained(failure: str) -> Iterator[None]:
    """Raise whatever goes wrong as a `StorageError` that starts with `failure`."""
    try:
        yield
    except InUse:
        raise
    except (OSError, sqlite3.Error, StorageError) as error:
        cause = getattr(error, "strerror", None) or str(error).rstrip(".")
        raise StorageError(f"{failure}: {cause}.") from error


def is_locked(error: sqlite3.Error) -> bool:
    # The high byte says why.
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY


def check_closed(path: Path) -> None:
    """Raises `InUse` if anything has the database open. This needs no lock file."""
    if not (path.exists() and sidecar(path, "-wal").exists()):
        return
    try:
        with closing(sqlite3.connect(path, timeout=0)) as probe:
            probe.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except sqlite3.Error as error:
        if is_locked(error):
            raise InUse(path) from None


@contextmanager
def owning(path: Path) -> Iterator[None]:
    """Be the one process that may write. The system lets go even if the process is killed."""
    if path.is_dir():
        raise StorageError("it is a folder, not a file")
    if not sidecar(path, ".lock").exists():
        # It may have been deleted under a running bot.
        check_closed(path)
    lock = filelock.FileLock(sidecar(path, ".lock"), timeout=0, thread_local=False)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise InUse(path) from None
    try:
        yield
    finally:
        lock.release()


def look_at(path: Path) -> closing[sqlite3.Connection]:
    """A connection that leaves the file as it is, whether or not the bot is running."""
    if not path.is_file():
        raise StorageError("there is no such file")
    # Only a writer can undo a write that was cut short.
    mode = "rw" if sidecar(path, "-journal").exists() else "ro"
    return closing(sqlite3.connect(f"{uri_of(path.resolve())}?mode={mode}", uri=True))


def version_of(connection: sqlite3.Connection) -> int:
    """0 for an empty database. Raises if it is another program's, or too new."""
    ((owner, version, objects),) = connection.execute(
        """SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)
           FROM pragma_application_id, pragma_user_version"""
    )
    if owner != APPLICATION_ID and (owner or version or objects):
        raise StorageError("it belongs to another program")
    if version > max(migrations()):
        raise StorageError("it was written by a newer version of the bot; upgrade the bot")
    return int(version)


def check_intact(connection: sqlite3.Connection) -> None:
    if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise StorageError("it is damaged")
