"""Last hand: a row for each seat, and a column for each trick."""

from collections.abc import Sequence

from bot.art import palette
from bot.art.canvas import BODY, MARGIN, RIGHT, SMALL, WIDTH, Box, Canvas
from bot.art.seats import HEADER, draw_header, draw_seat_row, last_word
from euchre.state import Board, Trick

ROW, GAP, ACROSS = 104, 6, 6


def draw_recap(board: Board, names: Sequence[str]) -> bytes:
    """A long hand goes on in a second block."""
    tricks = [*board.tricks, *[Trick(board.trick, -1)] * bool(board.trick)]
    firsts = range(0, max(len(tricks), 1), ACROSS)
    numbers = 34 * bool(tricks)
    block = numbers + board.rules.players * (ROW + GAP)
    bottom = HEADER + block * len(firsts)
    canvas = Canvas(bottom + (48 if tricks else 6))
    draw_header(canvas, board)
    for index, first in enumerate(firsts):
        top = HEADER + block * index + numbers
        _draw_block(canvas, board, names, top, tricks[first : first + ACROSS], first)
    if tricks:
        _draw_key(canvas, bottom + 20)
    return canvas.png()


def _draw_block(
    canvas: Canvas, board: Board, names: Sequence[str], top: int, tricks: list[Trick], before: int
) -> None:
    across = min(board.rules.hand_size, ACROSS)
    step = 92 if across == 5 else 84
    left = RIGHT + 8 - step * across
    for seat in range(board.rules.players):
        y = top + seat * (ROW + GAP)
        draw_seat_row(canvas, board, names, seat, y, ROW, left - MARGIN - 12 if tricks else 400)
        said = last_word(board, seat)
        canvas.text(RIGHT - 8, y + ROW / 2, said, BODY, palette.MUTED, align="right")
    for column, trick in enumerate(tricks):
        x, width, number = left + column * step, step - 18, str(before + column + 1)
        canvas.text(x + width / 2, top - 19, number, SMALL, palette.MUTED, align="centre")
        for seat, card in trick.plays:
            box = Box(x, top + seat * (ROW + GAP) + 9, width, ROW - 18)
            canvas.card(box, card, palette.GOLD if seat == trick.winner else None)
            if seat == trick.plays[0].seat:
                _draw_lead(canvas, box.x + 6, box.y + box.height - 12)
    if tricks:
        canvas.text(left - 16, top - 19, "Trick", SMALL, palette.MUTED, align="right")


def _draw_lead(canvas: Canvas, x: int, y: int) -> None:
    canvas.shape(x, y, "disc", 32, palette.WHITE)
    canvas.shape(x, y, "disc", 28, palette.BACK)
    canvas.shape(x + 1, y, "arrow", 15, palette.WHITE)


def _draw_key(canvas: Canvas, y: int) -> None:
    x = WIDTH // 2 - 150
    _draw_lead(canvas, x, y)
    canvas.text(x + 22, y, "led", SMALL, palette.MUTED)
    swatch = Box(x + 110, y - 15, 26, 30)
    canvas.panel(swatch, palette.GOLD, 7)
    canvas.panel(swatch.grown(-4), palette.GILT, 3)
    canvas.text(x + 144, y, "won the trick", SMALL, palette.MUTED)
