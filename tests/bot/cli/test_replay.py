import json
import os
import subprocess
import sys

import pytest

from bot.cli import main
from euchre.files.records import to_record
from tests.support.egn import one_deal
from tests.support.games import position, random_game

HANDS = ["JH JD AH KH AS", "TH 9C TC QC KC", "QH 9D TD QD KD", "9S TS QS KS AD"]
RECORD = to_record(position(HANDS, "9H", "call H, discard AD, play JH", score=(8, 5)))
ANSWER = {"score": [8, 5], "over": False, "winner": None, "turn": 1, "legal": ["play TH"]}
RENEGE = json.loads(json.dumps(RECORD).replace('"play JH"', '"play JH", "play 9C"'))


@pytest.fixture
def replay(tmp_path, capsys):
    def run(*documents, flags=()):
        path = tmp_path / "games.json"
        path.write_text("\n".join(d if isinstance(d, str) else json.dumps(d) for d in documents))
        status = main(["replay", str(path), *flags])
        return status, *capsys.readouterr()

    return run


def spawn(*arguments, **environment):
    return subprocess.Popen(
        [sys.executable, "-c", "import sys, bot.cli; sys.exit(bot.cli.main())", *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=os.environ | {"PYTHONUNBUFFERED": ""} | environment,
    )


def test_every_record_is_answered_even_after_a_bad_one(replay):
    status, out, _ = replay(RECORD, RENEGE, "oops", {"format": 2}, RECORD, flags=["--json"])
    first, renege, oops, unknown, last = map(json.loads, out.splitlines())
    assert (status, first, last) == (1, ANSWER, ANSWER)
    assert renege == {"error": "You must follow suit: hearts were led.", "hand": 0, "move": 3}
    assert list(oops) == list(unknown) == ["error"]


def test_a_finished_game_has_no_turn(replay):
    game = random_game(2, target=2)
    status, out, _ = replay(to_record(game), flags=["--json"])
    done = {"score": list(game.score), "over": True, "winner": game.winner}
    assert (status, json.loads(out)) == (0, done | {"turn": None, "legal": []})


def test_legal_moves_of_an_unknown_hand_are_marked_partial(replay):
    _, out, _ = replay(one_deal(tricks=["Jh"]), flags=["--json"])
    assert json.loads(out) == ANSWER | {"score": [0, 0], "legal": [], "partial": True}


def test_for_people(replay):
    status, out, err = replay(RECORD | {"players": ["Ann\x1b[2J", "Bob"]}, RENEGE)
    assert status == 1
    assert "Hand 1: Seat 3 deals, and turns up 9H\n  Ann[2J   JH JD AH KH AS\n" in out
    assert "Ann[2J call H, Seat 3 discard AD" in out
    assert out.endswith("Score: 8 to 5. Bob to move: play TH.\n")
    assert err == "Record 2: Hand 1, move 4: You must follow suit: hearts were led.\n"


def test_a_file_that_cannot_be_read(tmp_path, capsys, replay):
    assert main(["replay", str(tmp_path / "gone.json")]) == 1
    assert "gone.json: No such file" in capsys.readouterr().err
    assert main(["replay", str(tmp_path), "--json"]) == 1
    assert json.loads(capsys.readouterr().out)["error"].startswith("Cannot read")
    assert replay("") == (1, "", "The file is empty.\n")


def test_a_pipe_is_answered_line_by_line_and_may_close_early():
    with spawn("replay", "-", "--json") as process:
        line = json.dumps(RECORD).encode() + b"\n"
        for sent, key in [(line, "score"), (line[:30] + b"\n", "error"), (line, "score")]:
            process.stdin.write(sent)
            process.stdin.flush()
            assert key in json.loads(process.stdout.readline())
        process.stdout.close()
        process.stdin.write(line)
        process.stdin.close()
        assert (process.wait(30), process.stderr.read()) == (141, b"")


def test_advise_stops_as_quietly_when_its_reader_has_gone():
    with spawn("advise", "-", "--level", "club") as process:
        process.stdout.close()
        process.stdin.write(json.dumps(RECORD).encode())
        process.stdin.close()
        assert (process.wait(30), process.stderr.read()) == (141, b"")


def test_utf16_comes_in_and_a_console_that_is_not_utf8_still_prints():
    saved = json.dumps(RECORD | {"players": ["李 Zoë"]}, indent=2, ensure_ascii=False)
    with spawn("replay", "-", PYTHONIOENCODING="cp1252") as process:
        out, err = process.communicate(saved.encode("utf-16"), timeout=30)
    assert (process.returncode, err) == (0, b"")
    assert "? Zoë call H" in out.decode("cp1252")
