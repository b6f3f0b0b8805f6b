"""Who holds each seat once a table exists: leaving, timing out, coming back, taking over."""

from collections.abc import Callable
from dataclasses import replace

from bot.core.refusal import Refusal
from bot.core.wording import Label
from bot.tables import namesakes, notices
from bot.tables.lobby import participant, require_host
from bot.tables.setup import OLD_PAUSE, Happening, Person, Seat, Status
from bot.tables.table import Table
from euchre.scorebook.results import Entry, Event, Participant

MISSES_TO_LOSE_SEAT = 2


def amend_participant(
    table: Table, user_id: int, amend: Callable[[Participant], Participant]
) -> Table:
    old = table.participants
    new = (amend(p) if p.user_id == user_id else p for p in old)
    return replace(table, participants=tuple(new))


def vacate(table: Table, seat: int, *, forfeit: bool = True) -> Table:
    """A computer takes the seat. Once the game counts that is a loss, if `forfeit`."""
    person = table.seats[seat].person
    if person is None:
        return table
    table = _unseat(notices.add(table, Happening.LEFT, person), seat)
    if table.status is not Status.PLAYING:
        return table
    if table.has_stakes and forfeit:
        last = len(table.game.hands) - 1
        table = amend_participant(table, person.id, lambda p: replace(p, left=True, last_hand=last))
    else:
        stays = table.participants
        kept = (
            participant(seat, table.seats[seat], p.first_hand)
            if p.user_id == person.id and not p.left
            else p
            for p in stays
        )
        table = replace(table, participants=tuple(kept))
    return table.logged(Entry(Event.SEAT, seat, "left"))


def credit_leavers(table: Table) -> Table:
    """The game is called off in the hand that they left, so it was theirs and no computer's."""
    stays = list(table.participants)
    for place, stay in enumerate(stays):
        person = table.seats[stay.seat].kept_for
        if stay.level and stay.last_hand is None and person and person.id in dict(table.sat):
            stays[place] = participant(stay.seat, Seat(person), stay.first_hand)
    return replace(table, participants=tuple(stays))


def _unseat(table: Table, seat: int) -> Table:
    table = table.with_seat(seat, replace(table.seats[seat], person=None, away=False, misses=0))
    seated = {person.id for person in table.people}
    table = replace(table, votes=tuple(vote for vote in table.votes if vote[0] in seated))
    return table if table.host_id in {None, *seated} else _pass_hosting(table)


def _pass_hosting(table: Table) -> Table:
    """To someone at the table if possible, or else to someone who is away."""
    people = [seat.player for seat in table.seats if seat.player] or table.people
    if not people or people[0].id == table.host_id:
        return replace(table, host_id=people[0].id if people else None)
    return notices.add(replace(table, host_id=people[0].id), Happening.HOSTS, people[0])


def _send_away(table: Table, seat: int) -> Table:
    place = table.seats[seat]
    table = table.with_seat(seat, replace(place, misses=0, away=True))
    table = notices.add(table.logged(Entry(Event.SEAT, seat, "away")), Happening.AWAY, place.person)
    return _with_host_present(table)


def _with_host_present(table: Table) -> Table:
    present = [seat.player.id for seat in table.seats if seat.player]
    passes = table.policy.run_by_players and present and table.host_id not in present
    return _pass_hosting(table) if passes else table


def lose_host(table: Table, user_id: int) -> Table:
    """The host is no longer in the server. A computer holds the seat, in case they return."""
    seat = table.seat_of(user_id)
    if table.status is Status.OVER or table.host_id != user_id or seat is None:
        return table
    if table.status is Status.LOBBY:
        return vacate(table, seat)
    return table if table.seats[seat].away else _send_away(table, seat)


def miss_turn(table: Table, seat: int) -> Table:
    place = table.seats[seat]
    if place.misses + 1 < MISSES_TO_LOSE_SEAT:
        return table.with_seat(seat, replace(place, misses=place.misses + 1))
    return _send_away(table, seat)


def keep_seat(table: Table, seat: int, person: Person | None) -> Table:
    return table.with_seat(seat, replace(table.seats[seat], kept_for=person))


def _take_kept_seat(table: Table, seat: int, person: Person) -> Table:
    """As if they had sat there all along."""
    table = table.with_person(seat, person)
    table = table.with_seat(seat, replace(table.seats[seat], next_person=None))
    stays = list(table.participants)
    own = [i for i, p in enumerate(stays) if p.user_id == person.id]
    if own:
        stays[own[0]] = replace(stays[own[0]], left=False, last_hand=None)
    else:
        last = max(i for i, p in enumerate(stays) if p.seat == seat)
        stays[last] = participant(seat, table.seats[seat], stays[last].first_hand)
    sat = tuple({**dict(table.sat), person.id: seat}.items())
    table = replace(table, participants=tuple(stays), sat=sat)
    table = notices.add(table.logged(Entry(Event.SEAT, seat, "back")), Happening.RETURNED, person)
    return _with_host_present(table)


