"""What nights and leagues have in common: entrants, their pairs, and a stage. Immutable.

A player is their index in `entrants`, so that forgetting a user changes one entry.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from enum import StrEnum
from typing import ClassVar, Self, TypeAlias, TypeVar

from bot.core.refusal import Refusal
from bot.tables.setup import Person
from db.pairs import SavedPair
from euchre.rules import Rules
from euchre.tournaments.mixing import Seats
from euchre.tournaments.teams import form_teams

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


# No slots, which a `cached_property` could not live in.
@dataclass(frozen=True)
class Gathering:
    """A night or a league. It is saved by these names."""

    #: The kind of owner that its games have, and of deadline.
    noun: ClassVar[str]
    #: The refusal of whatever needs another stage than this.
    not_now: ClassVar[Mapping[Stage, str]]

    id: int
    guild_id: int
    channel_id: int
    organiser_id: int | None
    rules: Rules
    timer: int
    pace: float
    _: KW_ONLY
    #: How its rules differ from the preset's or the server's, in words.
    overridden: tuple[str, ...] = ()
    #: Of a match in the bracket.
    best_of: int = 1
    stage: Stage = Stage.SIGN_UP
    entrants: tuple[Entrant, ...] = ()
    #: Each pair's players, once play has begun.
    teams: tuple[Seats, ...] = ()
    #: The teams in the bracket, best first.
    seeds: tuple[int, ...] = ()
    #: Nothing is left to do in Discord.
    closed: bool = False

    @property
    def user_ids(self) -> set[int]:
        named = (user for entrant in self.entrants for user in (entrant.user_id, entrant.wish))
        return {user for user in (self.organiser_id, *named) if user is not None}

    @property
    def present(self) -> list[int]:
        return [n for n, entrant in enumerate(self.entrants) if entrant.presence is Presence.HERE]

    def teams_now(self) -> tuple[Seats, ...]:
        """As they would be if play began now. The last may lack a partner."""
        return form_teams(self.teams, {p: self.player(self.entrants[p].wish) for p in self.present})

    def player(self, user_id: int | None) -> int | None:
        return index_of(self.entrants, user_id)

    def team_with(self, player: int | None) -> int | None:
        found = (team for team, players in enumerate(self.teams) if player in players)
        return None if player is None else next(found, None)

    def require(self, *stages: Stage) -> None:
        if self.stage not in stages:
            raise Refusal(self.not_now[self.stage])

    def reopened(self) -> Self:
        """For as long as it takes to redraw its podium and rename its threads."""
        return replace(self, closed=False)

    def with_entrant(self, entrant: Entrant) -> Self:
        """Someone who is known keeps their number."""
        if (player := self.player(entrant.user_id)) is None:
            return replace(self, entrants=(*self.entrants, entrant))
        return replace(self, entrants=with_item(self.entrants, player, entrant))

    def without_entrant(self, user_id: int) -> Self:
        """Only during the sign-up, when nothing goes by a player's number."""
        return replace(self, entrants=tuple(e for e in self.entrants if e.user_id != user_id))

    def anonymised(self, user_id: int, new: Person) -> Self:
        """Their place goes to their stand-in, so that everyone else's stays the same."""

        def forgotten(entrant: Entrant) -> Entrant:
            if entrant.user_id == user_id:
                return Entrant(*new, presence=entrant.presence, erased=True)
            return replace(entrant, wish=None, pair_name="") if entrant.wish == user_id else entrant

        organiser_id = None if self.organiser_id == user_id else self.organiser_id
        entrants = tuple(map(forgotten, self.entrants))
        return replace(self, entrants=entrants, organiser_id=organiser_id)

    def linked(self, user_id: int, new: Person) -> Self:
        def moved(entrant: Entrant) -> Entrant:
            if entrant.user_id == user_id:
                entrant = replace(entrant, user_id=new.id, name=new.name)
            if entrant.wish in (user_id, new.id):
                return replace(entrant, wish=None if entrant.user_id == new.id else new.id)
            return entrant

        return replace(self, entrants=tuple(map(moved, self.entrants)))


G = TypeVar("G", bound=Gathering)
Change: TypeAlias = Callable[[G], G]


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    new = list(items)
    new[index] = item
    return tuple(new)


def index_of(entrants: Sequence[Entrant], user_id: int | None) -> int | None:
    return next((n for n, entrant in enumerate(entrants) if entrant.user_id == user_id), None)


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
