"""The conventions between people and their computer partners. They hold for a whole hand."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.tables.table import Table
from euchre.ai.levels import Level
from euchre.conventions import Conventions, written
from euchre.scorebook.results import Entry, Event

NONE: Conventions = frozenset()


async def for_next_hand(
    table: Table, wanted_by: Callable[[int], Awaitable[Conventions]]
) -> tuple[Conventions, ...]:
    """By seat. Where several tables play the same cards, all get the same computers."""
    if table.policy.sealed or table.deals:
        return ()
    rules, by_side = table.rules, []
    for side in range(rules.sides):
        seats = [table.seats[seat] for seat in rules.seats_of(side)]
        people = [person for seat in seats if (person := seat.next_person or seat.person)]
        levels = {seat.level for seat in seats if not (seat.next_person or seat.person)}
        able = levels and Level.BEGINNER not in levels
        wishes = [await wanted_by(person.id) for person in people] if able else []
        by_side.append(frozenset.intersection(*wishes) if wishes else NONE)
    return tuple(by_side[rules.side(seat)] for seat in range(rules.players)) * any(by_side)


def agree(table: Table, agreed: tuple[Conventions, ...]) -> Table:
    """Each change goes in the log, so that a review knows what held in each hand."""
    if agreed == table.agreed:
        return table
    new = replace(table, agreed=agreed)
    for seat in range(table.rules.players):
        if (conventions := new.conventions_of(seat)) != table.conventions_of(seat):
            new = new.logged(Entry(Event.AGREE, seat, written(conventions)))
    return new
