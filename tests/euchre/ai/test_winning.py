import pytest

from euchre.ai.scores import march_is_enough
from euchre.ai.winning import Prospects
from euchre.rules import Rules
from euchre.state import Outcome, Verdict

#: The dealer's side scores 1 six times in ten, and the other side scores 2 otherwise.
ODDS = {(1, 0): 0.6, (0, 2): 0.4}
THROWN_IN = Outcome(Verdict.THROWN_IN, (0, 0))


def chance(score, dealer, **options):
    """Side 0's chance, with `dealer` about to deal."""
    return Prospects(Rules.of(options), ODDS).after(score, 0, 1 - dealer, None, THROWN_IN)[0]


def test_the_end_of_a_game_is_worked_out_exactly():
    assert chance((9, 9), 0) == pytest.approx(0.6)
    assert chance((9, 8), 1) == pytest.approx(0.4 + 0.6 * 0.6)


def test_a_tie_after_fixed_hands_is_half_a_win():
    fixed = Prospects(Rules(hands=8), ODDS)
    assert fixed.after((4, 5), 7, 1, None, THROWN_IN)[0] == pytest.approx(0.6 * 0.5)


@pytest.mark.parametrize(
    "options", [{}, {"win_by_two": True}, {"target": 99}, {"mercy": 8}, {"game": "pepper"}]
)
def test_more_points_are_always_better(options):
    chances = [chance((ours, 4), 0, **options) for ours in range(10)]
    assert chances == sorted(set(chances))
    assert chance((3, 4), 0, **options) + chance((4, 3), 1, **options) == pytest.approx(1)


def test_bidders_who_make_their_bid_go_out_first():
    prospects = Prospects(Rules.of({"game": "bid"}), ODDS)
    assert prospects.after((29, 31), 9, 0, 0, Outcome(Verdict.MADE, (3, 3))) == (1, 0)


@pytest.mark.parametrize(
    "score, options, enough",
    [
        ((8, 9), {}, True),
        ((7, 0), {}, False),
        ((8, 9), {"win_by_two": True}, False),
        ((6, 0), {"mercy": 8}, True),
        ((9, 0), {"hands": 8}, False),
    ],
)
def test_when_a_march_is_enough(score, options, enough):
    assert march_is_enough(Rules.of(options), score, 0) == enough
