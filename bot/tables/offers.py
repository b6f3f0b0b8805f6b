"""What a viewer may ask of a table, found by trying it: what is offered is never refused."""

from collections.abc import Container
from contextlib import suppress
from enum import StrEnum
from typing import NamedTuple

from bot.core.refusal import Refusal
from bot.tables import applying, ending, guests, play
from bot.tables import commands as c
from bot.tables.setup import Person, Status, Vote
from bot.tables.table import Table


class Offer(StrEnum):
    JOIN = "join"
    RULES = "rules"
    START = "start"
    INVITE = "invite"
    BACK = "back"
    SIT_IN = "sit-in"
    PAUSE = "pause"
    RESUME = "resume"
    LEAVE = "leave"
    #: At once, and for nobody. Later it takes one of the next two.
    END = "end"
    CONCEDE = "concede"
    CALL_OFF = "call-off"
    WITHDRAW = "withdraw"
    HINT = "hint"
    UNDO = "undo"
    REMATCH = "rematch"


#: What a message that everyone sees offers, if anyone could take it.
_PUBLIC = (Offer.JOIN, Offer.START, Offer.BACK, Offer.SIT_IN, Offer.RESUME)
_ALL, _STRANGER = frozenset(Offer), 0


class Effect(NamedTuple):
    """What taking an offer would do to the viewer."""

    unseats: bool = False
    forfeits: bool = False
    #: They could take the seat back.
    keeps_seat: bool = False
    #: Nobody would be left at the table.
    deserts: bool = False


def _commands(table: Table, user_id: int) -> dict[Offer, c.Command]:
    if table.status is Status.LOBBY:
        return {
            Offer.JOIN: c.Join(),
            Offer.RULES: c.SetRules(table.rules),
            Offer.START: c.Start(),
            Offer.LEAVE: c.Leave(),
            Offer.END: c.VoteToEnd(Vote.CALL_OFF),
        }
    tried: dict[Offer, c.Command] = {
        Offer.BACK: c.ComeBack(),
        Offer.PAUSE: c.SetPaused(True),
        Offer.RESUME: c.SetPaused(False),
        Offer.LEAVE: c.Leave(),
        Offer.WITHDRAW: c.WithdrawOffer(),
    }
    if table.seat_of(user_id) is None and table.seat_kept_for(user_id) is None:
        tried[Offer.SIT_IN] = c.AskForSeat()
    if not ending.needs_agreement(table):
        return tried | {Offer.END: c.VoteToEnd(Vote.CALL_OFF)}
    votes = {Offer.CONCEDE: Vote.CONCEDE, Offer.CALL_OFF: Vote.CALL_OFF}
    return tried | {
        offer: c.VoteToEnd(vote)
        for offer, vote in votes.items()
        if (user_id, vote) not in table.votes
    }


def _try(table: Table, user_id: int, wanted: Container[Offer]) -> dict[Offer, Effect]:
    actor = c.Actor(Person(user_id, ""), table.guild_id, table.channel_id)
    seated, found = table.seat_of(user_id) is not None, {}
    for offer, command in _commands(table, user_id).items():
        with suppress(Refusal):
            if offer in wanted and (after := applying.apply(table, actor, command)) is not table:
                found[offer] = Effect(
                    unseats=seated and after.seat_of(user_id) is None,
                    forfeits=after.has_forfeited(user_id),
                    keeps_seat=after.seat_kept_for(user_id) is not None,
                    deserts=after.deserted,
                )
    # Whether it is their turn changes with every move, so that is for the projection to say.
    dealt = table.status is Status.PLAYING and table.game.hands
    if Offer.HINT in wanted and seated and dealt and play.allows_hints(table):
        found[Offer.HINT] = Effect()
    if Offer.INVITE in wanted and guests.offers_invite(table, user_id):
        found[Offer.INVITE] = Effect()
    return found


def allowed(table: Table, viewer_id: int | None) -> dict[Offer, Effect]:
    if viewer_id is not None:
        return _try(table, viewer_id, _ALL)
    anyone = (_STRANGER, *table.user_ids)
    return {offer: Effect() for user_id in anyone for offer in _try(table, user_id, _PUBLIC)}