def reclaim(table: Table, user_id: int) -> Table:
    table.require(Status.PLAYING)
    kept = table.seat_kept_for(user_id)
    if kept is not None and (person := table.seats[kept].kept_for):
        return _take_kept_seat(table, kept, person)
    if table.seat_of(user_id) is None and user_id in dict(table.sat) and open_seats(table):
        raise Refusal(
            "Your seat is no longer kept. ", Label("Sit in"), ", on the table, asks for it again."
        )
    seat = table.own_seat(user_id)
    if table.hurried:
        raise Refusal("The organiser has had computers finish this game.")
    if not table.seats[seat].away:
        return table
    table = table.with_seat(seat, replace(table.seats[seat], away=False, next_person=None))
    table = table.logged(Entry(Event.SEAT, seat, "back"))
    return _with_host_present(notices.add(table, Happening.BACK, table.seats[seat].person))


def open_seats(table: Table) -> list[int]:
    """Seats that a newcomer could take over. One held for somebody is the last resort."""
    if not table.policy.run_by_players or table.deserted:
        return []
    free = [i for i, seat in enumerate(table.seats) if not seat.player and not seat.next_person]
    return [i for i in free if not (table.seats[i].away or table.seats[i].kept_for)] or free


def ask_for_seat(table: Table, person: Person, seat: int | None = None) -> Table:
    """Queue to take over a computer's seat at the next deal."""
    table.require(Status.PLAYING)
    if table.seat_of(person.id) is not None or table.seat_kept_for(person.id) is not None:
        return reclaim(table, person.id)
    if any(other.next_person and other.next_person.id == person.id for other in table.seats):
        raise Refusal("You already have a seat from the next deal.")
    former = dict(table.sat).get(person.id)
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
    person = namesakes.at_table(table, person)
    return unstall(table.with_seat(free[0], replace(table.seats[free[0]], next_person=person)))


def stop_waiting(table: Table, user_id: int) -> Table:
    """The same table, unless they were waiting for a seat."""
    for index, seat in enumerate(table.seats):
        if seat.next_person and seat.next_person.id == user_id:
            return table.with_seat(index, replace(seat, next_person=None))
    return table


def unstall(table: Table) -> Table:
    """With nobody playing there would never be a next deal, so those who wait sit down now."""
    return seat_next_people(table) if table.stalled else table


def seat_next_people(table: Table) -> Table:
    for index, seat in enumerate(table.seats):
        if seat.next_person:
            if seat.person:
                table = notices.add(table, Happening.REPLACED, seat.person)
                table = _unseat(_excuse(table, seat.person), index)
            table = substitute(table, index, seat.next_person)
    return table


def _excuse(table: Table, person: Person) -> Table:
    """They did not choose to go, so they lose only if their side does."""
    last = max(len(table.game.hands) - 1, 0)
    return amend_participant(table, person.id, lambda p: replace(p, helped=True, last_hand=last))


def substitute(table: Table, seat: int, person: Person) -> Table:
    """Put `person` in the seat now. Whoever had it is excused."""
    table.require(Status.PLAYING)
    if dict(table.sat).get(person.id, seat) != seat:
        raise Refusal("Nobody may hold two seats in one game.")
    table = vacate(table, seat, forfeit=False)
    table = table.with_seat(seat, replace(table.seats[seat], next_person=None))
    table = notices.add(table.with_person(seat, person), Happening.SAT_IN, person)
    if any(p.user_id == person.id for p in table.participants):
        table = amend_participant(table, person.id, lambda p: replace(p, last_hand=None))
    else:
        hand = len(table.game.hands) - (table.game.turn is not None)
        stays = (
            replace(p, last_hand=max(hand - 1, 0)) if p.seat == seat and p.last_hand is None else p
            for p in table.participants
        )
        table = replace(table, participants=(*stays, participant(seat, table.seats[seat], hand)))
    table = replace(table, sat=tuple({**dict(table.sat), person.id: seat}.items()))
    return _with_host_present(table.logged(Entry(Event.SEAT, seat, "taken")))


def _may_resume(table: Table, user_id: int | None) -> bool:
    if not table.paused or not table.policy.run_by_players or table.seat_of(user_id) is None:
        return False
    return table.pause_is_old or user_id in (table.host_id, table.paused_by)


def set_paused(table: Table, paused: bool, user_id: int | None = None) -> Table:
    """Without `user_id`, a moderator or the table's owner asks."""
    table.require(Status.PLAYING)
    if user_id is not None:
        table.require_run_by_players()
        seat = table.own_seat(user_id)
        if paused == table.paused:
            raise Refusal("The game is already paused." if paused else "The game is not paused.")
        if paused:
            require_host(table, user_id, "pause the game")
        else:
            if not _may_resume(table, user_id):
                minutes = OLD_PAUSE // 60
                require_host(table, user_id, f"resume in the first {minutes} minutes of a pause")
            table = notices.add(table, Happening.RESUMED, table.seats[seat].person)
    return replace(table, paused=paused, paused_by=user_id if paused else None, pause_is_old=False)


def hurry(table: Table) -> Table:
    """Have computers play out the rest of the game at once."""
    table.require(Status.PLAYING)
    seats = tuple(replace(seat, away=seat.person is not None) for seat in table.seats)
    return replace(table, seats=seats, hurried=True, paused=False)


def holds_place(table: Table, user_id: int) -> bool:
    """Whether they have a seat, or wait for one."""
    return any(
        p and p.id == user_id for seat in table.seats for p in (seat.person, seat.next_person)
    )
