"""Bytes, as any editor saves them, turned into lines of text."""

import io
import json
import re
from collections.abc import Iterator

from euchre.errors import RecordError
from euchre.files.text import text_of

MAX_BYTES = 1_000_000

#: A control code, or the start of a PNG, JPEG, GIF, PDF or ZIP (so also Word and Excel) file.
_BINARY = re.compile(
    "[\0-\x08\x0e-\x19\x1f]|\udc89PNG|[\udc80-\udcff]{3}|\ufffd{3}|GIF8|%PDF|PK\x03"
)


def lines_in(stream: io.BufferedReader) -> Iterator[str | None]:
    """Each line as soon as it ends. None stands for a line that is too long to keep."""
    # A pipe cannot be read whole, so JSON's own rule finds its line ends.
    unit = json.detect_encoding(stream.peek(4))
    text = io.TextIOWrapper(stream, unit, "surrogateescape" if "8" in unit else "replace")
    line = text.readline(MAX_BYTES + 1)
    if _BINARY.match(line):
        raise RecordError("This is not a text file. A record or an EGN file is JSON text.")
    while line:
        whole = line.removesuffix("\n")
        data = whole.encode(errors="surrogateescape")
        yield None if len(data) > MAX_BYTES else whole if whole.isascii() else text_of(data)
        while line and not line.endswith("\n"):
            line = text.readline(MAX_BYTES)
        line = line and text.readline(MAX_BYTES + 1)
