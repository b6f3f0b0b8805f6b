"""A club's spreadsheet, however it was saved, and files that are none."""

from datetime import date, datetime
from random import Random

import pytest

from bot.core.refusal import Refusal
from bot.features.importing.reading import cells
from bot.features.importing.reading.isolation import open_upload
from bot.features.importing.reading.sheet import read_sheet
from bot.results.exports import GAMES_HEADER
from tests.support.sheets import NOW, ZONE, read, sparse_workbook, told, workbook

HEAD = "Date,Winners,Losers,Winning score,Losing score\n"
CLEAN = f"{HEAD}2024-03-07,José & Bo,Cy & Di,10,7\n2024-03-14,Cy & Bo,José & Di,11,0\n"
GAMES = [
    "josé & bo beat cy & di 10–7, 7 march 2024",
    "cy & bo beat josé & di 11–0, 14 march 2024",
]


def dated(first, second):
    return CLEAN.replace("2024-03-07", first).replace("2024-03-14", second)


SAVED = {
    "clean": CLEAN,
    "semicolons": "sep=;\n" + CLEAN.replace(",", ";"),
    "unicode text": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "windows": CLEAN.encode("cp1252"),
    "old mac, with a mark": CLEAN.replace("\n", "\r").encode("utf-8-sig"),
    "capitals": CLEAN.upper().replace("&", "AND"),
    "spaces": CLEAN.replace(",", " , "),
    "title, gaps and a total": "Euchre, 2024\n,,\n"
    + CLEAN.replace("7\n", "7\n\n")
    + "Total,,,21,7",
    "headings repeated": CLEAN.replace("7\n", f"7\n{HEAD}2024-03-10,,,,\n"),
    "american": dated("3/7/24", "3/14/24"),
    "european": dated("07.03.2024", "14.03.2024 19:30"),
    "words": dated('"Thursday, March 7th, 2024"', "14-Mar-24"),
    "serial numbers": dated("45358", "45365.8"),
    "compact, and in UTC": dated("20240307", "2024-03-15T01:00:00Z"),
    "teams": "Game,Team A,Score,Team B,Score,When,Notes\n"
    "1,Cy/Di,7,José/Bo,10.0,2024-03-07,close\n2,Cy+Bo,11,José+Di,0,2024-03-14,",
    "a column each": "date,team1_player1,team1_player2,Team2Player1,Team2Player2,Score\n"
    "2024-03-14,José,Di,Cy,Bo,0–11\n2024-03-07,José,Bo,Cy,Di,10 - 7",
    "plain headings": "Date,Player,Partner,Points,Player,Partner,Points\n"
    "2024-03-07,José,Bo,10,Cy,Di,7\n2024-03-14,Cy,Bo,11,José,Di,0",
    "xlsx": workbook(
        Members=[["Members"], ["Bo"]],
        First=[["Results"], [], HEAD.split(","), [date(2024, 3, 7), "José & Bo", "Cy & Di", 10, 7]],
        Second=[HEAD.split(","), [datetime(2024, 3, 14, 19), "Cy & Bo", "José & Di", 11.0, "0"]],
    ),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_as_people_save_it_gives_the_same_games(how):
    assert [game.lower() for game in told(read(SAVED[how]))] == GAMES


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_names_keep_their_letters(encoding):
    data = f"{HEAD}2024-03-07,Zoë & O’Neil,Søren & Peña,10,7".encode(encoding)
    assert told(read(data)) == ["Zoë & O’Neil beat Søren & Peña 10–7, 7 March 2024"]


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *(("mac_roman", name) for name in ("Renée", "François", "Peña", "Martín", "O’Neil")),
        ("cp850", "Renée"),
        ("cp1250", "Dvořák"),
        ("cp1251", "Иван"),
    ],
)
def test_accents_that_windows_did_not_write_are_asked_about(encoding, name):
    data = f"{HEAD}2024-03-07,{name} & Bo,Cy & Di,10,7".encode(encoding)
    assert told(read(data)) == "Which is spelled rightly?"
    assert told(read(data, name)) == [f"{name} & Bo beat Cy & Di 10–7, 7 March 2024"]


REFUSED = {
    "not a spreadsheet": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "damaged": SAVED["xlsx"][:-99],
    "row 2 runs on": CLEAN.replace("José & Bo", '"José & Bo').encode(),
    "8 MB": b" " * (cells.LARGEST_FILE + 1),
    "50,000 rows": b"x\n" * (cells.MOST_ROWS + 1),
}


@pytest.mark.parametrize("reason", REFUSED)
def test_a_refusal_names_the_cause(reason):
    with pytest.raises(Refusal, match=reason):
        cells.grids_in(REFUSED[reason])


def test_the_child_process_gives_the_same_cells_and_refusals():
    assert open_upload(SAVED["xlsx"]) == cells.grids_in(SAVED["xlsx"])
    with pytest.raises(Refusal, match="has a password"):
        open_upload(REFUSED["damaged"])


def test_the_child_process_is_stopped_at_either_cap():
    with pytest.raises(Refusal, match="over 60 MB of memory"):
        open_upload(sparse_workbook(), memory=60_000_000)
    with pytest.raises(Refusal, match="over 0 seconds"):
        open_upload(CLEAN.encode(), seconds=0)


def test_a_lone_cell_past_the_last_column_is_owned_up_to():
    reading = read(CLEAN + "," * 200 + "x", "Go on with the rest")
    assert len(reading.games) == 2 and "only 100 columns" in reading.faults[0].why


def test_reading_the_cells_has_a_cap_too():
    assert "too long" in read_sheet(cells.grids_in(CLEAN.encode()), {}, ZONE, NOW, -1).problem


def test_a_damaged_file_is_read_or_refused_and_nothing_else():
    source, outcomes = Random(1), set()
    for _ in range(200):
        whole = SAVED[source.choice(list(SAVED))]
        data = bytearray(whole.encode() if isinstance(whole, str) else whole)
        for _ in range(source.randint(1, 4)):
            data[source.randrange(len(data))] = source.choice(b'\0\n",;:/-.&+ 0129aTZ\xff')
        try:
            outcomes.add(bool(read(bytes(data)).games))
        except Refusal:
            outcomes.add(False)
    assert outcomes == {True, False}


def test_an_export_without_user_ids_is_read_by_its_names():
    header = ",".join(GAMES_HEADER[:-1])
    conceded = "Ann (left) & Bot 3 (club) & Eve,9,lost,Anonymous & '=Di,2,won,,,,benny=True"
    rows = f"7,2024-03-08 01:30:00,Euchre,4,,,conceded,rated,6,{conceded}\n8,,,,,,,void"
    sheet = read(f"{header}\n{rows}")
    (game,) = sheet.games
    assert (game.day, game.ranks, game.rules.benny) == (date(2024, 3, 7), (1, 0), True)
    assert [(p.seat, p.who, p.level, p.left) for p in game.players] == [
        (0, "ann", None, True),
        (1, "", None, False),
        (2, "", "club", False),
        (3, "=di", None, False),
        (0, "eve", None, False),
    ]
    assert sheet.skipped == [("Row 3", "did not count")]
