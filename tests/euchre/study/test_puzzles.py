import json
from datetime import timedelta
from itertools import islice
from random import Random

import pytest

from benchmarks.puzzles import rating_of, stands
from bot.cli import main
from bot.core.documents import Codec
from euchre.ai.evaluation import evaluate
from euchre.ai.levels import Level
from euchre.coach.judging import Decision, examine
from euchre.coach.review import Report
from euchre.conventions import Convention
from euchre.moves import PASS, call, parse_move
from euchre.study.analysis import analyse
from euchre.study.generating import generate
from euchre.study.insights import Example, Summary, games_wanted, insights
from euchre.study.puzzles import Puzzle, plausible_moves, puzzle_from
from euchre.study.solvers import Solver, wait_after
from euchre.study.themes import THEMES, Theme
from euchre.views import view_of
from tests.support.games import position


def seen(*arguments, **options):
    game = position(*arguments, **options)
    return view_of(game, game.turn)


@pytest.fixture(scope="module")
def found():
    return list(islice(generate(1, list(Theme)), 20))


def test_every_theme_gives_puzzles_that_are_fair_and_worth_asking(found):
    assert [puzzle.theme for puzzle, _ in found] == 2 * list(Theme)
    for puzzle, game in found:
        view = Codec(Puzzle).decode(Codec(Puzzle).encode(puzzle)).question.view()
        assert view == view_of(game, game.turn)
        assert sorted(puzzle.worths) == sorted(map(str, view.legal))
        assert tuple(puzzle.worths)[: len(puzzle.good)] == puzzle.good
        assert not all(map(puzzle.accepts, plausible_moves(view)))
    assert all(stands(puzzle, 7) for puzzle, _ in found[: len(THEMES)])


def test_the_rating_orders_the_levels(found):
    stock = [puzzle for puzzle, _ in found]
    beginner, club, expert = (rating_of(level, stock, len(stock), Random(1)) for level in Level)
    assert beginner < club < expert


def test_moves_as_good_are_accepted_and_a_close_or_obvious_choice_is_no_puzzle():
    lead = seen(["JH JD AH KH 9C"], "9D", "pass,pass,pass,pass,call H alone")
    puzzle = puzzle_from(lead, 1, parse_move("play 9C"))
    assert set(puzzle.good) == {"play JH", "play JD", "play AH", "play KH"}
    assert puzzle_from(lead, 1, parse_move("play KH")) is None
    assert puzzle_from(seen(["9C TC QD 9D TS"], "JH"), 1) is None


def test_a_puzzle_never_fails_an_agreed_convention():
    view = seen(["AC AS AD KC 9S"], "9H", score=(9, 6))
    assert puzzle_from(view, 1, call("H")).good == ("pass",)
    assert puzzle_from(view._replace(conventions=frozenset(Convention)), 1, call("H")) is None
    # One that is not from their own game goes to everyone, whatever they have agreed.
    view = seen(["TS TH JC AD JD"], "9D", "pass," * 4)
    assert puzzle_from(view, 1, call("H")) and not puzzle_from(view, 1)


def test_what_fools_club_is_harder_than_what_fools_every_beginner():
    timid_will_do = puzzle_from(seen(["", "QS KH QH JH KD"], "AD", "pass"), 1)
    too_bold_for_them = puzzle_from(seen(["", "", "", "TH 9H JC TD 9D"], "AH", "pass," * 3), 1)
    assert (timid_will_do.good, too_bold_for_them.good) == (("pass",), ("call H",))
    assert timid_will_do.difficulty > too_bold_for_them.difficulty + 150


def test_printed_puzzles_repeat_and_are_accepted_by_replay_and_advise(tmp_path, capsys):
    def run(*arguments):
        assert main(arguments) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    puzzles = run("puzzles", "--count", "4", "--seed", "5")
    assert run("puzzles", "--count", "2", "--seed", "5") == puzzles[:2]
    assert run("puzzles", "--count", "1", "--seed", "6") != puzzles[:1]
    assert [puzzle["theme"] for puzzle in puzzles] == list(THEMES[:4])
    path = tmp_path / "records"
    path.write_text("\n".join(json.dumps(puzzle["record"]) for puzzle in puzzles))
    answers = zip(run("replay", str(path), "--json"), run("advise", str(path)), strict=True)
    for puzzle, (replayed, advised) in zip(puzzles, answers, strict=True):
        assert advised["move"] in puzzle["good"]
        assert set(puzzle["good"]) < set(replayed["legal"])


