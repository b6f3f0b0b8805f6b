"""A command, authorised and applied to a table. Pure: it returns a table, or raises `Refusal`."""

from typing import assert_never

from bot.core.refusal import Refusal
from bot.core.wording import Label
from bot.tables import commands as c
from bot.tables import ending, lobby, play, seating
from bot.tables.commands import Actor, Command
from bot.tables.refusals import REMOVED, TableGone
from bot.tables.setup import PRACTICE, Policy, Seat, Setup, Status
from bot.tables.table import Table


def admit(table: Table, actor: Actor) -> None:
    """A table is for its own channel, and for its own players anywhere in its server."""
    if table.guild_id != actor.guild_id:
        raise TableGone
    if actor.person.id in table.removed:
        raise Refusal(REMOVED)
    if table.policy.private and table.seat_of(actor.person.id) is None:
        raise TableGone
    if table.channel_id != actor.channel_id and not seating.holds_place(table, actor.person.id):
        table.own_seat(actor.person.id)


def new_table(actor: Actor, wanted: c.NewTable) -> Table:
    assert actor.channel_id is not None
    setup = Setup(
        actor.guild_id,
        actor.channel_id,
        wanted.rules,
        tuple(Seat(level=level) for level in wanted.levels),
        host_id=actor.person.id,
        timer=0 if wanted.practice else wanted.timer,
        pace=wanted.pace,
        policy=PRACTICE if wanted.practice else Policy(),
        rematch_of=wanted.rematch_of,
    )
    table = Table.new(setup).with_person(wanted.seat, actor.person)
    for seat, person in wanted.invited:
        table = lobby.invite(table, seat, person)
    return lobby.start(table) if wanted.start else table


def apply(table: Table, actor: Actor, command: Command) -> Table:
    admit(table, actor)
    person, user_id = actor.person, actor.person.id
    match command:
        case c.MakeMove(decision, move):
            return play.person_moves(table, user_id, decision, move)
        case c.Consider(decision):
            play.require_turn(table, user_id, decision)
            return table
        case c.TakeBack(decision):
            return play.take_back(table, user_id, decision)
        case c.TakeHint(decision):
            return play.take_hint(table, user_id, decision)
        case c.Join() | c.Rejoin() if _is_late_for_rematch(table, user_id):
            return seating.reclaim(table, user_id)
        case c.Join(side):
            return lobby.join(table, person, side)
        case c.Rejoin(seat):
            return lobby.rejoin(table, person, seat)
        case c.Sit(seat):
            return lobby.sit(table, person, seat)
        case c.SetRules(rules):
            return lobby.set_rules(table, user_id, rules)
        case c.SetLevel(seat, level):
            return lobby.set_level(table, user_id, seat, level)
        case c.SetTimer(seconds):
            return lobby.set_timer(table, user_id, seconds)
        case c.Start():
            return lobby.start(table, user_id)
        case c.Leave(only_lobby):
            table.require(Status.LOBBY if only_lobby else table.status)
            if table.is_daily:
                table.require_run_by_players()
            return ending.leave(table, user_id)
        case c.ComeBack():
            return seating.reclaim(table, user_id)
        case c.AskForSeat(seat):
            return seating.ask_for_seat(table, person, seat)
        case c.SetPaused(paused):
            table.require_run_by_players()
            # A moderator can get a table moving again when its host has gone.
            unsticks = not paused and _moderates(table, actor)
            return seating.set_paused(table, paused, None if unsticks else user_id)
        case c.VoteToEnd(choice):
            return ending.vote(table, user_id, choice)
        case c.WithdrawOffer():
            return ending.withdraw(table, user_id)
        case c.EndAsModerator():
            ending.require_endable(table)
            if not _moderates(table, actor):
                raise Refusal(
                    "Only its players, or a moderator with ",
                    Label("Manage Messages"),
                    " and no seat, can end a game.",
                )
            return ending.call_off_as_moderator(table, user_id)
        case _:
            assert_never(command)


def _is_late_for_rematch(table: Table, user_id: int) -> bool:
    return table.status is Status.PLAYING and table.seat_kept_for(user_id) is not None


def _moderates(table: Table, actor: Actor) -> bool:
    return actor.moderator and table.seat_of(actor.person.id) is None
