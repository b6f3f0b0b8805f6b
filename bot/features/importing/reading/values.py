"""What one cell holds."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto

#: Of each column, so many cells say what it holds.
SAMPLED = 100
#: What the winners of a usual game have.
FINAL = range(10, 14)
MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])\.?"
)
_DAY, _YEAR = r"\d\d?(?:st|nd|rd|th)?(?![\d:])", r"(?:[-/., ]+\d{4}|[-/, ]+'?\d\d)(?![\d:])"
DATE = re.compile(
    r"(?<![\w/.-])(?<!week )(?<!wk )(?<!round )(?<!game )"
    r"(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?([-/.]) ?\d\d?\1 ?(?:\d{4}|\d\d)(?!\d)"
    rf"|{_DAY}[-/.]? ?(?:of )?{MONTH}(?:{_YEAR})?|{MONTH}[-/ ]*{_DAY}(?:{_YEAR})?)",
    re.IGNORECASE,
)
WHOLE_MONTH = re.compile(rf"(?<!\d )(?<!\d\w\w )\b{MONTH} \d{{4}}", re.IGNORECASE)
BETWEEN_PARTNERS = re.compile(r"\s*(?:\sw/|[&/\\+;|\n]|\s(?:and|with|(?-i:n|et|und))\s)\s*", re.I)
SEVERAL = re.compile(rf"{BETWEEN_PARTNERS.pattern}|,| - ", re.IGNORECASE)
TOTAL = re.compile(r"(?:\w+ )?(?:(?:sub)?totals?|sum|averages?|avg|mean)(?: \w+)?\W*", re.I)
OTHER_GAMES = re.compile("hearts|spades|bridge|crib|pinochle|rummy|poker", re.IGNORECASE)
NAME_LIKE = re.compile(r"^[^\W\d_][^\d!:]{0,45}$")
#: Its groups are the words for the first side winning, and for the second.
BETWEEN_SIDES = re.compile(
    r"\s+(?:vs?\.?|versus|against|@|(beat|def\.?|defeated|over|(?-i:d\.))|(lost to))\s+", re.I
)
#: Beside one side's points, as in "W 10" and "7 (L)".
MARKED = re.compile(r"^([WL])[ :]+(?=-?\d+$)|(?<=\d) ?\(?([WL])\)?$", re.IGNORECASE)

_NUMBER = re.compile(r"[-+−]?\d+(?:[.,]\d+)?%?")
_POINTS = re.compile(r"([-+]?\d{1,3})(?:[.,]0+)?(?: ?(?:pts?|points?))?\*?", re.IGNORECASE)
_PAIR = re.compile(r"(?<![\d-])(-?\d{1,3})\s*(?:[-‐‑–—:/]|to|vs?)\s*(-?\d{1,3})(?!\d)", re.I)
_NOTHING = re.compile(r"[-–—?_. ]*|n/?a|tb[adc]|#(?:n/a|ref!|value!|name\?)|null|none", re.I)
_WON = {"w", "win", "won", "winner", "y", "yes", "true", "x", "✓", "✔", "✅"}
#: Between two sides.
VERBS = {"beat", "def", "def.", "defeated", "lost to"}
_WON |= VERBS - {"lost to"}
_LOST = {"l", "loss", "lost", "lose", "loser", "n", "no", "false", "lost to"}
TIED = {"t", "tie", "tied", "draw", "drawn"}


class Kind(Enum):
    """Where as many cells are of one as of another, the earlier is the column's."""

    DATE = auto()
    PAIR = auto()
    NUMBER = auto()
    MARK = auto()
    TEXT = auto()
    EMPTY = auto()


def is_blank(cell: str) -> bool:
    return not cell or bool(_NOTHING.fullmatch(cell))


def points_in(cell: str) -> int | None:
    found = _POINTS.fullmatch(MARKED.sub("", cell.replace("−", "-")))
    return int(found[1]) if found else None


def ends_a_game(score: Sequence[int]) -> bool:
    *rest, highest = sorted(score)
    return highest in FINAL and max(rest, default=highest) < FINAL[0]


def mark_in(cell: str) -> bool | None:
    """Whether it says won or lost."""
    word = cell.casefold()
    return True if word in _WON else False if word in _LOST else None


def mark_beside(cell: str) -> bool | None:
    found = MARKED.search(cell)
    return mark_in(found[1] or found[2]) if found else None


def pairs_in(cell: str) -> tuple[list[tuple[int, int]], bool | None]:
    """The scores in "10-7", "10-7, 8-10" or "L 7-10", and whether it says won or lost."""
    cell = re.sub(r"(?<=\d)−", "-", cell).replace("−", "-")
    cell = re.sub(r"^(\d\d?)(?::(\d\d):00| (\d\d?))$", r"\1-\2\3", cell)  # 10:7 becomes a time.
    rest = re.sub("(?i)loner|skunk(ed)?", "", _PAIR.sub("", cell)).strip(" ,;()!\n")
    if rest and mark_in(rest) is None:
        return [], None
    return [(int(a), int(b)) for a, b in _PAIR.findall(cell)], mark_in(rest)


def kind_of(cell: str) -> Kind:
    if is_blank(cell) or cell.casefold() in ("v", "v.", "vs", "vs.", "@", "at"):
        return Kind.EMPTY
    if _NUMBER.fullmatch(cell) or points_in(cell) is not None:
        return Kind.NUMBER
    if pairs_in(cell)[0]:
        return Kind.PAIR
    if DATE.search(cell):
        return Kind.DATE
    return Kind.TEXT if mark_in(cell) is None and cell.casefold() not in TIED else Kind.MARK


def kind_of_most(cells: Sequence[str]) -> Kind:
    kinds = Counter[Kind](kind for kind in map(kind_of, cells) if kind is not Kind.EMPTY)
    return max(Kind, key=lambda kind: kinds[kind]) if kinds else Kind.EMPTY


def mostly(pattern: re.Pattern[str], cells: Sequence[str]) -> bool:
    return 2 * sum(bool(pattern.search(cell)) for cell in cells) >= len(cells) > 0
