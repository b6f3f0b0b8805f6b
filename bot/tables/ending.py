"""How a table ends, and what the game then counts for. A loss cannot be escaped."""

from dataclasses import replace

from bot.core.refusal import Refusal
from bot.core.wording import InDiscord
from bot.tables import attendance, lobby, notices, seating
from bot.tables.setup import Happening, Person, Seat, Status, Vote
from bot.tables.table import Table
from euchre.ai.levels import Level
from euchre.scorebook.results import Ending, Event, Participant, Result, rank_sides

_LEAVE = InDiscord(" /euchre leave gives up your seat.")


def close(table: Table, how: Ending, note: str = "") -> Table:
    table = lobby.release_seats(
        seating.credit_leavers(table) if how is Ending.CALLED_OFF else table
    )
    return replace(table, status=Status.OVER, ending=how, closing_note=note, paused=False, votes=())


def _close_undecided(table: Table, note: str) -> Table:
    """Nobody wins, but whoever left keeps their loss."""
    anyone_left = any(p.left for p in table.participants)
    return close(table, Ending.ABANDONED if anyone_left else Ending.CALLED_OFF, note)


def _abandon(table: Table, note: str) -> Table:
    """Those whose seats were taken over while they were away have left too."""
    stays = table.participants
    gone = (replace(p, left=True) if p.user_id and p.last_hand is not None else p for p in stays)
    return _close_undecided(
        replace(table, participants=tuple(gone)) if table.has_stakes else table, note
    )


def leave(table: Table, user_id: int) -> Table:
    table.require_open()
    if (without := seating.stop_waiting(table, user_id)) is not table:
        return without
    if (kept := table.seat_kept_for(user_id)) is not None:
        if user_id not in dict(table.sat):
            table = notices.add(table, Happening.DECLINED, table.seats[kept].kept_for)
        table = seating.keep_seat(table, kept, None)
    else:
        seat = table.own_seat(user_id)
        person = table.seats[seat].person
        # Whoever left once and sat in again has nothing left to take back.
        again = any(p.left and p.user_id == user_id for p in table.participants)
        table = seating.vacate(table, seat)
        if table.status is Status.PLAYING and table.policy.run_by_players and not again:
            table = seating.keep_seat(table, seat, person)
        table = seating.unstall(table)
    if table.people or not table.policy.idles:
        return _count_votes(table)
    may_return = any(s.kept_for and s.kept_for.id in dict(table.sat) for s in table.seats)
    return table if may_return else close_deserted(table)


def close_deserted(table: Table) -> Table:
    """The same table, if anyone is at it."""
    if table.people or not table.policy.idles or table.status is Status.OVER:
        return table
    return _abandon(table, "Everyone left.")


def holding_up(table: Table) -> list[int]:
    """The seats that an idle table is waiting for."""
    first = table.seat_of(table.paused_by or 0) if table.paused else table.game.turn
    return [i for i, seat in enumerate(table.seats) if seat.person and (seat.away or i == first)]


def close_idle(table: Table) -> Table:
    """Close as if those whom the table waited for had left."""
    if table.status is Status.LOBBY:
        return close(table, Ending.CALLED_OFF, "Nobody started the game.")
    if table.deserted:
        return close_deserted(table)
    idle = table
    for index in holding_up(table) if table.has_stakes else ():
        idle = seating.vacate(idle, index)
    return _abandon(replace(idle, notices=table.notices), "The table stood idle.")


def close_homeless(table: Table) -> Table:
    """Its channel is gone, which is no player's fault. An owner makes a new one instead."""
    if table.status is Status.OVER or table.owner:
        return table
    return _close_undecided(table, "Its channel was deleted.")


def require_endable(table: Table) -> None:
    table.require_open()
    table.require_run_by_players()


def _began_the_game(table: Table, user_id: int) -> bool:
    return any(p.user_id == user_id for p in table.participants[: len(table.seats)])


def require_voter(table: Table, user_id: int) -> None:
    """Latecomers can only second a concession, or a friend could sit in and end a lost game."""
    require_endable(table)
    side = table.rules.side(table.own_seat(user_id))
    if table.status is Status.LOBBY:
        if user_id != table.host_id:
            raise Refusal("Only the host can close the lobby.", _LEAVE)
    elif not _began_the_game(table, user_id) and not (table.has_stakes and _voters(table, side)):
        raise Refusal("Only those who began this game can end it.", _LEAVE)


def _people_on(table: Table, side: int) -> list[Person]:
    return [p for index in table.rules.seats_of(side) if (p := table.seats[index].person)]


def _voters(table: Table, side: int) -> list[Person]:
    return [person for person in _people_on(table, side) if _began_the_game(table, person.id)]


def may_call_off(table: Table) -> bool:
    """Once the game counts, every side needs a person who could agree to it."""
    return not table.has_stakes or all(_voters(table, side) for side in range(table.rules.sides))


