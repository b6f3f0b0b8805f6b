"""Last hand: a row for each seat, and a column for each trick."""

from collections.abc import Sequence

from bot.art import palette
from bot.art.canvas import BODY, MARGIN, RIGHT, SMALL, WIDTH, Box, Canvas
from bot.art.seats import HEADER, draw_header, draw_seat_row, last_word
from euchre.state import Board

ROW, GAP = 104, 6


def draw_recap(board: Board, names: Sequence[str]) -> bytes:
    rules = board.rules
    step = 92 if rules.hand_size == 5 else 84
    left = RIGHT + 8 - step * rules.hand_size
    tricks = [(trick.plays, trick.winner) for trick in board.tricks]
    tricks += [(board.trick, -1)] * bool(board.trick)
    top = HEADER + 34 * bool(tricks)
    bottom = top + rules.players * (ROW + GAP)
    canvas = Canvas(bottom + (48 if tricks else 6))
    draw_header(canvas, board)
    for seat in range(rules.players):
        y = top + seat * (ROW + GAP)
        draw_seat_row(canvas, board, names, seat, y, ROW, left - MARGIN - 12 if tricks else 400)
        said = last_word(board, seat)
        canvas.text(RIGHT - 8, y + ROW / 2, said, BODY, palette.MUTED, align="right")
    for number, (plays, winner) in enumerate(tricks):
        x, width = left + number * step, step - 18
        canvas.text(x + width / 2, top - 19, str(number + 1), SMALL, palette.MUTED, align="centre")
        for seat, card in plays:
            box = Box(x, top + seat * (ROW + GAP) + 9, width, ROW - 18)
            canvas.card(box, card, palette.GOLD if seat == winner else None)
            if seat == plays[0].seat:
                _draw_lead(canvas, box.x + 6, box.y + box.height - 12)
    if tricks:
        canvas.text(left - 16, top - 19, "Trick", SMALL, palette.MUTED, align="right")
        _draw_key(canvas, bottom + 20)
    return canvas.png()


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
