"""What a finished table says about who turned up."""

from bot.tables.play import PERSON, TIMER
from bot.tables.table import Table
from euchre.ai.levels import Level
from euchre.scorebook.results import Event

#: Like an ordinary member, so that a computer partner is neither a prize nor a penalty.
SPARE_LEVEL = Level.CLUB


def no_shows(table: Table) -> set[int]:
    """The users, still seated, who let a turn run out and never did anything."""
    came = {p.seat: p.first_hand for p in table.participants if p.user_id}
    hand, acted, missed = -1, set(), set()
    for entry in table.log:
        hand += entry.event is Event.DEAL
        if entry.seat is not None and hand >= came.get(entry.seat, 0):
            if entry.by == PERSON or (entry.event is Event.SEAT and entry.text == "back"):
                acted.add(entry.seat)
            elif entry.by == TIMER:
                missed.add(entry.seat)
    return {person.id for seat in missed - acted if (person := table.seats[seat].person)}


def absent_sides(table: Table) -> tuple[int, ...]:
    """Those that computers played for throughout, or that every person walked out on."""
    absent = no_shows(table)
    here = (i for i, seat in enumerate(table.seats) if seat.person and seat.person.id not in absent)
    return tuple({0, 1} - set(map(table.rules.side, here)))
