import pytest

from euchre.errors import EuchreError
from euchre.rules import Rules
from euchre.scorebook.in_person import doubt_about, doubt_about_score, result_in_person
from tests.support.history import random_game


def recorded(game, winners, losers, *score):
    return result_in_person(game, *([(n, str(n)) for n in s] for s in (winners, losers)), *score)


@pytest.mark.parametrize(
    ("game", "winners", "losers", "score", "seats", "ranks"),
    [
        ("euchre", [1], [2], (10, 0), [1, 2], (0, 1)),
        ("euchre", [1], [2, 3], (10, 4), [1, 2, 3], (0, 1, 1)),
        ("euchre", [1, 2], [3, 4], (6, 6), [1, 3, 2, 4], (0, 0)),
        ("euchre", [1, 2, 3], [4, 5, 6], (11, 9), [1, 4, 2, 5, 3, 6], (0, 1)),
        ("pepper", [1, 2], [3, 4], (12, -30), [1, 3, 2, 4], (0, 1)),
        ("bid", [1, 2], [3, 4], (32, 34), [1, 3, 2, 4], (0, 1)),
    ],
)
def test_players_are_seated_by_side(game, winners, losers, score, seats, ranks):
    result = recorded(game, winners, losers, *score)
    assert ([p.user_id for p in result.participants], result.ranks) == (seats, ranks)


@pytest.mark.parametrize(
    ("game", "winners", "losers", "score", "why"),
    [
        ("euchre", [1, 2], [3], (10, 0), "2 against 1"),
        ("euchre", [1, 2], [3, 1], (10, 0), "named twice"),
        ("euchre", [1], [2], (10, -1), "below zero"),
        ("euchre", [1], [2], (7, 10), "less than"),
        ("pepper", [1, 2], [3, 4], (32, 34), "less than"),
        ("bid", [1], [2], (32, 0), "four players"),
    ],
)
def test_what_is_no_game_is_refused(game, winners, losers, score, why):
    with pytest.raises(EuchreError, match=why):
        recorded(game, winners, losers, *score)


@pytest.mark.parametrize(
    ("game", "likely", "unlikely"),
    [
        ("euchre", [(10, 0), (13, 9)], [(0, 0), (3, 2), (9, 4), (14, 9), (11, 10), (100, 3)]),
        ("bid", [(32, 34), (3, -32)], [(10, 7), (320, 5), (32, -320)]),
    ],
)
def test_only_an_unlikely_score_is_doubted(game, likely, unlikely):
    doubted = [s for s in likely + unlikely if doubt_about(recorded(game, [1, 2], [3, 4], *s))]
    assert doubted == unlikely


@pytest.mark.parametrize(
    "options",
    [
        {"target": 5, "defend_alone": True},
        {"target": 5, "win_by_two": True},
        {"mercy": 4},
        {"players": 3, "target": 5},
        {"players": 3, "hands": 4},
        {"players": 6, "hands": 4},
        {"hands": 4, "super_euchre": True},
    ],
)
def test_no_score_that_cards_made_is_doubted(options):
    for game in (random_game(seed, **options) for seed in range(8)):
        assert doubt_about_score(game.rules, game.score) is None


def test_a_round_of_hands_or_by_the_clock_has_its_own_limits():
    eight = Rules.of({"hands": 8})
    scores = [(8, 0), (4, 4), (32, 0), (29, 0), (4, 3), (31, 0), (30, 3)]
    assert [s for s in scores if doubt_about_score(eight, s)] == [(4, 3), (31, 0), (30, 3)]
    assert doubt_about_score(eight, (3, 2), minutes=20) is None
    assert "too short" in doubt_about_score(eight, (100, 3), minutes=20)
