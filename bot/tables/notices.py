"""What has happened to the people at a table, and how long each viewer is told of it."""

from dataclasses import replace

from bot.tables.setup import Happening, Notice, Person, computer_name
from bot.tables.table import Table
from euchre.moves import Kind, Move, parse_move
from euchre.scorebook.results import Event

KEPT = 24
#: A notice is shown for this many turns round the table.
ROUNDS_SHOWN = 2
_WENT = (Happening.LEFT, Happening.REPLACED)
_CAME = (Happening.SAT_IN, Happening.RETURNED)
_CALLS = (Kind.PASS, Kind.CALL, Kind.BID, Kind.DEFEND, Kind.REDEAL, Kind.UNDER)


def add(table: Table, what: Happening, person: Person | None, move: Move | None = None) -> Table:
    """`move` is as the whole table saw it."""
    number = table.notices[-1].number + 1 if table.notices else 1
    seat = table.seat_of(person.id) if person else None
    notice = Notice(number, what, person, seat, table.decision, len(table.log), move)
    return replace(table, notices=(*table.notices[1 - KEPT :], notice))


def current(table: Table, viewer_id: int | None) -> tuple[Notice, ...]:
    """The oldest first. What the timer did stays before its player until they move again."""
    if not table.notices:
        return ()
    oldest, seat = table.decision - ROUNDS_SHOWN * len(table.seats), table.seat_of(viewer_id)
    absent = seat is not None and (table.seats[seat].misses or table.seats[seat].away)
    timed_out = [n for n in table.notices if n.what is Happening.TIMED_OUT]
    own = [n for n in timed_out if seat is not None and n.person and n.person.id == viewer_id]
    unread = own[-1:] if absent else []
    return tuple(
        replace(n, move=parse_move(table.log[n.logged - 1].text)) if n in own else n
        for n in table.notices
        if n.decision >= oldest or n in unread
    )


def callers(table: Table, names: tuple[str, ...], hands_ago: int) -> tuple[str, ...]:
    """By seat, who made its last call of a hand, whoever has the seat now."""
    changes = [n for n in table.notices if n.what in _WENT or n.what in _CAME]
    if not changes:
        return names
    called_at: dict[int | None, int] = {}
    for index in reversed(range(len(table.log))):
        entry = table.log[index]
        if entry.event is Event.DEAL and (hands_ago := hands_ago - 1) < 0:
            break
        if entry.event is Event.MOVE and not hands_ago and parse_move(entry.text).kind in _CALLS:
            called_at.setdefault(entry.seat, index)
    then = list(names)
    for n in reversed(changes):
        if n.seat is not None and n.logged > called_at.get(n.seat, n.logged):
            then[n.seat] = n.person.name if n.person and n.what in _WENT else computer_name(n.seat)
    return tuple(then)