def needs_agreement(table: Table) -> bool:
    """Whether one player can no longer end the game for nothing."""
    if table.has_stakes:
        return True
    sides_of_people = sum(bool(_voters(table, side)) for side in range(table.rules.sides))
    return sides_of_people > 1 and table.trump_was_made and not table.policy.practice


def call_off_as_moderator(table: Table, user_id: int) -> Table:
    require_endable(table)
    if (table.has_stakes or table.trump_was_made) and user_id in dict(table.sat):
        raise Refusal("You played in this game, so you cannot end it as a moderator.")
    return close(table, Ending.CALLED_OFF, "A moderator ended the game.")


def vote(table: Table, user_id: int, choice: Vote) -> Table:
    require_voter(table, user_id)
    if not needs_agreement(table):
        person = table.seats[table.own_seat(user_id)].person
        return close(notices.add(table, Happening.ENDED, person), Ending.CALLED_OFF)
    if choice is Vote.CALL_OFF and not may_call_off(table):
        raise Refusal("This game now counts, and computers do not call games off. You can concede.")
    if choice is Vote.CONCEDE and table.rules.sides > 2 and len(table.people) > 1:
        return leave(table, user_id)  # The other two still have a game to decide.
    votes = {**dict(table.votes), user_id: choice}
    return _count_votes(replace(table, votes=tuple(votes.items())))


def withdraw(table: Table, user_id: int) -> Table:
    require_endable(table)
    person = table.seats[table.own_seat(user_id)].person
    others = tuple(vote for vote in table.votes if vote[0] != user_id)
    if others == table.votes:
        raise Refusal("You have no offer open. An offer lapses when its hand ends.")
    return notices.add(replace(table, votes=others), Happening.WITHDREW, person)


def _count_votes(table: Table) -> Table:
    votes = dict(table.votes)
    sides = range(table.rules.sides)
    asked = [side for side in sides if table.has_stakes or _voters(table, side)]
    agreed = [any(votes.get(p.id) is Vote.CALL_OFF for p in _voters(table, s)) for s in asked]
    if agreed and all(agreed):
        return _close_undecided(table, "Every side agreed to call the game off.")
    for side in sides:
        conceding = all(votes.get(p.id) is Vote.CONCEDE for p in _people_on(table, side))
        if conceding and _voters(table, side):
            return close(replace(table, conceded_by=side), Ending.CONCEDED)
    return table


def _leaned_on_computer(table: Table, person: Participant) -> bool:
    hand, own, helped = -1, 0, 0
    for entry in table.log:
        hand += entry.event is Event.DEAL
        if entry.event is Event.MOVE and entry.seat == person.seat and hand >= person.first_hand:
            own += entry.by == "person"
            helped += entry.by in ("timer", *Level)
    return 4 * helped > own + helped


def _cannot_gain(table: Table, place: int) -> bool:
    """A latecomer could pick a side that is about to win."""
    return place >= len(table.seats) or _leaned_on_computer(table, table.participants[place])


def _as_it_counts(table: Table, place: int) -> Participant:
    """Where a gathering seated someone who never came, it was the computer's game."""
    stay = table.participants[place]
    if stay.user_id and table.owner and attendance.never_came(table, stay):
        computer = Seat(level=table.seats[stay.seat].level)
        return replace(
            lobby.participant(stay.seat, computer, stay.first_hand), last_hand=stay.last_hand
        )
    return replace(stay, helped=True) if stay.user_id and _cannot_gain(table, place) else stay


def forfeited_by(table: Table) -> int | None:
    """The side of a match that computers won for, with nobody there. The match is their loss."""
    is_match = table.owner and not table.rules.hands and table.ending is Ending.PLAYED
    won = table.game.winner
    return won if is_match and attendance.absent_sides(table) == (won,) else None


def result_of(table: Table) -> Result:
    assert table.ending is not None
    decided = table.ending in (Ending.PLAYED, Ending.CONCEDED)
    stays = tuple(_as_it_counts(table, place) for place in range(len(table.participants)))
    forfeit = forfeited_by(table)
    gave_up = table.conceded_by if forfeit is None else forfeit
    # Nobody earns a rating from opponents who never came, and nobody is rated if nobody did.
    beaten = stays if forfeit is None else [p for p in stays if table.rules.side(p.seat) == forfeit]
    contested = not table.owner or any(not p.level for p in beaten)
    return Result(
        game=table.game,
        ending=table.ending if forfeit is None else Ending.CONCEDED,
        ranks=rank_sides(table.game, gave_up) if decided else None,
        participants=stays,
        rated=table.is_rated and table.ending is not Ending.CALLED_OFF and contested,
        practice=table.policy.practice,
        log=table.log,
    )
