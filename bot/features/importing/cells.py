"""A CSV or xlsx file as rows of text, within the limits."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, time
from typing import Any, NamedTuple, TypeAlias

from bot.core.refusal import Refusal
from euchre.files.lines import text_in

LARGEST_FILE = 8_000_000
MOST_GAMES = 20_000
#: Empty ones included.
MOST_ROWS = 100_000
MOST_COLUMNS = 60
LONGEST_CELL = 300
#: An xlsx is a zip. Its sheets and strings are streamed, and its other parts parsed at one go.
LARGEST_UNPACKED = 30_000_000
LARGEST_PART = 1_000_000
MOST_PARTS = 200

TOO_BIG = (
    f"A file may have {MOST_GAMES:,} games and {LARGEST_FILE // 10**6} MB. "
    "Split it, and import each part."
)
_SAVE_AS = "Save it as CSV or as xlsx, with no password."

#: Its number as a spreadsheet shows it, and its cells. It is not empty.
Row: TypeAlias = tuple[int, list[str]]


class Grid(NamedTuple):
    #: Empty for a CSV file.
    title: str
    rows: Iterator[Row]


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK")


def grids_in(data: bytes) -> Iterator[Grid]:
    """A workbook's sheets. For CSV, the same file as each separator would split it."""
    if len(data) > LARGEST_FILE:
        raise Refusal(TOO_BIG)
    if is_workbook(data):
        yield from _sheets(data)
        return
    text = text_in([data]).read()
    if "\0" in text[:2000] or text.startswith("%PDF"):
        raise Refusal(f"That is not a kind of file that I can read. {_SAVE_AS}")
    for separator in ",;\t|":
        yield Grid("", _tidied(_lines(text, separator)))


def _lines(text: str, separator: str) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        yield from reader
    except csv.Error:
        raise Refusal(
            f"A cell runs on to line {reader.line_num}. Is a quotation mark not closed?"
        ) from None


def _tidied(rows: Iterable[Iterable[object]]) -> Iterator[Row]:
    for number, values in enumerate(rows, 1):
        if number > MOST_ROWS:
            raise Refusal(f"That has over {MOST_ROWS:,} rows, empty ones included. {TOO_BIG}")
        cells = [_text(value) for value, _ in zip(values, range(MOST_COLUMNS), strict=False)]
        if any(cells):
            yield number, cells


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    # A leading apostrophe is how a spreadsheet, and our own export, marks a cell as text.
    return str(value)[:LONGEST_CELL].strip().removeprefix("'")


def _check_archive(data: bytes) -> None:
    """zipfile reads no more of a part than the size that is declared for it."""
    parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
    if not any(part.filename.startswith("xl/") for part in parts):
        raise Refusal(f"That is a zip, but not an xlsx workbook. Unpack it first. {_SAVE_AS}")
    streamed = ("xl/worksheets/sheet", "xl/sharedStrings", "xl/media/", "xl/calcChain")
    if (
        len(parts) > MOST_PARTS
        or sum(part.file_size for part in parts) > LARGEST_UNPACKED
        or any(p.file_size > LARGEST_PART and not p.filename.startswith(streamed) for p in parts)
    ):
        raise Refusal("That workbook is too large once unpacked. Save its results as CSV.")


def _sheets(data: bytes) -> Iterator[Grid]:
    import openpyxl  # Only now: it is slow to load, and most bots never need it.

    warnings.filterwarnings("ignore", module="openpyxl")  # About styles and the like.
    with _as_damaged():
        _check_archive(data)
        book = openpyxl.load_workbook(
            io.BytesIO(data), read_only=True, data_only=True, keep_links=False
        )
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            yield Grid(sheet.title, _tidied(_values(sheet)))


def _values(sheet: Any) -> Iterator[Iterable[object]]:
    with _as_damaged():
        sheet.reset_dimensions()  # Some programs write them wrongly.
        yield from sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True)


@contextmanager
def _as_damaged() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception as error:  # openpyxl has no one kind of error for a bad file.
        raise Refusal(f"That workbook is damaged, or is not an xlsx. {_SAVE_AS}") from error
