import json
import shlex
import subprocess
import sys

import pytest

from bot.cli import main
from euchre.ai.levels import Level
from euchre.files.records import to_record
from tests.support.games import position, random_game

command_line = subprocess.list2cmdline if sys.platform == "win32" else shlex.join


def python(code):
    return command_line([sys.executable, "-c", code])


CLUB_PROGRAM = python("from bot.cli import main; main(['advise', '-', '--level', 'club'])")


def advise(tmp_path, capsys, lines, *options):
    (tmp_path / "games").write_text("\n".join(lines))
    status = main(["advise", str(tmp_path / "games"), *options])
    return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def arena(capsys, *arguments):
    assert main(["arena", *arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("level", Level)
def test_advice_does_not_depend_on_hidden_cards(tmp_path, capsys, level):
    rests = ["JD KH QH TH AS", "9S TS JS QS 9D", "AC KC QC JC AD", ""]
    games = [position(["JH AH 9C KS QD", rest], "9H") for rest in rests]
    lines = [json.dumps(to_record(game)) for game in games]
    for seed in range(5):
        status, answers = advise(tmp_path, capsys, lines, "--level", level, "--seed", str(seed))
        assert status == 0 and answers == [{"move": answers[0]["move"]}] * 4


def test_a_bad_record_gets_an_error_and_the_rest_are_answered(tmp_path, capsys):
    good = to_record(position(["JH JD AH KH AS"], "9H"))
    illegal = good | {"hands": [good["hands"][0] | {"moves": ["call S"]}]}
    lines = map(json.dumps, [illegal, to_record(random_game(1)), 7, good])
    status, answers = advise(tmp_path, capsys, lines)
    assert status == 1
    assert answers[0] == {"error": "In round one only hearts can be called.", "hand": 0, "move": 0}
    assert answers[1] == {"error": "It is nobody's turn: the game is over."}
    assert "error" in answers[2] and answers[3] == {"move": "call H alone"}


def test_a_program_plays_as_its_level_does_on_any_number_of_cores(capsys):
    outside = arena(capsys, CLUB_PROGRAM, "beginner", "--deals", "20", "--jobs", "2")
    inside = arena(capsys, "club", "beginner", "--deals", "20", "--jobs", "1")
    assert outside["mean"] == pytest.approx(inside["mean"]) != 0
    assert outside["rates"] == inside["rates"]


def test_a_pair_is_weaker_than_its_better_level_and_stronger_than_the_other(capsys):
    pair, beginners = (
        arena(capsys, name, "club", "--deals", "300", "--jobs", "1")["mean"]
        for name in ("club+beginner", "beginner")
    )
    assert beginners < pair < 0


def test_the_report_gives_the_interval_and_the_rates(capsys):
    assert main(["arena", "club", "club", "--games", "2", "--rules", "british", "--jobs", "1"]) == 0
    report = capsys.readouterr().out
    assert "club against club: 50.0% ± 0.0% of games" in report and "euchred" in report


@pytest.mark.parametrize(
    "program, complaint",
    [
        ("expret", "is not beginner, club, expert or random"),
        ("", "does not start"),
        (python("pass"), "stopped before it answered"),
        (python("input(); print('hello')"), "answered 'hello'"),
        (python("""input(); print('{"move": "play AH"}')"""), "illegal move: play AH"),
    ],
)
def test_a_bad_contestant_is_named(capsys, program, complaint):
    assert main(["arena", program, "club", "--jobs", "1"]) == 1
    assert complaint in capsys.readouterr().err


def test_a_silent_program_stops_the_whole_match(capsys):
    silent = python("import sys; sys.stdin.read()")
    assert main(["arena", silent, "club", "--jobs", "2", "--timeout", "1"]) == 1
    assert "gave no answer in 1 s" in capsys.readouterr().err


@pytest.mark.parametrize(
    "options, complaint",
    [
        (["--deals", "1"], "must be a whole number from 2"),
        (["--rules", "[1]"], "must be a JSON object"),
        (["--rules", '{"players": 5}'], "players must be"),
    ],
)
def test_bad_options_are_refused_by_name(capsys, options, complaint):
    with pytest.raises(SystemExit):
        main(["arena", "club", "club", *options])
    assert complaint in capsys.readouterr().err


@pytest.mark.parametrize("level", ["club", "expert"])
def test_advice_keeps_conventions_only_when_asked(tmp_path, capsys, level):
    lines = [json.dumps(to_record(position(["AC AS AD KC 9S"], "9H", score=(9, 6))))]
    asked = ["--conventions", "lead-trump,next,donate"]
    for options, move in (([], "pass"), (asked, "call H")):
        assert advise(tmp_path, capsys, lines, "--level", level, *options) == (0, [{"move": move}])
    with pytest.raises(SystemExit):
        main(["advise", "-", "--conventions", "next,stayman"])
    assert "'stayman' is not one of lead-trump, next, donate" in capsys.readouterr().err


def test_in_the_arena_only_the_first_player_keeps_conventions(capsys):
    match = ["club", "club", "--games", "40", "--rules", '{"target": 4}', "--jobs", "1"]
    assert arena(capsys, *match)["margin"] == 0
    assert arena(capsys, *match, "--conventions", "donate")["margin"] > 0
    assert main(["arena", "beginner", "club", "--conventions", "next"]) == 2
    assert "must be club or expert" in capsys.readouterr().err
