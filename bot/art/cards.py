"""Our card faces: one huge rank and one huge pip, so that they can be read at 22 px."""

from functools import lru_cache

from PIL import Image

from bot.art import palette
from bot.art.lettering import heavy
from bot.art.shapes import rounded, shape
from euchre.cards import BENNY, Card, Suit

#: As parts of the card's width. The other ranks are 0.46.
_RANK_WIDTHS = {"T": 0.64, "J": 0.34, "A": 0.52, "Q": 0.52}


def _inset(image: Image.Image, colour: str, by: int) -> None:
    width, height = image.size
    radius = max(2, min(width, height) // 8 - by)
    image.paste(colour, (by, by), rounded(width - 2 * by, height - 2 * by, radius))


def blank(width: int, height: int) -> Image.Image:
    """A white card. Its grey edge keeps it apart from the light theme."""
    image = Image.new("RGBA", (width, height), palette.EDGE)
    _inset(image, palette.PAPER, max(1, width // 40))
    image.putalpha(rounded(width, height, min(width, height) // 8))
    return image


@lru_cache(maxsize=256)
def face(card: Card, width: int, height: int) -> Image.Image:
    image = blank(width, height)
    colour, pip = (palette.BENNY_INK, "cap") if card == BENNY else (palette.INKS[card[1]], card[1])
    margin, size = round(width * 0.07), round(min(width * 0.62, height * 0.52))
    rank_height = min(height * 0.6, width * 0.62)
    if card[0] == "T":  # Too wide to stand beside the pip.
        rank_height = min(rank_height, height * 0.47)
    elif card[0] == "Q":  # Its tail hangs below the line.
        rank_height *= 1.06
    rank = heavy(card[0].replace("T", "10")).resize(
        (round(width * _RANK_WIDTHS.get(card[0], 0.46)), round(rank_height)),
        Image.Resampling.HAMMING,
    )
    image.paste(colour, (margin, margin), rank)
    corner = round(width * 0.045) + size
    image.paste(colour, (width - corner, height - corner), shape(pip, size))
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
