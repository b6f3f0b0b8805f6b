"""Turning words into ink. Names can hold anything, and no font can draw everything.

Our own words use Pillow's built-in font, which has little beyond ASCII. A name gets the system
font that draws most of it, and loses what that font lacks, so there is never an empty box.
"""

import os
import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont, features

from bot.people.guests import apart

BUILT_IN = ""
FONT_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    os.environ.get("WINDIR", "C:/Windows") + "/Fonts",
)
_SCRIPTS = "Arabic Hebrew Devanagari Bengali Tamil Telugu Thai Khmer Myanmar Ethiopic"
#: File names without their endings, best first: Linux, then Windows, then macOS.
FONT_FILES = (
    *("NotoSans-Regular", "DejaVuSans", "LiberationSans-Regular", "NotoSansCJK-Regular"),
    *("wqy-zenhei", "wqy-microhei", "DroidSansFallbackFull"),
    *(f"NotoSans{script}-Regular" for script in _SCRIPTS.split()),
    *("segoeui", "msyh", "malgun", "Nirmala", "LeelawUI"),
    *("Helvetica", "Arial Unicode", "Hiragino Sans GB", "AppleSDGothicNeo"),
)
LONGEST = 120
_PUNCTUATION = str.maketrans("–—−", "---")
_CUSTOM_EMOJI = re.compile(r"<a?:\w+:\d+>")


class Words(NamedTuple):
    """Text, and a font that has all of it."""

    text: str
    font: str = BUILT_IN


@cache
def system_fonts() -> tuple[str, ...]:
    found = {
        name.rpartition(".")[0]: (folder, name)
        for root in FONT_FOLDERS
        for folder, _, names in os.walk(root)
        for name in names
        if name.endswith((".ttf", ".ttc", ".otf"))
    }
    return tuple(str(Path(*found[name])) for name in FONT_FILES if name in found)


@lru_cache(maxsize=96)
def _font(path: str, size: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(path, size) if path else ImageFont.load_default(size)
    assert isinstance(font, ImageFont.FreeTypeFont)
    return font


def _needs_shaping(char: str) -> bool:
    return unicodedata.bidirectional(char) in ("R", "AL") or "\u0900" <= char <= "\u17ff"


@lru_cache(maxsize=8192)
def _glyph(path: str, char: str) -> bytes:
    return bytes(_font(path, 12).getmask(char))


def _has(path: str, char: str) -> bool:
    if _needs_shaping(char) and not features.check_feature("raqm"):
        return False  # It would come out backwards, or with its letters apart.
    try:
        glyph = _glyph(path, char)
    except OSError:
        return False
    # A mark is drawn on a dotted circle, so a missing one shows as the box with more beside it.
    missing = ("\U0010ffff", "\u25cc\U0010ffff")
    return any(glyph) and all(glyph != _glyph(path, box) for box in missing)


def _tidy(raw: str) -> list[str]:
    """Plain words: fancy letters made ordinary, and no controls or towers of accents."""
    plain = unicodedata.normalize("NFKC", _CUSTOM_EMOJI.sub("", raw[:LONGEST]))
    kept: list[str] = []
    marks = 0
    for char in " ".join(plain.translate(_PUNCTUATION).split()):
        kind = unicodedata.category(char)
        marks = marks + 1 if kind[0] == "M" else 0
        on_a_letter = len(kept) >= marks > 0 and kept[-marks].isalpha()
        if kind[0] not in "CM" or (on_a_letter and marks <= 2 and not "\ufe00" <= char <= "\ufe0f"):
            kept.append(char)
    return "".join(kept).split()


def _spell(word: str, font: str) -> str:
    """The word without the signs that the font lacks, or nothing if it lacks a letter."""
    drawable = "".join(char for char in word if _has(font, char))
    return drawable if _letters(drawable) == _letters(word) else ""


def _letters(text: str) -> int:
    return sum(char.isalnum() for char in text)


def _unaccented(word: str) -> str:
    return word if word.isascii() else unicodedata.normalize("NFD", word)


@lru_cache(maxsize=1024)
def legible(raw: str, fallback: str, whole: bool = False) -> Words:
    """What can be drawn of a user's text, or else `fallback`. `whole` allows no lost word."""
    words = _tidy(raw)
    wanted = _letters("".join(words))

    def attempt(font: str, spelling: list[str]) -> Words:
        return Words(" ".join(filter(None, (_spell(word, font) for word in spelling))), font)

    attempts = [attempt(BUILT_IN, words)]
    if _letters(attempts[0].text) < wanted:
        for font in system_fonts():
            attempts.append(attempt(font, words))
            if _letters(attempts[-1].text) == wanted:
                break
        attempts.append(attempt(BUILT_IN, [_unaccented(word) for word in words]))
    best = max(attempts, key=lambda tried: _letters(tried.text))
    lost_words = _letters(best.text) < wanted
    if not best.text or (lost_words and (whole or not _letters(best.text))):
        return Words(fallback)
    return best


def width_of(words: Words, size: int) -> float:
    return _font(words.font, size).getlength(words.text)


def _fitted(words: Words, size: int, room: int) -> tuple[Words, int]:
    """A little smaller if that is enough, and otherwise cut short."""
    width = width_of(words, size)
    if width <= room:
        return words, size
    if width * 0.85 <= room:
        return words, int(size * room / width)
    more = "…" if _has(words.font, "…") else ""
    own, mark = apart(words.text)
    small = int(size * 0.85) if mark else size
    for length in range(min(len(own), int(len(words.text) * room / width) + 2), -1, -1):
        cut = Words(own[:length].rstrip() + more + mark, words.font)
        if cut.text and width_of(cut, small) <= room:
            return cut, small
    return Words("…"), size


@lru_cache(maxsize=512)
def ink(words: Words, size: int, bold: bool, room: int) -> Image.Image:
    """A mask of one line, at most `room` wide, with a capital's middle at half its height."""
    height = size * 3 // 2
    words, size = _fitted(words, size, room - 4)
    mask = Image.new("L", (min(room, round(width_of(words, size)) + 4), height))
    at, font = (2, round(height / 2 + size * 0.35)), _font(words.font, size)
    stroke = size / 45 if bold else 0
    ImageDraw.Draw(mask).text(at, words.text, 255, font, "ls", stroke_width=stroke)
    return mask


@cache
def heavy(text: str) -> Image.Image:
    """A large, very bold mask with no margin, to be scaled into a card's corner."""
    mask = Image.new("L", (260, 190))
    draw, left = ImageDraw.Draw(mask), 15.0
    for char in text:
        draw.text((left, 140), char, 255, _font(BUILT_IN, 140), "ls", stroke_width=7)
        left += width_of(Words(char), 140) - 2
    return mask.crop(mask.getbbox())
