"""The sheet that every picture is drawn on.

A phone shows it about 300 px wide, so nothing is written smaller than SMALL.
"""

from collections.abc import Sequence
from io import BytesIO
from typing import Literal, NamedTuple

from PIL import Image, ImageChops

from bot.art import cards, palette
from bot.art.lettering import Words, ink
from bot.art.shapes import SIDE_SHAPES, Point, rounded, shape, stroke
from euchre.cards import Card, Suit

WIDTH, MARGIN = 720, 20
RIGHT, INNER = WIDTH - MARGIN, WIDTH - 2 * MARGIN
SMALL, BODY, TITLE = 26, 31, 42

# Otherwise the first picture waits while Pillow imports its file formats.
Image.preinit()


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def grown(self, by: int) -> "Box":
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)


def png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=2)
    return file.getvalue()


class Canvas:
    """Boxes are placed by their top left corner, and everything else by its middle."""

    def __init__(self, height: int) -> None:
        self.image = Image.new("RGB", (WIDTH, height), palette.FELT)

    def png(self) -> bytes:
        return png(self.image)

    def text(
        self,
        x: float,
        y: float,
        words: str | Words,
        size: int = BODY,
        colour: str = palette.WHITE,
        *,
        align: Literal["left", "centre", "right"] = "left",
        bold: bool = False,
        room: float = INNER,
    ) -> int:
        """Write one line, and return its width. Users' text must come through `legible`."""
        mask = ink(Words(words) if isinstance(words, str) else words, size, bold, int(room))
        left = x - {"left": 0, "centre": mask.width / 2, "right": mask.width}[align]
        self.image.paste(colour, (round(left), round(y - mask.height / 2)), mask)
        return mask.width

    def panel(self, box: Box, colour: str = palette.PANEL, radius: int = 14) -> None:
        self.image.paste(colour, box[:2], rounded(box.width, box.height, radius))

    def rule(self, box: Box, colour: str = palette.RULE) -> None:
        self.image.paste(colour, (box.x, box.y, box.x + box.width, box.y + box.height))

    def line(self, points: Sequence[Point], colour: str, width: int) -> None:
        mask, at = stroke(points, width)
        self.image.paste(colour, at, mask)

    def shape(self, x: float, y: float, name: str, size: int, colour: str) -> None:
        self.image.paste(colour, (round(x - size / 2), round(y - size / 2)), shape(name, size))

    def mark(self, x: float, y: float, side: int, size: int = 24) -> None:
        self.shape(x, y, SIDE_SHAPES[side], size, palette.SIDES[side])

    def suit(self, x: int, y: int, suit: Suit, size: int) -> None:
        badge = cards.suit_badge(suit, size)
        self.image.paste(badge, (x - size // 2, y - size // 2), badge)

    def card(self, box: Box, card: Card | None, ring: str | None = None, dim: bool = False) -> None:
        """None is a card's back."""
        if ring:
            self.panel(box.grown(6), ring, box.width // 8 + 6)
        image = cards.face(card, *box[2:]) if card else cards.back(*box[2:])
        if ring == palette.GOLD:  # A ring alone is too thin to notice on a phone.
            image = ImageChops.multiply(image, Image.new("RGBA", image.size, palette.GILT))
        mask = image.getchannel("A").point(lambda alpha: alpha * 2 // 3) if dim else image
        self.image.paste(image, box[:2], mask)

    def tag(self, x: float, y: float, label: str, colour: str) -> None:
        """A word on a coloured pill."""
        width = ink(Words(label), SMALL, True, INNER).width + 16
        self.panel(Box(round(x - width / 2), round(y - 17), width, 34), colour, 17)
        self.text(x, y - 1, label, SMALL, palette.FELT, align="centre", bold=True)
