"""The steps of `db.chores`. Each runs on the event loop, so it touches only a few rows."""

import json
from collections.abc import Sequence
from typing import Any

from db.boards import slots
from db.connection import Row, Transaction
from db.corrections import count_games, recounting
from db.games import MINUTES, Origin, insert_game, rules_of
from db.people import ANONYMOUS, Kind, drop_unused_names, new_stand_in
from db.tables import new_game_id
from euchre.ai.levels import Level
from euchre.game import Game
from euchre.scorebook.results import Ending, Participant, Result

GAMES_AT_ONCE = 20
ROWS_AT_ONCE = 100


async def add_games(tx: Transaction, guild_id: int, games: Sequence[Sequence[Any]]) -> bool:
    """Each game is a `db.imports.NewGame`, as JSON has it."""
    added = []
    for origin, ended_at, rules, score, ranks, ending, players in games:
        people = []
        for seat, name, user_id, level, left, helped in players:
            if not (user_id or level):
                user_id = await new_stand_in(tx, guild_id)
            level = level and Level(level)
            people.append(Participant(seat, name, user_id, level, left=left, helped=helped))
        played = Game.new(rules_of(json.dumps(rules)))._replace(score=tuple(score), over=True)
        about = played, Ending(ending), ranks and tuple(ranks), tuple(people)
        result = Result(*about, rated=True, minutes=rules.get(MINUTES, 0))
        game_id = await new_game_id(tx)
        game = await insert_game(tx, game_id, guild_id, result, ended_at, origin=Origin(*origin))
        added.append(game)
    await count_games(tx, added, 1)
    return True


async def remove_import(tx: Transaction, guild_id: int, import_id: int) -> bool:
    games = await tx.fetch(
        f"SELECT * FROM games WHERE import_id = ? LIMIT {GAMES_AT_ONCE}", (import_id,)
    )
    await count_games(tx, [game for game in games if not game["voided"]], -1)
    await tx.execute_many("DELETE FROM games WHERE turn = ?", [(game["turn"],) for game in games])
    if not games:
        # Its matches go too, since a wrong one may be why it was undone.
        await drop_unused_names(tx, guild_id)
        await tx.execute(
            """DELETE FROM imported_names WHERE guild_id = ? AND import_id = ?
               AND NOT EXISTS (SELECT 1 FROM people WHERE id = user_id)""",
            (guild_id, import_id),
        )
    return not games


async def _reseat(tx: Transaction, games: Sequence[Row], old: int, new: int, name: str) -> None:
    query = "UPDATE participants SET user_id = ?, name = ? WHERE turn = ? AND +user_id = ?"
    await tx.execute_many(query, [(new, name, game["turn"], old) for game in games])


async def link(tx: Transaction, guild_id: int, old_id: int, user_id: int, name: str) -> bool:
    """Give one person's games to another."""
    games = await tx.fetch(
        f"""SELECT games.* FROM participants AS p CROSS JOIN games USING (turn)
            WHERE user_id = ? AND p.guild_id = ? LIMIT {GAMES_AT_ONCE // 2}""",
        (old_id, guild_id),
    )
    async with recounting(tx, games):
        await _reseat(tx, games, old_id, user_id, name)
    return not games


async def erase(tx: Transaction, guild_id: int, user_id: int, stand_in: int) -> bool:
    """What derives from their games goes first, so that they are off the leaderboard at once."""
    who = {"guild": guild_id, "user": user_id, "stand_in": stand_in}
    # An erasure that was cut short before an upgrade has a stand-in without a record.
    await tx.execute(
        "INSERT OR IGNORE INTO people (id, kind, guild_id, name) VALUES (?, ?, ?, ?)",
        (stand_in, Kind.ERASED, guild_id, ANONYMOUS),
    )
    await tx.execute("DELETE FROM tallies WHERE guild_id = :guild AND user_id = :user", who)
    await tx.execute("DELETE FROM imported_names WHERE guild_id = :guild AND user_id = :user", who)
    boards = "board_id IN (SELECT id FROM boards WHERE guild_id = :guild)"
    pair, some = "board_id, user_id, other_id", f"LIMIT {ROWS_AT_ONCE}"
    for table, key, column in (
        ("standings", "board_id, user_id", "user_id"),
        ("partnerships", pair, "user_id"),
        ("partnerships", pair, "other_id"),
        ("rivalries", pair, "user_id"),
    ):
        found = f"SELECT {key} FROM {table} WHERE {boards} AND {column} = :user {some}"
        if keys := [tuple(row) for row in await tx.fetch(found, who)]:
            if table == "rivalries":
                keys += [(board_id, other, own) for board_id, own, other in keys]
            await tx.execute_many(f"DELETE FROM {table} WHERE ({key}) = ({slots(keys[0])})", keys)
            return False
    seats = await tx.fetch(
        f"SELECT turn FROM participants WHERE user_id = :user AND guild_id = :guild {some}", who
    )
    await _reseat(tx, seats, user_id, stand_in, ANONYMOUS)
    return not seats
