"""A league and a night that the last release left in mid-game.

Of the league's first week, one score was typed, nobody moved in game 2, and a game is on. The
night is in its last round. P8 never came to game 4, and the organiser had computers finish game 6.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from db.files import APPLICATION_ID, migrations
from tests.support.club import text_of
from tests.support.leagues import Season
from tests.support.results import records

GUILD, CHANNEL, FIRST_PLAYER = 1456074443980800059, 1456074443980800062, 1456074443980800068


@pytest.fixture
async def season(club):
    season = Season(club)
    season.people = club.people(12)
    now = {GUILD: club.guild.id, CHANNEL: club.channel.id}
    now |= {FIRST_PLAYER + n: person.id for n, person in enumerate(season.people)}
    rows = Path(__file__).with_name("released_gatherings.sql").read_text()
    for old, new in now.items():
        rows = rows.replace(str(old), f"<{new:x}>")
    # Its threads and messages are not on this Discord, so they are made again.
    rows = rows.replace("14560", "13560")
    for new in now.values():
        rows = rows.replace(f"<{new:x}>", str(new))
    await club.bot.close()
    for file in club.settings.database.parent.glob("euchre.db*"):
        file.unlink()
    with closing(sqlite3.connect(club.settings.database)) as db:
        db.executescript("".join(sql for n, sql in migrations().items() if n <= 11))
        db.executescript(rows.replace("INSERT INTO", "REPLACE INTO"))
        db.executescript(f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = 11")
    await season.restart(down_for=20 * 60)
    return season


async def test_both_go_on_from_where_they_were(club, season):
    tables = season.tables()
    assert [(table.id, table.game.hands_scored) for table in tables] == [(7, 1), (8, 1), (9, 0)]
    for table in tables:
        await season.play_table(table, click=False)
    assert "Final" in await season.standings()
    rounds = {row["Player"]: row["Rounds"] for row in await season.sheet()}
    assert (rounds["Ann"], rounds["Dan"]) == ("3", "3")
    table = await season.sheet(await season.organiser.slash(club.channel, "league standings"))
    assert sorted(row["Won"] + row["Lost"] for row in table) == ["00", "00", "01", "01", "10", "10"]
    await season.wait(7 * 86_400)
    assert "Week 2 of 5" in text_of(season.board("league-"))


async def test_nobody_stays_rated_for_a_game_that_they_did_not_play(club, season):
    expected = {"Ann": "0–2", "Bob": "2–0", "Cat": "1–1", "Dan": "0–1"}
    expected |= {"Eve": "0–2", "Fay": "1–1", "P7": "2–0", "P8": "1–0"}
    board = await records(club, season.organiser)
    assert {name: record for name, (_, record) in board.items()} == expected
    history = text_of(await season.people[7].slash(club.channel, "euchre history"))
    assert "5–2" in history and "6–1" not in history
    await season.restart()
    assert await records(club, season.organiser) == board
