"""The game that follows a finished one."""

from bot.core.refusal import Refusal
from bot.tables.commands import NewTable
from bot.tables.setup import Person
from euchre.ai.levels import Level
from euchre.scorebook.results import Result


def seat_in(last: Result, user_id: int) -> int:
    seat = next((p.seat for p in last.participants if p.user_id == user_id), None)
    if seat is None:
        raise Refusal("A rematch is for those who played. `/euchre start` opens a new game.")
    return seat


def rematch_of(last: Result, user_id: int, timer: int, pace: float) -> NewTable:
    """The same rules, computers and sides. The others' seats are held for them."""
    seat, rules = seat_in(last, user_id), last.game.rules
    levels = {p.seat: p.level for p in last.participants if p.level}
    return NewTable(
        rules,
        tuple(levels.get(index, Level.EXPERT) for index in range(rules.players)),
        timer,
        pace,
        practice=last.practice,
        seat=seat,
        invited=tuple(
            (p.seat, Person(p.user_id, p.name))
            for p in last.participants
            if p.user_id and p.seat != seat and p.last_hand is None and not p.left
        ),
        start=all(p.level or p.user_id == user_id for p in last.participants),
    )
