"""All that a kind of gathering decides for itself. Each is a pure function."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from bot.chat.outbox import Message
from bot.gathering.games import HostedGame, Scored
from bot.gathering.model import Entrant, G
from bot.gathering.wanted import Wanted
from bot.tables.setup import Person


@dataclass(frozen=True, kw_only=True)
class Rulebook(Generic[G]):
    #: What should exist now: games, by their owner's tag, and threads and messages.
    games: Callable[[G], Mapping[str, HostedGame[G]]]
    wanted: Callable[[G], Wanted[G]]
    #: The pings that a change calls for. They are saved with it.
    news: Callable[[G, G], Iterable[Message]]
    #: Its channel was deleted, at this time.
    homeless: Callable[[G, float], G]

    #: By game's id. An id that no stored game has is a typed game, which gets entered.
    scores: Callable[[G], Mapping[int, Scored]]
    #: Of that game, by seat.
    players_of: Callable[[G, int], Sequence[Entrant | None]]
    with_score: Callable[[G, int, tuple[int, ...]], G]
    #: Refuses a game of a bracket in which its two sides no longer meet.
    require_met: Callable[[G, int], None]
    #: With exactly these of its games void.
    with_voids: Callable[[G, Collection[int]], G]
    #: What a game's standings are those of.
    title: Callable[[G], str]

    #: A user's place goes to their stand-in, or to the person whom they are linked to.
    forget: Callable[[G, int, Person], G]
    link: Callable[[G, int, Person], G]
    #: What it holds about a user.
    data: Callable[[G, int], dict[str, Any]]
