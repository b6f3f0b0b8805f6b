"""What reading a file gives: games, what was left out, or the next question."""

import math
import re
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from datetime import date
from enum import Enum, auto
from typing import NamedTuple, TypeVar

from bot.core.refusal import Refusal
from bot.features.importing.reading.cells import Row
from bot.features.importing.reading.headings import Heading
from bot.features.importing.reading.values import SAMPLED, Kind, ends_a_game, pairs_in, points_in
from bot.text.words import score_words
from euchre.ai.levels import Level
from euchre.errors import quote
from euchre.rules import Rules
from euchre.scorebook.results import Ending
from euchre.tournaments.ranking import Tallied

T = TypeVar("T")

#: Begins the keys of the answers that hold for any sheet with the same headings.
LASTING = "layout"
LEAVE_OUT = "leave out"
#: The answer that each side has been given the other's score.
SWAPPED = "swapped"
LIKEWISE = "I will read the others like it."


class Role(Enum):
    """What a column is taken to be. Names are stored, and values are shown. A menu holds 25."""

    IGNORED = "Left out"
    DATE = "Date"
    WINNERS = "Winners"
    LOSERS = "Losers"
    WINNING_SCORE = "Winners' score"
    LOSING_SCORE = "Losers' score"
    SIDE_1 = "Side 1's players"
    SIDE_2 = "Side 2's players"
    SCORE_1 = "Side 1's score"
    SCORE_2 = "Side 2's score"
    MARGIN = "The winning margin"
    BOTH_SCORES = "Both scores, as in 10-7"
    WHO_WON = "Who won"
    TEAM = "A team's name"
    PLAYERS = "Players, of any side"
    POINTS = "One player's score"
    ROUND = "Round, table or game number"
    SIDE_3 = "Side 3's player"
    SCORE_3 = "Side 3's score"
    GAME = "Euchre, Bid Euchre or Pepper"
    COUNTS = "Whether the game counts"
    SEASON = "Season"
    TIME = "Time"
    MONTH = "Month"
    YEAR = "Year"


SIDES = Role.SIDE_1, Role.SIDE_2, Role.SIDE_3
SCORES = Role.SCORE_1, Role.SCORE_2, Role.SCORE_3
NAMING = *SIDES, Role.WINNERS, Role.LOSERS, Role.PLAYERS
SCORING = *SCORES, Role.WINNING_SCORE, Role.LOSING_SCORE, Role.BOTH_SCORES, Role.POINTS


class Shape(Enum):
    """How a table holds its games. The values that are words say why it holds none."""

    #: The bot's own games.csv.
    EXPORT = auto()
    #: A row names every side.
    SIDES = auto()
    #: A row has a score for each player, and partners have the same.
    SEATS = auto()
    #: A row is one player or one side, and several make a game.
    GROUPED = auto()
    TALLY = "has totals for each player or team, and names no partners or opponents for a game"
    ROSTER = "lists who is on each team"
    HANDS = "has a row for each hand, and I need each game's final score"
    NO_SCORES = "has no column of scores, such as 10-7, and each game needs its score"
    NO_PLAYERS = "needs a row for each game, and I cannot tell which columns say who played whom"


@dataclass(eq=False)
class Column:
    index: int
    title: str
    heading: Heading
    #: Its first cells that are not empty.
    sample: list[str]
    kind: Kind
    role: Role = Role.IGNORED
    #: Which side it is about. It starts as its heading's.
    label: str = ""
    #: It is left out, but may matter.
    doubtful: bool = False

    def at(self, cells: Sequence[str]) -> str:
        return cells[self.index] if self.index < len(cells) else ""

    @property
    def name(self) -> str:
        first, last = divmod(self.index, 26)
        return self.title or f"Column {chr(64 + first) * bool(first)}{chr(65 + last)}"


@dataclass(eq=False)
class Table:
    """Rows under one set of headings."""

    sheet: str
    #: The cells above the headings.
    captions: list[str]
    columns: list[Column]
    rows: list[Row]
    #: Begins the keys of the answers about its columns.
    key: str
    shape: Shape = Shape.NO_PLAYERS
    #: The headings alone did not settle the roles.
    guessed: bool = False

    def having(self, *roles: Role) -> list[Column]:
        return [column for column in self.columns if column.role in roles]

    @property
    def holds_games(self) -> bool:
        return not isinstance(self.shape.value, str)

    @property
    def sides(self) -> dict[Role, Role]:
        """From the left, the role of each side's players, and that of the score that is theirs."""
        roles = dict.fromkeys(c.role for c in self.having(*SIDES, Role.WINNERS, Role.LOSERS))
        return {r: SCORES[SIDES.index(r) if r in SIDES else at % 3] for at, r in enumerate(roles)}

    def finished(self, columns: Sequence[Column]) -> float:
        """The share of the first rows in which these columns hold a usual game's final score."""
        ends = []
        for _, row in self.rows[:SAMPLED]:
            cells = [column.at(row) for column in columns]
            score = [points for points in map(points_in, cells) if points is not None]
            if score := score or [n for cell in cells for pair in pairs_in(cell)[0] for n in pair]:
                ends.append(ends_a_game(score))
        return sum(ends) / max(len(ends), 1)

    def role_key(self, column: Column) -> str:
        return f"{self.key}:{column.index}"

    def place(self, number: int) -> str:
        return f"{self.sheet}, row {number}" if self.sheet else f"Row {number}"

    @property
    def span(self) -> str:
        first, last = self.rows[0][0], self.rows[-1][0]
        return self.place(first) + f" to {last}" * (last > first)


