"""What a night with real cards needs: four people at every table, and byes in turn."""

from collections import Counter
from random import Random

import pytest

from euchre.tournaments.bracket import draw
from euchre.tournaments.charts import plan_matches, plan_rounds
from euchre.tournaments.teams import line_up, whole_teams
from tests.support.charts import meetings, spread


def play(size, rounds, changes, source, planner=plan_rounds):
    """Each round, with who was there. `changes` has "+" for a latecomer and "-" for a leaver."""
    here, played, plan, newcomers = list(range(size)), [], [], iter(range(size, 99))
    for number in range(rounds):
        for change in changes.get(number, ""):
            here = [*here, next(newcomers)] if change == "+" else source.sample(here, len(here) - 1)
            plan = []
        plan = plan or planner(here, rounds - number, source, byes=True, earlier=played)
        played.append(plan.pop(0))
        yield set(here), played[-1]


def check_byes(night, table):
    byes, before, rested, owed = Counter(), set(), set(), set()
    for here, seating in night:
        seated = [one for seats in seating.tables for one in seats]
        assert Counter([*seated, *seating.byes]) == Counter(here)
        assert len(seating.byes) == len(here) % table
        arrived = here - before if before else set()
        assert not arrived & set(seating.byes)
        # Whoever has two, everyone else who was here before that round has had one.
        byes.update(seating.byes)
        if any(byes[one] > 1 for one in seating.byes):
            assert all(byes[one] for one in here - arrived)
        owed = owed & here if before else here
        assert not owed or spread([byes[one] for one in owed]) <= 1
        assert not rested & set(seating.byes)
        before, rested = here, set(seating.byes)


@pytest.mark.parametrize("seed", range(12))
def test_22_people_with_a_latecomer_and_a_leaver_never_repeat_a_partner(seed):
    source = Random(seed)
    changes = dict(zip(source.sample(range(1, 7), 2), "+-", strict=True))
    night = list(play(22, 7, changes, source))
    check_byes(night, 4)
    assert max(meetings(seating.tables for _, seating in night)[0].values()) == 1


@pytest.mark.parametrize("size", [5, 6, 7, 10, 11, 13, 14, 15, 21, 34, 47, 62])
def test_byes_go_in_turn_while_people_come_go_and_stand_in(size):
    source = Random(size)
    changes = dict(zip(source.sample(range(1, 6), 3), ("+", "-", "-+"), strict=True))
    night = list(play(size, 9, changes, source))
    check_byes(night, 4)
    if size > 12:
        assert max(meetings(seating.tables for _, seating in night)[0].values()) == 1


def test_a_latecomer_takes_a_turn_but_does_not_catch_up_on_byes():
    night = list(play(5, 12, {6: "+"}, Random(0)))
    assert sum(5 in seating.byes for _, seating in night) == 2  # A third of their six rounds.


@pytest.mark.parametrize("teams", [3, 4, 5, 6, 11, 31])
def test_teams_take_byes_in_turn_too(teams):
    check_byes(play(teams, 12, {2: "+", 4: "+", 9: "-"}, Random(teams), plan_matches), 2)


def test_a_long_chart_with_byes_is_found():
    night = list(play(27, 27, {}, Random(0)))
    check_byes(night, 4)
    assert max(meetings(seating.tables for _, seating in night[:20])[0].values()) == 1


@pytest.mark.parametrize("size", range(4, 65, 3))
def test_every_team_fields_two_people_whoever_comes_and_goes(size):
    source, here, teams, earlier = Random(size), list(range(size)), (), []
    for newcomer in range(size, size + 12):
        old, teams = teams, whole_teams(teams, dict.fromkeys(here))
        members = [[one for one in team if one in here] for team in teams]
        assert sorted(one for team in members for one in team) == sorted(here)
        assert sorted(len(team) for team in members if len(team) not in (0, 2)) == [3] * (
            len(here) % 2
        )
        for was, now in zip(old, members, strict=False):
            stayed = [one for one in was if one in here]
            assert len(stayed) != 2 or set(stayed) <= set(now)
        earlier += [
            line_up(team, here, earlier) for team, two in zip(teams, members, strict=True) if two
        ]
        assert all(len(set(pair) & set(here)) == 2 for pair in earlier[-(len(here) // 2) :])
        here = source.sample(here, max(4, len(here) - source.randrange(3)))
        here += [source.choice([newcomer, *(set(range(size)) - set(here))])] * source.randrange(2)


def test_three_in_a_team_sit_out_in_turn_and_a_latecomer_plays_first():
    pairs = [(0, 1)] * 4
    for _ in range(6):
        pairs.append(line_up((0, 1, 2), range(3), pairs))
    resting = [3 - sum(pair) for pair in pairs[4:]]
    assert resting[0] != 2
    assert sorted(resting[:3]) == sorted(resting[3:]) == [0, 1, 2]


@pytest.mark.parametrize("people", range(4, 65))
def test_a_knockout_has_a_place_for_everyone(people):
    teams = whole_teams((), dict.fromkeys(range(people)))
    bracket = draw(range(len(teams)), ())
    assert bracket.still_in == set(range(people // 2))
    assert all(len(line_up(team, range(people), ())) == 2 for team in teams)
    assert sorted(one for team in teams for one in team) == list(range(people))
