"""The FILE argument that `replay` and `advise` share, and their answer to a bad one."""

import sys
from collections.abc import Iterator
from io import BufferedReader
from pathlib import Path
from typing import cast

from euchre.errors import RecordError
from euchre.files.documents import EMPTY, documents_in


def records_in(path: str) -> Iterator[object | RecordError]:
    """Each record as parsed JSON, or why it cannot be read. "-" is standard input."""
    try:
        if path == "-":
            yield from documents_in(cast(BufferedReader, sys.stdin.buffer))
            return
        with Path(path).open("rb") as stream:
            documents = documents_in(stream)
            yield next(documents, RecordError(EMPTY))
            yield from documents
    except OSError as error:
        yield RecordError(f"Cannot read {path}: {error.strerror}.")


def error_fields(error: RecordError) -> dict[str, object]:
    places = {"hand": error.hand, "move": error.move}
    return {"error": str(error), **{key: at for key, at in places.items() if at is not None}}
