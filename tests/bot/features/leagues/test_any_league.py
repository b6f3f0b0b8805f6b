"""Whatever people do, in whatever order, a league ends, and every screen of it fits."""

from contextlib import suppress
from dataclasses import replace
from itertools import count
from random import Random

import pytest

from bot.core.documents import Codec
from bot.core.refusal import Refusal
from bot.features.leagues.model import Kind, League
from bot.features.leagues.rules import entering, fixtures, schedule
from bot.features.leagues.screens import board, fixture, league_table, manage
from bot.gathering.model import Entrant, Stage
from euchre.rules import Rules
from euchre.tournaments.matches import Leg
from tests.support.screens import assert_fits

ID = 10**18
NAMES = ["<" * 30, "🃏" * 30, "@everyone " * 3, "ש*" * 15]


def started(pairs, **options):
    league = League(1, ID, ID, ID, Rules(), 90, 0, "*" * 32, Kind.PAIRS, "Europe/London", **options)
    for n in range(pairs):
        one, other = (Entrant(ID + 2 * n + k, NAMES[n % 4]) for k in (0, 1))
        league = entering.join_as_pair(league, one, other, f"{NAMES[n % 4]}{n}")
    assert_fits(board.league_screen(league))
    return with_threads(schedule.start(league, 1e9), 1e9)


def with_threads(league, now):
    league = schedule.settle(league, now)
    threaded = (replace(one, thread_id=ID) if one.open else one for one in league.fixtures)
    return schedule.settle(replace(league, fixtures=tuple(threaded)), now)


def assert_screens_fit(league, index):
    for screen in (
        board.league_screen(league, 50013),
        board.fixtures_screen(league, ID),
        board.fixtures_screen(league, 0),
        league_table.standings_screen(league, ID),
        league_table.bracket_screen(league),
        manage.manage_screen(league),
        fixture.card_screen(league, index),
        fixture.options_screen(league, index, ID, organiser=True),
    ):
        assert_fits(screen)


def disturb(league, source, now, ids):
    index = source.randrange(len(league.fixtures))
    score, team = source.choice([(10, 3), (9, 10)]), source.randrange(len(league.teams))

    def play():
        new = league
        for entrant in league.seated(league.fixtures[index]):
            new = fixtures.set_ready(new, index, entrant.user_id, now)
        assert new.fixtures[index].playing
        return fixtures.after_game(new, index, Leg(score, next(ids)), now)

    stranger = Entrant(ID + source.randrange(20), "Sub")
    changes = [
        *[play] * 4,
        lambda: fixtures.enter_score(league, index, score, next(ids)),
        lambda: fixtures.forfeit(league, index, team % 2),
        lambda: fixtures.postpone(league, index, now),
        lambda: fixtures.substitute(league, index, team % 4, stranger),
        lambda: fixtures.with_voids(
            league, {one for one in fixtures.scores(league) if source.random() < 0.2}
        ),
        lambda: entering.set_withdrawn(league, team, source.random() < 0.4),
        lambda: entering.replace_member(league, team, 0, stranger),
    ]
    with suppress(Refusal):
        return source.choice(changes)()
    return league


@pytest.mark.parametrize("seed", range(10))
def test_it_ends_by_itself_with_everyone_placed(seed):
    source, now, ids = Random(seed), 1e9, count(1)
    league = started(
        2 + seed % 5, weeks=seed % 4, playoff_places=seed % 3 * 2, best_of=1 + seed % 2 * 2
    )
    for step in range(400):
        for _ in range(4 * (step < 30)):
            old, league = league, with_threads(disturb(league, source, now, ids), now)
            fixtures.changes(old, league)
            assert schedule.settle(league, now) == league
            for one in (one for one in league.fixtures if one.open):
                assert len({entrant.user_id for entrant in league.seated(one)}) == 4
        if league.stage is Stage.OVER:
            break
        now = max(now, schedule.next_at(league))
        league = with_threads(schedule.advance(league, now, lambda _: 0), now)
    assert league.stage is Stage.OVER
    assert sorted(league.places()) == list(range(len(league.teams)))
    assert sum(row.won for _, row in league.table) <= sum(row.lost for _, row in league.table)
    assert Codec(League).decode(Codec(League).encode(league)) == league
    assert_screens_fit(league, 0)


def test_the_screens_of_the_largest_league_fit():
    league = started(32, weeks=2, playoff_places=16)
    assert_screens_fit(league, 0)
    for index in range(len(league.fixtures)):
        league = fixtures.enter_score(league, index, (199, 198), ID + index)
    league = with_threads(league, 1e9)
    assert_screens_fit(league, len(league.fixtures) - 1)
    assert_screens_fit(schedule.end(league, 1e9), 0)
