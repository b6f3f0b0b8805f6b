"""Changes to a table before its game starts."""

from dataclasses import replace

from bot.core.refusal import Refusal
from bot.tables.setup import Person, Seat, Status, computer_name
from bot.tables.table import Table
from euchre.game import Game
from euchre.levels import Level
from euchre.results import Participant
from euchre.rules import Rules


def require_host(table: Table, user_id: int, to: str) -> None:
    if user_id != table.host_id:
        host = f", <@{table.host_id}>," if table.host_id else ""
        raise Refusal(f"Only the host{host} can {to}.")


def join(table: Table, person: Person, side: int | None = None) -> Table:
    """Take the first free seat, or move to one on `side`."""
    table.require(Status.LOBBY)
    current = table.seat_of(person.id)
    if current is not None and side in (None, table.rules.side(current)):
        return table
    for index, seat in enumerate(table.seats):
        if seat.person is None and side in (None, table.rules.side(index)):
            if current is not None:
                table = table.with_person(current, None)
            return table.with_person(index, person)
    raise Refusal("This table is full." if side is None else "That side is full.")


def rejoin(table: Table, person: Person, seat: int) -> Table:
    """Join, in the same seat as last game if it is free."""
    table.require(Status.LOBBY)
    free = seat < len(table.seats) and table.seats[seat].person is None
    if free and table.seat_of(person.id) is None:
        return table.with_person(seat, person)
    return join(table, person)


def set_rules(table: Table, user_id: int, rules: Rules) -> Table:
    table.require(Status.LOBBY)
    require_host(table, user_id, "change the rules (see `/euchre rules`)")
    if len(table.people) > rules.players:
        raise Refusal(f"{len(table.people)} people are seated: too many for {rules.players} seats.")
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