class Player(NamedTuple):
    seat: int
    name: str
    #: Their `spelling_of`, or "#" and their id. Empty for a computer or a deleted person.
    who: str
    level: Level | None = None
    left: bool = False
    helped: bool = False


class PastGame(NamedTuple):
    #: Such as "Row 7".
    place: str
    ended_at: float
    day: date
    rules: Rules
    score: tuple[int, ...]
    ranks: tuple[int, ...] | None
    players: tuple[Player, ...]
    ending: Ending = Ending.PLAYED
    season: str = ""
    exported: bool = False
    #: The file gives no day, so this one is an answer, and may differ next time.
    undated: bool = False
    #: Its number, in an export.
    game_id: str = ""
    minutes: int = 0

    def sentence(self) -> str:
        """Such as "Ann & Bo beat Cy & Di 10–7, 7 March 2024"."""
        ranks = self.ranks or (0,) * len(self.score)
        order = sorted(range(len(ranks)), key=lambda side: ranks[side])
        first, *rest = (
            " & ".join(self.players[seat].name for seat in self.rules.seats_of(side))
            for side in order
        )
        verb = "beat" if ranks.count(0) == 1 else "tied with" if self.ranks else "played"
        score = score_words([self.score[side] for side in order])
        return f"{first} {verb} {' and '.join(rest)} {score}, {day_words(self.day)}"


def day_words(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


class Tally(NamedTuple):
    at: float
    day: date
    #: Each line's player, or pair.
    names: tuple[tuple[str, ...], ...]
    lines: tuple[Tallied, ...]


class Question(NamedTuple):
    """All of it is plain text, which may quote the file."""

    key: str
    text: str
    #: Each answer, and its label.
    choices: Mapping[str, str]
    details: Sequence[str] = ()
    #: The label of a box to type in, if the answer may be typed.
    typed: str = ""


class Unanswered(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class Skipped(NamedTuple):
    place: str
    why: str


@dataclass
class Reading:
    """There are games only if there is neither a question nor a problem."""

    answers: Mapping[str, str]
    #: By `time.thread_time`.
    deadline: float = math.inf
    #: The spellings of the people whom the server has.
    known: Set[str] = frozenset()
    tables: list[Table] = field(default_factory=list)
    #: From the oldest.
    games: list[PastGame] = field(default_factory=list)
    #: Of a file that has no games.
    tally: Tally | None = None
    #: What is not a game.
    skipped: list[Skipped] = field(default_factory=list)
    #: What may be a game, but cannot be read.
    faults: list[Skipped] = field(default_factory=list)
    #: Written beside games that were read.
    notes: list[Skipped] = field(default_factory=list)
    question: Question | None = None
    #: Why there is nothing to import.
    problem: str | None = None
    _for_all: dict[str, str] = field(default_factory=dict)

    def ask(
        self,
        key: str,
        text: str,
        choices: Mapping[str, str],
        *details: str,
        typed: str = "",
        like: re.Pattern[str] | None = None,
    ) -> str:
        """The answer. If there is none yet, or a typed one is not `like` that, reading stops."""
        answer = self.answers.get(key)
        if answer is None or not (answer in choices or (like and like.search(answer))):
            if answer and typed:
                details = (*details, f"⚠️ I could not read {quote(answer)}.")
            raise Unanswered(Question(key, text, choices, details, typed))
        return answer

    def agrees(self, key: str, text: str, *details: str, yes: str = "Yes", no: str = "No") -> bool:
        return self.ask(key, text, {"yes": yes, "no": no}, *details) == "yes"

    def ask_each(
        self, topic: str, case: str, text: str, choices: Mapping[str, str], *details: str
    ) -> str:
        """About each case, until an answer begins with "all". That word is taken off."""
        if (answer := self._for_all.get(topic, "")) not in choices:
            answer = self.ask(f"{topic}:{case}", text, choices, *details)
        if answer.startswith("all "):
            self._for_all[topic] = answer
        return answer.removeprefix("all ")

    def each(self, items: Iterable[T]) -> Iterator[T]:
        """For every long loop, so that no layout can keep the bot busy."""
        for item in items:
            if time.thread_time() > self.deadline:
                raise Refusal("That takes too long to read. Split it, and import each part.")
            yield item

    def skip(self, place: str, why: str) -> None:
        self.skipped.append(Skipped(place, why))

    def fault(self, place: str, why: object) -> None:
        self.faults.append(Skipped(place, str(why)))
