"""Tables into the database, and back."""

import json
from dataclasses import replace
from sys import intern
from typing import Any

import msgspec

from bot.core.documents import Codec
from bot.tables import ending, play
from bot.tables.setup import Setup, Status
from bot.tables.table import DECISIONS, Table, saved_values
from db import tables as stored
from db.connection import Transaction
from db.guests import any_not_admitted
from db.results import save_result
from euchre.rules import Rules
from euchre.scorebook.results import Entry, Event, GameOwner

_EVENTS = {event.value: event for event in Event}


def _from_version_1(old: dict[str, Any]) -> dict[str, Any]:
    """A night's fields and `practice` become an owner and a policy."""
    new = old | {
        "rules": msgspec.to_builtins(Rules.of(old["rules"])),
        "seats": [seat | {"next_person": seat["heir"]} for seat in old["seats"]],
        "deals": [[deal["dealer"], deal["cards"], deal["kitty"]] for deal in old["deals"]],
    }
    if old["night_id"] is not None:
        new["owner"] = {"kind": "night", "id": old["night_id"], "tag": old["tag"]}
        new["policy"] = {
            "hints": "never",
            "sealed": bool(old["deals"]),
            "idles": False,
            "run_by_players": False,
        }
    elif old["practice"]:
        new["policy"] = {"hints": "always", "rated": False, "practice": True}
    return new


SETUPS = Codec(Setup, _from_version_1)


def restore(saved: stored.SavedTable) -> Table:
    """Raises if anything in the saved table does not make a legal game."""
    setup = SETUPS.decode(saved.state)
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
    game = play.replay(setup.rules, log)
    return replace(Table.new(setup), id=saved.id, game=game, log=log, decision=decision)


async def insert(tx: Transaction, table: Table) -> Table:
    table = replace(table, id=await stored.new_game_id(tx))
    await stored.insert_table(tx, table.id, table.guild_id)
    return await write_setup(tx, table)


async def write_setup(tx: Transaction, table: Table, old: Table | None = None) -> Table:
    # Here, because every way to a seat ends here. Once play has begun, leaving changes nothing.
    with_guest = table.with_guest and (old or table).status is not Status.LOBBY
    with_guest = with_guest or await any_not_admitted(tx, table.expected)
    table, owner = replace(table, saves=table.saves + 1, with_guest=with_guest), table.owner
    listing = stored.Listing(
        table.held_channel,
        table.status is Status.OVER,
        owner.kind if owner else None,
        owner.id if owner else None,
    )
    await stored.update_state(tx, table.id, SETUPS.encode(Setup(*saved_values(table))), listing)
    if old is None or old.user_ids != table.user_ids:
        await stored.set_users(tx, table.id, table.user_ids)
    return table


def is_only_logged(old: Table, new: Table) -> bool:
    if old.reminded_at > old.touched_at:  # The reminder is to be taken down.
        return False
    return len(new.log) > len(old.log) and saved_values(new) == saved_values(old)


async def commit(tx: Transaction, old: Table, new: Table, now: float) -> Table:
    """Save the difference. A game's result and ratings go in with its last move."""
    await stored.append_log(tx, new.id, len(old.log), new.log[len(old.log) :])
    if new.status is Status.OVER and old.status is not Status.OVER:
        new = replace(new, ended_at=now)
        if new.game.hands:
            changes = await save_result(
                tx,
                new.id,
                new.guild_id,
                ending.result_of(new),
                ended_at=now,
                owner=GameOwner(new.owner.kind, new.owner.id) if new.owner else None,
                sealed=new.policy.sealed,
                channel_id=new.channel_id,
            )
            new = replace(new, rating_changes=changes)
    return await write_setup(tx, new, old)
