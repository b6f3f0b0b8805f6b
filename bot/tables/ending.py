"""How a table ends, and what the game then counts for. A loss cannot be escaped."""

from dataclasses import replace

from bot.refusal import Refusal
from bot.tables import seating
from bot.tables.table import Status, Table, Vote
from euchre.levels import Level
from euchre.results import Ending, Event, Participant, Result, rank_sides

LOWEST_RATED_TARGET = 5
#: With fixed hands or mercy, the length of a game that is about as long as one to 5.
FEWEST_RATED_HANDS = 4


def close(table: Table, how: Ending, note: str = "") -> Table:
    return table.set(status=Status.OVER, ending=how, closing_note=note, paused=False, votes=())


def is_rated(table: Table) -> bool:
    rules = table.rules
    if table.setup.practice or 0 < rules.mercy < FEWEST_RATED_HANDS:
        return False
    return rules.hands >= FEWEST_RATED_HANDS if rules.hands else rules.target >= LOWEST_RATED_TARGET


def leave(table: Table, user_id: int) -> Table:
    if table.status is Status.OVER:
        table.require(Status.PLAYING)
    for index, seat in enumerate(table.seats):
        if seat.heir and seat.heir.id == user_id:
            return table.set_seat(index, heir=None)
    table = seating.vacate(table, table.own_seat(user_id))
    if table.stalled:
        table = seating.seat_heirs(table)
    if table.people or table.setup.night_id is not None:
        return _count_votes(table)
    return _abandon(table, "Everyone left.")


def _abandon(table: Table, note: str) -> Table:
    return close(table, Ending.ABANDONED if table.game.hands_scored else Ending.CALLED_OFF, note)


def close_idle(table: Table) -> Table:
    """Close as if those whom the table waited for had left."""
    if table.status is Status.LOBBY:
        return close(table, Ending.CALLED_OFF, "Nobody started the game.")
    setup = table.setup
    for index, seat in enumerate(setup.seats):
        is_host = seat.person is not None and seat.person.id == setup.host_id
        if seat.away or (is_host if setup.paused else index == table.game.turn):
            table = seating.vacate(table, index)
    return _abandon(table, "The table stood idle.")


def require_endable(table: Table) -> None:
    if table.status is Status.OVER:
        table.require(Status.PLAYING)
    if table.setup.night_id is not None:
        raise Refusal("This table is part of a night. Its organiser can use `/night manage`.")


def has_stakes(table: Table) -> bool:
    return table.game.hands_scored > 0 and not table.setup.practice


def may_call_off(table: Table) -> bool:
    """Whether every side has a person who could agree to it."""
    sides = {table.rules.side(index) for index, seat in enumerate(table.seats) if seat.person}
    return len(sides) == table.rules.sides


def call_off_as_moderator(table: Table, user_id: int) -> Table:
    require_endable(table)
    if has_stakes(table) and user_id in dict(table.setup.sat):
        raise Refusal("You played in this game, so you cannot end it as a moderator.")
    return close(table, Ending.CALLED_OFF, "A moderator ended the game.")


def vote(table: Table, user_id: int, choice: Vote) -> Table:
    require_endable(table)
    table.own_seat(user_id)
    if table.status is Status.LOBBY and user_id != table.setup.host_id:
        raise Refusal("Only the host can close the lobby. `/euchre leave` gives up your seat.")
    if not has_stakes(table):
        return close(table, Ending.CALLED_OFF, "The game was ended.")
    if choice is Vote.CALL_OFF and not may_call_off(table):
        raise Refusal(
            "A hand has been scored, and computers do not call games off. You can concede."
        )
    return _count_votes(
        table.set(votes=tuple({**dict(table.setup.votes), user_id: choice}.items()))
    )


def _count_votes(table: Table) -> Table:
    rules, votes = table.rules, dict(table.setup.votes)
    # Whoever would concede would also settle for no result.
    if len({rules.side(table.own_seat(user_id)) for user_id in votes}) == rules.sides:
        return close(table, Ending.CALLED_OFF, "Every side agreed to call the game off.")
    for side in range(rules.sides):
        seats = [table.seats[index] for index in rules.seats_of(side)]
        asked = [s.person.id for s in seats if s.person and (not s.away or s.person.id in votes)]
        if asked and all(votes.get(user_id) is Vote.CONCEDE for user_id in asked):
            return close(table.set(conceded_by=side), Ending.CONCEDED)
    return table


def _leaned_on_computer(table: Table, person: Participant) -> bool:
    hand, own, helped = -1, 0, 0
    for entry in table.log:
        hand += entry.event is Event.DEAL
        if entry.event is Event.MOVE and entry.seat == person.seat and hand >= person.first_hand:
            own += entry.by == "person"
            helped += entry.by in ("timer", *Level)
    return 4 * helped > own + helped


def result_of(table: Table) -> Result:
    setup = table.setup
    assert setup.ending is not None
    decided = setup.ending in (Ending.PLAYED, Ending.CONCEDED)
    return Result(
        game=table.game,
        ending=setup.ending,
        ranks=rank_sides(table.game, setup.conceded_by) if decided else None,
        participants=tuple(
            replace(p, helped=p.helped or _leaned_on_computer(table, p)) if p.user_id else p
            for p in setup.participants
        ),
        rated=is_rated(table) and setup.ending is not Ending.CALLED_OFF,
        no_gain=setup.taken_over,
        practice=setup.practice,
        log=table.log,
    )
