"""Reading a club's spreadsheet, however it was saved."""

import io
import zipfile
from datetime import date, datetime
from random import Random
from zoneinfo import ZoneInfo

import openpyxl
import pytest

from bot.core.refusal import Refusal
from bot.features.importing import cells
from bot.features.importing.dates import DateOrder
from bot.features.importing.sheet import read_sheet
from bot.results.exports import GAMES_HEADER

ZONE = ZoneInfo("America/Detroit")
NOW = datetime(2026, 1, 1, tzinfo=ZONE).timestamp()
HEAD = "Date,Winners,Losers,Winning score,Losing score\n"
CLEAN = f"{HEAD}2024-03-07,José & Bo,Cy & Di,10,7\n2024-03-14,Cy & Bo,José & Di,11,0\n"
GAMES = [
    ("2024-03-07", ["josé", "cy", "bo", "di"], (10, 7), (0, 1)),
    ("2024-03-14", ["cy", "josé", "bo", "di"], (11, 0), (0, 1)),
]


def read(data, order=None):
    sheet = read_sheet(data.encode() if isinstance(data, str) else data, ZONE, NOW, order)
    return [
        (str(game.day), [one.name.lower() for one in game.players], game.score, game.ranks)
        for game in sheet.games
    ]


def dated(first, second):
    return CLEAN.replace("2024-03-07", first).replace("2024-03-14", second)


