"""A table: a lobby, a game in progress, or one that has just ended. Immutable."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, NamedTuple

from bot.core.refusal import Refusal
from euchre.deals import Deal
from euchre.game import Game
from euchre.levels import Level
from euchre.results import Ending, Entry, Event, Participant, RatingChange
from euchre.rules import Rules
from euchre.scoring import one_hand_can_decide
from euchre.views import View, view_of

LOWEST_RATED_TARGET = 5
#: With fixed hands or mercy, the length of a game that is about as long as one to 5.
FEWEST_RATED_HANDS = 4


class Person(NamedTuple):
    id: int
    name: str


@dataclass(frozen=True, slots=True)
class Seat:
    #: Whose seat it is, even while they are away.
    person: Person | None = None
    #: The computer that plays when no person does.
    level: Level = Level.EXPERT
    #: A computer holds the seat until its person reclaims it.
    away: bool = False
    #: Turns in a row that ran out of time.
    misses: int = 0
    #: Takes the seat at the next deal.
    heir: Person | None = None

    @property
    def player(self) -> Person | None:
        """The person who makes this seat's moves."""
        return None if self.away else self.person


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    OVER = "over"


class Vote(StrEnum):
    CONCEDE = "concede"
    CALL_OFF = "call off"


@dataclass(frozen=True, slots=True)
class Setup:
    """Everything about a table that is not in its log. It is saved whenever it changes."""

    guild_id: int
    channel_id: int
    rules: Rules
    seats: tuple[Seat, ...]
    host_id: int | None = None
    #: Seconds for a turn, or 0 for no timer.
    timer: int = 90
    pace: float = 1.2
    practice: bool = False
    status: Status = Status.LOBBY
    paused: bool = False
    paused_by: int | None = None

    #: A night's table plays on without people, never idles out, and only its night ends it.
    night_id: int | None = None
    #: The night's own name for this table, by which it finds it again after a restart.
    tag: str = ""
    #: A line above the table, such as "Round 2, table 3".
    title: str = ""
    #: Deals fixed in advance. The finished game is then sealed until its night opens it.
    deals: tuple[Deal, ...] = ()
    #: Computers play out every seat at once, and nobody can reclaim one.
    hurried: bool = False

    participants: tuple[Participant, ...] = ()
    #: Each person who has held cards in this game, and the seat: (user, seat).
    sat: tuple[tuple[int, int], ...] = ()
    taken_over: bool = False
    votes: tuple[tuple[int, Vote], ...] = ()

    ending: Ending | None = None
    conceded_by: int | None = None
    #: Why the table closed early, in a sentence.
    closing_note: str = ""
    rating_changes: tuple[RatingChange, ...] = ()


@dataclass(frozen=True, slots=True)
class Table:
    id: int
    setup: Setup
    game: Game
    log: tuple[Entry, ...] = field(default=(), repr=False)
    #: Counts deals, moves and take-backs, so it never repeats.
    decision: int = 0
    #: When the current wait began, and when a person last acted. Not saved: a restart
    #: starts both afresh, so that time while the bot was down counts against nobody.
    waiting_since: float = 0.0
    touched_at: float = 0.0

    def __repr__(self) -> str:
        return f"Table({self.id})"  # The default would print every hand.

    @classmethod
    def new(cls, setup: Setup) -> "Table":
        """A lobby. It gets its id when the manager opens it."""
        return cls(0, setup, Game.new(setup.rules))

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def seats(self) -> tuple[Seat, ...]:
        return self.setup.seats

    @property
    def status(self) -> Status:
        return self.setup.status

    @property
    def people(self) -> list[Person]:
        return [seat.person for seat in self.seats if seat.person]

    @property
    def stalled(self) -> bool:
        """No person holds a seat, so play has stopped."""
        return self.setup.night_id is None and not any(seat.player for seat in self.seats)

    @property
    def is_rated(self) -> bool:
        rules = self.rules
        if self.setup.practice or 0 < rules.mercy < FEWEST_RATED_HANDS:
            return False
        if rules.hands:
            return rules.hands >= FEWEST_RATED_HANDS
        return rules.target >= LOWEST_RATED_TARGET

    @property
    def has_stakes(self) -> bool:
        """Whether walking away is now a loss."""
        if self.setup.practice or not self.game.hands:
            return False
        # Or one could win in a hand when the cards are good, and quit for free when they are not.
        return self.game.hands_scored > 0 or (self.is_rated and one_hand_can_decide(self.rules))

    def seat_of(self, user_id: int) -> int | None:
        for index, seat in enumerate(self.seats):
            if seat.person and seat.person.id == user_id:
                return index
        return None

    def own_seat(self, user_id: int) -> int:
        seat = self.seat_of(user_id)
        if seat is None:
            raise Refusal("You are not seated at this table.")
        return seat

    def name_of(self, seat: int) -> str:
        person = self.seats[seat].person
        return person.name if person else computer_name(seat)

    def view(self, seat: int | None) -> View:
        return view_of(self.game, seat)

    def require(self, status: Status) -> None:
        if self.status is not status:
            raise Refusal(_NOT_NOW[self.status])

    def require_open(self) -> None:
        if self.status is Status.OVER:
            raise Refusal(_NOT_NOW[self.status])

    def set(self, **changes: Any) -> "Table":
        return replace(self, setup=replace(self.setup, **changes))

    def set_seat(self, index: int, **changes: Any) -> "Table":
        seats = list(self.seats)
        seats[index] = replace(seats[index], **changes)
        return self.set(seats=tuple(seats))

    def logged(self, entry: Entry, game: Game | None = None) -> "Table":
        """With one more line in the log. The manager stamps it with the time."""
        decision = self.decision + (entry.event in DECISIONS)
        log, times = (*self.log, entry), (self.waiting_since, self.touched_at)
        return Table(self.id, self.setup, game or self.game, log, decision, *times)


DECISIONS = (Event.DEAL, Event.MOVE, Event.TAKE_BACK)

_NOT_NOW = {
    Status.LOBBY: "This game has not started yet.",
    Status.PLAYING: "This game has already started.",
    Status.OVER: "This game is over. `/euchre start` opens a new one.",
}


def computer_name(seat: int) -> str:
    return f"Bot {seat + 1}"
