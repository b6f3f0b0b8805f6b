"""Changes to a table before its game starts."""

from dataclasses import replace

from bot.core.refusal import Refusal
from bot.core.wording import InDiscord
from bot.tables import namesakes, notices
from bot.tables.refusals import NotHost
from bot.tables.setup import Happening, Person, Seat, Status, computer_name
from bot.tables.table import Table
from euchre.ai.levels import Level
from euchre.game import Game
from euchre.rules import Rules
from euchre.scorebook.results import Participant


def require_host(table: Table, user_id: int, to: str, *more: InDiscord) -> None:
    if user_id != table.host_id:
        raise NotHost(next((p for p in table.people if p.id == table.host_id), None), to, *more)


def join(table: Table, person: Person, side: int | None = None) -> Table:
    """Take the first free seat, or move to one on `side`."""
    table.require(Status.LOBBY)
    current = table.seat_of(person.id)
    if current is not None and side in (None, table.rules.side(current)):
        return table
    kept = table.seat_kept_for(person.id)
    empty = [
        index
        for index, seat in enumerate(table.seats)
        if seat.person is None and side in (None, table.rules.side(index))
    ]
    free = [i for i in empty if i == kept] or [i for i in empty if not table.seats[i].kept_for]
    if not free and empty:
        raise Refusal("Those seats are held for last game's players, for a few minutes.")
    if not free:
        raise Refusal("This table is full." if side is None else "That side is full.")
    for old in (current, kept):
        if old is not None:
            table = table.with_person(old, None)
    if table.host_id is None and table.policy.run_by_players:  # The waiting list opened it.
        table = replace(table, host_id=person.id)
    return table.with_person(free[0], namesakes.at_table(table, person))


def sit(table: Table, person: Person, seat: int) -> Table:
    table = join(table, person)
    current = table.own_seat(person.id)
    if seat == current:
        return table
    if (
        seat not in range(len(table.seats))
        or table.seats[seat].person
        or table.seats[seat].kept_for
    ):
        raise Refusal("That seat is not free.")
    return table.with_person(current, None).with_person(seat, namesakes.at_table(table, person))


def invite(table: Table, seat: int, person: Person) -> Table:
    person = namesakes.at_table(table, person)
    table = table.with_seat(seat, replace(table.seats[seat], kept_for=person))
    return notices.add(table, Happening.INVITED, person)


def release_seats(table: Table) -> Table:
    """No seat is kept for anyone any longer."""
    if not any(seat.kept_for for seat in table.seats):
        return table
    return replace(table, seats=tuple(replace(seat, kept_for=None) for seat in table.seats))


def rejoin(table: Table, person: Person, seat: int) -> Table:
    """Join, in the same seat as last game if it is free."""
    table.require(Status.LOBBY)
    there = table.seats[seat] if seat < len(table.seats) else None
    free = there and not there.person and not there.kept_for
    if free and table.seat_of(person.id) is None and table.seat_kept_for(person.id) is None:
        return table.with_person(seat, namesakes.at_table(table, person))
    return join(table, person)


def set_rules(table: Table, user_id: int, rules: Rules) -> Table:
    table.require(Status.LOBBY)
    require_host(table, user_id, "change the rules", InDiscord(" /euchre rules shows them."))
    if len(table.people) > rules.players:
        raise Refusal(f"{len(table.people)} people are seated: too many for {rules.players} seats.")
    if rules.players != table.rules.players:
        table = release_seats(table)
    extra = (Seat(level=table.seats[-1].level),) * (rules.players - len(table.seats))
    seats = (table.seats + extra)[: rules.players]
    resized = replace(table, rules=rules, seats=seats, game=Game.new(rules))
    for person in table.people:
        resized = join(resized, person)
    return resized


def set_level(table: Table, user_id: int, seat: int | None, level: Level) -> Table:
    """The level of one seat's computer, or with None of them all."""
    table.require(Status.LOBBY)
    require_host(table, user_id, "choose the computer players")
    for index in range(len(table.seats)):
        if seat in (None, index):
            table = table.with_seat(index, replace(table.seats[index], level=level))
    return table


def set_timer(table: Table, user_id: int, seconds: int) -> Table:
    table.require(Status.LOBBY)
    require_host(table, user_id, "set the timer")
    return replace(table, timer=seconds)


def start(table: Table, user_id: int | None = None) -> Table:
    """Computers fill the empty seats. Without `user_id`, the bot itself starts the game."""
    table.require(Status.LOBBY)
    if user_id is not None:
        require_host(table, user_id, "start the game")
    seats = list(enumerate(table.seats))
    return replace(
        table,
        status=Status.PLAYING,
        participants=tuple(participant(index, seat) for index, seat in seats),
        sat=tuple((seat.person.id, index) for index, seat in seats if seat.person),
    )


def participant(index: int, seat: Seat, first_hand: int = 0) -> Participant:
    if seat.person:
        return Participant(index, seat.person.name, seat.person.id, first_hand=first_hand)
    return Participant(index, computer_name(index), level=seat.level, first_hand=first_hand)
