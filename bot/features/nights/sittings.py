"""A night's rounds, and each round's tables. Immutable, and saved by their names."""

from dataclasses import dataclass

from bot.features.nights.venue import RoundClock
from euchre.deals import Deal
from euchre.tournaments.mixing import Seats
from euchre.tournaments.sheets import Sheet


@dataclass(frozen=True, slots=True)
class Sitting:
    """One table in one round."""

    sheet: Sheet
    #: Who should be in each seat now. None is a computer.
    seated: Seats
    #: Everyone who has been given a seat here: (player, seat).
    held: tuple[tuple[int, int], ...]
    thread_id: int | None = None
    #: The players who have been added to the thread, if it is private.
    admitted: tuple[int, ...] = ()
    #: The players who have been pinged with a link to the thread.
    called: tuple[int, ...] = ()
    table_id: int | None = None
    done: bool = False
    #: The players who never acted here, and were dropped.
    dropped: tuple[int, ...] = ()
    #: The player who typed its score, unless the organiser did, and one who says that it is wrong.
    entered_by: int | None = None
    disputed_by: int | None = None

    @property
    def disputed(self) -> bool:
        return self.disputed_by is not None and self.sheet.counts


@dataclass(frozen=True, slots=True)
class Round:
    sittings: tuple[Sitting, ...]
    #: Players, or in a teams night teams.
    byes: tuple[int, ...] = ()
    #: Of a duplicate round. Secret until it is complete.
    deals: tuple[Deal, ...] = ()
    #: Computers are finishing it.
    forced: bool = False
    #: With real cards, and all the minutes that have been put on it.
    clock: RoundClock | None = None
    minutes: int = 0

    def __repr__(self) -> str:
        return "Round(…)"  # The default would print the deals.

    @property
    def complete(self) -> bool:
        return all(sitting.done for sitting in self.sittings)
