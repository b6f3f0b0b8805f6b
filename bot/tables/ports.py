"""What the manager needs from the parts above it."""

from collections.abc import Awaitable, Callable
from typing import Protocol, TypeAlias

from bot.tables.projection import Snapshot
from bot.tables.setup import Owner
from bot.tables.table import Table
from db.connection import Transaction
from euchre.deals import Deal
from euchre.moves import Move
from euchre.rules import Rules
from euchre.views import View

#: Deals for the given dealer, or for one drawn at random.
DealSource: TypeAlias = Callable[[Rules, int | None], Deal]
#: Saves what follows from a change, in its transaction. The old table is None for a new one.
#: A change that only adds a move to the log does not come here.
OnSave: TypeAlias = Callable[[Transaction, Table | None, Table], Awaitable[None]]


class Subscriber(Protocol):
    """A front end. Each call must return at once, and draw in the background."""

    def show(self, snapshot: Snapshot) -> None:
        """A table has changed, or has come into memory."""

    def needed_until(self, table_id: int) -> float:
        """Until then the table stays in memory, and its end is not final. 0 if it is not needed.

        `TableManager.wake` makes the manager ask again sooner.
        """

    def missed_end(self, table_id: int) -> bool:
        """Its end could not be shown, and is worth another try later."""

    def forget(self, table_id: int, *, for_good: bool) -> None:
        """The table has left memory. Unless that is for good, `show` brings it back."""


class Listener:
    """A subscriber that shows nothing itself, so no table ever waits for it."""

    def needed_until(self, table_id: int) -> float:
        return 0

    def missed_end(self, table_id: int) -> bool:
        return False

    def forget(self, table_id: int, *, for_good: bool) -> None:
        pass


class TableOwner(Protocol):
    """A gathering, which hears of the tables whose `Owner` is of its kind."""

    def table_changed(self, table: Table) -> None:
        """Must be quick, and must not raise."""

    async def table_ended(self, table: Table) -> None:
        """Once the end has been shown. After a failure or a restart it is told again."""


class FixedComputer(Protocol):
    async def reply(self, owner: Owner, view: View) -> Move:
        """At each of this owner's tables, the same move in the same position."""
