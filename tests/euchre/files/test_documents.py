import io
import json

import pytest

from euchre.errors import RecordError
from euchre.files.documents import REST_UNREAD, TOO_BIG, TOO_DEEP, documents_in
from euchre.files.opening import file_bytes, open_file
from euchre.files.records import to_record
from tests.support.games import random_game

GAME = random_game(1, target=3)
RECORD = to_record(GAME) | {"players": ["Zoë", "Bob", "Cat", "Dan"]}
LINE = json.dumps(RECORD, ensure_ascii=False)
PRETTY = json.dumps(RECORD, indent=2, ensure_ascii=False)


class Pipe(io.RawIOBase):
    def __init__(self, chunks):
        self.chunks, self.left = iter(chunks), b""

    def readable(self):
        return True

    def readinto(self, buffer):
        self.left = self.left or next(self.chunks, b"")
        given, self.left = self.left[: len(buffer)], self.left[len(buffer) :]
        buffer[: len(given)] = given
        return len(given)


def arriving(chunks):
    return documents_in(io.BufferedReader(Pipe(chunks)))


def read(text):
    return [str(d) if isinstance(d, RecordError) else d for d in arriving([text.encode()])]


@pytest.mark.parametrize("text", [LINE, PRETTY, file_bytes(RECORD).decode()], ids=range(3))
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_record_opens_however_it_was_saved_and_however_it_arrives(text, ending, encoding):
    data = (text + "\n").replace("\n", ending).encode(encoding)
    assert list(arriving([data])) == [RECORD]
    assert list(arriving(data[at : at + 5] for at in range(0, len(data), 5))) == [RECORD]


@pytest.mark.parametrize(
    "text",
    [
        f"```json\n{PRETTY}\n```",
        PRETTY.replace("  ", "\xa0\xa0"),
        f"\n\n{LINE}\n\n\x1a",
        f"[{PRETTY}]",
        LINE.replace('"format": 1', '"format": 1.0'),
        LINE.replace(' "hands"', '\n "hands"'),
        LINE.lower().replace('"t', '"10').replace("10arget", "target").replace(" t", " 10"),
    ],
    ids=["chat", "web page", "padded", "in a list", "decimals", "two lines", "10h"],
)
def test_what_copying_does_to_a_record_changes_nothing(text):
    assert open_file(text.encode()).game == GAME


def test_a_record_in_a_windows_code_page_keeps_its_accents():
    names = ["Zoë", "O’Neil", "Šárka", "Peña"]
    saved = json.dumps(RECORD | {"players": names}, ensure_ascii=False).encode("cp1252")
    assert open_file(saved)[:2] == (GAME, tuple(names))


def test_files_joined_end_to_end_are_all_read():
    assert read(f"\ufeff{LINE}\n\ufeff{PRETTY}\n{PRETTY}\n{LINE}") == [RECORD] * 4


@pytest.mark.parametrize("bad", ["nonsense", LINE[:40], LINE[:-1], '{"a": [', "}", "[" * 500])
def test_a_bad_line_is_one_error_and_stops_nothing(bad):
    for lines in ([bad, LINE, LINE], [LINE, bad, LINE], [LINE, LINE, bad]):
        assert [found == RECORD for found in read("\n".join(lines))] == [x == LINE for x in lines]


def test_a_line_is_answered_before_the_next_is_asked_for():
    asked = []

    def pipe():
        for line in ("{}", LINE, '{"format": ', "bad"):
            asked.append(line)
            yield line.encode() + b"\n"

    assert [len(asked) for _ in arriving(pipe())] == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{\n"format": 1,\n"hands": [],\n}', "remove the comma"),
        ('{\n"format": 1,\n“hands”: []\n}', "line 3, column 1: it needs straight double quotes"),
        ('{\n// mine\n"format": 1\n}', "JSON has no comments"),
        (PRETTY[:200], "stops before the record ends"),
        ('{"format": 1, "format": 2}', "'format' is given twice"),
        ('{"format": ' + "9" * 5000 + "}", "absurdly long"),
    ],
    ids=range(6),
)
def test_broken_json_is_one_error_that_names_the_cause(text, cause):
    (error,) = read(text)
    assert cause in error


def test_the_size_limit_is_one_megabyte_a_record():
    def padded(size):
        return LINE[:-1] + " " * (size - len(LINE.encode())) + "}"

    assert read(f"{padded(1_000_000)}\n{padded(1_000_001)}\n{LINE}") == [RECORD, TOO_BIG, RECORD]


@pytest.mark.parametrize("line", [b"1" * 98 + b",\n", b"[" * 99 + b"\n", b"x" * 100])
def test_a_record_of_endless_lines_is_read_no_further_than_its_refusal(line):
    chunks = iter([b'{"format": 1,\n"hands": [\n', *[line * 1000] * 510])
    assert list(map(str, arriving(chunks))) == [f"{TOO_BIG} {REST_UNREAD}"]
    assert len(list(chunks)) >= 499


def test_an_endless_line_is_refused_as_soon_as_it_passes_the_limit():
    chunks = iter([b"x" * 100_000] * 1000)
    assert str(next(arriving(chunks))) == TOO_BIG
    assert len(list(chunks)) == 989


def test_nesting_is_limited_but_brackets_in_text_are_not_nesting():
    assert read("[" * 100_000 + "]" * 100_000) == [TOO_DEEP]
    assert read("[\n" * 100 + "]\n" * 100) == [TOO_DEEP]
    assert read(json.dumps({"a": '\\"' + "[" * 100})) == [{"a": '\\"' + "[" * 100}]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b" \r\n", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
        (b"\0" * 50, "not a text file"),
        (f"{LINE}\n{LINE}".encode(), "one game to a file"),
        (json.dumps({"format": 1, "hands": [{}] * 501}).encode(), "at most 500 hands"),
        (json.dumps({"deals": [{}] * 501}).encode(), "at most 500 hands"),
    ],
    ids=range(7),
)
def test_a_file_that_is_not_one_game_is_refused(data, message):
    with pytest.raises(RecordError, match=message):
        open_file(data)
