import subprocess
import sys
from random import Random
from statistics import fmean, stdev

import pytest

from euchre.ai.evaluation import evaluate
from euchre.ai.levels import Level
from euchre.ai.matches import Tally, duplicate
from euchre.ai.players import choose
from euchre.moves import PASS, call, play
from euchre.rules import Rules
from euchre.views import view_of
from tests.support.games import position, random_positions, random_rules


def some_views(seed, games):
    source = Random(seed)
    for _ in range(games):
        positions = random_positions(random_rules(source, longest=4), source)
        views = [view_of(game, game.turn) for game in positions if game.turn is not None]
        yield from source.sample(views, min(len(views), 5))


@pytest.mark.parametrize("level", Level)
def test_moves_are_legal_and_repeatable_under_any_rules(level):
    for number, view in enumerate(some_views(1, 30 if level is Level.EXPERT else 200)):
        seed = (-7) ** (number % 40)
        move = choose(view, level, seed)
        assert move in view.legal
        assert choose(view, level, seed) == move


def test_every_move_is_evaluated_under_any_rules():
    for view in some_views(2, 30):
        judged = evaluate(view, 1, 64)
        assert judged == evaluate(view, 1, 64)
        assert judged.best in view.legal
        for move in view.legal:
            assert abs(judged.points[move]) <= 36 and -1e-9 <= judged.wins[move] <= 1 + 1e-9
            assert judged.error(move, move) == 0
            assert judged.error(move, judged.best) == judged.error(judged.best, move) >= 0


def test_a_certain_hand_has_its_exact_value():
    judged = evaluate(view_of(position(["JH JD AH KH QH"], "9H", score=(6, 0)), 0), 1)
    assert judged.points[call("H", alone=True)] == pytest.approx(4)
    assert judged.points[call("H")] == pytest.approx(2)
    assert judged.wins[call("H", alone=True)] == pytest.approx(1)


def test_keeping_partner_at_eight_gives_up_points_for_the_game():
    judged = evaluate(view_of(position(["JH JD AH KH AS"], "9H", score=(8, 5)), 0), 1)
    assert judged.best == call("H")
    assert judged.plays_to_the_score(call("H"), call("H", alone=True))
    assert not judged.plays_to_the_score(PASS, call("H", alone=True))


def test_the_stated_error_matches_the_spread_between_seeds():
    game = position(["AC 9H KS TS QD"], "TH", "pass,call H,discard TH")
    judged = [evaluate(view_of(game, 0), seed, 256) for seed in range(60)]
    gaps = [each.points[play("AC")] - each.points[play("9H")] for each in judged]
    stated = fmean(each.error(play("AC"), play("9H")) for each in judged)
    assert stdev(gaps) == pytest.approx(stated, rel=0.3)


def test_a_dealer_whose_discard_is_not_on_record_is_still_judged():
    game = position(
        ["AC", "9C", "TC", "QC KC 9S AH KH"], "TH", "call H,discard 9S,play AC,play 9C,play TC"
    )
    assert evaluate(view_of(game, 3)._replace(discard=None), 1).best == play("QC")


def test_a_seat_that_is_not_to_move_is_refused():
    view = view_of(position(), 2)
    with pytest.raises(ValueError, match="not this seat's turn"):
        choose(view, Level.CLUB, 0)
    with pytest.raises(ValueError, match="not this seat's turn"):
        evaluate(view, 0)


def test_numba_is_not_loaded_until_expert_is_asked():
    check = "import sys, bot.thinking, euchre.ai.evaluation; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def player(level):
    if level is None:
        return lambda game, seed: Random(seed).choice(game.legal())
    return lambda game, seed: choose(view_of(game, game.turn), level, seed)


def match(first, second, count, whole_games=False, **options):
    tally, players = Tally(), (player(first), player(second))
    for number in range(count):
        tally.add(duplicate(Rules.of(options), players, str(number), whole_games))
    return tally


@pytest.mark.parametrize("players", [2, 3, 4])
def test_duplicate_deals_cancel_all_luck_between_equals(players):
    tally = match(Level.CLUB, Level.CLUB, 30, players=players)
    assert tally.interval() == (0, 0)
    assert tally.rates(0) == tally.rates(1)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"players": 2},
        {"players": 3},
        {"players": 6},
        {"game": "bid"},
        {"game": "pepper"},
        {"game": "bid", "deck": 48, "low_no_trump": True},
    ],
)
def test_club_beats_random_play(options):
    assert match(Level.CLUB, None, 15, whole_games=True, **options).interval().mean >= 0.85


@pytest.mark.parametrize(
    "better, worse, deals",
    [(Level.BEGINNER, None, 100), (Level.CLUB, Level.BEGINNER, 300), (Level.EXPERT, None, 25)],
)
def test_the_levels_are_in_order(better, worse, deals):
    mean, margin = match(better, worse, deals).interval()
    assert mean > margin