def workbook(*sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def with_part(name, data):
    out = io.BytesIO(workbook([HEAD.split(",")]))
    with zipfile.ZipFile(out, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, data)
    return out.getvalue()


SAVED = {
    "clean": CLEAN,
    "semicolons": "sep=;\n" + CLEAN.replace(",", ";").replace(" & ", ", "),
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
        [["Members"], ["Bo"]],
        [["Results"], [], HEAD.split(","), [date(2024, 3, 7), "José & Bo", "Cy & Di", 10, 7]],
        [HEAD.split(","), [datetime(2024, 3, 14, 19), "Cy & Bo", "José & Di", 11.0, "0"]],
    ),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_as_people_save_it_gives_the_same_games(how):
    assert read(SAVED[how]) == GAMES


REFUSED = {
    "Row 2 has '03/07/2024', and nothing shows": dated("03/07/2024", "03/08/2024"),
    "day first. But Row 3 has '3/14/24', which is month first": dated("13/3/24", "3/14/24"),
    "Row 2: '7 March' is not a date": dated("7 March", "2024-03-14"),
    "Row 3: '2024-02-30' is not a date": dated("2024-03-07", "2024-02-30"),
    "Row 3: It has no date": dated("2024-03-07", ""),
    "Row 2: 07 March 2042 is in the future": dated("2042-03-07", "2024-03-14"),
    "Row 2: 'ten' is not a score.\nRow 3: A score is missing": CLEAN.replace("10", "ten")[:-2],
    "Row 2: The winners' 7 is less": CLEAN.replace("10,7", "7,10"),
    "Row 2: 'Bo' is named twice": CLEAN.replace("Cy & Di", "Cy & bo"),
    "Row 2: 2 against 1 is not a game": CLEAN.replace("Cy & Di", "Cy"),
    "Row 3: .* is not a date": CLEAN.replace("14,Cy & Bo,José & Di,11,0", "14;Cy;Di;11;0"),
    "Row 2: .*may have made a date of it": "Date,Us,Them,Score\n2024-03-07,A,B,07-Oct",
    "Row 2: The game 'Hearts'": "Date,Us,Them,Score,Game\n2024-03-07,A,B,10-2,Hearts",
    "no column for the date": CLEAN.replace("Date", "Week"),
    "no column for each side's score": "Date,Winners,Losers\n2024-03-07,A,B",
    "who were partners": "Date,Player 1,Player 2,Player 3,Player 4,Score",
    "no headings": CLEAN.removeprefix(HEAD),
    "headings, but no games": HEAD,
    "not a kind of file": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "damaged": SAVED["xlsx"][:-99],
    "too large once unpacked": with_part("xl/sharedStrings1.xml", bytes(cells.LARGEST_UNPACKED)),
    "once unpacked": with_part("xl/styles2.xml", bytes(cells.LARGEST_PART + 1)),
    "20,000 games": HEAD + "2024-03-07,A,B,10,7\n" * (cells.MOST_GAMES + 1),
    "8 MB": b" " * (cells.LARGEST_FILE + 1),
    "100,000 rows": HEAD + "\n" * cells.MOST_ROWS,
}


@pytest.mark.parametrize("reason", REFUSED)
def test_a_refusal_names_the_row_and_the_cause(reason):
    with pytest.raises(Refusal, match=reason):
        read(REFUSED[reason])


def test_the_order_of_a_date_can_be_given_and_is_never_swapped_to_fit():
    either = dated("03/07/2024", "03/08/2024")
    assert [game[0] for game in read(either, DateOrder.DAY_FIRST)] == ["2024-07-03", "2024-08-03"]
    assert [game[0] for game in read(either, DateOrder.MONTH_FIRST)] == ["2024-03-07", "2024-03-08"]
    assert read(CLEAN, DateOrder.DAY_FIRST) == GAMES
    with pytest.raises(Refusal, match="Row 3"):
        read(dated("3/7/24", "3/14/24"), DateOrder.DAY_FIRST)


def test_a_file_that_runs_backwards_does_so_within_a_day():
    rows = ["2024-03-07,A,B,10,1", "2024-03-07,A,B,10,2", "2024-03-14,A,B,10,3"]
    for step in (1, -1):
        assert [game[2][1] for game in read(HEAD + "\n".join(rows[::step]))] == [1, 2, 3]


def test_three_sides_a_tie_and_a_score_below_zero():
    three = "Date,Player 1,Player 2,Player 3,Score 1,Score 2,Score 3\n2024-03-07,A,B,C,4,10,8\n"
    assert read(three + "2024-03-07,A,B,,6,6,") == [
        ("2024-03-07", ["b", "c", "a"], (10, 8, 4), (0, 1, 2)),
        ("2024-03-07", ["a", "b"], (6, 6), (0, 0)),
    ]
    assert read("Date,Us,Them,Score,Game\n2024-03-07,A/B,C/D,-4 - 32,bid euchre")[0][2] == (32, -4)


def test_a_damaged_file_is_read_or_refused_and_nothing_else():
    source, outcomes = Random(1), set()
    for _ in range(300):
        whole = SAVED[source.choice(list(SAVED))]
        data = bytearray(whole.encode() if isinstance(whole, str) else whole)
        for _ in range(source.randint(1, 4)):
            data[source.randrange(len(data))] = source.choice(b'\0\n",;:/-.&+ 0129aTZ\xff')
        try:
            outcomes.add(bool(read(bytes(data))))
        except Refusal:
            outcomes.add(False)
    assert outcomes == {True, False}


def test_a_missing_partner_and_an_odd_score_are_pointed_out():
    text = CLEAN + "2024-03-15,Bo,Cy & Di,10,7\n2024-03-16,Bo,Cy,100,7"
    games = read_sheet(text.encode(), ZONE, NOW).games
    assert [game.place for game in games if game.unlikely] == ["Row 4", "Row 5"]


def test_an_export_without_user_ids_is_read_by_its_names():
    header = ",".join(GAMES_HEADER[:-1])
    conceded = "Ann (left) & Bot 3 (club) & Eve,9,lost,Anonymous & '=Di,2,won,,,,benny=True"
    rows = f"7,2024-03-08 01:30:00,Euchre,4,,,conceded,rated,6,{conceded}\n8,,,,,,,void"
    sheet = read_sheet(f"{header}\n{rows}".encode(), ZONE, NOW)
    (game,) = sheet.games
    assert (game.day, game.ranks, game.rules.benny) == (date(2024, 3, 7), (1, 0), True)
    assert [(p.seat, p.who, p.level, p.left) for p in game.players] == [
        (0, "ann", None, True),
        (1, "", None, False),
        (2, "", "club", False),
        (3, "=di", None, False),
        (0, "eve", None, False),
    ]
    assert sheet.uncounted == 1
