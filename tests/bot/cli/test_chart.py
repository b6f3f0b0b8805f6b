import json

import pytest

from bot.cli import main
from tests.support.pdf import text_by_page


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


@pytest.mark.parametrize("teams", range(2, 33))
def test_teams_get_a_round_robin_or_a_seeded_first_round(capsys, teams):
    main(["chart", "--teams", str(teams), "--format", "league", "--json"])
    rounds = json.loads(capsys.readouterr().out)["rounds"]
    assert len(rounds) == teams - 1 + teams % 2
    for matches in rounds:
        assert sorted(t for match in matches for t in match if t is not None) == list(range(teams))
    met = {frozenset(match) for matches in rounds for match in matches if None not in match}
    assert len(met) == teams * (teams - 1) // 2

    main(["chart", "--teams", str(teams), "--format", "knockout", "--json"])
    (matches,) = json.loads(capsys.readouterr().out)["rounds"]
    assert sorted(t for match in matches for t in match if t is not None) == list(range(teams))
    assert sorted(a for a, b in matches if b is None) == list(range(2 * len(matches) - teams))
    # If the better seed always wins, the best left always meets the worst left.
    left = [a for a, _ in matches]
    while len(left) > 1:
        pairs = list(zip(left[::2], left[1::2], strict=True))
        assert {a + b for a, b in pairs} == {len(left) - 1}
        left = [min(pair) for pair in pairs]


def test_a_printed_bracket_and_fixtures(capsys):
    main(["chart", "--teams", "3", "--format", "knockout"])
    assert capsys.readouterr().out.splitlines()[2:] == [
        "Semi-final",
        "  Bye:       seed 1",
        "  Match  1:  seed 2  against  seed 3",
        "",
        "Final",
        "  Match  2:  seed 1  against  winner of 1",
    ]
    main(["chart", "--teams", "3"])
    assert "Round 1\n  Table  1:   2  against   3\n  Bye:        1\n" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("--teams 33", "from 2 to 32"),
        ("--teams 4 --rounds 3", "--rounds goes with --players"),
        ("--players 8 --format league", "--format goes with --teams"),
        ("--players 8 --teams 4", "not allowed with"),
    ],
)
def test_options_that_do_not_go_together_are_refused(capsys, arguments, complaint):
    with pytest.raises(SystemExit):
        main(["chart", *arguments.split()])
    assert complaint in capsys.readouterr().err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1252"])
def test_names_are_seated_with_byes_on_screen_and_on_paper(capsys, tmp_path, encoding):
    names, file, pdf = ["Zoë", "Ann", "Bob", "Cy", "Di"], tmp_path / "in.csv", tmp_path / "out.pdf"
    file.write_bytes("\r\n".join(["Name", *names]).encode(encoding))
    chart = ["chart", "--names", str(file), "--byes"]
    assert main([*chart, "--json"]) == 0
    planned = json.loads(capsys.readouterr().out)
    assert planned["names"] == names
    assert sorted(planned["byes"]) == [[0], [1], [2], [3], [4]]

    assert main([*chart, "--pdf", str(pdf), "--paper", "A4", "--title", "Cup", "--loners"]) == 0
    a, b, c, d, bye = (names[p] for p in (*planned["rounds"][4][0], *planned["byes"][4]))
    last_round = f"  Table  1:  {a} & {c}  against  {b} & {d}\n  Bye:       {bye}\n"
    assert capsys.readouterr().out.endswith(last_round)
    _, tables, tally, _ = text_by_page(pdf.read_bytes())
    assert tables.endswith(f"Round 5|Table 1|{a}|{c}|{b}|{d}|against|Bye|{bye}")
    assert "Cup" in tally and "Loners" in tally and b"841.89" in pdf.read_bytes()


def test_a_knockout_on_paper_leaves_its_later_rounds_blank(tmp_path):
    main(["chart", "--teams", "3", "--format", "knockout", "--pdf", str(tmp_path / "out.pdf")])
    seats = text_by_page((tmp_path / "out.pdf").read_bytes())[0]
    assert seats.endswith("R1|R2|Team 1|bye||Team 2|1A||Team 3|1B|")


@pytest.mark.parametrize(
    ("names", "arguments", "complaint"),
    [
        ("Ann Bob Cy ANN", "--names in --pdf out", "Ann (lines 1 and 4)"),
        ("Ann Bob Cy", "--names in --pdf out", "4 to 64 names, and in has 3"),
        ("", "--names in", "has 0"),
        ("", "--names lost", "cannot read lost"),
        ("Ann Bob Cy Di", "--names in --pdf no/out", "cannot write"),
        ("Ann Bob Cy Di", "--names in --pdf ./in", "would overwrite the list"),
        ("", "--players 4 --paper a4", "go with --pdf"),
    ],
)
def test_a_bad_list_or_file_is_named(capsys, tmp_path, monkeypatch, names, arguments, complaint):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").write_text(names.replace(" ", "\n"))
    with pytest.raises(SystemExit):
        main(["chart", *arguments.split()])
    assert complaint in capsys.readouterr().err
    assert [file.name for file in tmp_path.iterdir()] == ["in"]
