"""CSV that opens cleanly in a spreadsheet, where a name never becomes a formula."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Sequence

# Where a cell may begin. In some regions a spreadsheet splits rows at semicolons, quoted or not.
_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"\u200b\ufeff]*[-=+@－＝＋＠])")
#: A spreadsheet rounds numbers from here on, which would spoil a Discord id.
_TOO_LONG = 10**15


def _cell(value: object) -> object:
    if isinstance(value, str):
        return _FORMULA.sub(r"\1'", value)
    return f"'{value}" if isinstance(value, int) and value >= _TOO_LONG else value


def csv_rows(rows: Iterable[Sequence[object]]) -> bytes:
    """More rows for the end of a file. Pass numbers as numbers: the text "-3" is guarded."""
    out = io.StringIO()
    csv.writer(out).writerows(map(_cell, row) for row in rows)
    return out.getvalue().encode(errors="replace")


def csv_bytes(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    # Without the mark, Excel reads the file in the local code page.
    return codecs.BOM_UTF8 + csv_rows([header]) + csv_rows(rows)
