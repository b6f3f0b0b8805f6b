"""The JSON documents in a file: one, laid out in any way, or one a line."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from io import BufferedReader
from itertools import accumulate
from typing import Any

from euchre.errors import RecordError, quote
from euchre.files.lines import MAX_BYTES, lines_in

MAX_DEPTH = 64
TOO_BIG = "A record may be at most 1 MB."
TOO_DEEP = f"A record may be nested at most {MAX_DEPTH} levels deep."
REST_UNREAD = "The rest of the file was not read."
EMPTY = "The file is empty."

# Possessive, and the closing quote is optional, so that no input makes it backtrack.
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_BRACKET = re.compile(r"[\[\]{}]")
_NEW_RECORD = re.compile(r'\{.*"(?:format|fileType)"')
#: Round a record that was copied from a chat.
_CODE_FENCE = re.compile(r"```\w*")
#: What editors leave round a line: a byte order mark, DOS's end of file, and padding.
_LITTER = "\ufeff\x1a\0\u200b"


def _is_a_game(item: object) -> bool:
    return isinstance(item, dict) and ("format" in item or "fileType" in item)


def _number(text: str) -> float:
    """Spreadsheets and data frames write 10 as 10.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise RecordError(f"The key {quote(key)} is given twice in one object.")
    return found


def _parse(lines: list[str], first_line: int) -> list[object]:
    """The games in one document, which may be a list of them, or its one error."""
    text = "\n".join(lines).rstrip()
    if max(_depths(lines)) > MAX_DEPTH:
        return [RecordError(TOO_DEEP)]
    try:
        found = json.loads(text, object_pairs_hook=_without_repeats, parse_float=_number)
    except RecordError as error:
        return [error]
    except json.JSONDecodeError as error:
        where = f"line {first_line + error.lineno - 1}, column {error.colno}"
        return [RecordError(f"This is not valid JSON at {where}: {_cause(error)}.")]
    except ValueError:
        return [RecordError(f"A number in the record at line {first_line} is absurdly long.")]
    return found if isinstance(found, list) and found and all(map(_is_a_game, found)) else [found]


def _depths(lines: list[str]) -> list[int]:
    """The nesting at the start, and after each bracket."""
    brackets = (each for line in lines for each in _BRACKET.findall(_STRING.sub("", line)))
    return list(accumulate((1 if each in "[{" else -1 for each in brackets), initial=0))


def _may_go_on(line: str) -> bool:
    """Whether a line is sound JSON as far as it goes."""
    try:
        if max(_depths([line])) <= MAX_DEPTH:
            json.loads(line)
    except ValueError as error:
        return isinstance(error, json.JSONDecodeError) and error.pos == len(line)
    return False


def _cause(error: json.JSONDecodeError) -> str:
    before, found = error.doc[: error.pos].rstrip()[-1:], error.doc[error.pos :].lstrip()
    if not found or error.msg.startswith("Unterminated"):
        return "it stops before the record ends"
    if found[0] in "“”‘’'":
        return 'it needs straight double quotes (")'
    if (before == "," and found[0] in "]}") or "trailing comma" in error.msg:
        return "remove the comma before the closing bracket"
    if found.startswith(("//", "/*", "#")):
        return "JSON has no comments"
    return f"{quote(found[:12])} does not belong there"


def documents_in(stream: BufferedReader) -> Iterator[object | RecordError]:
    """Each document, or why it cannot be read, without waiting for a line that it can do without.

    Once a document has fitted on one line, a line that stops short is answered as an error at
    once. Until then it may be the start of a record that is laid out over several. If such a record
    passes the size limit, reading stops: only its last line could tell where the next begins.
    """
    lines: list[str] = []
    first_line = size = depth = 0
    one_a_line = False
    try:
        for number, raw in enumerate(lines_in(stream), 1):
            line = (raw or "").strip(_LITTER).rstrip().replace("\xa0", " ")
            if lines and _NEW_RECORD.match(line):
                yield from _parse(lines, first_line)
                lines = []
            if not lines:
                if raw is None:
                    yield RecordError(TOO_BIG)
                if not line or _CODE_FENCE.fullmatch(line):
                    continue
                first_line, size, depth = number, -1, 0
            lines.append(line)
            size += len(line.encode()) + 1
            if raw is None or size > MAX_BYTES:
                raise RecordError(f"{TOO_BIG} {REST_UNREAD}")
            if _BRACKET.search(line):
                depth += _depths([line])[-1]
            if number == first_line:
                if depth > 0 and (not one_a_line or line == "{") and _may_go_on(line):
                    continue
                one_a_line = one_a_line or (line.startswith("{") and depth == 0)
            elif depth > 0:
                continue
            yield from _parse(lines, first_line)
            lines = []
    except RecordError as error:
        yield error
        return
    if lines:
        yield from _parse(lines, first_line)
