"""What each column holds, from the words in its heading."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.refusal import Refusal

WON, LOST = "won", "lost"
EXAMPLE = "Date, Winners, Losers, Winning score, Losing score"


def _each(words: str, meaning: str) -> dict[str, str]:
    return dict.fromkeys(words.split(), meaning)


#: By a heading's words, run together.
_FIELDS = {
    **_each("day played playedon when timestamp ended endedutc", "day"),
    **_each("time starttime endtime", "time"),
    **_each("game type gametype variant", "game"),
    **{field: field for field in ("gameid", "status", "ending", "rules", "season", "userids")},
}
_OUTCOMES = _each("winner winners winning won win w", WON) | _each(
    "loser losers losing lost lose l", LOST
)
_SIDES = {
    **_each("1 a one home us we our ns", "1"),
    **_each("2 b two away visitor visitors them they their ew opponent opponents", "2"),
    **_each("3 c three", "3"),
    **_each("4 d four", "4"),
}
_SCORE = {"score", "scores", "point", "points", "pts"}
_PEOPLE = {"team", "side", "pair", "player", "players", "partner", "partners", "name", "names", "p"}
_KNOWN = {*_OUTCOMES, *_SIDES, *_SCORE, *_PEOPLE, "s", "final", "first", "second", "third"}


@dataclass(frozen=True)
class Columns:
    """Indexes into a row."""

    date: int
    #: For each side, those that name its players.
    sides: list[list[int]]
    #: One for each side, or one for all, as in "10-7".
    scores: list[int]
    #: The first side is known to have won.
    winners_first: bool
    #: By the values of `_FIELDS`, and "result 1" and so on.
    others: dict[str, int]
    unused: list[str]
    #: The bot's own games.csv, whose times are in UTC.
    is_export: bool


def _words(heading: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).casefold())


def columns_of(headings: Sequence[str]) -> Columns | None:
    """None if these are not headings. Raises `Refusal` if they are, but some are missing."""
    others: dict[str, int] = {}
    sides: dict[str, list[int]] = defaultdict(list)
    scores: dict[str, list[int]] = defaultdict(list)
    latest = "1"
    for index, words in enumerate(map(_words, headings)):
        if field := "date" if "date" in words else _FIELDS.get("".join(words)):
            others.setdefault(field, index)
        elif words[::2] == ["side", "result"]:
            others[f"result {words[1]}"] = index
        elif words and _KNOWN.issuperset(words):
            marks = (
                known[word] for known in (_OUTCOMES, _SIDES) for word in words if word in known
            )
            side = next(marks, "")
            if _SCORE.intersection(words):
                scores[side].append(index)
            elif side or _PEOPLE.intersection(words):
                # A plain "Partner" belongs with the column before it.
                latest = side or (latest if "partner" in words else f"plain {index}")
                sides[latest].append(index)
    # A plain "Team" or "Player" counts only where a side is not named otherwise.
    plain = [sides.pop(key) for key in list(sides) if key.startswith("plain")]
    if not {"1", WON} & set(sides):
        sides |= dict(zip((key for key in "1234" if key not in sides), plain, strict=False))
    date = others.pop("date", others.pop("day", None))
    if (date is not None) + len(sides) + len(scores) < 3:
        return None

    keys = [key for key in "1234" if key in sides]
    keys = keys if len(keys) > 1 else [key for key in (WON, LOST) if key in sides]
    if date is None or len(keys) < 2:
        lacking = "the date" if date is None else "each side's players"
        raise Refusal(f"I found no column for {lacking}. Use headings such as: {EXAMPLE}.")
    scored = _score_columns(keys, scores)
    if len(keys) > 3 or (len(keys) == 3 and len(scored) != 3):
        raise Refusal(
            "I cannot tell who were partners. Head the players' columns Team 1 player 1, "
            "Team 1 player 2, Team 2 player 1 and Team 2 player 2."
        )
    if not scored:
        raise Refusal(f"I found no column for each side's score. Use headings such as: {EXAMPLE}.")
    named, is_export = [sides[key] for key in keys], {"gameid", "result 1"} <= set(others)
    if not is_export:
        others = {key: others[key] for key in ("time", "game", "season") if key in others}
    used = {date, *scored, *others.values(), *(index for side in named for index in side)}
    unused = [one for index, one in enumerate(headings) if one and index not in used]
    return Columns(date, named, scored, keys[0] == WON, others, unused * (not is_export), is_export)


def _score_columns(keys: Sequence[str], scores: dict[str, list[int]]) -> list[int]:
    for labels in (keys, "123"[: len(keys)]):
        if all(label in scores for label in labels):
            return [scores[label][0] for label in labels]
    plain = scores.get("", [])
    return plain if len(plain) in (1, len(keys)) else []
