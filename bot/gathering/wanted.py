"""What should exist in Discord for a gathering, as data. Each `Change` notes in the gathering that
the reconciler has done that thing.
"""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from typing import Generic

from bot.chat.delivery.threads import ThreadWanted
from bot.chat.widgets.parts import Screen
from bot.gathering.model import Change, G
from bot.tables.projection import Projection


@dataclass(frozen=True)
class Thread(Generic[G]):
    id: int | None
    like: ThreadWanted
    #: With None, it has been lost.
    made: Callable[[G, int | None], G]
    #: If not, it is not made, nor made again.
    in_use: bool = True
    #: Only while its name is out of date.
    renamed: Change[G] | None = None
    #: The users who should be in it, if it is private, and those who are.
    members: tuple[int, ...] = ()
    inside: tuple[int, ...] = ()
    admitted: Change[G] = replace


@dataclass(frozen=True)
class Card(Generic[G]):
    """A message that is kept up to date in a thread."""

    draw: Callable[[], Screen]
    #: When this changes it is posted again, under whatever has been said since.
    edition: Hashable
    message_id: int | None
    posted: Callable[[G, int | None], G]


@dataclass(frozen=True)
class Call(Generic[G]):
    """A ping to the tables. It may have a picture, which the outbox could not keep."""

    draw: Callable[[], Screen]
    #: What tells it from another that reads the same.
    key: str
    #: If not, it waits for the other tables, unless Discord is holding those up.
    complete: bool
    sent: Change[G]


@dataclass(frozen=True, kw_only=True)
class Wanted(Generic[G]):
    #: From its games by their index, and Discord's error code while it will not make a thread.
    board: Callable[[Mapping[int, Projection], int | None], Screen]
    #: As a card's.
    edition: Hashable
    shows_progress: bool = False
    #: By the index of their sitting or fixture.
    threads: Mapping[int, Thread[G]]
    #: These two are by thread. One that is spent is archived, once its card is up to date.
    cards: Mapping[int, Card[G]] = field(default_factory=dict)
    spent: Mapping[int, Change[G]]
    call: Call[G] | None = None
    #: When the clock alone would next change something.
    wake_at: float | None
    #: Roughly. A podium that cannot be shown is tried for a month from then.
    ended_at: float
