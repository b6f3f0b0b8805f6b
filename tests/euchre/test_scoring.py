import pytest

from euchre.rules import Rules
from euchre.scorebook.results import rank_sides
from euchre.scoring import judge_game, score_hand
from tests.support.games import position

CALL, ALONE = "call H", "call H alone"


@pytest.mark.parametrize(
    ("options", "moves", "taken", "points"),
    [
        ({}, CALL, 3, (1, 0)),
        ({}, CALL, 5, (2, 0)),
        ({}, CALL, 2, (0, 2)),
        ({}, ALONE, 4, (1, 0)),
        ({}, ALONE, 5, (4, 0)),
        ({}, ALONE, 2, (0, 2)),
        ({"defend_alone": True}, f"{ALONE},discard 9H,defend alone", 2, (0, 4)),
        ({"players": 2}, CALL, 5, (2, 0)),
        ({"players": 3}, CALL, 5, (3, 0, 0)),
        ({"players": 3}, CALL, 2, (0, 2, 2)),
        ({"players": 6}, ALONE, 5, (5, 0)),
        ({"game": "bid"}, "bid 4,pass,pass,pass", 5, (5, 1)),
        ({"game": "bid"}, "bid 4,pass,pass,pass", 3, (-4, 3)),
        ({"game": "bid"}, "bid moon", 6, (12, 0)),
        ({"game": "bid"}, "bid moon", 5, (-12, 1)),
        ({"game": "pepper"}, "bid 2,pass,pass,pass", 1, (-6, 5)),
        ({"game": "pepper"}, "bid 6,pass,pass,pass", 6, (6, 0)),
        ({"game": "pepper"}, "bid big", 6, (12, 0)),
    ],
)
def test_a_hands_points(options, moves, taken, points):
    up = "" if "game" in options else "9H"
    assert score_hand(position(up=up, moves=moves, **options).hand.board, taken).points == points


@pytest.mark.parametrize(
    ("options", "score", "hands", "made_by", "verdict"),
    [
        ({}, (9, 9), 9, None, (False, None)),
        ({}, (9, 11), 9, None, (True, 1)),
        ({"win_by_two": True}, (10, 9), 9, None, (False, None)),
        ({"win_by_two": True}, (11, 9), 9, None, (True, 0)),
        ({"mercy": 8}, (0, 8), 2, None, (True, 1)),
        ({"mercy": 8, "players": 3}, (8, 1, 0), 3, None, (False, None)),
        ({"players": 3}, (11, 9, 11), 9, None, (False, None)),
        ({"hands": 8}, (12, 0), 7, None, (False, None)),
        ({"hands": 8}, (6, 6), 8, None, (True, None)),
        ({"game": "bid"}, (33, 35), 9, 0, (True, 0)),
        ({"game": "bid"}, (33, 35), 9, None, (True, 1)),
        ({"game": "pepper"}, (31, 32), 9, 0, (True, 1)),
        ({"game": "pepper"}, (32, 32), 9, 0, (False, None)),
        ({"game": "pepper"}, (-30, -4), 9, None, (True, 1)),
        ({"game": "pepper"}, (-30, -30), 9, None, (False, None)),
    ],
)
def test_when_a_game_ends(options, score, hands, made_by, verdict):
    assert judge_game(Rules.of(options), score, hands, made_by) == verdict


def test_sides_rank_by_score_with_a_conceder_last():
    game = position(players=3, score=(7, 4, 4))
    assert rank_sides(game) == (0, 1, 1)
    assert rank_sides(game, conceded_by=0) == (2, 0, 0)
