"""Everything that a night remembers. Immutable.

A player is their index in `Night.entrants`, so that forgetting a user changes one entry.
These are saved by their names: see `saving`.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TypeVar

from bot.core.refusal import Refusal
from euchre.deals import Deal
from euchre.night.charts import Seating
from euchre.night.formats import Format
from euchre.night.mixing import Seats
from euchre.night.sheets import Sheet
from euchre.night.standings import Scores, Standing, rank
from euchre.rules import Rules

T = TypeVar("T")


class Stage(StrEnum):
    SIGN_UP = "sign-up"
    PLAYING = "playing"
    OVER = "over"


class Presence(StrEnum):
    HERE = "here"
    LEFT = "left"
    #: The organiser put a substitute in their place.
    REPLACED = "replaced"
    #: By the organiser. They cannot join again.
    REMOVED = "removed"


@dataclass(frozen=True, slots=True)
class Entrant:
    #: None once their data has been deleted.
    user_id: int | None
    name: str
    #: They can read private threads.
    moderator: bool = False
    presence: Presence = Presence.HERE
    #: The user whom they want as their partner in a teams night.
    wish: int | None = None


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


@dataclass(frozen=True, slots=True)
class Round:
    sittings: tuple[Sitting, ...]
    #: Players, or in a teams night teams.
    byes: tuple[int, ...] = ()
    #: Of a duplicate round. Secret until it is complete.
    deals: tuple[Deal, ...] = ()
    #: Computers are finishing it.
    forced: bool = False

    def __repr__(self) -> str:
        return "Round(…)"  # The default would print the deals.

    @property
    def complete(self) -> bool:
        return all(sitting.done for sitting in self.sittings)


@dataclass(frozen=True, slots=True)
class Night:
    id: int
    guild_id: int
    channel_id: int
    organiser_id: int | None
    opened_at: float
    format: Format
    rules: Rules
    #: In rounds. 0 leaves it to the head count at the start.
    length: int
    #: Those left over sit out in turn, instead of playing with computers.
    byes: bool
    timer: int
    pace: float

    stage: Stage = Stage.SIGN_UP
    entrants: tuple[Entrant, ...] = ()
    teams: tuple[Seats, ...] = ()
    rounds: tuple[Round, ...] = ()
    #: The rounds to come, which hold for as long as the field is `planned_for`.
    plan: tuple[Seating, ...] = ()
    planned_for: tuple[int, ...] = ()
    #: When the break ends. None while a round is being played.
    next_at: float | None = None
    paused: bool = False
    #: The organiser has ended it, and its tables are closing.
    ending: bool = False
    #: Every thread that has yet to be archived.
    threads: tuple[int, ...] = ()
    #: Nothing is left to do in Discord.
    closed: bool = False

    @property
    def secret(self) -> bool:
        return self.format is Format.DUPLICATE

    @property
    def in_teams(self) -> bool:
        return self.format is Format.TEAMS

    @property
    def present(self) -> list[int]:
        return [n for n, entrant in enumerate(self.entrants) if entrant.presence is Presence.HERE]

    @property
    def field(self) -> tuple[int, ...]:
        """Who needs a place in the next round: players, or teams."""
        present = self.present
        if self.in_teams:
            return tuple(n for n, team in enumerate(self.teams) if set(team) & set(present))
        return tuple(present)

    @property
    def sittings(self) -> tuple[Sitting, ...]:
        """Those of the latest round."""
        return self.rounds[-1].sittings if self.rounds else ()

    @property
    def unfinished(self) -> list[tuple[int, Sitting]]:
        return [(index, sitting) for index, sitting in enumerate(self.sittings) if not sitting.done]

    @property
    def user_ids(self) -> set[int]:
        named = (user for entrant in self.entrants for user in (entrant.user_id, entrant.wish))
        return {user for user in (self.organiser_id, *named) if user is not None}

    @property
    def scores(self) -> list[Scores]:
        return [Scores([s.sheet for s in r.sittings], r.byes, r.complete) for r in self.rounds]

    def standings(self) -> list[Standing]:
        """Of those who have played a round, or are here to play one."""
        everyone = range(len(self.teams if self.in_teams else self.entrants))
        field = self.field if self.stage is not Stage.OVER else ()
        rows = rank(self.format, everyone, self.scores)
        return [row for row in rows if row.played or row.entrant in field]

    def player(self, user_id: int | None) -> int | None:
        found = (n for n, entrant in enumerate(self.entrants) if entrant.user_id == user_id)
        return None if user_id is None else next(found, None)

    def entry_of(self, player: int | None) -> int | None:
        """What a player is ranked as: themself, or their team."""
        if player is None or not self.in_teams:
            return player
        return next((n for n, team in enumerate(self.teams) if player in team), None)

    def require(self, *stages: Stage) -> None:
        stage = Stage.OVER if self.ending else self.stage
        if stage not in stages:
            raise Refusal(_NOT_NOW[stage])

    def with_entrant(self, player: int, entrant: Entrant) -> "Night":
        return replace(self, entrants=_with(self.entrants, player, entrant))

    def with_round(self, round_: Round, number: int = -1) -> "Night":
        return replace(self, rounds=_with(self.rounds, number, round_))

    def with_sitting(self, index: int, sitting: Sitting, number: int = -1) -> "Night":
        old = self.rounds[number]
        return self.with_round(replace(old, sittings=_with(old.sittings, index, sitting)), number)


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    new = list(items)
    new[index] = item
    return tuple(new)


_NOT_NOW = {
    Stage.SIGN_UP: "This night has not started yet.",
    Stage.PLAYING: "This night has already started.",
    Stage.OVER: "This night is over. `/night start` opens a new one.",
}
