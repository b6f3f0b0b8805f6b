"""What a league needs from the front end that shows it."""

from collections.abc import Awaitable, Callable, Collection
from typing import Protocol, TypeAlias

from bot.features.leagues.model import League


class LeagueDisplay(Protocol):
    """One league's board, and a card in each fixture's thread. Nothing here waits."""

    @property
    def idle(self) -> bool: ...

    @property
    def is_stuck(self) -> bool:
        """The board cannot be shown for now, and is tried no more until `try_again`."""

    def show(self, league: League, refused: int | None) -> None:
        """`refused` is Discord's error code, while it will not make a thread."""

    def bring_down(self, old: League, new: League) -> None:
        """Post again, under whatever has been said, what this change has made news."""

    def has_shown(self, index: int) -> bool:
        """That fixture's card is up to date."""

    def try_again(self) -> None: ...

    def saw_deletion(self, message_ids: Collection[int]) -> None: ...

    def stop(self) -> None: ...


#: Stores the id of a fixture's card.
RememberCard: TypeAlias = Callable[[int, int | None], Awaitable[None]]
#: From a league, its saved message, and what to call whenever a message has nothing left to do.
OpenDisplay: TypeAlias = Callable[
    [League, int | None, RememberCard, Callable[[], None]], LeagueDisplay
]
