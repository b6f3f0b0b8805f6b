"""Bytes, as any editor saves them, turned into lines of text."""

import io
import json
import re
from collections.abc import Iterator

from euchre.errors import RecordError

MAX_BYTES = 1_000_000

#: A control code, or the start of a PNG, JPEG, GIF, PDF or ZIP (so also Word and Excel) file.
_BINARY = re.compile("[\0-\x08\x0e-\x19\x1f]|\ufffdPNG|\ufffd{3}|GIF8|%PDF|PK\x03")


def lines_in(stream: io.BufferedReader) -> Iterator[str | None]:
    """Each line as soon as it ends. None stands for a line that is too long to keep."""
    text = io.TextIOWrapper(stream, json.detect_encoding(stream.peek(4)), "replace")
    line = text.readline(MAX_BYTES + 1)
    if _BINARY.match(line):
        raise RecordError("This is not a text file. A record or an EGN file is JSON text.")
    while line:
        whole = line.removesuffix("\n")
        yield whole if len(whole.encode()) <= MAX_BYTES else None
        while line and not line.endswith("\n"):
            line = text.readline(MAX_BYTES)
        line = line and text.readline(MAX_BYTES + 1)
