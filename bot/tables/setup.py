"""Everything about a table that is not in its log. It is saved by these names: see `saving`."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from euchre.ai.levels import Level
from euchre.conventions import Conventions
from euchre.deals import Deal
from euchre.moves import Move
from euchre.rules import Rules
from euchre.scorebook.results import Ending, Participant, RatingChange

#: Seconds after which any player may resume.
OLD_PAUSE = 10 * 60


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
    next_person: Person | None = None
    #: May take the seat at once, until the hand ends: they just left it, or had it last game.
    kept_for: Person | None = None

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


class Happening(StrEnum):
    TIMED_OUT = "timed out"
    #: A computer holds their seat, and then they reclaim it.
    AWAY = "away"
    BACK = "back"
    LEFT = "left"
    #: Their seat went to someone else while they were away.
    REPLACED = "replaced"
    #: They took a seat that was kept for them.
    RETURNED = "returned"
    SAT_IN = "sat in"
    HOSTS = "hosts"
    RESUMED = "resumed"
    WITHDREW = "withdrew"
    ENDED = "ended"
    #: A rematch holds a seat for them, and then they turn it down.
    INVITED = "invited"
    DECLINED = "declined"
    #: The table will soon close as idle. It names nobody.
    REMINDED = "reminded"


@dataclass(frozen=True, slots=True)
class Notice:
    #: Counts from 1 at each table.
    number: int
    what: Happening
    person: Person | None
    seat: int | None
    #: The table's decision, and the length of its log, at the time.
    decision: int
    logged: int
    #: What the timer played. Only its owner's projection has the card of a discard.
    move: Move | None = None


class Hints(StrEnum):
    ALWAYS = "always"
    #: While only one person has held cards.
    SOLO = "solo"
    NEVER = "never"


@dataclass(frozen=True, slots=True)
class Policy:
    """What a table allows. The defaults are those of `/euchre start`."""

    hints: Hints = Hints.SOLO
    #: False keeps it out of the ratings, however long the game is.
    rated: bool = True
    #: Every hand is open, and moves can be taken back.
    practice: bool = False
    #: The finished game is kept from history until its owner opens it.
    sealed: bool = False
    #: Play stops when no person holds a seat, and the table closes if it stands idle.
    idles: bool = True
    #: Its players may end it, pause it, and take seats. Otherwise only its owner does.
    run_by_players: bool = True
    #: Only its players reach it. It has no public message or ping, and holds no channel.
    private: bool = False
    #: Its owner makes the computers' moves: always the same ones, however long that takes.
    fixed_replies: bool = False


PRACTICE = Policy(hints=Hints.ALWAYS, rated=False, practice=True)


@dataclass(frozen=True, slots=True)
class Owner:
    """The night, league or daily deal that a table belongs to."""

    #: Such as "night", which is also the name of its command.
    kind: str
    id: int
    #: The owner's own name for this table, by which it finds it again after a restart.
    tag: str = ""


@dataclass(frozen=True, slots=True)
class Setup:
    guild_id: int
    channel_id: int
    rules: Rules
    seats: tuple[Seat, ...]
    host_id: int | None = None
    #: Seconds for a turn, or 0 for no timer.
    timer: int = 90
    pace: float = 1.2
    policy: Policy = Policy()
    owner: Owner | None = None
    #: A line above the table, such as "Round 2, table 3".
    title: str = ""
    #: Deals fixed in advance.
    deals: tuple[Deal, ...] = ()
    #: The game that it follows.
    rematch_of: int | None = None
    #: An invitation keeps the lobby open until then.
    open_until: float = 0.0
    #: Someone whom no organiser has admitted has a place, or has had one since the start.
    with_guest: bool = False
    #: Guests whom the host has sent away.
    removed: tuple[int, ...] = ()

    status: Status = Status.LOBBY
    paused: bool = False
    paused_by: int | None = None
    #: The pause has lasted so long that any player may end it.
    pause_is_old: bool = False
    #: When its players were last warned that it would close as idle.
    reminded_at: float = 0.0
    #: The latest few.
    notices: tuple[Notice, ...] = ()
    #: Computers play out every seat at once, and nobody can reclaim one.
    hurried: bool = False
    participants: tuple[Participant, ...] = ()
    #: Each person who has held cards in this game, and the seat: (user, seat).
    sat: tuple[tuple[int, int], ...] = ()
    votes: tuple[tuple[int, Vote], ...] = ()

    ending: Ending | None = None
    ended_at: float = 0.0
    conceded_by: int | None = None
    #: Why the table closed early, in a sentence.
    closing_note: str = ""
    rating_changes: tuple[RatingChange, ...] = ()
    #: How often this has been saved. With the log's length, it numbers the revisions.
    saves: int = 0
    #: By seat, the conventions of this hand. Empty if no seat has any.
    agreed: tuple[Conventions, ...] = ()


def computer_name(seat: int) -> str:
    return ("Ampbot", "Boltbot", "Cogbot", "Diskbot", "Echobot", "Fusebot")[seat]
