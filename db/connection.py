"""One process owns the file, through one writing connection and one for reads."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Any, Protocol, TypeAlias

import aiosqlite
import filelock

from db.errors import StorageError
from db.migrate import migrate

Row: TypeAlias = sqlite3.Row
Parameters: TypeAlias = Sequence[Any] | Mapping[str, Any]


class Reader(Protocol):
    """A `Database` or a `Transaction`, for queries that may run on either."""

    async def fetch(self, sql: str, parameters: Parameters = ()) -> list[Row]: ...


class Transaction:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def fetch(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        try:
            return list(await self._connection.execute_fetchall(sql, parameters))
        except sqlite3.Error as error:
            raise StorageError(str(error)) from error

    async def execute(self, sql: str, parameters: Parameters = ()) -> None:
        await self.fetch(sql, parameters)

    async def execute_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        try:
            await self._connection.executemany(sql, rows)
        except sqlite3.Error as error:
            raise StorageError(str(error)) from error


class Database:
    """Every failure is raised as `StorageError`."""

    _writer: Transaction
    _reader: Transaction

    def __init__(self, path: Path) -> None:
        self.path = path
        self._resources = AsyncExitStack()
        # Tasks share the writer's transaction, so they take turns.
        self._turn = asyncio.Lock()

    async def open(self) -> None:
        try:
            async with AsyncExitStack() as resources:
                await self._connect(resources)
                self._resources = resources.pop_all()
        except filelock.Timeout:
            raise StorageError(f"Another process is using the database {self.path}.") from None
        except (OSError, sqlite3.Error, StorageError) as error:
            raise StorageError(f"Cannot use the database {self.path}: {error}.") from error

    async def _connect(self, resources: AsyncExitStack) -> None:
        path = self.path.resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        resources.enter_context(filelock.FileLock(f"{path}.lock", timeout=0, thread_local=False))
        writer = await resources.enter_async_context(aiosqlite.connect(path, isolation_level=None))
        # Before the pragmas, which would write to a file that must be refused untouched.
        await migrate(writer)
        for pragma in (
            "journal_mode=WAL",
            "synchronous=FULL",
            "foreign_keys=ON",
            "secure_delete=ON",
        ):
            await writer.execute_fetchall(f"PRAGMA {pragma}")
        # SQLite opens a read-only file without complaint, so find out now.
        await writer.executescript("BEGIN; UPDATE game_ids SET last = last; ROLLBACK;")
        reader = await resources.enter_async_context(
            aiosqlite.connect(f"{path.as_uri()}?mode=ro", uri=True, isolation_level=None)
        )
        writer.row_factory = reader.row_factory = sqlite3.Row
        self._writer, self._reader = Transaction(writer), Transaction(reader)

    async def close(self) -> None:
        async with self._turn:
            await self._resources.aclose()

    async def fetch(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        """Read committed data, without holding up any write."""
        return await self._reader.fetch(sql, parameters)

    async def execute(self, sql: str, parameters: Parameters = ()) -> None:
        """Commit one statement."""
        async with self._turn:
            await self._writer.execute(sql, parameters)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """All or nothing. Every move waits while this is open, so keep it short."""
        async with self._turn:
            try:
                await self._writer.execute("BEGIN IMMEDIATE")
                yield self._writer
                await self._writer.execute("COMMIT")
            except BaseException:
                # SQLite has already rolled back after some errors, such as a full disk.
                with suppress(StorageError):
                    await asyncio.shield(self._writer.execute("ROLLBACK"))
                raise
