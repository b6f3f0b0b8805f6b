"""The one writer of a message: it sends only the newest state, and tries until that is shown."""

from abc import abstractmethod

from bot.chat.delivery.errors import passing_as_unavailable
from bot.core.clock import Alarm, Clock
from bot.core.tasks import Tasks
from bot.core.updater import Updater

#: A request that was never answered may still land, on top of newer ones, and nothing would tell.
#: So the newest state is sent again after each of these waits, in seconds.
CONFIRMATIONS = (5, 10, 15, 30)


class Writer(Updater):
    def __init__(self, name: str, clock: Clock, tasks: Tasks) -> None:
        super().__init__(name, clock, tasks)
        self._confirmation: Alarm | None = None

    @abstractmethod
    async def _write(self) -> None:
        """Draws the newest state itself, and does nothing if that is already shown."""

    @abstractmethod
    def _forget_shown(self) -> None: ...

    @property
    def settled(self) -> bool:
        return self.idle and self._confirmation is None

    async def _update(self) -> None:
        try:
            await self._write()
        except Exception as error:
            if isinstance(error, TimeoutError):
                self._confirm_later()
            with passing_as_unavailable():
                raise

    def _confirm_later(self, done: int = 0) -> None:
        self._stop_confirming()
        if done < len(CONFIRMATIONS) and not self._stopped:
            self._confirmation = self._clock.call_later(
                CONFIRMATIONS[done], lambda: self._confirm(done)
            )
            self._tasks.unconfirmed.add(self)

    def _confirm(self, done: int) -> None:
        self._forget_shown()
        self.poke()
        self._confirm_later(done + 1)

    def _stop_confirming(self) -> None:
        self._tasks.unconfirmed.discard(self)
        if self._confirmation:
            self._confirmation.cancel()
            self._confirmation = None

    def stop(self) -> None:
        super().stop()
        self._stop_confirming()
