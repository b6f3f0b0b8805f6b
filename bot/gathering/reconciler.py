"""Makes Discord and the tables match one gathering's saved state.

Nothing here remembers how far it got. Each pass looks at what the gathering lacks, supplies it and
saves that, so a failure or a restart at any point needs only another pass.
"""

import logging
from abc import abstractmethod
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import Generic, TypeVar

from bot.chat.outbox import Outbox
from bot.chat.ports import ThreadRefused, Threads, ThreadWanted
from bot.core.clock import Clock
from bot.core.outages import Outages
from bot.core.retry import Backoff, Unavailable
from bot.core.scheduler import Scheduler
from bot.core.tasks import Tasks
from bot.core.updater import Updater
from bot.gathering.model import Gathering
from bot.tables.manager import SLACK, TableManager
from bot.tables.table import Table

log = logging.getLogger(__name__)

E = TypeVar("E", bound=Gathering)

#: For how long a podium is tried again where it cannot be shown.
PODIUM_KEPT = 30 * 86_400


@dataclass(slots=True)
class Surroundings:
    """What every runner works with."""

    tables: TableManager
    threads: Threads
    outbox: Outbox
    clock: Clock
    tasks: Tasks
    scheduler: Scheduler
    outages: Outages
    #: For charts, draws and duplicate deals.
    source: Random = field(default_factory=SystemRandom)


class EventRunner(Updater, Generic[E]):
    def __init__(
        self,
        kind: str,
        gathering: E,
        change: Callable[[int, Callable[[E], E]], Awaitable[E]],
        around: Surroundings,
    ) -> None:
        self.name = f"{kind.title()} {gathering.id}"
        super().__init__(self.name, around.clock, around.tasks)
        self._kind, self.gathering, self._commit, self._around = kind, gathering, change, around
        #: Known to exist and not to be locked, until the gateway says otherwise.
        self._sound_threads: set[int] = set()
        #: Discord's error code, while it refuses to make a thread.
        self._refused: int | None = None
        #: For failures that must not hold back a pass that a change asks for.
        self._setbacks = Backoff(around.clock)

    @abstractmethod
    async def _pass(self) -> None: ...

    @abstractmethod
    def _show(self) -> None: ...

    @abstractmethod
    def adopt(self, gathering: E) -> None:
        """It has changed, and that is committed."""

    @abstractmethod
    def try_again(self) -> None:
        """Another pass, and another try at whatever could not be shown."""

    @abstractmethod
    def saw(self, table: Table) -> None: ...

    @abstractmethod
    def saw_deletion(self, message_ids: Collection[int]) -> None: ...

    def wake(self) -> None:
        """Anything may have happened unseen."""
        self._sound_threads.clear()
        self.try_again()
        self._show()

    def doubt_thread(self, thread_id: int) -> None:
        if thread_id in self._sound_threads:
            self.wake()

    async def _update(self) -> None:
        try:
            await self._pass()
            if self._refused is None:
                self._setbacks.failures = 0
        except Unavailable:
            raise
        except Exception as error:
            if not self._stopped:
                self._again_in(self._setbacks.failed(log, self.name, error))

    async def _change(self, change: Callable[[E], E]) -> E:
        return await self._commit(self.gathering.id, change)

    def _again_in(self, delay: float) -> None:
        self._around.scheduler.wake_in(self._kind, self.gathering.id, delay)

    async def _is_time(self, at: float) -> bool:
        """If it is not, there is another pass when it is."""
        if early := at > self._clock.now() + SLACK:
            await self._around.scheduler.save(self._kind, self.gathering.id, at)
        return not early

    async def _is_usable(self, thread_id: int) -> bool:
        if thread_id in self._sound_threads:
            return True
        # Added first, so that a deletion while Discord is being asked is not missed.
        self._sound_threads.add(thread_id)
        usable = False
        try:
            usable = await self._around.threads.is_usable(self.gathering.guild_id, thread_id)
        finally:
            if not usable:
                self._sound_threads.discard(thread_id)
        return usable

    async def _new_thread(self, wanted: ThreadWanted, homeless: Callable[[E], E]) -> int | None:
        """None if Discord refuses, which the board then explains."""
        try:
            thread_id = await self._around.threads.make(wanted)
        except ThreadRefused as refusal:
            self._set_refused(refusal.code)
            self._again_in(self._setbacks.failed(log, self.name, Unavailable()))
            if refusal.channel_gone:
                await self._change(homeless)
            return None
        self._sound_threads.add(thread_id)
        self._set_refused(None)
        return thread_id

    async def _archive(self, thread_id: int) -> None:
        """After whatever waits to be said in it, which would open it again."""
        await self._around.outbox.flush(thread_id)
        await self._around.threads.archive(thread_id)

    def _set_refused(self, code: int | None) -> None:
        if code != self._refused:
            if code is not None:
                log.warning("%s cannot make a thread: Discord's error %d", self.name, code)
            self._refused = code
            self._show()
