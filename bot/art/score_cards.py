"""The traditional markers: a 6 and a 4, one laid over the other so that the score's pips show."""

from PIL import Image, ImageOps

from bot.art import palette
from bot.art.cards import back, blank
from bot.art.shapes import shape

WIDTH, HEIGHT, PIP = 220, 300, 72
COLUMNS, ROWS = (56, 164), (52, 150, 248)
#: By the pips that the 6 shows: where the 4's centre lies from the 6's, and how far it is turned.
#: An odd count needs it askew, across a row.
_COVERS = {
    0: (16, 16, 0),
    1: (20, 16, -45),
    2: (0, 60, 90),
    3: (80, 66, -50),
    4: (0, 160, 90),
    5: (140, 136, -85),
}


def _pips(rows: tuple[int, ...]) -> Image.Image:
    image = blank(WIDTH, HEIGHT, edge=11)
    for y in rows:
        for x in COLUMNS:
            image.paste(palette.INKS["H"], (x - PIP // 2, y - PIP // 2), shape("H", PIP))
    return image


def lay_out(points: int) -> Image.Image:
    """Up to 6 the 4 lies face down. From 7 it is face up, and adds its own pips."""
    six, four = _pips(ROWS), back(WIDTH, HEIGHT) if points <= 6 else _pips(ROWS[::2])
    if points == 6:
        layers = [(four, (70, 0, -8)), (six, (0, 0, 0))]
    elif points == 10:
        layers = [(six, (0, 0, 0)), (four, (WIDTH - 12, 50, 0))]
    else:
        layers = [(six, (0, 0, 0)), (four, _COVERS[points if points < 6 else points - 4])]
    cloth = Image.new("RGBA", (3 * HEIGHT, 3 * HEIGHT))
    for card, (x, y, turn) in layers:
        turned = card.rotate(turn, Image.Resampling.BILINEAR, expand=True)
        at = HEIGHT + x - turned.width // 2, HEIGHT + y - turned.height // 2
        cloth.alpha_composite(turned, at)
    return cloth.crop(cloth.getbbox())


def score_cards(points: int, size: int) -> Image.Image:
    return ImageOps.pad(lay_out(points), (size, size), Image.Resampling.HAMMING)
