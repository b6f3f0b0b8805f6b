"""People without Discord at a table: who may invite them, their arrival, and their removal."""

from dataclasses import replace

from bot.core.refusal import Refusal
from bot.tables import ending, lobby, namesakes, seating
from bot.tables.refusals import REMOVED
from bot.tables.setup import Person, Status
from bot.tables.table import Table
from db.people import account_of

BEGAN_RATED = "This game has begun, and is rated. Ask for a link to the next one."


def hosts(table: Table) -> set[int]:
    """Who looks after its guests: its host or, if that is a guest, any member seated."""
    if not table.policy.run_by_players or table.policy.practice or table.status is Status.OVER:
        return set()
    members = {person.id for person in table.people if account_of(person.id)}
    return members & {table.host_id} or members


def offers_invite(table: Table, user_id: int) -> bool:
    has_guests = not all(account_of(person.id) for person in table.people)
    return (table.status is Status.LOBBY or has_guests) and user_id in hosts(table)


def has_room(table: Table) -> bool:
    if table.status is Status.LOBBY:
        return any(not (seat.person or seat.kept_for) for seat in table.seats)
    return bool(seating.open_seats(table))


def seat(table: Table, guest: Person, admitted: bool) -> Table:
    if guest.id in table.removed:
        raise Refusal(REMOVED)
    if table.status is Status.LOBBY:
        return lobby.join(table, guest)
    if table.is_rated and not admitted:  # Or whoever was losing would invite one.
        raise Refusal(BEGAN_RATED)
    return seating.ask_for_seat(table, guest)


def remove(table: Table, guest_id: int) -> Table:
    if table.status is Status.PLAYING and table.is_rated:
        raise Refusal(
            "Nobody can be removed from a rated game. If they are away, a computer plays."
        )
    if (own := table.seat_of(guest_id)) is not None:
        table = seating.vacate(table, own, forfeit=False)
    else:
        table = ending.leave(table, guest_id)
    return replace(table, removed=(*table.removed, guest_id))


def rename(table: Table, guest: Person) -> Table:
    """A game that has begun stays as it began."""
    own, guest = table.seat_of(guest.id), namesakes.at_table(table, guest)
    return (
        table if own is None or table.status is not Status.LOBBY else table.with_person(own, guest)
    )
