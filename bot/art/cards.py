"""Our card faces: one huge rank and one huge pip, so that they can be read at 22 px."""

from functools import lru_cache

from PIL import Image

from bot.art import palette
from bot.art.lettering import heavy
from bot.art.shapes import rounded, shape
from euchre.cards import BENNY, Card, Suit

#: As parts of the card's width. The other ranks are 0.42.
_RANK_WIDTHS = {"T": 0.62, "J": 0.32, "A": 0.46, "Q": 0.46}


def _inset(image: Image.Image, colour: str, by: int) -> None:
    width, height = image.size
    radius = max(2, min(width, height) // 8 - by)
    image.paste(colour, (by, by), rounded(width - 2 * by, height - 2 * by, radius))


def blank(width: int, height: int, edge: int = 0) -> Image.Image:
    """A white card. Its grey edge keeps it apart from the light theme."""
    image = Image.new("RGBA", (width, height), palette.EDGE)
    _inset(image, palette.PAPER, edge or max(1, width // 40))
    image.putalpha(rounded(width, height, min(width, height) // 8))
    return image


@lru_cache(maxsize=256)
def face(card: Card, width: int, height: int) -> Image.Image:
    image = blank(width, height)
    colour, pip = (palette.BENNY_INK, "cap") if card == BENNY else (palette.INKS[card[1]], card[1])
    margin, size = round(width * 0.07), round(min(width * 0.6, height * 0.49))
    pip_top = height - round(width * 0.045) - size
    # A 10 is too wide to reach down beside the pip.
    rank_height = pip_top - margin if card[0] == "T" else min(height * 0.58, width * 0.6)
    rank = heavy(card[0].replace("T", "10")).resize(
        (round(width * _RANK_WIDTHS.get(card[0], 0.42)), round(rank_height)),
        Image.Resampling.HAMMING,
    )
    image.paste(colour, (margin, margin), rank)
    left, halo = pip_top + width - height, max(1, width // 40)
    for x, y in ((left - halo, pip_top), (left, pip_top - halo)):
        image.paste(palette.PAPER, (x, y), shape(pip, size))
    image.paste(colour, (left, pip_top), shape(pip, size))
    return image


@lru_cache(maxsize=16)
def back(width: int, height: int) -> Image.Image:
    image, border = blank(width, height), max(3, width // 14)
    _inset(image, palette.BACK, border)
    step = (width - 4 * border) // 3
    rows = (height - 3 * border) // step
    left, top = (width - 3 * step) // 2, (height - rows * step) // 2
    for row in range(rows):
        for column in range(3):
            at = left + column * step, top + row * step
            image.paste(palette.BACK_PATTERN, at, shape("lozenge", step))
    return image


def empty_place(size: int) -> Image.Image:
    """Where a card will be, or was: an outline that shows on both themes."""
    image, line = Image.new("RGBA", (size, size), palette.EDGE), size // 16
    outline = rounded(size, size, size // 8).copy()
    outline.paste(40, (line, line), rounded(size - 2 * line, size - 2 * line, size // 8 - line))
    image.putalpha(outline)
    return image


@lru_cache(maxsize=32)
def suit_badge(suit: Suit, size: int) -> Image.Image:
    """A pip on a white disc: a bare spade would vanish on a dark ground."""
    image, edge = Image.new("RGBA", (size, size), palette.EDGE), max(1, size // 40)
    image.paste(palette.PAPER, (edge, edge), shape("disc", size - 2 * edge))
    pip = round(size * (0.78 if suit == "D" else 0.68))
    drop = {"H": 0.04, "D": 0.0}.get(suit, -0.03) * size
    at = (size - pip) // 2, round((size - pip) / 2 + drop)
    image.paste(palette.INKS[suit], at, shape(suit, pip))
    image.putalpha(shape("disc", size))
    return image
