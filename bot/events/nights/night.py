"""Everything that a night remembers. Immutable.

A player is their index in `Night.entrants`, so that forgetting a user changes one entry.
These are saved as arrays: add a field at the end, with a default.
"""

from enum import StrEnum
from typing import Any, NamedTuple

from bot.core.refusal import Refusal
from euchre.deals import Deal
from euchre.night.charts import Seating
from euchre.night.formats import Format
from euchre.night.mixing import Seats
from euchre.night.sheets import Sheet
from euchre.night.standings import Scores, Standing, rank
from euchre.rules import Rules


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


class Entrant(NamedTuple):
    #: None once their data has been deleted.
    user_id: int | None
    name: str
    #: They can read private threads.
    moderator: bool = False
    presence: Presence = Presence.HERE
    #: The user whom they want as their partner in a teams night.
    wish: int | None = None


class Sitting(NamedTuple):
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


class Round(NamedTuple):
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


class Night(NamedTuple):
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

    def set_entrant(self, player: int, **changes: Any) -> "Night":
        return self._replace(entrants=_changed(self.entrants, player, changes))

    def set_round(self, number: int = -1, **changes: Any) -> "Night":
        return self._replace(rounds=_changed(self.rounds, number, changes))

    def set_sitting(self, index: int, number: int = -1, **changes: Any) -> "Night":
        sittings = _changed(self.rounds[number].sittings, index, changes)
        return self.set_round(number, sittings=sittings)


def _changed(items: tuple[Any, ...], index: int, changes: dict[str, Any]) -> tuple[Any, ...]:
    new = list(items)
    new[index] = new[index]._replace(**changes)
    return tuple(new)


_NOT_NOW = {
    Stage.SIGN_UP: "This night has not started yet.",
    Stage.PLAYING: "This night has already started.",
    Stage.OVER: "This night is over. `/night start` opens a new one.",
}
