"""Between a night and its tables. Each function may be applied again, to no further effect."""

from dataclasses import replace

from bot.features.nights.model import Night, Sitting
from bot.features.nights.rules import entering
from bot.gathering.games import SPARE_LEVEL
from bot.gathering.model import Presence
from bot.tables import attendance, ending, lobby, seating
from bot.tables.play import PERSON
from bot.tables.setup import Hints, Owner, Person, Policy, Seat, Setup, Status
from bot.tables.table import Table
from euchre.scorebook.results import Ending, Event
from euchre.tournaments.sheets import Line, Sheet, is_lone_march

#: The kind of owner, and of deadline.
NIGHT = "night"
_EXCUSED = (Presence.REPLACED, Presence.REMOVED)


def _owner(night: Night, index: int) -> Owner:
    return Owner(NIGHT, night.id, f"{len(night.rounds)}/{index + 1}")


def index_of(night: Night, table: Table) -> int | None:
    """The table's place in the round, unless its result is already in."""
    return next((i for i, _ in night.unfinished if _owner(night, i) == table.owner), None)


def _person(night: Night, player: int | None) -> Person | None:
    entrant = None if player is None else night.entrants[player]
    return Person(entrant.user_id, entrant.name) if entrant and entrant.user_id else None


def new_table(night: Night, index: int, thread_id: int) -> Table:
    setup = Setup(
        night.guild_id,
        thread_id,
        night.rules,
        tuple(Seat(_person(night, player), SPARE_LEVEL) for player in night.sittings[index].seated),
        timer=night.timer,
        pace=night.pace,
        paused=night.paused,
        policy=Policy(hints=Hints.NEVER, sealed=night.secret, idles=False, run_by_players=False),
        owner=_owner(night, index),
        title=night.match_name(index)
        or f"{night.round_name(len(night.rounds))}, table {index + 1}",
        deals=night.rounds[-1].deals,
    )
    return lobby.start(Table.new(setup))


def as_wanted(night: Night, table: Table) -> Table:
    """The table as the night wants it."""
    index = index_of(night, table)
    if index is None or table.status is not Status.PLAYING:
        return table
    if night.ending:
        return ending.close(table, Ending.CALLED_OFF, "The night was ended.")
    sitting, forced = night.sittings[index], night.rounds[-1].forced
    if sitting.thread_id not in (None, table.channel_id):
        table = replace(table, channel_id=sitting.thread_id)
    if table.hurried:
        return table
    table = _reseat(night, sitting, table)
    if forced:
        return seating.hurry(table)
    # Nobody should lose a turn to the timer while their thread is being made again.
    paused = night.paused or sitting.thread_id is None
    return table if paused == table.paused else seating.set_paused(table, paused)


def _reseat(night: Night, sitting: Sitting, table: Table) -> Table:
    for seat, player in enumerate(sitting.seated):
        actual, wanted = table.seats[seat].person, _person(night, player)
        if actual and (wanted is None or wanted.id != actual.id):
            gone = night.player(actual.id)
            excused = gone is None or night.entrants[gone].presence in _EXCUSED
            table = seating.vacate(table, seat, forfeit=not excused)
        # Someone who has sat here and is not here now has left, as `note_leavers` will find.
        if wanted and wanted.id not in dict(table.sat):
            table = seating.substitute(table, seat, wanted)
    return table


def note_leavers(night: Night, table: Table) -> Night:
    """Whoever leaves their table has left the night."""
    index = index_of(night, table)
    if index is None:
        return night
    for user_id, seat in table.sat:
        player = night.player(user_id) if table.seat_of(user_id) is None else None
        if player is not None and night.sittings[index].seated[seat] == player:
            night = entering.depart(night, player, Presence.LEFT)
    return night


def record(night: Night, table: Table) -> Night:
    """Take in the result of a table that has ended."""
    index = index_of(night, table)
    if index is None:
        return night
    night = note_leavers(night, table)
    sheet = night.sittings[index].sheet
    if table.ending is Ending.PLAYED:
        sheet = _fill_in(sheet, night, table)
    absent = attendance.no_shows(table)
    dropped = tuple(p for p in night.present if night.entrants[p].user_id in absent)
    for player in dropped:
        night = entering.depart(night, player, Presence.ABSENT)
    sheet = sheet._replace(players=tuple(None if p in dropped else p for p in sheet.players))
    if sheet.teams and sheet.score:
        # A team that walked out keeps its round, unless computers could win it a knockout.
        gone = attendance.absent_sides(table)
        unplayed = (s for s in gone if sheet.players[s::2] == (None, None))
        sides = gone if night.knockout else unplayed if dropped else ()
        sheet = sheet._replace(absent=tuple(sides))
    sitting = replace(night.sittings[index], sheet=sheet, dropped=dropped)
    return night.with_sitting(index, replace(sitting, table_id=table.id, done=True))


def _fill_in(sheet: Sheet, night: Night, table: Table) -> Sheet:
    hands = list(enumerate(hand.board for hand in table.game.hands))
    stays = [(night.player(stay.user_id), stay) for stay in table.participants if stay.user_id]
    # A seat's round is its first player's who was not excused, if they came for half of it.
    credited = {s.seat: player for player, s in reversed(stays) if 2 * s.first_hand <= len(hands)}
    called_alone = _called_alone(table)
    loners = []
    for hand, board in hands:
        sat = [player for player, s in stays if s.seat == board.maker and s.first_hand <= hand]
        if (
            is_lone_march(board)
            and (hand, board.maker) in called_alone
            and sat
            and sat[-1] is not None
        ):
            loners.append(sat[-1])
    sheet = sheet._replace(players=tuple(map(credited.get, range(4))), loners=tuple(loners))
    return sheet.with_lines(tuple(Line.of(board) for _, board in hands if board.maker is not None))


def _called_alone(table: Table) -> set[tuple[int, int | None]]:
    """Each hand and seat where a person, and not a computer standing in, chose to go alone."""
    hand, calls = -1, set()
    for entry in table.log:
        hand += entry.event is Event.DEAL
        if entry.event is Event.MOVE and entry.by == PERSON and entry.text.endswith(" alone"):
            calls.add((hand, entry.seat))
    return calls
