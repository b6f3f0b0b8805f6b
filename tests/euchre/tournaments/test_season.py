from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from euchre.tournaments.bracket import draw
from euchre.tournaments.league import by_week, league_table, night_points, series_table
from euchre.tournaments.matches import Leg, Match

HOME, AWAY = Leg((10, 4)), Leg((7, 10))


@given(st.integers(2, 32), st.sampled_from([1, 3, 5]), st.randoms(use_true_random=False))
def test_any_bracket_ends_with_one_team_that_never_lost(teams, best_of, source):
    seeds, played = source.sample(range(teams), teams), {}
    while playable := draw(seeds, played.values(), best_of).playable:
        match = source.choice(playable)
        match = match._replace(legs=(*match.legs, source.choice([HOME, AWAY])))
        played[frozenset(match.sides)] = match.turned() if source.random() < 0.5 else match
    bracket = draw(seeds, played.values(), best_of)
    losers = [match.sides[1 - match.winner] for match in played.values()]
    assert sorted([*losers, bracket.champion]) == list(range(teams))
    assert all(max(match.wins) == best_of // 2 + 1 for match in played.values())
    assert list(bracket.places().values())[:3] == [1, 2, 3][:teams]


def test_a_void_reopens_a_match_only_until_its_winners_have_played_on():
    void, other = Match((0, 3), 1, (AWAY._replace(void=True),)), Match((1, 2), 1, (HOME,))
    assert [match.sides for match in draw(range(4), [void, other]).playable] == [(0, 3)]
    assert [m.sides for m in draw(range(4), [void, other, Match((3, 1))]).playable] == [(3, 1)]


def test_a_withdrawn_team_keeps_its_results_and_forfeits_the_rest():
    bracket = draw(range(4), [Match((0, 3), 1, (AWAY,))], out={1, 2, 3})
    assert [slot.through for slot in bracket.rounds[0]] == [3, 1]
    assert draw(range(4), [Match((0, 3), 1, (AWAY,))], out={1, 3}).champion == 2


@given(st.integers(2, 32), st.integers(0, 52))
def test_every_pair_of_teams_meets_equally_often_in_the_weeks_allowed(teams, weeks):
    plan = by_week(teams, weeks)
    met = Counter(frozenset(match) for week in plan for match in week)
    assert len(met) == teams * (teams - 1) // 2
    assert len(set(met.values())) == 1
    assert all(plan)
    assert len(plan) <= (weeks or teams)


def test_level_teams_are_parted_by_their_meeting_before_their_points():
    matches = [
        Match((0, 1), 1, (Leg((10, 9)),)),
        Match((1, 2), 1, (Leg((10, 0)),)),
        Match((2, 3), forfeited=(0, 1)),
        Match((0, 3), 1, (HOME._replace(void=True),)),
    ]
    table = [(place, r.team, r.won, r.lost, r.difference) for place, r in league_table(4, matches)]
    assert table == [(1, 0, 1, 0, 1), (2, 1, 1, 1, 9), (3, 3, 0, 1, 0), (4, 2, 0, 2, -10)]


def test_a_series_counts_the_best_nights_and_counts_back():
    assert [night_points(place, 4) for place in (1, 2, 3, 4)] == [100, 70, 40, 10]
    nights = [{1: 70, 2: 100, 3: 70}, {1: 70, 2: 40, 3: 70}, {1: 10}]
    table = [(place, row.player, row.total) for place, row in series_table(nights, best=2)]
    assert table == [(1, 2, 140), (2, 1, 140), (3, 3, 140)]
