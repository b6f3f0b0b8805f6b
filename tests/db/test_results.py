from dataclasses import replace

import pytest

from db.boards import Board
from db.packing import pack, unpack
from db.results import games_of, load_game, save_result, unseal
from db.standings import Order, page_of
from db.stats import stats_of
from euchre.ai.levels import Level
from euchre.files.records import to_record
from euchre.scorebook.ladder import Finish
from euchre.scorebook.results import Ending, Entry, Event, GameOwner
from euchre.scorebook.tallies import Count
from tests.support.history import (
    GUILD,
    JANUARY,
    derived,
    log_of,
    random_game,
    result,
    seated,
    store,
)


async def test_a_game_comes_back_as_it_was_stored(db):
    played = random_game(3, benny=True)
    stays = (seated(0, 1, helped=True), Level.CLUB, seated(2, 2, left=True, last_hand=1), 3)
    finished = result(*stays, seated(2, 4, first_hand=3), played=played, no_gain=True)
    finished = replace(finished, log=log_of(played))
    game_id = await store(db, finished, owner=GameOwner("night", 5))
    stored = await load_game(db, GUILD, game_id)
    assert (stored.result, stored.ended_at, stored.owner) == (finished, JANUARY, ("night", 5))
    assert [change.user_id for change in stored.rating_changes] == [2, 3, 4]


def test_a_log_survives_take_backs_hints_and_changes_of_seat():
    game = random_game(1)
    deal, first, *rest = log_of(game)
    detour = (
        Entry(Event.MOVE, 1, "call S alone", "person", JANUARY),
        Entry(Event.TAKE_BACK, 1, "1", "person", JANUARY + 0.001),
        Entry(Event.HINT, 1, "", "person", JANUARY - 5),
        Entry(Event.SEAT, 2, "left", "", JANUARY),
    )
    log = (deal, first, *detour, first, *rest)
    assert unpack(pack(game, log)) == (to_record(game), log)


def test_a_stored_game_is_small():
    game = random_game(1)
    assert len(pack(game, log_of(game))) < 300 * len(game.hands)


async def test_a_game_is_rated_exactly_once(db):
    finished = result(1, 2, 3, 4)
    async with db.transaction() as tx:
        first = await save_result(tx, 1, GUILD, finished, ended_at=JANUARY)
    once = await derived(db)
    async with db.transaction() as tx:
        assert await save_result(tx, 1, GUILD, finished, ended_at=JANUARY + 9) == first
    assert [change.after > change.before for change in first] == [True, False, True, False]
    assert await derived(db) == once


async def test_a_failed_transaction_leaves_no_trace(db):
    empty = await derived(db)
    with pytest.raises(OSError):
        async with db.transaction() as tx:
            await save_result(tx, 1, GUILD, result(1, 2, 3, 4), ended_at=JANUARY)
            raise OSError
    assert await derived(db) == empty
    assert await load_game(db, GUILD, 1) is None


async def test_only_this_servers_games_open(db):
    game_id = await store(db, result(1, 2, 3, 4))
    assert await load_game(db, GUILD + 1, game_id) is None
    assert await games_of(db, GUILD + 1, 1, limit=5) == []
    for missing in (game_id + 1, 0, -1, 10**30):
        assert await load_game(db, GUILD, missing) is None


async def test_history_lists_the_newest_first_with_each_finish(db):
    won = await store(db, result(1, 2, 3, 4))
    left = await store(db, result(seated(0, 1, left=True), 2, 3, 4))
    await store(db, result(5, 2, 3, 4))
    off = await store(db, result(1, 2, 3, 4, ranks=None, ending=Ending.CALLED_OFF, rated=False))
    games = await games_of(db, GUILD, 1, limit=5)
    assert [(g.id, g.finish(1)) for g in games] == [(off, None), (left, Finish.LOST), (won, "won")]
    assert games[0].names == ["Player 1", "Player 2", "Player 3", "Player 4"]
    assert await games_of(db, GUILD, 1, limit=1, offset=1) == games[1:2]


async def test_a_sealed_game_shows_nothing_and_moves_no_rating_until_it_is_opened(db):
    game_id = await store(db, result(1, 2, 3, 4), sealed=True)
    assert await load_game(db, GUILD, game_id) is None
    assert await games_of(db, GUILD, 1, limit=5) == await games_of(db, GUILD, None, limit=5) == []
    stats = await stats_of(db, GUILD, "euchre", 1)
    assert (stats.line, stats.tally) == (None, {})
    assert (await page_of(db, Board(GUILD, "euchre"), Order.EUCHRES)).lines == ()

    async with db.transaction() as tx:
        await unseal(tx, [game_id, game_id, 99])
    assert len((await load_game(db, GUILD, game_id)).rating_changes) == 4
    stats = await stats_of(db, GUILD, "euchre", 1)
    assert (stats.line.won, stats.tally[Count.GAMES]) == (1, 1)
    assert (await page_of(db, Board(GUILD, "euchre"), Order.EUCHRES)).lines[0].euchres > 0


@pytest.mark.parametrize(
    ("how", "tallied"),
    [({}, 1), ({"practice": True}, 0), ({"ending": Ending.CALLED_OFF, "ranks": None}, 0)],
)
async def test_unrated_games_stay_off_the_leaderboard(db, how, tallied):
    await store(db, result(1, 2, 3, 4, rated=False, **how))
    stats = await stats_of(db, GUILD, "euchre", 1)
    assert (stats.line, stats.tally[Count.GAMES]) == (None, tallied)
