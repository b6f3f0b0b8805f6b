"""What a person may ask of a table, as data. Only the manager decides whether they may."""

from dataclasses import dataclass
from typing import TypeAlias

from bot.tables.setup import Person, Vote
from euchre.ai.levels import Level
from euchre.moves import Move
from euchre.rules import Rules


@dataclass(frozen=True, slots=True)
class Actor:
    """Who asks, and from where."""

    person: Person
    guild_id: int
    #: From any channel but the table's own, only its players reach it.
    channel_id: int | None = None
    #: They may manage messages where they ask.
    moderator: bool = False


@dataclass(frozen=True, slots=True)
class NewTable:
    """A lobby in the actor's channel, with the actor as its host."""

    rules: Rules
    #: Of the computer in each seat.
    levels: tuple[Level, ...]
    timer: int
    pace: float
    practice: bool = False
    seat: int = 0
    #: Deal at once, with computers in the other seats.
    start: bool = False
    #: For a rematch: (seat, the person for whom it is held).
    invited: tuple[tuple[int, Person], ...] = ()
    rematch_of: int | None = None


@dataclass(frozen=True, slots=True)
class Join:
    side: int | None = None


@dataclass(frozen=True, slots=True)
class Rejoin:
    """Join a rematch, in the same seat if it is free."""

    seat: int


@dataclass(frozen=True, slots=True)
class Sit:
    """Join a lobby in that very seat, or move to it."""

    seat: int


@dataclass(frozen=True, slots=True)
class SetRules:
    rules: Rules


@dataclass(frozen=True, slots=True)
class SetLevel:
    #: None for every seat.
    seat: int | None
    level: Level


@dataclass(frozen=True, slots=True)
class SetTimer:
    seconds: int


@dataclass(frozen=True, slots=True)
class Start:
    pass


@dataclass(frozen=True, slots=True)
class MakeMove:
    decision: int
    move: Move


@dataclass(frozen=True, slots=True)
class Consider:
    """Changes nothing, but is refused as a move would be. For the first step of a longer move."""

    decision: int


@dataclass(frozen=True, slots=True)
class TakeBack:
    decision: int


@dataclass(frozen=True, slots=True)
class TakeHint:
    decision: int


@dataclass(frozen=True, slots=True)
class Leave:
    """Give up a seat, a place in the queue for one, or one that is being kept."""

    #: A lobby's old button must not cost anyone a game.
    only_lobby: bool = False


@dataclass(frozen=True, slots=True)
class ComeBack:
    """Take a seat that a computer holds while its person is away, or that is kept for them."""


@dataclass(frozen=True, slots=True)
class AskForSeat:
    #: None for any.
    seat: int | None = None


@dataclass(frozen=True, slots=True)
class SetPaused:
    paused: bool


@dataclass(frozen=True, slots=True)
class VoteToEnd:
    choice: Vote


@dataclass(frozen=True, slots=True)
class WithdrawOffer:
    pass


@dataclass(frozen=True, slots=True)
class EndAsModerator:
    pass


Command: TypeAlias = (
    Join
    | Rejoin
    | Sit
    | SetRules
    | SetLevel
    | SetTimer
    | Start
    | MakeMove
    | Consider
    | TakeBack
    | TakeHint
    | Leave
    | ComeBack
    | AskForSeat
    | SetPaused
    | VoteToEnd
    | WithdrawOffer
    | EndAsModerator
)
