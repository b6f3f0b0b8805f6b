"""A file of one byte a letter does not say how it writes accents. It was read as Windows does."""

import re

from bot.features.importing.reading.cells import Grid
from bot.features.importing.reading.model import Reading

_ENCODINGS = "cp1252", "mac_roman", "cp850", "cp1250", "cp1251", "utf-8"
#: What the others' letters become, and Western names hardly have. A Mac's Renée is RenŽe.
_ODD = re.compile(r"[^\0-\x7fÀ-ÿ’–—]|[ÕÐ]|[a-z][À-Þ]|[À-ÿ]{2}|[a-z][’–—][a-z]")
_BYTES = {ord(bytes([n]).decode("cp1252", "ignore") or chr(n)): n for n in range(128, 160)}


def _written_in(encoding: str, text: str) -> str:
    try:
        return text.translate(_BYTES).encode("latin-1").decode(encoding)
    except UnicodeError:
        return text


def respelled(grid: Grid, reading: Reading) -> Grid:
    cells = (cell for _, row in grid.rows * grid.eight_bit for cell in row if not cell.isascii())
    words = dict.fromkeys(word[:24] for cell in cells for word in cell.split(" "))
    if not (odd := [*filter(_ODD.search, words)][:3]):
        return grid
    ways: dict[str, str] = {}
    for encoding in _ENCODINGS:
        ways.setdefault(", ".join(_written_in(encoding, word) for word in odd), encoding)
    why = "The file does not say how it writes accents. If none is right, save it as xlsx."
    choices = {encoding: spelled for spelled, encoding in ways.items()}
    encoding = reading.ask("accents", "Which is spelled rightly?", choices, why)
    rows = [(n, [_written_in(encoding, cell) for cell in row]) for n, row in grid.rows]
    return grid._replace(rows=rows)
