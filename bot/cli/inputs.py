"""The FILE argument that `replay` and `advise` share."""

import sys
from collections.abc import Iterator
from functools import partial
from io import BufferedIOBase
from pathlib import Path
from typing import cast

from euchre.errors import RecordError
from euchre.files.documents import EMPTY, documents_in

CHUNK = 1 << 16


def _documents(stream: BufferedIOBase) -> Iterator[object | RecordError]:
    # `read1` returns what has arrived, so a program on a pipe is answered line by line.
    return documents_in(iter(partial(stream.read1, CHUNK), b""))


def records_in(path: str) -> Iterator[object | RecordError]:
    """Each record as parsed JSON, or why it cannot be read. "-" is standard input."""
    try:
        if path == "-":
            yield from _documents(cast(BufferedIOBase, sys.stdin.buffer))
            return
        with Path(path).open("rb") as stream:
            documents = _documents(stream)
            yield next(documents, RecordError(EMPTY))
            yield from documents
    except OSError as error:
        yield RecordError(f"Cannot read {path}: {error.strerror}.")
