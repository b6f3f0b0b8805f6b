"""What the words of a heading say."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

WON, LOST, US, THEM = "won", "lost", "us", "them"


class Topic(Enum):
    """A heading's is the first that any of its words has."""

    DATE = auto()
    #: Plainly no part of a result.
    ASIDE = auto()
    #: Of one hand.
    HAND = auto()
    SCORE = auto()
    TOTAL = auto()
    RESULT = auto()
    PARTNER = auto()
    PLAYER = auto()
    TEAM = auto()
    #: It only names a side, as "Home" does.
    SIDE = auto()
    TIME = auto()
    YEAR = auto()
    MONTH = auto()
    SEASON = auto()
    GAME = auto()
    ROUND = auto()
    #: It may hold dates.
    DAY = auto()
    UNKNOWN = auto()


PEOPLE = Topic.PLAYER, Topic.PARTNER, Topic.TEAM, Topic.SIDE
_WORDS = {
    Topic.DATE: "date dates timestamp datetime",
    Topic.ASIDE: "note notes comment comments remarks location venue where host hosted scorer "
    "scorekeeper email phone loner loners alone euchres euchred marches tricks hands margin diff "
    "difference rating elo by paid fee dues prize duration minutes status division vs v dealer "
    "seat event tournament skunk skunked target",
    Topic.HAND: "hand trump maker caller",
    Topic.SCORE: "score scores scored point points pts pt final pf pa ours theirs",
    Topic.TOTAL: "total totals wins losses ties rank avg average pct percent gp games standing "
    "standings place record",
    Topic.RESULT: "result results outcome wl",
    Topic.PARTNER: "partner partners teammate mate",
    Topic.PLAYER: "player players name names p member members person who matchup captain",
    Topic.TEAM: "team teams side pair couple partnership t teamname",
    Topic.TIME: "time",
    Topic.YEAR: "year",
    Topic.MONTH: "month",
    Topic.SEASON: "season",
    Topic.GAME: "type variant",
    Topic.ROUND: "game g gm round rd r table tbl match week wk session id no number court index",
    Topic.DAY: "day night when played ended",
}
_TOPICS = {word: topic for topic, words in _WORDS.items() for word in words.split()}
_SIDES = {
    WON: "winner winners winning won win w victor victors",
    LOST: "loser losers losing lost lose loss l",
    THEM: "them they their theirs opponent opponents opposing opp opps against pa allowed conceded",
    US: "us we our ours my me your you pf",
    "home": "home",
    "away": "away visitor visitors visiting road",
    "ns": "ns north south",
    "ew": "ew east west",
} | {colour: colour for colour in ("red", "blue", "black", "white", "green", "yellow")}
_LABELS = {word: label for label, words in _SIDES.items() for word in words.split()}
_COUNTING = ("1 a one first", "2 b two second", "3 c three third", "4 d four fourth", "5", "6")
_NUMBERS = {word: words[0] for words in _COUNTING for word in words.split()}
_FILLERS = {"s", "the", "of", "on", "for", "was", "were", "what", "and", "or", "st", "nd", "utc"}
_JOINED = {
    r"^n$|\bn s\b": "ns",
    r"^e$|\be w\b": "ew",
    r"^s$": "south",
    r"\b(won|lost) by\b": r"\1",
    # These are said of the row's first side, so the other is under them.
    r"\b(?:lost (?:to|against|vs?)|(?:beaten|defeated) by)\b": "winners",
    r"\b(?:(?:won|win) (?:against|over|vs?)|beat|defeated|def)$": "losers",
    r"\brunners? up\b|^non win\w+": "losers",
    r"^(?:played |partnered )?with$": "partner",
    r"\b(?:to win|played to)$": "target",
    r"\bother (?=team|side|pair)|\bopposition\b": "them ",
    r"\b(?:w|win|won) (?:or )?(?:l|loss|lost|lose)(?: t)?$": "wl",
    r"\b(team|pair)( \w+)? (?:name|no|number|id)\b": r"teamname\2",
    r"(?<=score) for$|(?<=points) for$|(?<=pts) for$|^for$": " us",
    r"\b(winner|loser|team|player|home|away)(?=score|team|player)": r"\1 ",
}
_NUMBERED = re.compile(r"\b(?:game|g|gm|round|rd|r|table|week|wk|set) (\d+)\b")
#: Which side a label is, where a sheet's sides and scores are not labelled alike.
RANKS = {"1": 0, "2": 1, "3": 2, "home": 0, "away": 1, "ns": 0, "ew": 1, US: 0, THEM: 1}


