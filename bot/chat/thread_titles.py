"""Names in the titles of tables' threads, as personal data."""

from typing import Any

from bot.chat.delivery.threads import Threads
from bot.core.scheduler import Scheduler
from db import named_threads
from db.connection import Database

#: The kind of deadline, whose subject is a thread.
RETITLE = "retitle"
PLAIN_TITLE = "Euchre table"


class ThreadTitles:
    def __init__(self, db: Database, threads: Threads, scheduler: Scheduler) -> None:
        self._db, self._threads, self._scheduler = db, threads, scheduler
        scheduler.register(RETITLE, self._retitle)

    async def _retitle(self, thread_id: int) -> None:
        await self._threads.rename(thread_id, PLAIN_TITLE, PLAIN_TITLE)
        await self._scheduler.delete(RETITLE, thread_id)

    async def data_of(self, user_id: int) -> list[dict[str, Any]]:
        return [{"thread": str(one)} for one in await named_threads.of_user(self._db, user_id)]

    async def forget(self, user_id: int) -> None:
        for thread_id in await named_threads.of_user(self._db, user_id):
            async with self._db.transaction(quick=True) as tx:
                await named_threads.delete(tx, thread_id)
                await self._scheduler.save(RETITLE, thread_id, 0, tx)

    async def forget_guild(self, guild_id: int) -> None:
        await named_threads.delete_guild(self._db, guild_id)
