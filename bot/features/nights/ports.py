"""What a night needs from the front end that shows it."""

from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from typing import NamedTuple, Protocol

from bot.chat.ports import EventsList
from bot.features.nights.model import Night
from bot.tables.projection import Projection


class NightDisplay(Protocol):
    """One night's board. Only `call` may wait."""

    @property
    def idle(self) -> bool: ...

    @property
    def is_stuck(self) -> bool:
        """It cannot be shown for now, and is tried no more until `try_again`."""

    def show(self, night: Night, tables: Mapping[int, Projection], refused: int | None) -> None:
        """`refused` is Discord's error code, while it will not make a thread."""

    def tells_apart(self, old: Night, new: Night, tables: Mapping[int, Projection]) -> bool: ...

    def try_again(self) -> None: ...

    def bring_down(self) -> None:
        """Put the board under whatever has been said since."""

    def saw_deletion(self, message_ids: Collection[int]) -> None: ...

    async def call(self, night: Night, due: Mapping[int, Sequence[int]], first: bool) -> None:
        """Ping these players, by table."""

    def stop(self) -> None: ...


class NightPorts(NamedTuple):
    #: From a night, its saved message, and what to call whenever it has nothing left to do.
    open_display: Callable[[Night, int | None, Callable[[], None]], NightDisplay]
    events_list: EventsList
    #: For a knockout's seeds: by user, and higher is better.
    strengths: Callable[[Night], Awaitable[Mapping[int | None, float]]]
