"""What the rows below need from the front end above them. A call that may work later raises
`Unavailable`.
"""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from bot.chat.widgets.parts import Screen

#: Discord's errors for a thread's name: a word that it bars, AutoMod's two, and a bad payload.
NAME_REFUSED = {20031, 200000, 200001, 50035}


class Courier(Protocol):
    async def post(self, channel_id: int, screen: Screen, nonce: str) -> int | None:
        """The message's id, or None if Discord refuses it for good."""

    async def delete(self, channel_id: int, message_id: int) -> None: ...


class ThreadWanted(NamedTuple):
    guild_id: int
    channel_id: int
    name: str
    #: Without anybody's own words, for when Discord refuses `name`.
    plain_name: str
    private: bool
    #: A thread of this name from since then was made for it, unless `is_taken`.
    since: float
    is_taken: Callable[[int], bool]
    #: It stays open for a week without a message, instead of a day.
    for_a_week: bool = False


class ThreadRefused(Exception):
    def __init__(self, code: int, *, channel_gone: bool) -> None:
        super().__init__(code)
        #: Discord's.
        self.code, self.channel_gone = code, channel_gone


class Threads(Protocol):
    """Any of these may be called twice."""

    async def is_usable(self, guild_id: int, thread_id: int) -> bool: ...

    async def make(self, wanted: ThreadWanted) -> int:
        """Raises `ThreadRefused`."""

    async def admit(self, thread_id: int, *user_ids: int) -> None:
        """Add them to a private thread, and then stop its members inviting others."""

    async def add_member(self, thread_id: int, user_id: int) -> None:
        """Put a public thread in their list of channels."""

    async def dismiss(self, thread_id: int, user_id: int) -> None: ...

    async def rename(self, thread_id: int, name: str, plain_name: str = "Euchre table") -> None:
        """One that is archived stays so."""

    async def archive(self, thread_id: int) -> None: ...


class Listing(NamedTuple):
    """An entry in a server's Events list."""

    guild_id: int
    channel_id: int
    name: str
    about: str
    starts_at: float
    ends_at: float


class EventsList(Protocol):
    """Either may be called twice."""

    async def put(self, listing: Listing, listing_id: int | None) -> int | None:
        """Change that entry, or else make one. Returns its id, or None if that is refused."""

    async def remove(self, guild_id: int, listing_id: int) -> None: ...
