"""One row as a game: as a club types it, or as the bot exports it."""

import re
import unicodedata
from collections import Counter
from dataclasses import replace
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from bot.core.names import one_line
from bot.core.refusal import Refusal
from bot.features.importing.columns import Columns
from bot.features.importing.dates import When
from bot.results.exports import AMPERSAND
from db.games import ANONYMOUS, GUEST_IDS
from db.results import LARGEST_ID
from euchre.ai.levels import Level
from euchre.errors import quote
from euchre.forms import GAME_TYPES
from euchre.rules import Rules
from euchre.scorebook.in_person import doubt_about, result_in_person
from euchre.scorebook.results import Ending, rank_sides

_BETWEEN_NAMES = re.compile(r"\s*(?:[&/+,;\n]|\sand\s)\s*", re.IGNORECASE)
_POINTS = r"([-+]?\d{1,3})(?:[.,]0+)?"
_BOTH_SCORES = re.compile(rf"{_POINTS}\s*(?:[-–—:/]|to|vs?)\s*{_POINTS}", re.IGNORECASE)
_EXPORTED_NAME = re.compile(rf"(.*?)(?: \(({'|'.join(Level)})\))?( \(left\))?( \(helped\))?")
_GAME_TYPES = {name: key for key, form in GAME_TYPES.items() for name in (key, form.title.lower())}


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
    #: The score, or the number of players, looks like a slip.
    unlikely: bool = False


