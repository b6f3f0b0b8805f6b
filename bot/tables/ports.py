"""What the manager needs from the world outside it."""

from collections.abc import Callable
from typing import Protocol, TypeAlias

from bot.tables.table import Table
from euchre.deals import Deal
from euchre.levels import Level
from euchre.moves import Move
from euchre.rules import Rules
from euchre.views import View

#: Deals for the given dealer, or for one drawn at random.
DealSource: TypeAlias = Callable[[Rules, int | None], Deal]


class Display(Protocol):
    """Each call must return at once, and draw in the background."""

    def show(self, table: Table) -> None: ...

    def show_end(self, table: Table, then: Callable[[], None]) -> None:
        """Call `then` once the end has been shown, or cannot be."""

    def forget(self, table_id: int) -> None: ...


class Computer(Protocol):
    async def choose(self, view: View, level: Level) -> tuple[Move, Level]:
        """A move, and the level that really chose it."""
