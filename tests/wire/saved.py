"""The database from outside: games put there before a run, and checks on it afterwards."""

import sqlite3
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random

from bot.tables import lobby, play, saving, schedule
from bot.tables.setup import Person, Seat, Setup, Status
from bot.tables.store import GAME
from bot.tables.table import DECISIONS, Table
from db import deadlines
from db.connection import Database
from db.files import look_at
from db.games import participants_in, result_of
from euchre.deals import shuffle_and_deal
from euchre.rules import Rules
from tests.wire.players import Made, Party

#: About how many deals and moves a game to 10 takes between people who play at random.
GAME_LENGTH = 200


@asynccontextmanager
async def opened(path: Path) -> AsyncIterator[Database]:
    db = Database(path)
    await db.open()
    try:
        yield db
    finally:
        await db.close()


def _played(table: Table, steps: int, random: Random) -> Table:
    """That many steps on, or as near as leaves a person to move."""
    waiting = table
    while table.status is Status.PLAYING and (table.decision < steps or not waiting.game.hands):
        game = table.game
        if game.turn is None:
            table = play.deal(table, shuffle_and_deal(table.rules, game.next_dealer, random))
        else:
            sober = [move for move in game.legal() if "alone" not in str(move)]
            table = play.make_move(table, random.choice(sober), play.PERSON)
        if schedule.awaited(table):
            waiting = table
    return waiting


async def seed_games(path: Path, parties: Iterable[Party], pace: float, timer: int = 90) -> None:
    """A game for each party, anywhere from its first deal to its last trick."""
    async with opened(path) as db:
        for party in parties:
            seats = tuple(Seat(Person(user, f"player{user}")) for user in party.people)
            channel, host = party.channel, party.people[0]
            setup = Setup(channel.guild_id, channel.id, Rules(), seats, host, timer, pace)
            async with db.transaction(quick=True) as tx:
                table = await saving.insert(tx, lobby.start(Table.new(setup)))
                played = _played(table, party.random.randrange(GAME_LENGTH), party.random)
                await saving.commit(tx, table, played, 0)
                await deadlines.save(tx, GAME, table.id, 0)


class _Reader:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        connection.row_factory = sqlite3.Row

    async def fetch(self, sql, parameters=()):
        return self._connection.execute(sql, parameters).fetchall()


async def _decisions(db: _Reader, game_id: int) -> list[str]:
    if games := await db.fetch("SELECT * FROM games WHERE id = ?", (game_id,)):
        people = (await participants_in(db, games))[games[0]["turn"]]
        log = [(entry.event, entry.text) for entry in (await result_of(db, games[0], people)).log]
    else:
        query = "SELECT event, text FROM table_log WHERE table_id = ? ORDER BY number"
        log = await db.fetch(query, (game_id,))
    return [text for event, text in log if event in DECISIONS]


async def lost_moves(path: Path, moves: Iterable[Made]) -> list[Made]:
    """Those that are not stored at their place in their game."""
    lost, logs = [], {}
    with look_at(path) as connection:
        connection.execute("BEGIN")  # One moment's state, even while the bot writes.
        db = _Reader(connection)
        for made in moves:
            if made.game not in logs:
                logs[made.game] = await _decisions(db, made.game)
            if logs[made.game][made.decision : made.decision + 1] != [made.move]:
                lost.append(made)
    return lost


def count(path: Path, rows: str) -> int:
    with look_at(path) as connection:
        return connection.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]
