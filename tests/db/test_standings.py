"""Every page of every order, against a plain count of the same games."""

from collections import Counter, defaultdict
from itertools import combinations
from random import Random

from db import standings, stats
from db.boards import Board
from db.standings import Order, page_of, whole_board
from db.stats import stats_of
from euchre.ai.levels import Level
from euchre.scorebook.results import Participant
from tests.support.history import DAY, GUILD, JANUARY, random_game, result, store

EUCHRE = Board(GUILD, "euchre")


async def all_lines(db, order):
    first = await page_of(db, EUCHRE, order)
    pages = [await page_of(db, EUCHRE, order, n + 1) for n in range(first.pages)]
    assert await page_of(db, EUCHRE, order, 10**6) == pages[-1]
    lines = [line for page in pages for line in page.lines]
    assert len(lines) == first.total
    return lines


async def test_every_order_ranks_as_a_plain_count_does(db, monkeypatch):
    source, records = Random(2), defaultdict(Counter)
    await db.execute("PRAGMA synchronous = OFF")
    for number in range(150):
        seats = source.sample(range(1, 26) if number % 2 else range(1, 8), 4)
        ranks = source.choice([(0, 1), (1, 0), (0, 1), (1, 0), (0, 0)])
        await store(db, result(*seats, ranks=ranks, played=random_game(number % 5)))
        for side in (0, 1):
            finish = "lost" if ranks[side] else "won" if ranks[1 - side] else "tied"
            pair = tuple(sorted(seats[side::2]))
            for users in (pair, *combinations(pair, 1)):
                records[users][finish] += 1

    for order, fewest, merit in (
        (Order.RATING, 1, lambda line: line.rating),
        (Order.WINS, 1, lambda line: line.won),
        (Order.WIN_RATE, 10, lambda line: line.won / line.games),
        (Order.LONERS, 1, lambda line: line.loners),
        (Order.EUCHRES, 1, lambda line: line.euchres),
        (Order.PAIR_WINS, 1, lambda line: line.won),
        (Order.PAIR_WIN_RATE, 5, lambda line: line.won / line.games),
    ):
        lines = await all_lines(db, order)
        assert len(lines) > 10
        assert {x.users: Counter(won=x.won, lost=x.lost, tied=x.tied) for x in lines} == {
            users: record
            for users, record in records.items()
            if len(users) == 1 + order.of_pairs and record.total() >= fewest
        }
        merits = [*map(merit, lines)]
        assert merits == sorted(merits, reverse=True)
        assert [line.rank for line in lines] == [merits.index(one) + 1 for one in merits]
        for user in range(1, 27):
            own = (await page_of(db, EUCHRE, order, 1, user)).own
            listed = next((line for line in lines if user in line.users), None)
            assert own == listed or (listed is None and own.rank is None and own.games < fewest)

    monkeypatch.setattr(standings, "LINES_AT_ONCE", 7)
    whole = [line async for part in whole_board(db, EUCHRE) for line in part]
    assert whole == await all_lines(db, Order.RATING)


async def test_each_board_has_only_its_own_games(db):
    await store(db, result(1, 2, 3, 4))
    await store(db, result(1, Level.CLUB, 5, Level.CLUB), ended_at=JANUARY + 31 * DAY)
    await store(db, result(6, 2, 3, 4, played=random_game(game="bid", hands=4)))
    await store(db, result(7, 2, 3, 4), guild_id=GUILD + 1)
    for board, wins in (
        (EUCHRE, {1: 2, 2: 0, 3: 1, 4: 0, 5: 1}),
        (EUCHRE._replace(people_only=True), {1: 1, 2: 0, 3: 1, 4: 0}),
        (EUCHRE._replace(period="2026-02"), {1: 1, 5: 1}),
        (Board(GUILD, "bid"), {6: 1, 2: 0, 3: 1, 4: 0}),
        (Board(GUILD, "pepper"), {}),
    ):
        page = await page_of(db, board, Order.RATING)
        assert {line.users[0]: line.won for line in page.lines} == wins


async def test_a_player_goes_by_their_latest_name(db):
    await store(db, result(1, 2))
    renamed = Participant(0, "Ann", 1)
    await store(db, result(renamed, 2))
    assert (await page_of(db, EUCHRE, Order.RATING)).lines[0].names == ("Ann",)


async def test_best_partner_nemesis_head_to_head_and_the_chart(db, monkeypatch):
    for day, (seats, won) in enumerate(
        [((5, 2, 3, 4), 1)] + [((5, 3, 7, 4), 1)] * 2 + [((5, 2, 4, 6), 0), ((5, 6, 7, 3), 0)]
    ):
        await store(db, result(*seats, ranks=(1 - won, won)), ended_at=JANUARY + day * DAY)
    found = await stats_of(db, GUILD, "euchre", 5, 3)
    assert found.best_partner == ("Player 7", 2, 1, 0)
    assert found.nemesis == ("Player 6", 0, 2, 0)
    assert (found.together, found.against) == (("Player 3", 1, 0, 0), ("Player 3", 2, 1, 0))
    ratings = [rating for _, rating in found.history]
    assert (len(ratings), ratings[0], ratings[-1]) == (6, 1500, found.line.rating)
    assert max(ratings) == ratings[3] == found.line.peak

    monkeypatch.setattr(stats, "CHART_POINTS", 3)
    thinned = (await stats_of(db, GUILD, "euchre", 5)).history
    assert thinned == tuple(found.history[n] for n in (0, 1, 3, 5))


async def test_the_list_of_partnerships_has_an_end_but_everyone_has_a_rank(db, monkeypatch):
    monkeypatch.setattr(standings, "PAIRS_LISTED", 10)
    for first in range(1, 48, 4):
        await store(db, result(*range(first, first + 4)))
    page = await page_of(db, EUCHRE, Order.PAIR_WINS, 2, user_id=2)
    assert (page.number, page.total, page.own.users, page.own.rank) == (1, 10, (2, 4), 13)
