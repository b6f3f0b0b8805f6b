"""One process owns the file, through one writing connection and one for reads.

On a busy bot a move waits not for SQLite, but for a connection's thread: each visit costs turns of
the event loop, and each statement there waits for the interpreter's lock. So a `quick` transaction
leaves the loop only to commit, and single statements that queue up share one.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterable, Iterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import Any, Protocol, TypeAlias

import aiosqlite

from db.errors import Locked, StorageError
from db.files import explained, is_locked, owning, uri_of
from db.migrate import upgrade

Row: TypeAlias = sqlite3.Row
Parameters: TypeAlias = Sequence[Any] | Mapping[str, Any]
Statement: TypeAlias = tuple[str, Parameters]

#: How long a write waits for another program's lock, well inside Discord's 3 s for an answer.
LOCK_WAIT_MS = 1000

_WRITER_SETUP = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
    PRAGMA journal_size_limit = 16000000;
    -- SQLite opens a read-only file without complaint, so find out now.
    BEGIN; UPDATE game_ids SET last = last; ROLLBACK;
    -- The event loop uses this connection too, and must not wait for another program's lock.
    PRAGMA busy_timeout = 0;
"""


class Reader(Protocol):
    """A `Database` or a `Transaction`, for queries that may run on either."""

    async def fetch(self, sql: str, parameters: Parameters = ()) -> list[Row]: ...


@contextmanager
def _as_storage_error() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if is_locked(error):
            raise Locked("another program has locked the database") from error
        raise StorageError(str(error)) from error


