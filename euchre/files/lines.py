"""Bytes, as any editor saves them, turned into lines of text."""

import codecs
import io
from collections.abc import Iterable, Iterator
from itertools import chain

from euchre.errors import RecordError

MAX_BYTES = 1_000_000

# UTF-32 first: its little-endian mark begins with UTF-16's.
_WIDE = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
#: The start of a PNG, a JPEG, a GIF, a PDF, a ZIP (so also Word and Excel) and a gzip file.
_BINARY = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"%PDF", b"PK\x03\x04", b"\x1f\x8b")


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    """What is not UTF-8 is nearly always a name that Windows saved in its own code page."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("euchre-windows", _as_windows_text)


def _decoder(start: bytes) -> codecs.IncrementalDecoder:
    for encoding in _WIDE:
        # Without a mark, JSON gives itself away: it starts with an ASCII character.
        if any(start.startswith(first.encode(encoding)) for first in "\ufeff{[ \t\r\n"):
            return codecs.getincrementaldecoder(encoding)("replace")
    if start.startswith(_BINARY) or b"" < start[:1] < b"\t":
        raise RecordError("This is not a text file. A record or an EGN file is JSON text.")
    return codecs.getincrementaldecoder("utf-8")("euchre-windows")


def _texts(chunks: Iterable[bytes]) -> Iterator[str]:
    rest, start = iter(chunks), b""
    for chunk in rest:
        start += chunk
        if len(start) >= 4 or (start.endswith(b"\n") and start.isascii() and start.strip()):
            break
    decoder = io.IncrementalNewlineDecoder(_decoder(start), translate=True)
    for chunk in chain([start], rest):
        yield decoder.decode(chunk)
    yield decoder.decode(b"", final=True) + "\n"


def lines_in(chunks: Iterable[bytes]) -> Iterator[str | None]:
    """Each line as soon as it ends. None stands for a line that is too long to keep."""
    pieces: list[str] = []
    size = 0
    for text in _texts(chunks):
        for index, piece in enumerate(text.split("\n")):
            if index:
                if size <= MAX_BYTES:
                    yield "".join(pieces)
                pieces, size = [], 0
            if size <= MAX_BYTES:
                pieces.append(piece)
                size += len(piece.encode())
                if size > MAX_BYTES:
                    yield None
