"""One process owns the file, through one writing connection and one for reads.

Each visit to a connection's thread costs a turn of the event loop, and on a busy bot those turns,
not SQLite, are what a move waits for. So single statements that queue up are committed together,
and a `quick` transaction leaves the loop only to begin and to commit.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Any, Protocol, TypeAlias, TypeVar

import aiosqlite

from db.errors import StorageError
from db.files import explained, owning
from db.migrate import upgrade

T = TypeVar("T")
Row: TypeAlias = sqlite3.Row
Parameters: TypeAlias = Sequence[Any] | Mapping[str, Any]
Statement: TypeAlias = tuple[str, Parameters]

_WRITER_SETUP = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
    PRAGMA journal_size_limit = 16000000;
    -- SQLite opens a read-only file without complaint, so find out now.
    BEGIN; UPDATE game_ids SET last = last; ROLLBACK;
"""


class Reader(Protocol):
    """A `Database` or a `Transaction`, for queries that may run on either."""

    async def fetch(self, sql: str, parameters: Parameters = ()) -> list[Row]: ...


class _Connection(aiosqlite.Connection):
    def __init__(self, uri: str) -> None:
        def connect() -> sqlite3.Connection:
            made = sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)
            made.row_factory = sqlite3.Row
            return made

        super().__init__(connect, iter_chunk_size=64)

    async def run(self, work: Callable[[sqlite3.Connection], T], *, here: bool = False) -> T:
        if not self._running:
            raise StorageError("the bot is shutting down")
        try:
            if here:
                return work(self._conn)
            done: T = await self._execute(work, self._conn)  # type: ignore[no-untyped-call]
            return done
        except sqlite3.Error as error:
            raise StorageError(str(error)) from error


class Transaction:
    def __init__(self, connection: _Connection, quick: bool = False) -> None:
        self._connection, self._quick = connection, quick

    async def fetch(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        return await self._connection.run(
            lambda raw: raw.execute(sql, parameters).fetchall(), here=self._quick
        )

    async def execute(self, sql: str, parameters: Parameters = ()) -> None:
        await self.fetch(sql, parameters)

    async def execute_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        await self._connection.run(lambda raw: raw.executemany(sql, rows).close(), here=self._quick)


def _commit_each(raw: sqlite3.Connection, statements: list[Statement]) -> list[Exception | None]:
    """Together if they all work. Or else one by one, so that each fails only for itself."""
    if len(statements) > 1 and not any(sql.startswith("PRAGMA") for sql, _ in statements):
        try:
            raw.execute("BEGIN IMMEDIATE")
            for statement in statements:
                raw.execute(*statement).fetchall()
            raw.commit()
            return [None] * len(statements)
        except Exception as error:
            raw.rollback()
            # Each would wait for the lock again.
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise
    errors: list[Exception | None] = []
    for statement in statements:
        try:
            raw.execute(*statement).fetchall()
            errors.append(None)
        except Exception as error:
            errors.append(StorageError(str(error)) if isinstance(error, sqlite3.Error) else error)
    return errors


class Database:
    """Every failure is raised as `StorageError`."""

    _writer: _Connection
    _reader: _Connection

    def __init__(self, path: Path) -> None:
        self.path = path
        #: Whether the latest write worked.
        self.saving = True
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
        self._writer = _Connection(path.as_uri())
        await resources.enter_async_context(self._writer)
        await self._writer.executescript(_WRITER_SETUP)
        self._reader = _Connection(f"{path.as_uri()}?mode=ro")
        await resources.enter_async_context(self._reader)

    async def close(self) -> None:
        if self._committing:
            await asyncio.wait([self._committing])
        async with self._turn:
            await self._resources.aclose()

    async def fetch(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        """Read committed data, without holding up any write."""
        return await Transaction(self._reader).fetch(sql, parameters)

    async def execute(self, sql: str, parameters: Parameters = ()) -> None:
        """Commit one statement. It runs even if the caller is cancelled."""
        committed = asyncio.get_running_loop().create_future()
        self._queued.append(((sql, parameters), committed))
        if self._committing is None or self._committing.done():
            self._committing = asyncio.create_task(self._commit_queued(), name="Committing")
        await committed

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
        try:
            return await self._writer.run(lambda raw: _commit_each(raw, statements))
        except Exception as error:
            return [error] * len(statements)

    @asynccontextmanager
    async def transaction(self, *, quick: bool = False) -> AsyncIterator[Transaction]:
        """All or nothing. Every move waits while this is open, so keep it short.

        A `quick` one runs its statements on the event loop: each must touch only a few rows.
        """
        async with self._turn:
            writer = Transaction(self._writer)
            try:
                await writer.execute("BEGIN IMMEDIATE")
                yield Transaction(self._writer, quick)
                await writer.execute("COMMIT")
                self.saving = True
            except BaseException as error:
                self.saving &= not isinstance(error, StorageError)
                # SQLite has already rolled back after some errors, such as a full disk.
                with suppress(StorageError):
                    await asyncio.shield(writer.execute("ROLLBACK"))
                raise
