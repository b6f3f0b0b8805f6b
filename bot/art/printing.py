"""The pages that a PDF is drawn on: black on white, measured in points.

A name in a Western alphabet is set as text. Any other is drawn by `lettering`, as in our pictures,
so that no font need be shipped or embedded.
"""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from io import BytesIO
from itertools import accumulate
from typing import NamedTuple

from fpdf import FPDF

from bot.art.canvas import Box, png
from bot.art.lettering import BUILT_IN, Words, ink, legible, width_of
from bot.core.names import one_line

#: What the fonts that every PDF reader has can spell.
_WESTERN = "windows-1252"
#: The size in pixels of drawn names: over 400 dots an inch in a list.
_PIXELS = 72
#: How far words may shrink before they are shortened.
_SMALLEST = 0.78
_PADDING = 3


class Name(NamedTuple):
    full: Words
    #: For a narrow column: "Ann S.", if that is nobody else.
    short: Words


def _is_western(text: str) -> bool:
    return text.encode(_WESTERN, "ignore").decode(_WESTERN) == text


def printable(raw: str, fallback: str) -> Words:
    """What paper can show of a user's text."""
    text = one_line(unicodedata.normalize("NFC", raw))
    words = Words(text) if _is_western(text) else legible(raw, fallback)
    return Words(words.text) if _is_western(words.text) else words


def printed_names(names: Sequence[str]) -> list[Name]:
    """Two that would look the same get their places in the list."""
    plain = [printable(name, f"Player {number}") for number, name in enumerate(names, 1)]
    looks = Counter(words.text for words in plain)
    full = [
        printable(f"{words.text} {number}", f"Player {number}") if looks[words.text] > 1 else words
        for number, words in enumerate(plain, 1)
    ]
    parts = [words.text.split() for words in full]
    short = [f"{p[0]} {p[-1][0]}." if p[1:] and p[-1][0].isupper() else " ".join(p) for p in parts]
    return [
        Name(words, words._replace(text=brief) if short.count(brief) == 1 else words)
        for words, brief in zip(full, short, strict=True)
    ]


class Pages:
    def __init__(self, size: str, title: str) -> None:
        self.pdf = FPDF(unit="pt", format=size)
        self.pdf.core_fonts_encoding = _WESTERN
        self.pdf.set_title(one_line(title))
        self.pdf.set_auto_page_break(False)
        self.width, self.height = self.pdf.w, self.pdf.h
        self._drawn: dict[tuple[Words, bool, int], tuple[bytes, Box]] = {}

    def write(
        self,
        x: float,
        y: float,
        room: float,
        what: str | Words | Name,
        size: float,
        *,
        bold: bool = False,
        centre: bool = False,
    ) -> None:
        """One line, with its middle at `y`. Users' text must come through `printable`."""
        x, room = x + _PADDING, room - 2 * _PADDING
        self.pdf.set_font("helvetica", "B" * bold, size)
        if isinstance(what, Name):
            what = what.full if self._width(what.full) * _SMALLEST <= room else what.short
        words = Words(what) if isinstance(what, str) else what
        width = self._width(words)
        if width > room:
            shrink = max(room / width, _SMALLEST)
            size, width = size * shrink, width * shrink
            self.pdf.set_font_size(size)
        x += centre * max(0, room - width) / 2
        if _is_western(words.text):
            self.pdf.text(x, y + size * 0.35, self._cut(words.text, room))
        else:
            image, box = self._draw(words, bold, round(room / size * _PIXELS) + 6)
            left, top, across, down = (pixels * size / _PIXELS for pixels in box)
            self.pdf.image(BytesIO(image), x + left, y + top, across, down)

    def _width(self, words: Words) -> float:
        if words.font == BUILT_IN and _is_western(words.text):
            return self.pdf.get_string_width(words.text)
        return width_of(words, _PIXELS) * self.pdf.font_size_pt / _PIXELS

    def _cut(self, text: str, room: float) -> str:
        """The middle goes, since it is often the end that tells two long names apart."""
        kept, cut = len(text), text
        while kept > 3 and (width := self.pdf.get_string_width(cut)) > room + 0.1:
            kept = max(3, min(kept - 1, int(kept * room / width)))
            cut = f"{text[: kept - kept // 3]}…{text[-(kept // 3) :]}"
        return cut

    def _draw(self, words: Words, bold: bool, room: int) -> tuple[bytes, Box]:
        if (key := (words, bold, room)) not in self._drawn:
            # Past the cache, which is for the small masks that pictures use again and again.
            mask = ink.__wrapped__(words, _PIXELS, bold, room)
            # Cropped, or its white ground would hide the tails of the line above.
            left, top, right, bottom = edges = mask.getbbox() or (0, 0, 1, 1)
            image = png(mask.crop(edges).point(lambda shade: 255 * (shade < 128), "1"))
            self._drawn[key] = image, Box(left, top - mask.height // 2, right - left, bottom - top)
        return self._drawn[key]

    def rule(self, x: float, y: float, across: float, down: float, weight: float = 0.4) -> None:
        self.pdf.set_line_width(weight)
        self.pdf.line(x, y, x + across, y + down)

    def grid(self, x: float, y: float, widths: Sequence[float], rows: int, height: float) -> None:
        """Draw it after its words: a drawn name has a white ground."""
        for row in range(rows + 1):
            self.rule(x, y + row * height, sum(widths), 0, 1.1 if row in (0, rows) else 0.4)
        for left in accumulate(widths, initial=x):
            self.rule(left, y, 0, rows * height)

    def cut_lines(self, across: int, down: int) -> None:
        self.pdf.set_dash_pattern(dash=4, gap=4)
        for column in range(1, across):
            self.rule(self.width * column / across, 0, 0, self.height)
        for row in range(1, down):
            self.rule(0, self.height * row / down, self.width, 0)
        self.pdf.set_dash_pattern()
