"""Whatever happens, the standings are those of the games that count, rated one by one."""

import asyncio
from random import Random

import pytest

from db import corrections, replaying, rewriting
from db.connection import Database
from db.corrections import follow_upgrade, rebuild
from db.privacy import erase_user
from db.replaying import Replayer
from db.results import unseal
from db.seasons import close_season, start_season
from euchre.ai.levels import Level
from tests.support.history import DAY, GUILD, JANUARY, derived, random_result, result, store
from tests.support.results import void

PEOPLE = range(1, 11)
GAMES = 40


@pytest.fixture(autouse=True)
def small_steps(monkeypatch):
    monkeypatch.setattr(replaying, "GAMES_AT_ONCE", 3)
    monkeypatch.setattr(replaying, "ROWS_AT_ONCE", 4)
    monkeypatch.setattr(rewriting, "ROWS_AT_ONCE", 4)


@pytest.fixture
async def fresh(tmp_path):
    """A second database, in which nothing is ever voided."""
    database = Database(tmp_path / "fresh.db")
    await database.open()
    yield database
    await database.close()


def history(seed, games=GAMES):
    source = Random(seed)
    return [result(1, 2, 3, 4), *(random_result(source, PEOPLE) for _ in range(games - 1))]


async def fill(db, games, without=(), start=0):
    """Over several months and two seasons. A game's id is its number, from 1."""
    await db.execute("PRAGMA synchronous = OFF")
    for number, game in enumerate(games[start:], start + 1):
        at = JANUARY + 2 * DAY * number
        if number == 20:
            await close_season(db, GUILD, 1, at)
        if number in (5, 25):
            await start_season(db, GUILD, None, at)
        if number not in without:
            await store(db, game, ended_at=at)


async def stale(db):
    return len(await db.fetch("SELECT 1 FROM boards WHERE stale"))


async def after_transactions(db, count, task):
    """Let `task` commit about `count` times, or finish."""
    for _ in range(count):
        if not task.done():
            async with db.transaction():
                pass
            await db.fetch("SELECT 1")


@pytest.mark.parametrize("seed", range(3))
async def test_a_rebuild_equals_the_incremental_state(db, seed):
    await fill(db, history(seed))
    overtaken = await store(db, result(1, 2, 3, 4), sealed=True)
    await store(db, result(1, 2, 3, 4), sealed=True)
    opened = await store(db, result(4, 2, 3, 1), sealed=True)
    await store(db, result(1, 2, 3, 4), guild_id=GUILD + 1)
    async with db.transaction() as tx:
        await unseal(tx, [opened, overtaken][: 1 + seed % 2])
    assert bool(await db.fetch("SELECT 1 FROM boards WHERE stale")) == bool(seed % 2)
    await Replayer(db).catch_up_everywhere()
    incremental = await derived(db)
    assert all(incremental.values())
    await rebuild(db)
    assert await derived(db) != incremental
    await Replayer(db).catch_up_everywhere()
    assert await derived(db) == incremental


@pytest.mark.parametrize("seed", range(3))
async def test_a_void_game_was_never_played_and_a_restored_one_was(db, fresh, seed):
    games, voided = history(seed), [1, *Random(seed).sample(range(2, GAMES + 1), 8)]
    await fill(db, games)
    await fill(fresh, games, without=voided)
    whole = await derived(db)
    for flag, expected in ((True, await derived(fresh)), (False, whole)):
        for game_id in voided:
            assert await void(db, GUILD, game_id, flag)
            assert not await void(db, GUILD, game_id, flag)
        await Replayer(db).catch_up(GUILD)
        assert await derived(db) == expected


async def test_voiding_the_only_game_leaves_nothing(db):
    empty = await derived(db)
    game_id = await store(db, result(1, 2, 3, 4))
    assert not await void(db, GUILD + 1, game_id)
    await void(db, GUILD, game_id)
    await Replayer(db).catch_up(GUILD)
    assert await derived(db) == empty


@pytest.mark.parametrize("delay", [0, 4, 9, 15])
async def test_games_and_voids_during_a_replay(db, fresh, delay):
    games, replayer = history(delay, GAMES + 20), Replayer(db)
    await fill(db, games[:GAMES])
    await fill(fresh, games, without=(1, 7))
    await void(db, GUILD, 1)
    first = asyncio.create_task(replayer.catch_up(GUILD))
    await after_transactions(db, delay, first)
    assert await stale(db)
    playing = asyncio.create_task(fill(db, games, start=GAMES))
    await void(db, GUILD, 7)
    await asyncio.gather(first, playing, replayer.catch_up(GUILD))
    assert await derived(db) == await derived(fresh)


