"""Bytes, as any editor saves them, turned into lines of text."""

import codecs
import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from euchre.errors import RecordError

MAX_BYTES = 1_000_000

#: A control code, or the start of a PNG, JPEG, GIF, PDF or ZIP (so also Word and Excel) file.
_BINARY = re.compile("[\0-\x08\x0e-\x19\x1f]|‰PNG|ÿØÿ|GIF8|%PDF|PK\x03")


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    """What is not UTF-8 is nearly always a name that Windows saved in its own code page."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("euchre-windows", _as_windows_text)


class _Stream(io.RawIOBase):
    """Chunks as a file. It asks for the next only when the last is used up."""

    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._chunks, self._current = filter(None, chunks), io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if size := self._current.readinto(buffer):
            return size
        self._current = io.BytesIO(next(self._chunks, b""))
        return self._current.readinto(buffer)


def text_in(chunks: Iterable[bytes]) -> io.TextIOWrapper:
    """UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ending."""
    rest, start = iter(chunks), b""
    for chunk in rest:
        start += chunk
        # Four bytes tell the encodings apart, but a shorter line on a pipe must not wait.
        if len(start) >= 4 or re.fullmatch(rb"\s*[!-~]+\s*\n", start):
            break
    encoding = json.detect_encoding(start)
    errors = "euchre-windows" if encoding.startswith("utf-8") else "replace"
    return io.TextIOWrapper(io.BufferedReader(_Stream(chain([start], rest))), encoding, errors)


def lines_in(chunks: Iterable[bytes]) -> Iterator[str | None]:
    """Each line as soon as it ends. None stands for a line that is too long to keep."""
    text = text_in(chunks)
    line = text.readline(MAX_BYTES + 1)
    if _BINARY.match(line):
        raise RecordError("This is not a text file. A record or an EGN file is JSON text.")
    while line:
        whole = line.removesuffix("\n")
        yield whole if len(whole.encode()) <= MAX_BYTES else None
        while line and not line.endswith("\n"):
            line = text.readline(MAX_BYTES)
        line = line and text.readline(MAX_BYTES + 1)
