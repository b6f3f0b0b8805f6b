"""Who holds each seat once a table exists: leaving, timing out, coming back, taking over."""

from dataclasses import replace
from typing import Any

from bot.core.refusal import Refusal
from bot.tables.lobby import participant, require_host
from bot.tables.table import Person, Status, Table
from euchre.results import Entry, Event

MISSES_TO_LOSE_SEAT = 2


def amend_participant(table: Table, user_id: int, /, **changes: Any) -> Table:
    old = table.setup.participants
    new = (replace(p, **changes) if p.user_id == user_id else p for p in old)
    return table.set(participants=tuple(new))


def vacate(table: Table, seat: int, *, forfeit: bool = True) -> Table:
    """A computer takes the seat. Once the game counts that is a loss, if `forfeit`."""
    person = table.seats[seat].person
    if person is None:
        return table
    table = _unseat(table, seat)
    if table.status is not Status.PLAYING:
        return table
    if table.has_stakes and forfeit:
        table = amend_participant(table, person.id, left=True, last_hand=len(table.game.hands) - 1)
    else:
        stays = table.setup.participants
        kept = (
            participant(seat, table.seats[seat], p.first_hand)
            if p.user_id == person.id and not p.left
            else p
            for p in stays
        )
        table = table.set(participants=tuple(kept))
    return table.logged(Entry(Event.SEAT, seat, "left"))


def _unseat(table: Table, seat: int) -> Table:
    table = table.set_seat(seat, person=None, away=False, misses=0)
    seated = {person.id for person in table.people}
    table = table.set(votes=tuple(vote for vote in table.setup.votes if vote[0] in seated))
    return table if table.setup.host_id in {None, *seated} else _pass_hosting(table)


def _pass_hosting(table: Table) -> Table:
    """To someone at the table if possible, or else to someone who is away."""
    people = [seat.player for seat in table.seats if seat.player] or table.people
    return table.set(host_id=people[0].id if people else None)


def miss_turn(table: Table, seat: int) -> Table:
    misses = table.seats[seat].misses + 1
    if misses < MISSES_TO_LOSE_SEAT:
        return table.set_seat(seat, misses=misses)
    return table.set_seat(seat, misses=0, away=True).logged(Entry(Event.SEAT, seat, "away"))


def reclaim(table: Table, user_id: int) -> Table:
    table.require(Status.PLAYING)
    seat = table.own_seat(user_id)
    if table.setup.hurried:
        raise Refusal("The organiser has had computers finish this game.")
    if not table.seats[seat].away:
        return table
    return table.set_seat(seat, away=False, heir=None).logged(Entry(Event.SEAT, seat, "back"))


def open_seats(table: Table) -> list[int]:
    """Seats that a newcomer could take over. One held for somebody is the last resort."""
    if table.setup.night_id is not None:
        return []
    free = [i for i, seat in enumerate(table.seats) if not seat.player and not seat.heir]
    return [index for index in free if not table.seats[index].away] or free


def ask_for_seat(table: Table, person: Person, seat: int | None = None) -> Table:
    """Queue to take over a computer's seat at the next deal."""
    table.require(Status.PLAYING)
    if table.seat_of(person.id) is not None:
        return reclaim(table, person.id)
    if any(other.heir and other.heir.id == person.id for other in table.seats):
        raise Refusal("You already have a seat from the next deal.")
    former = dict(table.setup.sat).get(person.id)
    if former is not None and seat not in (None, former):
        raise Refusal("You have already held another seat in this game.")
    wanted = former if seat is None else seat
    free = [index for index in open_seats(table) if wanted in (None, index)]
    if not free:
        raise Refusal(
            "No computer's seat is free at this table."
            if former is None
            else "Your old seat is taken, and nobody may hold two seats in one game."
        )
    return unstall(table.set_seat(free[0], heir=person))


def unstall(table: Table) -> Table:
    """With nobody playing there would never be a next deal, so those who wait sit down now."""
    return seat_heirs(table) if table.stalled else table


def seat_heirs(table: Table) -> Table:
    for index, seat in enumerate(table.seats):
        if seat.heir:
            if seat.person:
                # They did not choose to go, so they lose only if their side does.
                last_hand = max(len(table.game.hands) - 1, 0)
                table = amend_participant(table, seat.person.id, helped=True, last_hand=last_hand)
                table = _unseat(table, index)
            table = substitute(table, index, seat.heir)
    return table


def substitute(table: Table, seat: int, person: Person) -> Table:
    """Put `person` in the seat now. Whoever had it is excused."""
    table.require(Status.PLAYING)
    if dict(table.setup.sat).get(person.id, seat) != seat:
        raise Refusal("Nobody may hold two seats in one game.")
    table = vacate(table, seat, forfeit=False).set_seat(seat, person=person, heir=None)
    setup = table.setup
    if any(p.user_id == person.id for p in setup.participants):
        table = amend_participant(table, person.id, last_hand=None)
    else:
        hand = len(table.game.hands) - (table.game.turn is not None)
        stays = (
            replace(p, last_hand=max(hand - 1, 0)) if p.seat == seat and p.last_hand is None else p
            for p in setup.participants
        )
        table = table.set(
            participants=(*stays, participant(seat, table.seats[seat], hand)), taken_over=True
        )
    table = table.set(sat=tuple({**dict(setup.sat), person.id: seat}.items()))
    if setup.host_id is None and setup.night_id is None:
        table = table.set(host_id=person.id)
    return table.logged(Entry(Event.SEAT, seat, "taken"))


def set_paused(table: Table, paused: bool, user_id: int | None = None) -> Table:
    """Without `user_id`, a moderator or a night's organiser asks."""
    table.require(Status.PLAYING)
    if user_id is not None:
        if table.setup.night_id is not None:
            raise Refusal("Only the organiser pauses and resumes a night, with `/night manage`.")
        require_host(table, user_id, "pause and resume the game")
        if paused == table.setup.paused:
            raise Refusal("The game is already paused." if paused else "The game is not paused.")
    return table.set(paused=paused, paused_by=user_id if paused else None)


def hurry(table: Table) -> Table:
    """Have computers play out the rest of the game at once."""
    table.require(Status.PLAYING)
    seats = tuple(replace(seat, away=seat.person is not None) for seat in table.seats)
    return table.set(seats=seats, hurried=True, paused=False)


def holds_place(table: Table, user_id: int) -> bool:
    """Whether they have a seat, or wait for one."""
    return any(p and p.id == user_id for seat in table.seats for p in (seat.person, seat.heir))


def knows(table: Table, user_id: int) -> bool:
    return holds_place(table, user_id) or user_id in dict(table.setup.sat)


def anonymise(table: Table, user_id: int) -> Table:
    if (seat := table.seat_of(user_id)) is not None:
        table = vacate(table, seat)
    table = amend_participant(table, user_id, user_id=None, name="Anonymous")
    setup = table.setup
    return table.set(
        # Kept under a false id, since who has sat decides whether hints are allowed.
        sat=tuple((-1 - at if who == user_id else who, at) for who, at in setup.sat),
        rating_changes=tuple(c for c in setup.rating_changes if c.user_id != user_id),
    )
