"""A row of the bot's own games.csv."""

import re
from functools import lru_cache

from bot.core.names import one_line, spelling_of
from bot.core.refusal import Refusal
from bot.features.importing.reading.dates import Calendar
from bot.features.importing.reading.lines import Line
from bot.features.importing.reading.model import PastGame, Player
from bot.features.importing.reading.names import shown
from bot.features.importing.reading.scores import points_of
from bot.results.exports import AMPERSAND
from db.games import MINUTES
from db.people import ANONYMOUS, account_of
from db.results import LARGEST_ID
from euchre.ai.levels import Level
from euchre.rules import Rules
from euchre.scorebook.results import Ending

_EXPORTED_NAME = re.compile(rf"(.*?)(?: \(({'|'.join(Level)})\))?( \(left\))?( \(helped\))?")


def under(line: Line, title: str) -> str:
    return next((line.at(c) for c in line.table.columns if c.title.casefold() == title), "")


@lru_cache(maxsize=256)
def _rules(cell: str) -> tuple[Rules, int]:
    """With the minutes of a timed game."""
    options: dict[str, object] = {}
    for key, _, value in (pair.partition("=") for pair in cell.casefold().split()):
        number = int(value) if value.isdecimal() else value
        options[key] = {"true": True, "false": False}.get(value, number)
    minutes = options.pop(MINUTES, 0)
    return Rules.of(options), minutes if isinstance(minutes, int) else 0


def exported_game(line: Line, calendar: Calendar) -> PastGame:
    """Raises `Refusal` or `EuchreError`, with the cause."""
    when = calendar.when(under(line, "ended (utc)"), in_utc=True)
    (rules, minutes), ids = _rules(under(line, "rules")), iter(under(line, "user ids").split())
    players: list[Player] = []
    substitutes = []
    for side in range(rules.sides):
        written = under(line, f"side {side + 1} players")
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
    score = tuple(points_of(under(line, f"side {n + 1} score")) for n in range(rules.sides))
    results = [under(line, f"side {n + 1} result").casefold() for n in range(rules.sides)]
    if any(results) and not set(results) <= {"won", "lost", "tied"}:
        raise Refusal("Each side needs a result of won, lost or tied.")
    merit = [
        (result != "lost", points * (result == "lost"))
        for result, points in zip(results, score, strict=True)
    ]
    ranks = tuple(sum(other > own for other in merit) for own in merit) if any(results) else None
    ending = next((e for e in Ending if e == under(line, "ending").casefold()), Ending.PLAYED)
    season = under(line, "season")
    game = PastGame(line.place, *when, rules, score, ranks, tuple(players), ending, season, True)
    return game._replace(game_id=under(line, "game id"), minutes=minutes)


def _exported_player(written: str, user_id: str) -> Player:
    found = _EXPORTED_NAME.fullmatch(one_line(written))
    assert found is not None
    name = found[1].replace(AMPERSAND, "&")
    name, who, level = shown(name), spelling_of(name), None
    if (
        re.fullmatch(r"\d{13,19}", user_id)
        and (account_of(int(user_id)) or LARGEST_ID) < LARGEST_ID
    ):
        who = f"#{user_id}"
    elif found[2] or name == ANONYMOUS:
        who, level = "", found[2] and Level(found[2])
    return Player(0, name, who, level or None, bool(found[3]), bool(found[4]))
