from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from euchre.tournaments import whist
from euchre.tournaments.charts import full_rotation, plan_matches, plan_rounds
from tests.support.charts import among, meetings, spread


def seated(seating):
    return [player for table in seating.tables for player in table if player is not None]


@pytest.mark.parametrize("players", range(4, 65, 4))
def test_a_full_rotation_partners_everyone_once_and_opposes_them_twice(players):
    planned = [s.tables for s in plan_rounds(range(players), players - 1, Random(0))]
    for rounds in (whist.rotation(players), planned):
        partners, opponents = meetings(rounds)
        assert set(among(range(players), partners)) == {1}
        assert set(among(range(players), opponents)) == {2}


@pytest.mark.parametrize(
    ("players", "rounds"),
    [(5, 7), (6, 7), (7, 7), (9, 11), (10, 4), (13, 12), (14, 6), (23, 9), (37, 20), (62, 63)],
)
def test_spare_seats_and_opponents_are_spread(players, rounds):
    chart = plan_rounds(range(players), rounds, Random(0))
    assert len(chart) == rounds
    for seating in chart:
        assert sorted(seated(seating)) == list(range(players))
        assert len(seating.tables) == -(-players // 4)
    partners, opponents = meetings(seating.tables for seating in chart)
    assert max(among(range(players), partners)) == 1
    assert spread([partners[frozenset((player, None))] for player in range(players)]) <= 1
    assert spread(among(range(players), opponents)) <= 2


@pytest.mark.parametrize(
    ("players", "rounds", "byes"),
    [(6, 10, False), (6, 11, True), (7, 6, True), (9, 7, True), (9, 9, True), (10, 11, True)],
)
def test_a_small_night_spreads_its_opponents(players, rounds, byes):
    chart = plan_rounds(range(players), rounds, Random(0), byes=byes)
    assert spread(among(range(players), meetings(s.tables for s in chart)[1])) <= 2


def test_a_large_night_never_repeats_an_opponent():
    _, opponents = meetings(s.tables for s in plan_rounds(range(64), 12, Random(0)))
    assert max(opponents.values()) == 1


@pytest.mark.parametrize("players", [4, 8])
def test_partners_repeat_only_after_a_whole_rotation(players):
    chart = [seating.tables for seating in plan_rounds(range(players), 12, Random(0))]
    for played in range(1, 13):
        assert spread(among(range(players), meetings(chart[:played])[0])) <= 1


@pytest.mark.parametrize(
    ("players", "rounds"), [(5, 5), (6, 6), (7, 7), (9, 9), (13, 12), (35, 12)]
)
def test_byes_go_in_turn(players, rounds):
    chart = plan_rounds(range(players), rounds, Random(1), byes=True)
    byes = Counter()
    for seating in chart:
        assert len(seating.byes) == players % 4
        assert sorted([*seated(seating), *seating.byes]) == list(range(players))
        byes.update(seating.byes)
        assert spread([byes[player] for player in range(players)]) <= 1
    assert max(meetings(seating.tables for seating in chart)[0].values()) == 1


def can_pair(players, used):
    if not players:
        return True
    first, *rest = players
    return any(
        frozenset((first, other)) not in used and can_pair([p for p in rest if p != other], used)
        for other in rest
    )


@given(
    st.integers(4, 12), st.lists(st.sampled_from("+-="), max_size=6), st.booleans(), st.randoms()
)
def test_with_people_coming_and_going_a_partner_repeats_only_if_one_must(
    size, events, byes, source
):
    source, players, played = Random(source.random()), list(range(size)), []
    for newcomer, event in enumerate(["=", *events], size):
        if event == "+":
            players.append(newcomer)
        elif event == "-" and len(players) > 2:
            players.remove(source.choice(players))
        seating = plan_rounds(players, 1, source, byes=byes, earlier=played)[0]
        assert sorted([*seated(seating), *seating.byes]) == players
        assert not (event == "+" and newcomer in seating.byes)
        used = meetings(earlier.tables for earlier in played)[0]
        pairs = [pair for pair in meetings([seating.tables])[0] if None not in pair]
        if any(pair in used for pair in pairs):
            assert not can_pair([player for pair in pairs for player in pair], used)
        played.append(seating)


@pytest.mark.parametrize("byes", [False, True])
@pytest.mark.parametrize("teams", [2, 3, 4, 5, 8, 11, 12, 13, 32])
def test_teams_play_a_round_robin(teams, byes):
    rounds = min(teams + teams % 2 - 1, 12)
    chart = plan_matches(range(teams), rounds, Random(0), byes=byes)
    for seating in chart:
        assert sorted([*seated(seating), *seating.byes]) == list(range(teams))
        assert len(seating.byes) == (byes and teams % 2)
    matches = Counter(frozenset(match) for seating in chart for match in seating.tables)
    matches.update(team for seating in chart for team in seating.byes)
    assert max(matches.values()) == 1


def test_a_full_rotation_counts_the_spare_seats():
    assert [full_rotation(players) for players in (4, 5, 8, 13, 64)] == [3, 7, 7, 15, 63]
