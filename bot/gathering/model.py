"""What nights and leagues have in common: entrants, their pairs, and a stage. Immutable.

A player is their index in `entrants`, so that forgetting a user changes one entry.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Protocol, TypeVar

from bot.core.refusal import Refusal
from bot.tables.setup import Person
from db.pairs import SavedPair
from euchre.tournaments.mixing import Seats

T = TypeVar("T")


class Stage(StrEnum):
    SIGN_UP = "sign-up"
    PLAYING = "playing"
    OVER = "over"


class Presence(StrEnum):
    HERE = "here"
    LEFT = "left"
    #: They never acted in a round, and are not seated again until they rejoin.
    ABSENT = "absent"
    #: The organiser put a substitute in their place.
    REPLACED = "replaced"
    #: By the organiser. They cannot join again.
    REMOVED = "removed"


@dataclass(frozen=True, slots=True)
class Entrant:
    user_id: int
    name: str
    #: They can read private threads.
    moderator: bool = False
    presence: Presence = Presence.HERE
    #: The user whom they want as their partner.
    wish: int | None = None
    #: What they would call that pair.
    pair_name: str = ""
    checked_in: bool = False
    #: Their data was deleted, and the id is a stand-in's.
    erased: bool = False


class Gathering(Protocol):
    @property
    def id(self) -> int: ...

    @property
    def guild_id(self) -> int: ...

    @property
    def channel_id(self) -> int: ...

    @property
    def organiser_id(self) -> int | None: ...

    @property
    def stage(self) -> Stage: ...

    @property
    def entrants(self) -> tuple[Entrant, ...]: ...

    @property
    def teams(self) -> tuple[Seats, ...]:
        """Each pair's players, once play has begun."""

    @property
    def closed(self) -> bool:
        """Nothing is left to do in Discord."""

    @property
    def user_ids(self) -> set[int]: ...

    @property
    def game_ids(self) -> list[int]:
        """The finished games that its standings rest on."""


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    new = list(items)
    new[index] = item
    return tuple(new)


def index_of(entrants: Sequence[Entrant], user_id: int | None) -> int | None:
    return next((n for n, entrant in enumerate(entrants) if entrant.user_id == user_id), None)


def users_named(entrants: Sequence[Entrant], *others: int | None) -> set[int]:
    named = (user for entrant in entrants for user in (entrant.user_id, entrant.wish))
    return {user for user in (*others, *named) if user is not None}


def as_pair(one: Entrant, other: Entrant, name: str = "") -> tuple[Entrant, Entrant]:
    """Each asking for the other."""
    if one.user_id == other.user_id:
        raise Refusal("You cannot be your own partner.")
    return (
        replace(one, wish=other.user_id, pair_name=name),
        replace(other, wish=one.user_id, pair_name=name),
    )


def name_of_pair(entrants: Sequence[Entrant], team: Seats) -> str:
    """The name that one of them gave to this very pair, if any."""
    people = [entrants[player] for player in team if player is not None]
    users = {entrant.user_id for entrant in people}
    return next((e.pair_name for e in people if e.pair_name and e.wish in {None, *users}), "")


def new_pairs(old: Gathering, new: Gathering) -> list[SavedPair]:
    """Those to remember: two who have just asked for each other, or have just been made a team.

    Not a pair of convenience, one of whom would rather have had someone else.
    """
    if (old.entrants, old.teams) == (new.entrants, new.teams):
        return []
    known = _pairs(old, first=False)
    return [pair for pair in _pairs(new, first=not old.teams) if pair not in known]


def _pairs(gathering: Gathering, first: bool) -> list[SavedPair]:
    entrants = gathering.entrants
    wishes = {n: index_of(entrants, entrant.wish) for n, entrant in enumerate(entrants)}
    mutual = [(n, m) for n, m in wishes.items() if m is not None and n < m and wishes[m] == n]
    pairs = []
    for team in [*mutual, *(gathering.teams if first else ())]:
        people = [entrants[player] for player in team if player is not None]
        users = [entrant.user_id for entrant in people if not entrant.erased]
        if len(users) == 2 and all(entrant.wish in (None, *users) for entrant in people):
            pairs.append(SavedPair(users[0], users[1], name_of_pair(entrants, team)))
    return pairs


def without_user(entrants: Sequence[Entrant], user_id: int, new: Person) -> tuple[Entrant, ...]:
    """Their place goes to their stand-in, so that everyone else's stays the same."""

    def forgotten(entrant: Entrant) -> Entrant:
        if entrant.user_id == user_id:
            return Entrant(*new, presence=entrant.presence, erased=True)
        return replace(entrant, wish=None, pair_name="") if entrant.wish == user_id else entrant

    return tuple(map(forgotten, entrants))


def with_link(entrants: Sequence[Entrant], user_id: int, new: Person) -> tuple[Entrant, ...]:
    def linked(entrant: Entrant) -> Entrant:
        if entrant.user_id == user_id:
            entrant = replace(entrant, user_id=new.id, name=new.name)
        if entrant.wish in (user_id, new.id):
            return replace(entrant, wish=None if entrant.user_id == new.id else new.id)
        return entrant

    return tuple(map(linked, entrants))
