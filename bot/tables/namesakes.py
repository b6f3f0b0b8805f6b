"""Two guests who were each the only Bob when they first came can later meet."""

from collections.abc import Iterable
from itertools import count

from bot.tables.setup import Person
from bot.tables.table import Table
from db.people import account_of


def told_apart(person: Person, there: Iterable[Person | None]) -> Person:
    """As "Bob 2 (guest)", if their name is taken. A member has an account to be known by."""
    taken = {one.name.casefold() for one in there if one and one.id != person.id}
    if account_of(person.id) or person.name.casefold() not in taken:
        return person
    own, bracket, mark = person.name.partition(" (")
    numbered = (f"{own} {number}{bracket}{mark}" for number in count(2))
    return person._replace(name=next(one for one in numbered if one.casefold() not in taken))


def at_table(table: Table, person: Person) -> Person:
    there = (one for seat in table.seats for one in (seat.person, seat.next_person, seat.kept_for))
    return told_apart(person, there)
