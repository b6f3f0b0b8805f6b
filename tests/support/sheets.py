"""Score sheets, read without a bot."""

import io
from datetime import datetime
from zoneinfo import ZoneInfo

import openpyxl

from bot.features.importing.reading.cells import grids_in
from bot.features.importing.reading.sheet import read_sheet

ZONE = ZoneInfo("America/Chicago")
NOW = datetime(2026, 1, 1, tzinfo=ZONE).timestamp()


def workbook(**sheets):
    """Each sheet is rows, or else CSV with no quoting."""
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in [r.split(",") for r in rows.split("\n")] if isinstance(rows, str) else rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def sparse_workbook():
    """Two cells, so far apart that the space between them takes a gigabyte."""
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["AF1000000"] = "x"
    book.save(out)
    return out.getvalue()


def read(data, *replies, **answers):
    """Each reply is the label of a choice or else typed, and must be asked for, in that order."""
    grids = grids_in(data.encode() if isinstance(data, str) else data)
    for reply in replies:
        question = read_sheet(grids, answers, ZONE, NOW).question
        assert question, f"Nothing was asked that {reply!r} answers."
        by_label = {label: answer for answer, label in question.choices.items()}
        assert reply in by_label or question.typed, question
        answers[question.key] = by_label.get(reply, reply)
    return read_sheet(grids, answers, ZONE, NOW)


def told(reading):
    """Its games in words, or else its question or its problem."""
    if reading.question:
        return reading.question.text
    return reading.problem or [game.sentence() for game in reading.games]


ONE = "Ann & Bo beat Cy & Di 10–7, 7 March 2024"
TWO = "Ann & Cy beat Bo & Di 10–4, 14 March 2024"
BOTH, ONE_NIGHT = [ONE, TWO], [ONE, TWO.replace("14 M", "7 M")]
HEAD = "Date,Winners,Losers,Score|"
PLAIN = HEAD + "@,Ann & Bo,Cy & Di,10-7|~,Ann & Cy,Bo & Di,10-4"


def sheet(text):
    """`@` and `~` are the two days, and `|` ends a row."""
    return text.replace("|", "\n").replace("@", "2024-03-07").replace("~", "2024-03-14")


def book(**sheets):
    return workbook(**{title.replace("_", " "): sheet(text) for title, text in sheets.items()})


def reading(data, *replies):
    return read(sheet(data) if isinstance(data, str) else data, *replies)


def dated(first, second):
    return PLAIN.replace("@", first).replace("~", second)