class Line(NamedTuple):
    place: str
    cells: list[str]
    columns: Columns

    def at(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    def other(self, name: str) -> str:
        return self.at(self.columns.others[name]) if name in self.columns.others else ""


def spelling_of(name: str) -> str:
    """The same for names that differ only in case, accents, punctuation or spacing."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    kept = "".join(" " if unicodedata.category(char)[0] in "PC" else char for char in plain)
    return " ".join(kept.split()) or f"({plain})"


def game_in(line: Line, when: When) -> PastGame:
    """Raises `Refusal` or `EuchreError`, with the cause."""
    return (_exported if line.columns.is_export else _typed)(line, when)


@lru_cache(maxsize=2048)
def _name(cell: str) -> tuple[str, str]:
    """As it is shown, and its spelling."""
    name = one_line(unicodedata.normalize("NFC", cell)).removeprefix("@")
    return name[:32] or "?", spelling_of(name)


def _points(cell: str) -> int:
    if found := re.fullmatch(_POINTS, cell.replace("−", "-")):
        return int(found[1])
    raise Refusal(f"{quote(cell)} is not a score." if cell else "A score is missing.")


def _scores(line: Line, sides: int) -> list[int]:
    written = [*map(line.at, line.columns.scores)]
    if len(written) > 1:
        return [*map(_points, written[:sides])]
    if found := _BOTH_SCORES.fullmatch(written[0].replace("−", "-")):
        return [*map(int, found.groups())]
    turned = " A spreadsheet may have made a date of it: give each side's score its own column."
    raise Refusal(
        f"{quote(written[0])} is not two scores, as in 10-7.{turned * (len(written[0]) > 4)}"
    )


def _game_type(line: Line) -> str:
    cell = line.other("game")
    if re.fullmatch(r"(game|g)?[\s#]*[\d.,]*", cell, re.IGNORECASE):  # Only numbering the games.
        return Rules().game
    if key := _GAME_TYPES.get(spelling_of(cell)):
        return key
    titles = ", ".join(form.title for form in GAME_TYPES.values())
    raise Refusal(f"The game {quote(cell)} is not one of {titles}.")


def _typed(line: Line, when: When) -> PastGame:
    sides = []
    for side in line.columns.sides:
        written = [*filter(None, map(line.at, side))]
        names = _BETWEEN_NAMES.split(written[0]) if len(written) == 1 else written
        sides.append([_name(name) for name in names if name])
    sides = sides if sides[-1] else sides[:2]
    if not all(sides):
        raise Refusal("A side has no players.")
    ranked = [*zip(_scores(line, len(sides)), sides, strict=True)]
    if not line.columns.winners_first:
        ranked.sort(key=lambda side: -side[0])
    people = [person for _, side in ranked for person in side]
    for who, seats in Counter(who for _, who in people).items():
        if seats > 1:
            raise Refusal(f"{quote(next(n for n, w in people if w == who))} is named twice.")
    if len(ranked) == 3 and len(people) > 3:
        raise Refusal("With three sides, each has one player.")
    numbered, winners = [(n, name) for n, (name, _) in enumerate(people)], len(ranked[0][1])
    result = result_in_person(
        _game_type(line), numbered[:winners], numbered[winners:], ranked[0][0], ranked[-1][0]
    )
    game = result.game
    if len(ranked) == 3:
        score = tuple(points for points, _ in ranked)
        game = game._replace(score=score, winner=0 if score[0] > score[1] else None)
    uneven = len(ranked) == 2 and len(people) == 3  # Cutthroat, unless a name is missing.
    players = tuple(Player(p.seat, *people[p.user_id or 0]) for p in result.participants)
    return PastGame(
        line.place,
        *when,
        game.rules,
        game.score,
        rank_sides(game),
        players,
        season=line.other("season"),
        unlikely=uneven or doubt_about(replace(result, game=game)) is not None,
    )


@lru_cache(maxsize=256)
def _rules(cell: str) -> Rules:
    options: dict[str, object] = {}
    for key, _, value in (pair.partition("=") for pair in cell.casefold().split()):
        number = int(value) if value.isdecimal() else value
        options[key] = {"true": True, "false": False}.get(value, number)
    return Rules.of(options)


def _exported(line: Line, when: When) -> PastGame:
    rules, ids = _rules(line.other("rules")), iter(line.other("userids").split())
    players: list[Player] = []
    substitutes = []
    for side in range(rules.sides):
        written = line.at(line.columns.sides[side][0]) if side < len(line.columns.sides) else ""
        people = [_exported_player(name, next(ids, "")) for name in written.split(" & ") if name]
        seats = rules.seats_of(side)
        if len(people) < len(seats):
            raise Refusal(f"Side {side + 1} lacks a player.")
        seated = [one._replace(seat=seat) for seat, one in zip(seats, people, strict=False)]
        vacated = next((one.seat for one in seated if one.left or one.level), seats[0])
        players += seated
        substitutes += [one._replace(seat=vacated) for one in people[len(seats) :]]
    players = [*sorted(players), *substitutes]
    named = [player.who for player in players if player.who]
    if len(set(named)) < len(named):
        raise Refusal("Two of its players have the same name.")
    score = tuple(_scores(line, rules.sides))
    results = [line.other(f"result {n + 1}").casefold() for n in range(rules.sides)]
    if len(score) != rules.sides or not (
        set(results) <= {"won", "lost", "tied"} or not any(results)
    ):
        raise Refusal("Each side needs a score, and a result of won, lost or tied.")
    merit = [
        (result != "lost", points * (result == "lost"))
        for result, points in zip(results, score, strict=True)
    ]
    ranks = tuple(sum(other > own for other in merit) for own in merit) if any(results) else None
    ending = next((e for e in Ending if e == line.other("ending").casefold()), Ending.PLAYED)
    return PastGame(
        line.place, *when, rules, score, ranks, tuple(players), ending, line.other("season")
    )


def _exported_player(written: str, user_id: str) -> Player:
    found = _EXPORTED_NAME.fullmatch(one_line(written))
    assert found is not None
    name, who = _name(found[1].replace(AMPERSAND, "&"))
    level = None
    if re.fullmatch(r"\d{13,19}", user_id) and GUEST_IDS.stop <= int(user_id) <= LARGEST_ID:
        who = f"#{user_id}"
    elif found[2] or name == ANONYMOUS:
        who, level = "", found[2] and Level(found[2])
    return Player(0, name, who, level or None, bool(found[3]), bool(found[4]))
