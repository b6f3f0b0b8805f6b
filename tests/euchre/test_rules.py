import pytest

from euchre.errors import RulesError
from euchre.options import OPTIONS, PRESETS
from euchre.rules import Rules


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"stick": True}, ["stick"]),
        ({"target": 0}, ["target", "1 to 99"]),
        ({"target": 100}, ["target"]),
        ({"target": True}, ["target"]),
        ({"target": 10.0}, ["target"]),
        ({"benny": 1}, ["benny"]),
        ({"players": 5}, ["players"]),
        ({"game": ["bid"]}, ["game"]),
        ({"hands": 8, "mercy": 8}, ["hands", "mercy"]),
        ({"hands": 8, "win_by_two": True}, ["hands", "win_by_two"]),
        ({"benny": True, "no_trump": True}, ["benny", "no_trump"]),
        ({"game": "bid", "players": 3}, ["game", "players"]),
        ({"game": "pepper", "deck": 32}, ["game", "deck"]),
        ({"game": "bid", "stick_the_dealer": True}, ["game", "stick_the_dealer"]),
        ({"deck": 48}, ["game", "deck"]),
        ({"game": "bid", "deck": 32}, ["game", "deck"]),
        ({"game": "pepper", "deck": 48}, ["game", "deck"]),
        ({"low_no_trump": True}, ["low_no_trump", "with no_trump"]),
        ({"players": 6, "partners_best": True}, ["players", "partners_best"]),
        ({"players": 3, "alone_must_take_five": True}, ["players", "alone_must_take_five"]),
        ({"game": "bid", "super_euchre": True}, ["game", "super_euchre"]),
        ({"players": 6, "deck": 24}, ["players", "deck"]),
        ({"players": 6, "going_under": True}, ["players", "going_under"]),
        ({"players": 6, "defend_alone": True}, ["players", "defend_alone"]),
        ({"players": 2, "canadian_loner": True}, ["players", "canadian_loner"]),
        ({"players": 3, "loner_lead": "loner"}, ["players", "loner_lead"]),
    ],
)
def test_bad_rules_are_refused_by_name(options, named):
    with pytest.raises(RulesError) as refusal:
        Rules.of(options)
    assert all(name in str(refusal.value) for name in named)


def test_defaults_follow_the_game_and_the_table():
    assert [Rules.of({"game": game}).target for game in ("euchre", "bid", "pepper")] == [10, 32, 30]
    assert Rules.of({"players": 6}).deck == 32
    assert Rules.of({"players": 6, "deck": 32, "benny": False}).changes() == {"players": 6}


def test_adapting_keeps_what_is_still_allowed():
    british = Rules.of(PRESETS["British"])
    assert british.adapted({"players": 3}).changes() == {"players": 3, "benny": True, "target": 11}
    assert british.adapted({"game": "bid"}).changes() == {"game": "bid"}


def test_every_summary_fits_a_menu():
    assert max(len(option.summary) for option in OPTIONS.values()) <= 100
