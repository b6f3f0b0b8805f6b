"""A CSV file or a workbook as rows of text. Run as a program, it is `isolation`'s child."""

import csv
import faulthandler
import io
import json
import sys
from collections.abc import Iterable, Iterator
from datetime import datetime, time
from itertools import islice
from statistics import mode
from typing import NamedTuple, TypeAlias

from bot.core.refusal import Refusal
from euchre.files.text import text_of

LARGEST_FILE = 8_000_000
MOST_GAMES = 20_000
#: In all the sheets together, empty rows aside.
MOST_ROWS, MOST_CELLS = 50_000, 600_000
MOST_COLUMNS = 100
LONGEST_CELL = 300
MOST_SECONDS, MOST_MEMORY = 8, 300_000_000

TOO_BIG = (
    f"A file may have {MOST_GAMES:,} games, {MOST_ROWS:,} rows, {MOST_CELLS:,} cells and "
    f"{LARGEST_FILE // 10**6} MB, packed or as text. Split it, and import each part."
)
SAVE_AS = "Save it as CSV, xlsx, xls or ods, with no password."
_WORKBOOKS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

#: Its number as a spreadsheet shows it, and its cells. It is not empty.
Row: TypeAlias = tuple[int, list[str]]


class Grid(NamedTuple):
    #: Empty for a CSV file.
    title: str
    rows: list[Row]
    hidden: bool = False
    #: It is text that is not Unicode.
    eight_bit: bool = False


#: A grid with no rows yet, and their values.
_Sheet: TypeAlias = tuple[Grid, Iterable[Iterable[object]]]


def grids_in(data: bytes) -> list[Grid]:
    """A row keeps its last cell past `MOST_COLUMNS` if it had more."""
    if len(data) > LARGEST_FILE:
        raise Refusal(TOO_BIG)
    grids, rows, size, letters = [], 0, 0, 0
    for grid, values in (_sheets if data.startswith(_WORKBOOKS) else _csv)(data):
        grids.append(grid)
        for number, row in enumerate(values, 1):
            filled = {at: _text(value) for at, value in enumerate(row) if value != ""}
            if width := max((at + 1 for at, cell in filled.items() if cell), default=0):
                cells = [filled.get(at, "") for at in range(min(width - 1, MOST_COLUMNS))]
                cells.append(filled[width - 1])
                grid.rows.append((number, cells))
                rows, size = rows + 1, size + len(cells)
                letters += sum(map(len, cells))  # A workbook stores repeated text once.
                if rows > MOST_ROWS or size > MOST_CELLS or letters > LARGEST_FILE:
                    raise Refusal(TOO_BIG)
    return grids


def _text(value: object) -> str:
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    elif isinstance(value, float) and value.is_integer():
        value = int(value)
    cell = str(value)[:LONGEST_CELL].strip().strip("\ufeff\u200b\x1a")
    # Both are ways to make a spreadsheet keep a cell as text. Our own export uses the first.
    return cell[2:-1] if cell.startswith('="') else cell.removeprefix("'")


def _csv(data: bytes) -> Iterator[_Sheet]:
    text = text_of(data)
    if "\0" in text[:2000] or text.lstrip().startswith(("%PDF", "{", "<")):
        raise Refusal(f"That is not a spreadsheet. {SAVE_AS}")

    def split(part: str, separator: str) -> Iterator[list[str]]:
        lines = io.StringIO(part, newline=None)
        return csv.reader(lines, delimiter=separator, skipinitialspace=True)

    def widths(separator: str) -> list[int]:
        return [len(row) for row in islice(split(text[:100_000], separator), 200) if row] or [0]

    def rows(separator: str) -> Iterator[list[str]]:
        number, between = 0, max(mode(widths(separator)) - 1, 2)
        try:
            for row in split(text, separator):
                later = (line for cell in row if "\n" in cell for line in cell.split("\n")[1:])
                if any(line.count(separator) >= between for line in later):
                    raise csv.Error
                number += 1
                yield row
        except csv.Error:
            raise Refusal(
                f"A cell in row {number + 1} runs on and on. Is a quotation mark not closed?"
            ) from None

    # Capped, so that the commas within names and dates cannot outvote the true separator.
    separator = max(",;\t|", key=lambda one: sum(min(n, 4) for n in widths(one)))
    yield Grid("", [], eight_bit=len(text) == len(data)), rows(separator)


def _sheets(data: bytes) -> Iterator[_Sheet]:
    from python_calamine import CalamineError, SheetTypeEnum, SheetVisibleEnum, load_workbook

    try:
        book = load_workbook(io.BytesIO(data))
        for index, about in enumerate(book.sheets_metadata):
            grid = Grid(about.name[:LONGEST_CELL], [], about.visible != SheetVisibleEnum.Visible)
            if grid.hidden:
                yield grid, []
            elif about.typ == SheetTypeEnum.WorkSheet:
                yield grid, book.get_sheet_by_index(index).to_python(False)
    except CalamineError:
        raise Refusal(f"That is damaged, has a password, or is not a workbook. {SAVE_AS}") from None


def _main() -> None:
    """From standard input to lines of JSON: a refusal, or each grid and then its rows."""
    faulthandler.dump_traceback_later(2 * MOST_SECONDS, exit=True)  # If the bot has been killed.
    try:
        for grid in grids_in(sys.stdin.buffer.read()):
            for line in (grid._asdict() | {"rows": []}, *grid.rows):
                print(json.dumps(line))
    except Refusal as refusal:
        print(json.dumps(str(refusal)))


if __name__ == "__main__":
    _main()