class Transaction:
    """Statements on a connection's thread or, given the `direct` connection, on the event loop."""

    def __init__(
        self, connection: aiosqlite.Connection | None, direct: sqlite3.Connection | None = None
    ) -> None:
        if connection is None:
            raise StorageError("the bot is shutting down")
        self._connection, self._direct = connection, direct

    async def fetch(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        with _as_storage_error():
            if self._direct:
                return self._direct.execute(sql, parameters).fetchall()
            return list(await self._connection.execute_fetchall(sql, parameters))

    async def execute(self, sql: str, parameters: Parameters = ()) -> None:
        await self.fetch(sql, parameters)

    async def execute_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        with _as_storage_error():
            if self._direct:
                self._direct.executemany(sql, rows)
            else:
                await self._connection.executemany(sql, rows)


class _Connection(sqlite3.Connection):
    def executemany(self, sql: str, rows: Iterable[Any], /) -> sqlite3.Cursor:
        """Left open, its cursor would keep the file open after `close`, until it is collected."""
        cursor = super().executemany(sql, rows)
        cursor.close()
        return cursor


def _open(uri: str) -> sqlite3.Connection:
    made = _Connection(uri, uri=True, isolation_level=None, check_same_thread=False)
    made.row_factory = sqlite3.Row
    return made


class Database:
    """Every failure is raised as `StorageError`."""

    #: None unless the database is open.
    _writer: aiosqlite.Connection | None = None
    _reader: aiosqlite.Connection | None = None
    #: The writer's own connection, for `quick` transactions.
    _direct: sqlite3.Connection

    def __init__(self, path: Path) -> None:
        self.path = path
        #: Whether the latest write worked.
        self.saving = True
        self._locked_out = False
        #: The thread may still have a cancelled caller's statements to run.
        self._rolling_back = False
        self._resources = AsyncExitStack()
        # Tasks share the writer's transaction, so they take turns.
        self._turn = asyncio.Lock()
        self._queued: list[tuple[Statement, asyncio.Future[None]]] = []
        self._committing: asyncio.Task[None] | None = None

    async def open(self) -> None:
        with explained(f"Cannot use the database {self.path}"):
            async with AsyncExitStack() as resources:
                await self._connect(resources)
                self._resources = resources.pop_all()

    async def _connect(self, resources: AsyncExitStack) -> None:
        path = self.path.resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        resources.enter_context(owning(path))
        upgrade(path)  # Nothing is being served yet, so this may block.
        self._direct = _open(uri_of(path))
        writer = aiosqlite.Connection(lambda: self._direct, iter_chunk_size=64)
        await resources.enter_async_context(writer)
        await writer.executescript(_WRITER_SETUP)
        reader = aiosqlite.Connection(lambda: _open(f"{uri_of(path)}?mode=ro"), iter_chunk_size=64)
        self._writer, self._reader = writer, await resources.enter_async_context(reader)

    async def close(self) -> None:
        if self._committing:
            await asyncio.wait([self._committing])
        async with self._turn:
            self._writer = self._reader = None
            await self._resources.aclose()

    async def fetch(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        """Read committed data, without holding up any write."""
        return await Transaction(self._reader).fetch(sql, parameters)

    async def execute(self, sql: str, parameters: Parameters = ()) -> None:
        """Commit one short statement. It runs even if the caller is cancelled."""
        committed = asyncio.get_running_loop().create_future()
        self._queued.append(((sql, parameters), committed))
        if self._committing is None or self._committing.done():
            self._committing = asyncio.create_task(self._commit_queued(), name="Committing")
        await committed

    async def empty_log(self) -> bool:
        """SQLite zeroes deleted rows, but its write-ahead log keeps the old pages until this.

        Moves wait meanwhile, so it gives up rather than wait for a backup that is reading the log.
        """
        async with self._turn:
            ((busy, *_),) = await self._fetch_patiently(50, "PRAGMA wal_checkpoint(TRUNCATE)")
        return not busy

    async def _commit_queued(self) -> None:
        while self._queued:
            async with self._turn:
                batch, self._queued = self._queued, []
                errors = await self._commit([statement for statement, _ in batch])
            self.saving = not all(errors)
            for (_, committed), error in zip(batch, errors, strict=True):
                if not committed.cancelled():
                    committed.set_exception(error) if error else committed.set_result(None)

    async def _commit(self, statements: list[Statement]) -> Sequence[Exception | None]:
        """Together if they all work. Or else one by one, so that each fails only for itself."""
        if len(statements) > 1:
            try:
                async with self._begun(quick=True) as tx:
                    for statement in statements:
                        await tx.execute(*statement)
                return [None] * len(statements)
            except Exception as error:
                if isinstance(error, Locked):
                    return [error] * len(statements)
        errors: list[Exception | None] = []
        for statement in statements:
            try:
                await self._lock_and_execute(*statement)
                errors.append(None)
            except Exception as error:
                errors.append(error)
        return errors

    async def _lock_and_execute(self, sql: str, parameters: Parameters = ()) -> None:
        """Only the first write waits for another program's lock, or the queue's waits add up."""
        try:
            await Transaction(self._writer).execute(sql, parameters)
        except Locked:
            if self._locked_out:
                raise
            self._locked_out = True
            await self._fetch_patiently(LOCK_WAIT_MS, sql, parameters)
        self._locked_out = False

    async def _fetch_patiently(self, wait_ms: int, sql: str, values: Parameters = ()) -> list[Row]:
        writer = Transaction(self._writer)
        try:
            await writer.execute(f"PRAGMA busy_timeout = {wait_ms}")
            return await writer.fetch(sql, values)
        finally:
            await writer.execute("PRAGMA busy_timeout = 0")

    @asynccontextmanager
    async def transaction(self, *, quick: bool = False) -> AsyncIterator[Transaction]:
        """All or nothing. Every move waits while this is open, so keep it short.

        A `quick` one runs its statements on the event loop: each must touch only a few rows.
        """
        async with self._turn, self._begun(quick) as tx:
            yield tx

    def _begin_at_once(self) -> bool:
        if self._locked_out or self._rolling_back:
            return False
        with suppress(sqlite3.Error):
            self._direct.execute("BEGIN IMMEDIATE")
            return True
        return False

    @asynccontextmanager
    async def _begun(self, quick: bool = False) -> AsyncIterator[Transaction]:
        writer = Transaction(self._writer)
        try:
            if not (quick and self._begin_at_once()):
                await self._lock_and_execute("BEGIN IMMEDIATE")
                self._rolling_back = False
            yield Transaction(self._writer, self._direct) if quick else writer
            await writer.execute("COMMIT")
            self.saving = True
        except BaseException as error:
            self.saving &= not isinstance(error, StorageError)
            self._rolling_back = True
            # SQLite has already rolled back after some errors, such as a full disk.
            with suppress(StorageError):
                await asyncio.shield(writer.execute("ROLLBACK"))
            raise
