import pytest

from euchre.errors import RecordError
from euchre.files.records import from_record, to_record
from tests.support.games import position, random_game


def spoiled(change):
    record = to_record(random_game(3, target=5))
    change(record)
    return record


@pytest.mark.parametrize(
    ("change", "why", "hand", "move"),
    [
        (lambda r: r.update(format=2), "format", None, None),
        (lambda r: r["rules"].update(jokers=2), "jokers", None, None),
        (lambda r: r.update(score=[1]), "score", None, None),
        (lambda r: r.update(score=[5, 0]), "already over", 0, None),
        (lambda r: r.update(hands=[{}] * 501), "500", None, None),
        (lambda r: r["hands"][0]["kitty"].pop(), "lacks", 0, None),
        (lambda r: r["hands"][0]["kitty"].append("7H"), "not in this game's pack", 0, None),
        (lambda r: r["hands"][0]["kitty"].append(r["hands"][0]["cards"][0][0]), "once", 0, None),
        (lambda r: r["hands"][1].update(dealer=r["hands"][0]["dealer"]), "dealer", 1, None),
        (lambda r: r["hands"][0]["moves"].pop(), "not finished", 1, None),
        (lambda r: r["hands"][1]["moves"].insert(0, "play 1X"), "not a card", 1, 0),
        (lambda r: r["hands"][1]["moves"].insert(0, None), "not a move", 1, 0),
    ],
)
def test_a_bad_record_says_why_and_where(change, why, hand, move):
    with pytest.raises(RecordError, match=why) as refusal:
        from_record(spoiled(change))
    assert (refusal.value.hand, refusal.value.move) == (hand, move)


def test_cards_and_moves_are_read_as_people_write_them():
    game = position(["TH"], "9H", "call H,discard 9H,play TH")
    record = to_record(game) | {"players": ["a key that readers ignore"]}
    record["hands"][0]["cards"][0][0] = "10h"
    record["hands"][0]["moves"] = ["Call h", " discard  9h", "PLAY 10H"]
    assert from_record(record) == game
