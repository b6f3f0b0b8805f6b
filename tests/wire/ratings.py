"""All-time ratings worked out again from the games' scores, with none of the bot's own code.

It knows the games that the runs play: four seats, nobody leaving, and no hints.
"""

import json
import math
import sqlite3
from pathlib import Path

from openskill.models import PlackettLuce

from db.files import check_intact, look_at
from euchre.ai.levels import Level
from euchre.scorebook.ratings import COMPUTERS

START = (1500, 120)
REACH, FEWEST_HANDS, LOWEST_TARGET = 300, 4, 5
MODEL = PlackettLuce(beta=400 / math.log(10) * math.sqrt(2), tau=4, gamma=lambda *_: 1)


def _rate(seats: list[tuple[float, float]], score: list[int]) -> list[tuple[float, float]]:
    teams = [[MODEL.rating(*skill) for skill in seats[side::2]] for side in (0, 1)]
    rated = MODEL.rate(teams, ranks=[float(own < max(score)) for own in score])
    after = []
    for seat, (old, _) in enumerate(seats):
        new = rated[seat % 2][seat // 2]
        ceiling = max(old, sum(mu for mu, _ in seats[1 - seat % 2 :: 2]) / 2 + REACH)
        after.append((min(new.mu, ceiling), min(new.sigma, START[1])))
    return after


def _is_long_enough(hands: int = 0, target: int = 10, **_: object) -> bool:
    return hands >= FEWEST_HANDS if hands else target >= LOWEST_TARGET


def _expected(db: sqlite3.Connection) -> tuple[dict, int]:
    """Each (server, person)'s skill and number of games, and how many games were rated."""
    found, rated = {}, 0
    games = """SELECT turn, guild_id, rules, score FROM games
               WHERE ending = 'played' AND NOT (practice OR voided OR sealed) ORDER BY turn"""
    for turn, guild, rules, score in db.execute(games).fetchall():
        if not _is_long_enough(**json.loads(rules)):
            continue
        rated += 1
        query = "SELECT user_id, level FROM participants WHERE turn = ? ORDER BY seat"
        seats = db.execute(query, (turn,)).fetchall()
        before = [
            (COMPUTERS[Level(level)], 0) if level else found.get((guild, user), (START, 0))
            for user, level in seats
        ]
        after = _rate([skill for skill, _ in before], json.loads(score))
        for (user, level), skill, (_, played) in zip(seats, after, before, strict=True):
            if not level:
                found[guild, user] = skill, played + 1
    return found, rated


def check(path: Path) -> dict[str, int]:
    """How many games should be rated, and how many people's rating or record is not as due."""
    with look_at(path) as db:
        check_intact(db)
        db.execute("BEGIN")
        expected, rated = _expected(db)
        rows = db.execute(
            """SELECT guild_id, user_id, mu, won + lost + tied
               FROM standings JOIN boards ON boards.id = board_id
               WHERE period = 'all' AND NOT people_only AND won + lost + tied"""
        )
        stored = {(guild, user): (mu, played) for guild, user, mu, played in rows}
    right = {
        who
        for who, ((mu, _), played) in expected.items()
        if who in stored and math.isclose(stored[who][0], mu) and stored[who][1] == played
    }
    return {"rated_games": rated, "misrated": len({*expected, *stored} - right)}
