"""Deals, moves, take-backs and hints."""

import json
from collections.abc import Iterable
from dataclasses import replace

from bot.core.refusal import Refusal
from bot.core.wording import Label
from bot.tables import ending, lobby, notices, seating
from bot.tables.setup import Happening, Hints, Status
from bot.tables.table import DECISIONS, Table
from euchre.deals import Deal
from euchre.errors import IllegalMove
from euchre.files.records import deal_from_record, deal_to_record
from euchre.game import Game
from euchre.moves import Move, parse_move
from euchre.rules import Rules
from euchre.scorebook.results import Ending, Entry, Event, standing

PERSON, TIMER, AUTO = "person", "timer", "auto"


def deal(table: Table, cards: Deal) -> Table:
    table = seating.seat_next_people(table)
    text = json.dumps(deal_to_record(cards), separators=(",", ":"))
    return table.logged(Entry(Event.DEAL, cards.dealer, text), table.game.deal(cards))


def make_move(table: Table, move: Move, by: str) -> Table:
    entry = Entry(Event.MOVE, table.game.turn, str(move), by)
    table = table.logged(entry, table.game.apply(move))
    if table.votes and table.game.turn is None:
        table = replace(table, votes=())  # They were made at another score.
    if table.game.turn is None:
        table = lobby.release_seats(table)
    return ending.close(table, Ending.PLAYED) if table.game.over else table


def time_out(table: Table, move: Move) -> Table:
    seat = table.game.hand.board.actor
    table = make_move(table, move, TIMER)
    _, as_seen = table.game.hand.board.log[-1]
    table = notices.add(table, Happening.TIMED_OUT, table.seats[seat].person, as_seen)
    if table.status is not Status.PLAYING:
        return table
    return seating.unstall(seating.miss_turn(table, seat))


def require_turn(table: Table, user_id: int, decision: int | None = None) -> int:
    """The user's seat, if the table waits for them, and still for that decision."""
    table.require(Status.PLAYING)
    seat = table.own_seat(user_id)
    if table.paused:
        raise Refusal("The game is paused.")
    if table.seats[seat].away:
        raise Refusal("A computer is holding your seat. Press ", Label("I'm back"), " to play.")
    if decision not in (None, table.decision):
        raise Refusal("That button was out of date: the game had already moved on.")
    if table.game.turn != seat:
        raise Refusal("It is not your turn.")
    return seat


def person_moves(table: Table, user_id: int, decision: int, move: Move) -> Table:
    seat = require_turn(table, user_id, decision)
    if table.seats[seat].misses:
        table = table.with_seat(seat, replace(table.seats[seat], misses=0))
    try:
        return make_move(table, move, PERSON)
    except IllegalMove as error:
        raise Refusal(str(error)) from None


def replay(rules: Rules, log: Iterable[Entry]) -> Game:
    game = Game.new(rules)
    for entry in standing(log):
        if entry.event is Event.MOVE:
            game = game.apply(parse_move(entry.text))
        else:
            game = game.deal(deal_from_record(json.loads(entry.text)))
    return game


def last_own_move(table: Table, seat: int) -> int | None:
    """How many deals and moves came before the one that this seat could take back."""
    own = [i for i, e in enumerate(standing(table.log)) if e.seat == seat and e.by == PERSON]
    return own[-1] if own else None


def take_back(table: Table, user_id: int, decision: int) -> Table:
    table.require(Status.PLAYING)
    seat = table.own_seat(user_id)
    if not table.policy.practice:
        raise Refusal("Moves can be taken back only in a practice game.")
    # Computers may have moved since the button was drawn, but a double click must not count twice.
    decisions = [entry for entry in table.log if entry.event in DECISIONS]
    if any(entry.event is Event.TAKE_BACK for entry in decisions[decision:]):
        raise Refusal("That move has already been taken back.")
    kept = last_own_move(table, seat)
    if kept is None:
        raise Refusal("You have no move to take back.")
    entry = Entry(Event.TAKE_BACK, seat, str(kept), PERSON)
    return table.logged(entry, replay(table.rules, (*table.log, entry)))


def allows_hints(table: Table) -> bool:
    hints = table.policy.hints
    return hints is Hints.ALWAYS or (hints is Hints.SOLO and len(table.sat) == 1)


def hint_would_cost(table: Table, user_id: int) -> bool:
    """Whether a hint now would be the one that makes a win unrated."""
    helped = any(p.helped for p in table.participants if p.user_id == user_id)
    return table.is_rated and not helped


def take_hint(table: Table, user_id: int, decision: int) -> Table:
    if not allows_hints(table):
        raise Refusal("There are no hints in a game among people.")
    seat = require_turn(table, user_id, decision)
    table = seating.amend_participant(table, user_id, lambda p: replace(p, helped=True))
    return table.logged(Entry(Event.HINT, seat, by=PERSON))
