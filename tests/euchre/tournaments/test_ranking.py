from fractions import Fraction

import pytest

from euchre.errors import RulesError
from euchre.rules import Rules
from euchre.tournaments.formats import Format, rules_from_house, rules_from_preset
from euchre.tournaments.ranking import Scores, loner_prize, matchpoints, rank
from euchre.tournaments.sheets import Line, Sheet
from euchre.tournaments.teams import form_teams


def line(net):
    return Line((max(net, 0), max(-net, 0)), 0, "H", False, 3)


def places(format, entrants, rounds):
    return [(row.entrant, row.place) for row in rank(format, range(entrants), rounds)]


def alone(player, own, against, loners=0):
    return Sheet((player, None, None, None), score=(own, against), loners=(player,) * loners)


def test_ties_go_to_rounds_won_then_lone_marches_then_fewest_conceded():
    sheets = [
        alone(0, 6, 5),
        alone(1, 6, 4),
        alone(2, 6, 5, loners=1),
        alone(3, 6, 7, loners=1),
        alone(4, 7, 9),
        alone(5, 6, 4),
    ]
    expected = [(4, 1), (2, 2), (1, 3), (5, 3), (0, 5), (3, 6)]
    assert places(Format.PROGRESSIVE, 6, [Scores(sheets)]) == expected


def test_a_game_that_was_called_off_counts_as_attending():
    rounds = [
        Scores([alone(0, 6, 0)]),
        Scores([alone(0, 6, 0), alone(1, 7, 0)]),
        Scores([alone(0, 6, 0), Sheet((1, None, None, None))]),
    ]
    assert places(Format.PROGRESSIVE, 2, rounds) == [(1, 1), (0, 2)]


def test_a_bye_costs_nothing_and_one_lucky_round_is_not_placed():
    rounds = [
        Scores([alone(0, 6, 0), alone(1, 7, 0), alone(2, 16, 0)]),
        Scores([alone(0, 6, 0)], byes=[1]),
        Scores([alone(0, 6, 0)]),
    ]
    assert places(Format.PROGRESSIVE, 4, rounds) == [(1, 1), (0, 2), (2, None), (3, None)]


def test_a_called_off_table_counts_for_nobody():
    rounds = [Scores([alone(0, 4, 0), alone(1, 5, 0)]), Scores([Sheet((0, 1, None, None))])]
    assert [row.played for row in rank(Format.PROGRESSIVE, range(2), rounds)] == [1, 1]


def test_matchpoints_are_two_for_each_pair_beaten_and_one_for_each_tied():
    hand = [line(net) for net in (4, 1, 1, -2)]
    assert [matchpoints(one, 0, hand) for one in hand] == [6, 3, 3, 0]
    assert [matchpoints(one, 1, hand) for one in hand] == [0, 3, 3, 6]


def test_duplicate_ranks_by_percentage_once_the_round_is_complete():
    people = Sheet((0, 1, 2, 3)).with_lines((line(4), line(-1), line(1)))
    computers = Sheet((None,) * 4).with_lines((line(4), line(1), line(2)))
    rows = rank(Format.DUPLICATE, range(4), [Scores([people, computers])])
    assert [(row.entrant, row.percent) for row in rows[::2]] == [
        (1, Fraction(500, 6)),
        (0, Fraction(100, 6)),
    ]
    for hidden in (Scores([people, computers], complete=False), Scores([people])):
        assert not any(row.played for row in rank(Format.DUPLICATE, range(4), [hidden]))


def test_correcting_a_hand_changes_the_total():
    sheet = Sheet((0, 1, 2, 3)).with_lines((line(4), line(-1))).correct((0, 2), hand=0)
    assert (sheet.score, sheet.corrected) == ((0, 3), True)


def test_a_team_is_ranked_together_and_the_loner_prize_is_a_players():
    rounds = [Scores([Sheet((4, 5, 6, 7), teams=(1, 0), score=(9, 4), loners=(4, 6, 6, 5))])]
    rows = rank(Format.TEAMS, range(2), rounds)
    assert [(row.entrant, row.points, row.loners) for row in rows] == [(1, 9, 3), (0, 4, 1)]
    assert loner_prize(Format.TEAMS, rounds) == ([6], 2)


def test_teams_follow_wishes_that_do_not_clash():
    wishes = {0: 1, 1: 2, 2: 1, 3: None, 4: None, 5: 3, 6: None}
    assert form_teams((), wishes) == ((1, 2), (5, 3), (0, 4), (6, None))


def test_a_latecomer_takes_a_leavers_place_in_a_team():
    assert form_teams([(0, 1), (2, 3)], dict.fromkeys((0, 1, 3, 4))) == ((0, 1), (4, 3))


@pytest.mark.parametrize(
    ("format", "options", "named"),
    [
        (Format.PROGRESSIVE, {"mercy": 8}, "Mercy"),
        (Format.TEAMS, {"win_by_two": True}, "Win by two"),
        (Format.PROGRESSIVE, {"players": 6}, "Players"),
        (Format.PROGRESSIVE, {"game": "pepper"}, "Game"),
        (Format.DUPLICATE, {"farmers_hand": True}, "Farmer's hand"),
        (Format.DUPLICATE, {"ace_no_face": True}, "Ace, no face"),
    ],
)
def test_a_preset_that_does_not_suit_is_refused_but_house_rules_are_adapted(format, options, named):
    with pytest.raises(RulesError, match=named):
        rules_from_preset(format, Rules.of(options))
    adapted = rules_from_house(format, Rules.of(options))
    assert adapted.changes() == {"hands": 8, "stick_the_dealer": True}


def test_a_preset_keeps_its_house_rules():
    rules = rules_from_preset(Format.PROGRESSIVE, Rules.of({"farmers_hand": True, "target": 11}))
    assert rules.changes() == {"hands": 8, "stick_the_dealer": True, "farmers_hand": True}
