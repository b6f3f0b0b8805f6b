"""Tables into the database, and back."""

import json
from dataclasses import asdict, fields, replace
from sys import intern
from typing import Any

from bot.tables import ending, play
from bot.tables.table import DECISIONS, Person, Seat, Setup, Status, Table, Vote
from db import tables as stored
from db.connection import Database
from db.results import save_result
from euchre.levels import Level
from euchre.records import deal_from_record, deal_to_record
from euchre.results import Ending, Entry, Event, Participant, RatingChange
from euchre.rules import Rules

_EVENTS = {event.value: event for event in Event}


def _encode(setup: Setup) -> str:
    plain = {field.name: getattr(setup, field.name) for field in fields(setup)}
    plain |= {"rules": setup.rules.changes(), "deals": list(map(deal_to_record, setup.deals))}
    return json.dumps(plain, default=asdict, separators=(",", ":"))


def _decode_seat(data: dict[str, Any]) -> Seat:
    data.update({key: data[key] and Person(*data[key]) for key in ("person", "heir")})
    data["level"] = Level(data["level"])
    return Seat(**data)


def _decode(text: str) -> Setup:
    data = json.loads(text)
    data.update(
        rules=Rules.of(data["rules"]),
        seats=tuple(map(_decode_seat, data["seats"])),
        status=Status(data["status"]),
        deals=tuple(map(deal_from_record, data["deals"])),
        participants=tuple(
            Participant(**p | {"level": p["level"] and Level(p["level"])})
            for p in data["participants"]
        ),
        sat=tuple(map(tuple, data["sat"])),
        votes=tuple((user_id, Vote(vote)) for user_id, vote in data["votes"]),
        ending=data["ending"] and Ending(data["ending"]),
        rating_changes=tuple(RatingChange(*change) for change in data["rating_changes"]),
    )
    return Setup(**data)


def restore(saved: stored.SavedTable, now: float) -> Table:
    """Raises if anything in the saved table does not make a legal game."""
    setup = _decode(saved.state)
    if len(setup.seats) != setup.rules.players:
        raise ValueError("The seats do not match the rules.")
    # The same few words, half a million times over on a busy bot, are kept once.
    log = tuple(
        [
            Entry(_EVENTS[event], seat, intern(text), intern(by), at)
            for event, seat, text, by, at in json.loads(saved.log)
        ]
    )
    decision = sum([entry.event in DECISIONS for entry in log])
    return Table(saved.id, setup, play.replay(setup.rules, log), log, decision, now, now)


async def insert(db: Database, table: Table) -> Table:
    async with db.transaction(quick=True) as tx:
        table = replace(table, id=await stored.new_game_id(tx))
        await stored.insert_table(tx, table.id, table.setup.guild_id, _encode(table.setup))
    return table


async def commit(db: Database, old: Table, new: Table, now: float) -> Table:
    """Save the difference. A game's result and ratings go in with its last move."""
    first = len(old.log)
    if new.setup is old.setup:
        await stored.append_log(db, new.id, first, new.log[first:])
        return new
    async with db.transaction(quick=True) as tx:
        await stored.append_log(tx, new.id, first, new.log[first:])
        if new.status is Status.OVER and old.status is not Status.OVER and new.game.hands:
            changes = await save_result(
                tx,
                new.id,
                new.setup.guild_id,
                ending.result_of(new),
                ended_at=now,
                night_id=new.setup.night_id,
                sealed=bool(new.setup.deals),
            )
            new = new.set(rating_changes=changes)
        await stored.update_state(tx, new.id, _encode(new.setup))
    return new