class Heading(NamedTuple):
    topic: Topic
    #: The side that it names, if any.
    label: str
    #: The number in "Player 2".
    seat: str
    #: The number in "Game 2".
    game: str
    words: frozenset[str]
    #: Every word is known.
    plain: bool


def among(title: str, titles: Sequence[str]) -> Heading:
    """Some words mean another thing beside others."""
    if any(re.search(r"(?i)[a-z][ _]?0(?!\d)", one) for one in titles):  # A program counts from 0.
        title = re.sub(r"(?<!\d)\d(?!\d)", lambda digit: str(int(digit[0]) + 1), title)
    if title.upper() == "W" and {"N", "S", "E"} <= {one.upper() for one in titles}:
        return heading_of("west")
    if title in ("F", "A") and {"F", "A"} <= {*titles} and "B" not in titles:
        return heading_of("pf" if title == "F" else "pa")
    if {"host", "guest"} <= {one.casefold().removesuffix("s") for one in titles}:
        title = re.sub(r"(?i)\bhosts?\b", "home", re.sub(r"(?i)\bguests?\b", "away", title))
    labels = {heading_of(one).label for one in titles}
    if "away" in labels and not heading_of(title).label.isalpha():
        title = {"HS": "H score", "AS": "A score"}.get(title, title)
        title = "away" if title == "V" and "H" in titles else title
        home = r"(?i)\b(?:h|host(?= \w))\b" if "home" in labels else r"(?i)\b(?:h|hosts?)\b"
        title = re.sub(home, "home", re.sub(r"(?i)\ba\b", "away", title))
    return heading_of(title)


def _team_in(words: list[str]) -> str:
    """A number is a seat's in "First team 2", "Team player 2" and "Team X 2"."""
    at = next(at for at, word in enumerate(words) if _TOPICS.get(word) is Topic.TEAM)
    before, after = words[:at], words[at + 1 :]
    if {*before[-1:]} & {"first", "second", "third", "st", "nd"}:
        after = before[-2:]
    elif after and after[0] in ("player", "member"):
        return ""
    elif after and after[0] not in {*_TOPICS, *_NUMBERS, *_FILLERS}:
        return after[0]
    return next((_NUMBERS[word] for word in (*after, *before) if word in _NUMBERS), "")


@lru_cache(maxsize=4096)
def heading_of(title: str) -> Heading:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", "number" if title == "#" else title)
    said = " ".join(re.findall(r"[^\W\d_]+|\d+", spaced.casefold()))
    for pattern, joined in _JOINED.items():
        said = re.sub(pattern, joined, said)
    game = _NUMBERED.search(said)
    words = _NUMBERED.sub("", said).split()
    labels = [_LABELS[word] for word in words if word in _LABELS]
    label = next((one for one in (WON, LOST, THEM, *labels) if one in labels), "")
    numbers = [_NUMBERS[word] for word in words if word in _NUMBERS]
    topics = {_TOPICS[word] for word in words if word in _TOPICS}
    if label or any(word in _NUMBERS and not word.isdigit() for word in words):
        topics.add(Topic.SIDE)
    topic = next((one for one in Topic if one in topics), Topic.ROUND if game else Topic.UNKNOWN)
    if not label and numbers:
        if Topic.TEAM in topics:
            label = _team_in(words)
        elif len(numbers) > 1 or "players" in words or topic not in (Topic.PLAYER, Topic.PARTNER):
            label = numbers[0]
    plain = topic is not Topic.UNKNOWN and all(
        word in _TOPICS or word in _LABELS or word in _NUMBERS or word in _FILLERS for word in words
    )
    seat = numbers[-1] if numbers else ""
    return Heading(topic, label, seat, game[1] if game else "", frozenset(words), plain)
