"""A thread for a table whose channel has a game already. It is archived when its games are done."""

from bot.chat.delivery.threads import Threads, ThreadWanted
from bot.chat.thread_titles import PLAIN_TITLE
from bot.core.clock import Clock
from bot.core.locks import Locks
from bot.core.scheduler import Scheduler
from bot.tables.manager import TableManager
from bot.tables.ports import Listener
from bot.tables.projection import Snapshot
from bot.tables.setup import Status
from db import deadlines, named_threads
from db.connection import Database

#: The kind of deadline.
THREAD = "thread"
#: Seconds for which a thread stays open after a game, for a rematch or a word.
LINGER = 10 * 60
#: A game's end wakes its thread. This is for an end that a restart kept from doing so.
LOOK_AGAIN = 3600


class TableThreads(Listener):
    def __init__(
        self,
        db: Database,
        tables: TableManager,
        threads: Threads,
        clock: Clock,
        scheduler: Scheduler,
    ) -> None:
        self._db, self._tables, self._threads = db, tables, threads
        self._clock, self._scheduler = clock, scheduler
        self._open: set[int] = set()
        #: By parent channel, so that a thread is known to be taken before the next is asked for.
        self._making = Locks()
        tables.subscribers.append(self)
        scheduler.register(THREAD, self._archive_if_done)

    async def start(self) -> None:
        self._open = {one for kind, one, _ in await deadlines.in_order(self._db) if kind == THREAD}

    async def make(
        self, guild_id: int, channel_id: int, name: str, naming: int | None = None
    ) -> int:
        """`naming` is whose name is in the title. Raises `ThreadRefused` or `Unavailable`."""
        async with self._making[channel_id]:
            now, is_taken = self._clock.now(), self._open.__contains__
            wanted = ThreadWanted(guild_id, channel_id, name, PLAIN_TITLE, False, now, is_taken)
            thread_id = await self._threads.make(wanted)
            await self.archive_later(thread_id)
        if naming:
            await named_threads.add(self._db, thread_id, guild_id, naming)
        return thread_id

    async def add_member(self, thread_id: int, user_id: int) -> None:
        await self._threads.add_member(thread_id, user_id)

    async def archive_later(self, thread_id: int) -> None:
        self._open.add(thread_id)
        await self._scheduler.save(THREAD, thread_id, self._clock.now() + LINGER)

    def show(self, snapshot: Snapshot) -> None:
        table = snapshot.public
        if table.channel_id in self._open and table.status is Status.OVER:
            self._scheduler.wake_in(THREAD, table.channel_id, LINGER)

    async def _archive_if_done(self, thread_id: int) -> None:
        if self._tables.id_in_channel(thread_id):
            await self._scheduler.save(THREAD, thread_id, self._clock.now() + LOOK_AGAIN)
            return
        await self._threads.archive(thread_id)
        if self._tables.id_in_channel(thread_id):  # Its table has opened the thread again.
            await self.archive_later(thread_id)
        else:
            self._open.discard(thread_id)
            await self._scheduler.delete(THREAD, thread_id)
