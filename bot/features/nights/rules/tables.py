"""A night's games: which should be on, who sits where, and what each table's result is."""

from functools import partial

from bot.features.nights.model import Night
from bot.features.nights.rules import entering
from bot.features.nights.sittings import Sitting
from bot.gathering.games import HostedGame, person
from bot.gathering.model import Presence
from bot.tables import attendance, seating
from bot.tables.play import PERSON
from bot.tables.table import Table
from euchre.scorebook.results import Ending, Event
from euchre.tournaments.sheets import Line, Sheet, is_lone_march

_EXCUSED = (Presence.REPLACED, Presence.REMOVED)


def games(night: Night) -> dict[str, HostedGame[Night]]:
    dealt = [] if night.in_person else night.unfinished
    return {f"{len(night.rounds)}/{i + 1}": _game(night, i, one) for i, one in dealt}


def _game(night: Night, index: int, sitting: Sitting) -> HostedGame[Night]:
    table = f"{night.round_name(len(night.rounds))}, table {index + 1}"
    return HostedGame[Night](
        index=index,
        title=night.match_name(index) or table,
        seated=night.entrants_at(sitting.seated),
        thread_id=sitting.thread_id,
        table_id=sitting.table_id,
        deals=night.rounds[-1].deals,
        sealed=night.secret,
        paused=night.paused,
        hurried=night.rounds[-1].forced,
        called_off="The night was ended." * night.ending,
        reseat=partial(_reseat, night, sitting),
        opened=lambda now, table_id: now.with_sitting(index, table_id=table_id),
        changed=partial(_note_leavers, index),
        ended=lambda now, table, _: _record(now, index, table),
        displaced=lambda now: now.with_sitting(index, thread_id=None),
    )


def _reseat(night: Night, sitting: Sitting, table: Table) -> Table:
    for seat, entrant in enumerate(night.entrants_at(sitting.seated)):
        actual, wanted = table.seats[seat].person, person(entrant)
        if actual and (wanted is None or wanted.id != actual.id):
            gone = night.player(actual.id)
            excused = gone is None or night.entrants[gone].presence in _EXCUSED
            table = seating.vacate(table, seat, forfeit=not excused)
        # Someone who has sat here and is not here now has left, as `_note_leavers` will find.
        if wanted and wanted.id not in dict(table.sat):
            table = seating.substitute(table, seat, wanted)
    return table


def _note_leavers(index: int, night: Night, table: Table) -> Night:
    """Whoever leaves their table has left the night."""
    for user_id, seat in table.sat:
        player = night.player(user_id) if table.seat_of(user_id) is None else None
        if player is not None and night.sittings[index].seated[seat] == player:
            night = entering.depart(night, player, Presence.LEFT)
    return night


def _record(night: Night, index: int, table: Table | None) -> Night:
    if table is None:
        return night.with_sitting(index, done=True)
    night = _note_leavers(index, night, table)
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
    return night.with_sitting(index, sheet=sheet, dropped=dropped, table_id=table.id, done=True)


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
