"""Who turned up at a table where a gathering had seated them."""

from bot.tables.table import Table
from euchre.scorebook.results import Event, Participant, Result


def never_came(table: Table | Result, stay: Participant) -> bool:
    """They let a turn run out, and never did anything."""
    hand, missed = -1, False
    last = len(table.game.hands) if stay.last_hand is None else stay.last_hand
    for entry in table.log:
        hand += entry.event is Event.DEAL
        if entry.seat == stay.seat and stay.first_hand <= hand <= last:
            if entry.by == "person" or (entry.event is Event.SEAT and entry.text == "back"):
                return False
            missed |= entry.by == "timer"
    return missed


def no_shows(table: Table) -> set[int]:
    """The users who never came, and are still seated."""
    seated = {person.id for person in table.people}
    return {p.user_id for p in table.participants if p.user_id in seated and never_came(table, p)}


def absent_sides(table: Table) -> tuple[int, ...]:
    """Those that computers played for throughout, or that every person walked out on."""
    absent = no_shows(table)
    here = (i for i, seat in enumerate(table.seats) if seat.person and seat.person.id not in absent)
    return tuple({0, 1} - set(map(table.rules.side, here)))
