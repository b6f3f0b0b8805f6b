"""The top of a season or a night: three on the podium, and a few more below."""

from collections.abc import Sequence

from bot.art import palette
from bot.art.canvas import BODY, INNER, MARGIN, RIGHT, SMALL, TITLE, WIDTH, Box, Canvas
from bot.art.lettering import Words, legible

MOST_PLACES = 10
FLOOR, STEP, ROW = 400, 228, 52
#: By rank: a block's colour and height. Those who tie stand level.
_BLOCKS = {1: (palette.GOLD, 180), 2: (palette.SILVER, 135), 3: (palette.BRONZE, 95)}


def draw_podium(title: str, places: Sequence[tuple[int, str, str]], footer: str = "") -> bytes:
    """`places` are (rank from 1, name, detail), best first."""
    shown = [
        (rank, legible(name, f"Player {number}"), legible(detail, ""))
        for number, (rank, name, detail) in enumerate(places[:MOST_PLACES], 1)
    ]
    bottom = FLOOR + 18 + ROW * len(shown[3:])
    canvas = Canvas(bottom + 50 * bool(footer))
    canvas.text(WIDTH / 2, 46, legible(title, "Standings"), TITLE, align="centre", bold=True)
    if not shown:
        canvas.text(WIDTH / 2, 240, "Nobody has played yet", BODY, palette.MUTED, align="centre")
    columns = (0.5, -0.5) if len(shown) == 2 else (0, -1, 1)
    for column, place in zip(columns, shown, strict=False):
        _draw_block(canvas, round(WIDTH / 2 + column * STEP), *place)
    for index, (rank, name, detail) in enumerate(shown[3:]):
        top = FLOOR + 14 + index * ROW
        canvas.panel(Box(MARGIN, top, INNER, ROW - 6), radius=10)
        y = top + ROW / 2 - 3
        canvas.text(MARGIN + 30, y, str(rank), BODY, palette.MUTED, align="centre")
        used = canvas.text(RIGHT - 12, y, detail, SMALL, palette.MUTED, align="right", room=300)
        canvas.text(MARGIN + 62, y, name, room=INNER - 90 - used)
    canvas.text(WIDTH / 2, bottom + 18, legible(footer, ""), SMALL, palette.MUTED, align="centre")
    return canvas.png()


def _draw_block(canvas: Canvas, x: int, rank: int, name: Words, detail: Words) -> None:
    colour, height = _BLOCKS.get(rank, (palette.MUTED, 80))
    top, room = FLOOR - height, STEP - 6
    canvas.panel(Box(x - STEP // 2 + 4, top, STEP - 8, height), colour)
    canvas.text(x, top + height / 2, str(rank), 68, palette.FELT, align="centre", bold=True)
    canvas.text(x, top - 62, name, BODY + 2, align="centre", bold=True, room=room)
    canvas.text(x, top - 24, detail, SMALL, palette.MUTED, align="centre", room=room)
    if rank == 1:
        canvas.shape(x, top - 110, "star", 46, palette.GOLD)
