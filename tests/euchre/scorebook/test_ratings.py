from random import Random
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from euchre.ai.levels import Level
from euchre.ai.strength import EDITION, EDITIONS
from euchre.forms import TABLE_SIZES
from euchre.scorebook.ladder import NEWCOMER, Entrant, Finish, Standing, advance, meetings
from euchre.scorebook.ratings import COMPUTERS, REACH, START, Rating, by_openskill, of_two_sides
from tests.support.ladder import climb, contest, correctly_ordered, play_season

RATINGS = st.builds(Rating, st.floats(900, 2100), st.floats(0, START.sigma))


def changes(game, standings=None):
    standings = standings or {}
    after = advance(standings, game)
    return {user: new.rating - standings.get(user, NEWCOMER).rating for user, new in after.items()}


def at(mu, sigma=START.sigma):
    return Standing(mu, sigma, round(mu))


@given(st.data(), st.sampled_from([2, 4, 6]), st.sampled_from([(0, 1), (1, 0), (0, 0)]))
def test_the_closed_form_is_openskill(data, players, ranks):
    seats = data.draw(st.lists(RATINGS, min_size=players, max_size=players))
    for ours, theirs in zip(of_two_sides(seats, ranks), by_openskill(seats, ranks), strict=True):
        assert ours == pytest.approx(theirs, abs=1e-9)


@given(st.integers())
def test_a_loss_never_raises_and_a_win_never_lowers(seed):
    source = Random(seed)
    for _ in range(30):
        players = source.choice(list(TABLE_SIZES))
        points = [source.randrange(3) for _ in range(TABLE_SIZES[players].sides)]
        ranks = tuple(sum(other > own for other in points) for own in points)
        users = range(1, players + 1)
        before = {user: at(source.uniform(900, 2100), source.uniform(20, 120)) for user in users}
        left, no_gain = source.sample(range(players), source.randrange(2)), source.random() < 0.2
        game = contest(*users, ranks=ranks, left=left, no_gain=no_gain)
        for user, new in advance(before, game).items():
            if new.won:
                assert new.mu >= before[user].mu
            if new.lost or no_gain:
                assert new.mu <= before[user].mu


@pytest.mark.parametrize("players", [2, 4, 6])
def test_equal_sides_trade_equal_points(players):
    moved = list(changes(contest(*range(1, players + 1))).values())
    assert moved[0] > 0
    assert moved == [moved[0], -moved[0]] * (players // 2)


def test_three_sides_are_ordered_by_place_and_only_the_first_wins():
    game = contest(1, 2, 3, ranks=(1, 0, 2))
    moved = changes(game)
    assert moved[2] > 0 > moved[1] > moved[3]
    assert abs(sum(moved.values())) <= 1
    assert [(s.won, s.lost) for s in advance({}, game).values()] == [(0, 1), (1, 0), (0, 1)]


def test_a_tie_draws_the_sides_together_and_ends_a_streak():
    assert set(changes(contest(1, 2, 3, 4, ranks=(0, 0))).values()) == {0}
    standings = {1: at(1700)._replace(streak=3, best_streak=3)}
    after = advance(standings, contest(1, 2, ranks=(0, 0)))
    assert 1500 < after[2].rating < after[1].rating < 1700
    assert (after[1].tied, after[1].streak, after[1].best_streak) == (1, 0, 3)
    shared = advance({}, contest(1, 2, 3, ranks=(0, 2, 0)))
    assert [(s.tied, s.lost) for s in shared.values()] == [(1, 0), (0, 1), (1, 0)]


def test_leaving_is_a_loss_whatever_the_side_did():
    usual = changes(contest(1, 2, 3, 4))
    assert changes(contest(1, 2, 3, 4, left=[0])) == usual | {1: usual[2]}
    assert changes(contest(1, 2, 3, 4, ranks=None, left=[0])) == {1: usual[2]}


def test_leaving_cutthroat_costs_as_much_as_coming_last():
    last = changes(contest(1, 2, 3, ranks=(2, 0, 1)))[1]
    for ranks in (None, (0, 1, 2), (1, 1, 0)):
        assert changes(contest(1, 2, 3, ranks=ranks, left=[0]))[1] == last


def test_with_help_only_a_loss_counts():
    usual = changes(contest(1, 2, 3, 4))
    assert changes(contest(1, 2, 3, 4, helped=[0, 1])) == {user: usual[user] for user in (2, 3, 4)}


def test_a_game_with_a_takeover_raises_nobody():
    game = contest(1, 2, Level.CLUB, 4, no_gain=True)
    heir = Entrant(2, 5, None, 1, False, Finish.WON)
    moved = changes(game._replace(entrants=[*game.entrants, heir]))
    assert (moved[1], moved[5]) == (0, 0)
    assert moved[2] == changes(game)[2] < 0


def test_a_computers_rating_predicts_its_measured_win_rate():
    for level, share in EDITIONS[EDITION].against_club.items():
        lead = COMPUTERS[level].mu - COMPUTERS[Level.CLUB].mu
        assert 1 / (1 + 10 ** (-lead / 400)) == pytest.approx(share)


def test_beating_weak_computers_gains_less_and_has_an_end():
    assert (
        climb(Level.BEGINNER, 1, None) < climb(Level.CLUB, 1, None) < climb(Level.EXPERT, 1, None)
    )
    ceiling = max(START.mu, COMPUTERS[Level.BEGINNER].mu + REACH)
    assert climb(Level.BEGINNER, 3000, None) == round(ceiling)


def test_farming_newcomers_has_an_end():
    standings = {}
    for victim in range(2, 2000):
        standings |= advance(standings, contest(1, victim))
    assert standings[1].rating == START.mu + REACH


@pytest.mark.parametrize("players", [3, 4])
def test_the_shown_rating_orders_known_skill(players):
    skills = [1300 + 20 * n for n in range(21)]
    shown = play_season(skills, 300, Random(1), players)
    assert correctly_ordered(skills, shown, gap=100) > 0.95


def test_volume_alone_does_not_raise_the_rating():
    keenness = [10] * 20 + [1] * 20
    runs = [play_season([1500] * 40, 200, Random(seed), 4, keenness) for seed in range(4)]
    keen, rest = (fmean(r for run in runs for r in run[n : n + 20]) for n in (0, 20))
    assert abs(keen - 1500) < 15 and abs(keen - rest) < 25


def test_streaks_and_the_peak():
    standings, seen = {}, []
    for won in (1, 1, 1, 0, 0, 1):
        standings |= advance(standings, contest(1, 2, ranks=(1 - won, won)))
        seen.append(standings[1])
    assert [one.streak for one in seen] == [1, 2, 3, -1, -2, 1]
    assert (seen[-1].best_streak, seen[-1].peak) == (3, seen[2].rating)


def test_who_met_whom():
    assert {m[:2] for m in meetings(contest(*range(1, 7))) if m.partners} == {
        *((1, 3), (1, 5), (3, 5)),
        *((2, 4), (2, 6), (4, 6)),
    }
    cutthroat = {m[:2]: m.finish for m in meetings(contest(1, 2, 3, ranks=(0, 1, 2)))}
    assert cutthroat == {(1, 2): "won", (1, 3): "won", (2, 1): "lost", (3, 1): "lost"}
