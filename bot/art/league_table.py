"""A league's standings: a place, a name and a few short columns."""

from collections.abc import Sequence

from bot.art import palette
from bot.art.canvas import BODY, INNER, MARGIN, RIGHT, SMALL, TITLE, WIDTH, Box, Canvas
from bot.art.lettering import legible

TOP, ROW, COLUMN = 126, 48, 88


def draw_league_table(
    title: str,
    headings: Sequence[str],
    rows: Sequence[tuple[int, str, Sequence[str]]],
    qualifying: int = 0,
) -> bytes:
    """`rows` are (place, name, cells). A line is drawn under the first `qualifying`."""
    canvas = Canvas(TOP + ROW * len(rows) + MARGIN)
    canvas.text(WIDTH / 2, 46, legible(title, "Standings"), TITLE, align="centre", bold=True)
    rights = [RIGHT - 12 - COLUMN * n for n in reversed(range(len(headings)))]
    for right, heading in zip(rights, headings, strict=True):
        canvas.text(right, TOP - 22, heading, SMALL, palette.MUTED, align="right")
    for index, (place, name, cells) in enumerate(rows):
        top = TOP + index * ROW
        y, colour = top + ROW / 2 - 3, palette.GOLD if index < qualifying else palette.MUTED
        canvas.panel(Box(MARGIN, top, INNER, ROW - 6), radius=10)
        canvas.text(MARGIN + 30, y, str(place), BODY, colour, align="centre")
        room = rights[0] - COLUMN + 24 - MARGIN - 62
        canvas.text(MARGIN + 62, y, legible(name, f"Entry {index + 1}"), room=room)
        for right, cell in zip(rights, cells, strict=True):
            canvas.text(right, y, cell, align="right", bold=right == rights[0])
        if index + 1 == qualifying < len(rows):
            canvas.rule(Box(MARGIN, top + ROW - 5, INNER, 4), palette.GOLD)
    return canvas.png()
