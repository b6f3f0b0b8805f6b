"""A list of people, as an organiser saves or pastes it."""

import csv
import re
import unicodedata
from collections import defaultdict

from bot.core.names import one_line
from bot.core.refusal import Refusal
from bot.core.wording import Typed, series

LONGEST_LIST, LONGEST_NAME = 64_000, 80
#: The most lines of title that may stand above a heading.
_TITLE_LINES = 2
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\x1a"))
_HEADING = re.compile(
    r"(?:(?:full|first|last|display|player'?s?|member)[ _]?|sur)?names?"
    r"|players?|members?|people|attendees?|participants?|entrants?"
)
_MARKER = re.compile(
    r"(?:[-*+–—]\s+(?:\[[ xX]?\])?|-(?=[^\W\d])|[•◦▪●·‣☐☑✓✔\uf0b7]"
    r"|\(?\d{1,3}\s?[.):]|#\d{1,3}[.):]?\s|\d{1,3}(?:\s[-–]\s|[\t,;]))\s*"
)
_BARE_NUMBER = re.compile(r"\d{1,3}\s+")
#: A rule, an empty row or bullet, a comment, or Excel's note of its separator.
_NO_NAME = re.compile(r"[-=*_•,;\"`\s]*|#+ .*|sep=.")


def read_names(text: str) -> list[str]:
    """The names in their order. How many there may be is for the caller to say."""
    if len(text) > LONGEST_LIST or "\0" in text or text.startswith(("%PDF", "{\\rtf")):
        raise Refusal("That is not a list of names. Give plain text or CSV, with one name a line.")
    lines = {
        number: line
        for number, line in enumerate(text.translate(_INVISIBLE).splitlines(), 1)
        if not _NO_NAME.fullmatch(line.strip())
    }
    for number, line in lines.items():
        if line.count('"') % 2:
            raise Refusal(
                f"Line {number} opens a quote and does not close it. Keep a name on one line."
            )
    found = _under_heading(lines)
    names = [
        (number, one_line(unicodedata.normalize("NFC", name)))
        for number, name in (_listed(lines) if found is None else found)
        if name.strip()
    ]
    alike = defaultdict(list)
    for number, name in names:
        if len(name) > LONGEST_NAME:
            raise Refusal(
                f"Line {number} is too long for a name: the most is {LONGEST_NAME} letters."
            )
        alike[unicodedata.normalize("NFKC", name).casefold()].append((number, name))
    if repeats := [same for same in alike.values() if len(same) > 1]:
        named = [
            (Typed(same[0][1]), " (lines ", *series([str(line) for line, _ in same[:5]]), ")")
            for same in repeats[:10]
        ]
        advice = ". Add an initial to tell two people apart, or remove the repeat."
        raise Refusal("Listed more than once: ", *series(named), advice)
    return [name for _, name in names]


def _cells(line: str, separator: str) -> list[str]:
    row = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip() for cell in row]


def _under_heading(lines: dict[int, str]) -> list[tuple[int, str]] | None:
    """The column of names, if the list has a heading. First and last names are put together."""
    for top in list(lines)[: _TITLE_LINES + 1]:
        separator = max(",;\t", key=lines[top].count)
        titles = [title.casefold().strip("*: ") for title in _cells(lines[top], separator)]
        columns = [at for at, title in enumerate(titles) if _HEADING.fullmatch(title)]
        if not columns:
            continue
        below = {n: line for n, line in lines.items() if n > top and line != lines[top]}
        if len(titles) == 1:
            return _listed(below)
        columns.sort(key=lambda at: not titles[at].startswith("first"))
        if len(columns) > 1 + titles[columns[0]].startswith("first"):
            raise Refusal(f"Line {top} heads several columns of names. Keep only one.")
        rows = {number: _cells(line, separator) for number, line in below.items()}
        return [
            (n, " ".join(row[at] for at in columns if at < len(row))) for n, row in rows.items()
        ]
    return None


def _listed(lines: dict[int, str]) -> list[tuple[int, str]]:
    lines = {n: line.strip() for n, line in lines.items() if not line.rstrip("* ").endswith(":")}
    if len(lines) == 1:
        ((number, line),) = lines.items()
        line = line[marker.end() :] if (marker := _MARKER.match(line)) else line
        return [(number, name) for name in _cells(line, max(",;\t", key=line.count))]
    # "50 Cent" keeps his number, unless the others have one too.
    numbered = sum(bool(_BARE_NUMBER.match(line)) for line in lines.values()) > len(lines) / 2
    markers = {
        n: _MARKER.match(line) or (numbered and _BARE_NUMBER.match(line))
        for n, line in lines.items()
    }
    plain = [number for number, marker in markers.items() if not marker]
    if plain and len(lines) > 2 * len(plain) and plain == list(lines)[: len(plain)]:
        raise Refusal(
            f"Is line {plain[0]}, ",
            Typed(lines[plain[0]][:LONGEST_NAME]),
            ", a title or a person? Remove it, or give it a number or bullet like the others.",
        )
    return [
        (number, _only_name(number, lines[number][marker.end() if marker else 0 :]))
        for number, marker in markers.items()
    ]


def _only_name(number: int, line: str) -> str:
    line = line.strip(",;\t ")
    if re.fullmatch(r'"(?:[^"]|"")*"', line):
        return line[1:-1].replace('""', '"')
    # One comma and a space is "Smith, Ann" or "Bob Lee, Jr."
    if re.search(r"[;\t]|,\S|,.*,", line):
        raise Refusal(
            f"Line {number} holds more than a name: ",
            Typed(line[:LONGEST_NAME]),
            ". Put one name on each line, or head their column Name.",
        )
    return line
