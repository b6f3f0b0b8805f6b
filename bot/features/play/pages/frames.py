"""The shapes of what a table's page is sent. They name seats, never a person's or a channel's id.

After changing one, run `.ci/check-page --write` to bring the page's types up to date.
"""

from typing import TypeAlias

from msgspec import Raw, field

from bot.features.play.reactions import Reaction
from bot.features.play.views.offers import Control
from bot.tables.offers import Offer
from bot.tables.setup import Status
from bot.text.hand_in_play import Choice
from bot.text.rule_menus import Item, Menu
from bot.web.felt import Hand, Held, Part, Seat
from bot.web.frames import Door, Frame, Next, Refused, Restarting
from bot.web.site_map import Link
from euchre.ai.levels import Level


class Side(Part):
    names: list[str]
    score: int


class Result(Part):
    title: str
    #: Sides, and whether the viewer is among the winners.
    winners: tuple[int, ...]
    won: bool
    sides: list[Side]
    note: str
    #: Each name, before and after.
    ratings: list[tuple[str, int, int]]
    links: tuple[Link, ...] = ()


class Table(Part):
    id: int
    decision: int
    status: Status
    title: str
    rules: str
    #: Such as "Hand 2 of 4".
    progress: str
    seats: list[Seat]
    score: tuple[int, ...]
    markers: bool
    game_point: tuple[int, ...]
    stopped: bool
    timer: int
    deadline: float | None
    hand: Hand | None
    result: Result | None


class PageNotice(Part):
    words: str
    #: It stays for as long as frames carry it. Otherwise it is news, to be read once.
    lasting: bool


class Chair(Part):
    """A seat, before the game starts."""

    host: bool
    #: Of the computer that would play there. None if a person will.
    level: Level | None
    may_sit: bool


class Lobby(Part):
    #: Each rule in force, and what it means.
    rules: list[tuple[str, str]]
    chairs: list[Chair]
    #: These are empty for all but the host.
    menus: list[Menu]
    levels: list[Item]


class You(Part):
    seat: int | None
    cards: list[Held]
    #: What the table waits for, and more about that.
    headline: tuple[str, str]
    offers: dict[Offer, Control]
    notices: list[PageNotice]
    reactions: list[Reaction]
    lobby: Lobby | None = None
    #: They have no Discord account.
    guest: bool = False
    links: tuple[Link, ...] = ()
    #: These are empty unless it is the viewer's turn.
    choices: list[Choice] = field(default_factory=list)
    #: Rules that take a usual call away from this turn.
    restrictions: str = ""
    tip: str = ""
    #: For a tap on a card that may not be played.
    why_not: str = ""
    #: Their one choice is to play a card, which the page may do for them.
    only_card: bool = False


class State(Frame, tag="table"):
    now: float
    #: Encoded once for all who are told the same.
    table: Table | Raw
    you: You


class Ended(Frame):
    """For a page that comes back after its table has been cleared away."""

    result: Result
    rematch: bool


class Advice(Frame, tag="hint"):
    decision: int
    move: str
    title: str
    words: str


class Cost(Frame, tag="warning"):
    """A hint would make a win unrated."""

    decision: int


class Invited(Frame):
    #: Empty once the seat is no longer held.
    words: str


class Heard(Frame):
    seat: int
    words: str


class Presets(Frame):
    menu: Menu


class Here(Frame):
    pass


Sent: TypeAlias = (
    State
    | Ended
    | Advice
    | Cost
    | Invited
    | Heard
    | Presets
    | Here
    | Door
    | Next
    | Refused
    | Restarting
)