@pytest.mark.parametrize("delay", [1, 8, 16])
async def test_a_replay_that_is_cut_short_is_finished_after_a_restart(db, fresh, delay):
    games = history(delay, GAMES + 5)
    await fill(db, games[:GAMES])
    await fill(fresh, games, without=[1])
    await void(db, GUILD, 1)
    task = asyncio.create_task(Replayer(db).catch_up(GUILD))
    await after_transactions(db, delay, task)
    task.cancel()
    await asyncio.wait([task])
    await db.close()
    await db.open()
    assert await stale(db)
    await fill(db, games, start=GAMES)
    await Replayer(db).catch_up_everywhere()
    assert await derived(db) == await derived(fresh)


@pytest.mark.parametrize("delay", [0, 6, 12])
async def test_deleting_a_person_changes_nobody_elses_standing(db, fresh, delay):
    games = history(delay)
    await fill(db, games)
    await fill(fresh, games, without=[1])
    await void(db, GUILD, 1)
    task = asyncio.create_task(Replayer(db).catch_up(GUILD))
    await after_transactions(db, delay, task)
    await erase_user(db, 3)
    await task
    kept = await derived(fresh)
    users = {"standings": slice(4, 5), "tallies": slice(2, 3), "history": slice(1)}
    expected = {
        table: [row for row in rows if 3 not in row[users.get(table, slice(4, 6))]]
        for table, rows in kept.items()
    }
    assert await derived(db) == expected != kept
    await rebuild(db)
    await Replayer(db).catch_up(GUILD)
    assert await derived(db) == expected


@pytest.mark.parametrize(
    ("version", "damage"),
    [("SUMS_VERSION", "DELETE FROM tallies"), ("RATINGS_VERSION", "UPDATE standings SET mu = 1")],
)
async def test_a_release_that_derives_differently_starts_over(db, monkeypatch, version, damage):
    await follow_upgrade(db)
    await fill(db, history(0, 5))
    right = await derived(db)
    await db.execute(damage)
    for upgraded in (False, True):
        await follow_upgrade(db)
        await Replayer(db).catch_up_everywhere()
        assert (await derived(db) == right) is upgraded
        monkeypatch.setattr(corrections, version, "next")


async def test_a_game_is_rated_by_the_computers_that_played_it(db, monkeypatch):
    await store(db, result(3, Level.CLUB, 4, Level.CLUB))
    with monkeypatch.context() as earlier:
        earlier.setattr("db.games.EDITION", 1)
        await store(db, result(5, Level.CLUB, 6, Level.CLUB))
    stored = await derived(db)
    after = dict(await db.fetch("SELECT user_id, rating_after FROM participants"))
    # Today's club is the stronger: beating two of them earns more.
    assert after[5] == 1519 < after[3]
    await rebuild(db)
    await Replayer(db).catch_up(GUILD)
    assert await derived(db) == stored


async def test_a_damaged_record_stops_neither_a_rebuild_nor_a_void(db, caplog):
    game_id = await store(db, result(1, 2, 3, 4))
    history = (await derived(db))["history"]
    await db.execute("UPDATE game_records SET packed = x'00'")
    await rebuild(db)
    await Replayer(db).catch_up(GUILD)
    assert (await derived(db))["history"] == history
    assert await void(db, GUILD, game_id)
    assert "damaged record" in caplog.text


@pytest.mark.parametrize("steps", [2, 12, 24])
async def test_a_deletion_that_is_cut_short_is_finished_before_any_replay(db, fresh, steps):
    for one in (db, fresh):
        await fill(one, history(1))
        await store(one, result(3, 2, 1, 4), guild_id=GUILD + 1)
    await erase_user(fresh, 3)
    task = asyncio.create_task(erase_user(db, 3))
    await after_transactions(db, steps, task)
    task.cancel()
    await asyncio.wait([task])
    await db.close()
    await db.open()
    assert await db.fetch("SELECT 1 FROM participants WHERE user_id = 3")
    for one in (db, fresh):
        await void(one, GUILD, 1)
        await Replayer(one).catch_up_everywhere()
    assert not await db.fetch("SELECT 1 FROM participants WHERE user_id = 3 OR name = 'Player 3'")
    assert await derived(db) == await derived(fresh)
