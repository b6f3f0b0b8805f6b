"""The games of a night or a league."""

from typing import NamedTuple

from bot.gathering.model import Entrant
from bot.tables import lobby
from bot.tables.setup import Seat
from euchre.ai.levels import Level
from euchre.scorebook.results import Participant

#: Like an ordinary member, so that a computer partner is neither a prize nor a penalty.
SPARE_LEVEL = Level.CLUB


class Scored(NamedTuple):
    """One game, as its gathering has it."""

    #: By the gathering's sides. None if it was called off.
    score: tuple[int, ...] | None
    corrected: bool
    void: bool


def participants(seated: list[Entrant | None]) -> list[Participant]:
    """Of a typed game. None is a computer."""
    return [
        Participant(seat, one.name, one.user_id)
        if one
        else lobby.participant(seat, Seat(level=SPARE_LEVEL), 0)
        for seat, one in enumerate(seated)
    ]