def test_a_solvers_rating_and_streak():
    start = Solver()
    easy, hard = start.after(1000, True), start.after(1800, True)
    assert start.after(1800, False).rating < start.rating < easy.rating < hard.rating
    later = hard.after(None, True).after(None, False)
    assert (later.rating, later.tried, later.solved) == (hard.rating, 3, 2)
    assert (later.streak, later.best_streak) == (0, 2)


def test_a_missed_mistake_waits_longer_each_time():
    assert [wait_after(misses) / timedelta(days=1) for misses in (0, 1, 2, 3, 99)] == [
        0,
        1,
        3,
        7,
        60,
    ]


def test_an_analysis_prices_each_choice():
    sure = analyse(seen(["JH JD AH KH QH"], "9D", "pass,pass,pass,pass"))
    best, second = sure.choices[:2]
    assert (best.move, second.move) == (call("H", alone=True), call("H"))
    assert (best.points, best.margin) == pytest.approx((4, 0))
    assert (*best.ours, *best.theirs) == pytest.approx((1, 1, 0, 0, 0, 0))
    assert best.is_good and not second.is_good and "both bowers" in sure.reason
    view = seen(["JH QH 9S AC TD"], "9H")
    exact = evaluate(view, 9, 20_000).points
    for choice in analyse(view).choices:
        assert abs(choice.points - exact[choice.move]) < 2 * choice.margin < 0.3
        if choice.move == call("H"):
            made, march, euchred = choice.ours
            assert (made + euchred, made + march - 2 * euchred) == pytest.approx((1, choice.points))
        elif choice.move == PASS:
            assert choice.theirs.made > 0.2


def test_near_the_end_an_analysis_goes_by_the_game():
    cards, played = ["JH JD AH 9S TC"], "call H,discard 9H"
    early, late = (analyse(seen(cards, "9H", played, score=s)) for s in ((0, 0), (9, 6)))
    assert (early.for_the_score, late.for_the_score) == (False, True)
    assert not all(choice.is_good for choice in early.choices)
    assert all(choice.is_good for choice in late.choices)
    assert analyse(seen(["AC AS AD KC 9S"], "9H", score=(9, 6))).for_the_score


def test_as_many_points_are_not_as_good_if_they_win_the_game_less_often():
    view = seen(["QC KC TC 9D TH"], "AC", score=(9, 9))
    assert [choice.move for choice in analyse(view).choices if choice.is_good] == [call("C")]
    view = seen(["", "9S 9H JC KS AH"], "TS", "pass", score=(9, 9))
    puzzle = puzzle_from(view, 1, call("S", alone=True))
    assert (puzzle.theme, puzzle.good) == (Theme.SCORE, ("call S",))


def mistake(view, move):
    return examine(Decision(2, 0, view, parse_move(move)), 256, 1024).mistake


def test_insights_rank_habits_once_there_are_enough_games():
    timid = mistake(seen(["", "JH AH KH 9C 9S"], "TH", "pass"), "pass")
    no_loner = mistake(seen(["JH JD AH KH QH"], "9H"), "call H")
    discard = mistake(seen(["", "", "", "JH QH 9C AS TD"], "9H", "pass,call H"), "discard JH")
    lead = mistake(seen(["JH JD AH KH 9C"], "9D", "pass," * 4 + "call H alone"), "play 9C")
    assert mistake(seen(["JH JD AH KH QH"], "9H"), "call H alone") is None
    games = [(timid,), (), (no_loner,) * 7 + (lead,), (discard,), (no_loner,)]
    codec = Codec(Summary)
    summaries = [codec.decode(codec.encode(Summary.of(Report(20, game)))) for game in games]
    idle = Summary.of(Report(0, ()))
    assert insights([*summaries[:4], idle]) is None and games_wanted(summaries[:3]) == 2
    told = insights([idle, *summaries])
    assert (told.games, told.accuracy, told.trend[:2]) == (5, 0.89, (0.95, 0.975))
    assert len(told.habits) == 3 and len(summaries[2].examples) == 6
    worst = told.habits[0]
    assert (worst.theme, worst.times, worst.game) == (Theme.GOING_ALONE, 8, 5)
    assert worst.points_a_game == pytest.approx(8 * 2 / 5)
    assert worst.example.puzzle().good == ("call H alone",)
    assert Example.of(discard).theme is Theme.DISCARD
