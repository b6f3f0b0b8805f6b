"""Opening a record or an EGN file, whichever it is, and writing one."""

import io
import json
import re
from typing import Any

from euchre.errors import RecordError
from euchre.files.accounts import Account, names_from
from euchre.files.documents import EMPTY, documents_in
from euchre.files.egn.reading import DealFault, from_egn, is_egn
from euchre.files.records import from_record

# A list of plain values, as `json.dumps` spreads it. No string holds a raw line break.
_FLAT_LIST = re.compile(r'\[\n((?: *+(?:"(?:[^"\\\n]|\\.)*+"|[-\d]++),?\n)++) *+\]')


def open_document(document: object) -> Account:
    """Referee one of `documents_in`'s results. Raises `RecordError`."""
    if isinstance(document, RecordError):
        raise document
    if is_egn(document):
        return from_egn(document)
    game = from_record(document)
    assert isinstance(document, dict)
    return Account(game, names_from(document.get("players"), game.rules.players))


def open_file(data: bytes) -> Account:
    """The one game in a file. Raises `RecordError`."""
    documents = documents_in(io.BufferedReader(io.BytesIO(data)))
    account = open_document(next(documents, RecordError(EMPTY)))
    for _ in documents:
        raise RecordError("The file goes on after its first game. Keep one game to a file.")
    return account


def placed(error: RecordError) -> str:
    """The error for a person, who counts from 1."""
    if error.hand is None or isinstance(error, DealFault):
        return str(error)
    move = "" if error.move is None else f", move {error.move + 1}"
    return f"Hand {error.hand + 1}{move}: {error}"


def file_bytes(document: dict[str, Any]) -> bytes:
    """JSON that a person can read: indented, with each hand of cards and trick on one line."""
    text = json.dumps(document, indent=2, ensure_ascii=False)
    text = _FLAT_LIST.sub(lambda found: "[" + re.sub(r"\n *", " ", found[1]).strip() + "]", text)
    return (text + "\n").encode(errors="replace")
