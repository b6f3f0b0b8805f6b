"""The JSON documents in a file: one, laid out in any way, or one a line."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from euchre.errors import RecordError, quote
from euchre.files.lines import MAX_BYTES, lines_in

MAX_DEPTH = 64
TOO_BIG = "A record may be at most 1 MB."
TOO_DEEP = f"A record may be nested at most {MAX_DEPTH} levels deep."
EMPTY = "The file is empty."

# Possessive, and the closing quote is optional, so that no input makes it backtrack.
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_BRACKET = re.compile(r"[\[\]{}]")
_NEW_RECORD = re.compile(r'\{.*"(?:format|fileType)"')
#: Round a record that was copied from a chat.
_CODE_FENCE = re.compile(r"```\w*")
#: What editors leave round a line: a byte order mark, DOS's end of file, and padding.
_LITTER = "\ufeff\x1a\0\u200b"


@dataclass(slots=True)
class _Draft:
    """A document whose lines are still arriving."""

    first_line: int
    lines: list[str] = field(default_factory=list)
    size: int = -1
    depth: int = 0
    #: Past a limit. The rest of it is skipped.
    refused: bool = False

    def add(self, line: str) -> RecordError | None:
        """Take one more line, and return the error if this is the one that passes a limit."""
        self.size += len(line.encode()) + 1
        problem = TOO_BIG if self.size > MAX_BYTES else None
        for bracket in _BRACKET.finditer(_STRING.sub("", line)):
            self.depth += 1 if bracket[0] in "[{" else -1
            if self.depth > MAX_DEPTH:
                problem = TOO_DEEP
                break
        if self.refused:
            return None
        self.lines.append(line)
        self.refused = problem is not None
        return RecordError(problem) if problem else None

    def may_go_on(self) -> bool:
        """Whether the first line is sound JSON as far as it goes."""
        if self.refused or self.depth <= 0:
            return False
        try:
            json.loads(self.lines[0])
        except ValueError as error:
            return isinstance(error, json.JSONDecodeError) and error.pos == len(error.doc)
        return False

    def finish(self) -> Iterator[object | RecordError]:
        if self.refused:
            return
        document = _parse("\n".join(self.lines).rstrip(), self.first_line)
        if isinstance(document, list) and document and all(map(_is_a_game, document)):
            yield from document
        else:
            yield document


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


def _parse(text: str, first_line: int) -> object | RecordError:
    try:
        document: object = json.loads(text, object_pairs_hook=_without_repeats, parse_float=_number)
    except RecordError as error:
        return error
    except json.JSONDecodeError as error:
        where = f"line {first_line + error.lineno - 1}, column {error.colno}"
        return RecordError(f"This is not valid JSON at {where}: {_cause(error)}.")
    except ValueError:
        return RecordError(f"A number in the record at line {first_line} is absurdly long.")
    return document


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


def documents_in(chunks: Iterable[bytes]) -> Iterator[object | RecordError]:
    """Each document, or why it cannot be read, without waiting for a line that it can do without.

    Once a document has fitted on one line, a line that stops short is answered as an error at
    once. Until then it may be the start of a record that is laid out over several.
    """
    draft: _Draft | None = None
    one_a_line = False
    try:
        for number, raw in enumerate(lines_in(chunks), 1):
            if raw is None:
                if not (draft and draft.refused):
                    yield RecordError(TOO_BIG)
                if draft:
                    draft.refused = True
                continue
            line = raw.strip(_LITTER).rstrip().replace("\xa0", " ")
            if draft and _NEW_RECORD.match(line):
                yield from draft.finish()
                draft = None
            if not draft and (not line or _CODE_FENCE.fullmatch(line)):
                continue
            draft = draft or _Draft(number)
            if error := draft.add(line):
                yield error
            if number == draft.first_line:
                if (not one_a_line or line == "{") and draft.may_go_on():
                    continue
                one_a_line = one_a_line or (line.startswith("{") and draft.depth == 0)
            elif draft.depth > 0:
                continue
            yield from draft.finish()
            draft = None
    except RecordError as error:
        yield error
    if draft:
        yield from draft.finish()
