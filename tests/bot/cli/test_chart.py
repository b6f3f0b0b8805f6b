import json

import pytest

from bot.cli import main


def test_json_is_one_line_with_null_for_spare_seats(capsys):
    assert main(["chart", "--players", "13", "--rounds", "5", "--json"]) == 0
    (line,) = capsys.readouterr().out.splitlines()
    rounds = json.loads(line)["rounds"]
    assert [len(tables) for tables in rounds] == [4] * 5
    for tables in rounds:
        assert sorted(p for table in tables for p in table if p is not None) == list(range(13))
        assert sorted(table.count(None) for table in tables) == [0, 1, 1, 1]


def test_the_printed_chart_counts_from_one_and_is_the_same_each_time(capsys):
    main(["chart", "--players", "7"])
    printed = capsys.readouterr().out
    main(["chart", "--players", "7", "--json"])
    rounds = json.loads(capsys.readouterr().out)["rounds"]
    a, b, c, d = ("--" if p is None else f"{p + 1:2}" for p in rounds[6][1])
    assert printed.splitlines()[-1] == f"  Table  2:  {a} & {c}  against  {b} & {d}"
    assert printed.count("Round") == 7


@pytest.mark.parametrize(
    ("players", "rounds", "complaint"),
    [
        ("3", "3", "--players: must be a whole number from 4 to 64"),
        ("65", "3", "from 4 to 64"),
        ("eight", "3", "not 'eight'"),
        ("8", "0", "--rounds: must be a whole number from 1 to 99"),
        ("8", "9" * 5000, "from 1 to 99"),
    ],
    ids=["few", "many", "words", "no rounds", "huge"],
)
def test_bad_numbers_are_refused(capsys, players, rounds, complaint):
    with pytest.raises(SystemExit) as exit:
        main(["chart", "--players", players, "--rounds", rounds])
    assert exit.value.code == 2
    assert complaint in capsys.readouterr().err
