"""A moment in a hand: as one seat saw it, or with every card face up."""

from collections.abc import Sequence
from math import ceil

from bot.art import palette
from bot.art.canvas import BODY, INNER, MARGIN, RIGHT, SMALL, WIDTH, Box, Canvas
from bot.art.seats import (
    HEADER,
    draw_header,
    draw_seat_row,
    last_word,
    move_label,
    name_of,
    on_the_table,
    roles,
)
from euchre.cards import Card, sort_cards
from euchre.moves import FACE_DOWN, Kind, Move
from euchre.state import Board, Hand, Phase
from euchre.views import View

TABLE, PLACE, ACROSS = 400, 190, 6
#: By table size, clockwise from the viewer: each seat's column, and its depth from 0 to 1.
_PLACES = {
    2: ((1, 1), (1, 0)),
    3: ((1, 1), (0, 0.2), (2, 0.2)),
    4: ((1, 1), (0, 0.5), (1, 0), (2, 0.5)),
    6: ((1, 1), (0, 0.97), (0, 0.03), (1, 0), (2, 0.03), (2, 0.97)),
}


def draw_position(
    view: View, names: Sequence[str], played: Move | None = None, better: Move | None = None
) -> bytes:
    """The table from `view`'s seat, with the move that it made and a better one marked."""
    board = view.board
    marked = [("Played", played, palette.BAD if better not in (None, played) else palette.GOOD)]
    marked += [("Better", better, palette.GOOD)] * (better != played)
    moves = [(label, move, colour) for label, move, colour in marked if move]
    # A card's tag says it all, unless the move has more to it.
    spelt = [m for m in moves if m[1].kind not in (Kind.PLAY, *FACE_DOWN) or m[1].alone]
    hand_top = HEADER + TABLE + 22
    notes_top = hand_top + 160 * ceil(len(view.cards) / ACROSS)
    canvas = Canvas(notes_top + 48 * len(spelt))
    draw_header(canvas, board, view.score)
    canvas.panel(Box(MARGIN // 2, HEADER, INNER + MARGIN, TABLE), radius=48)
    for step, (column, depth) in enumerate(_PLACES[board.rules.players]):
        seat = ((view.seat or 0) + step) % board.rules.players
        x, y = WIDTH // 2 + (column - 1) * 228, HEADER + 16 + round(depth * (TABLE - PLACE - 14))
        _draw_place(canvas, board, names, seat, x, y)
    left = (WIDTH - 114 * min(len(view.cards), ACROSS) + 16) // 2
    playable = {move.card for move in view.legal if move.kind is Kind.PLAY}
    for index, card in enumerate(view.cards):
        box = Box(left + 114 * (index % ACROSS), hand_top + 160 * (index // ACROSS), 98, 126)
        first_copy = index == view.cards.index(card)
        tags = [(label, hue) for label, move, hue in moves if card in move.cards and first_copy]
        barred = bool(playable) and card not in playable
        canvas.card(box, card, tags[-1][1] if tags else None, dim=barred)
        if tags:
            canvas.tag(box.x + box.width / 2, box.y + box.height + 10, *tags[-1])
    for index, (label, move, colour) in enumerate(spelt):
        y = notes_top + 48 * index + 18
        canvas.tag(MARGIN + 54, y, label, colour)
        canvas.text(MARGIN + 120, y, move_label(move), room=INNER - 120)
    return canvas.png()


def _draw_place(
    canvas: Canvas, board: Board, names: Sequence[str], seat: int, x: int, y: int
) -> None:
    box, winning = Box(x - 41, y, 82, 100), board.winning_play
    if card := dict(board.trick).get(seat):
        canvas.card(box, card, palette.GOLD if winning and winning.seat == seat else None)
    elif seat == board.turn:
        canvas.panel(box, palette.RULE, 10)
        canvas.text(x, y + 50, "?", 56, palette.GOLD, align="centre", bold=True)
    elif said := last_word(board, seat):
        canvas.tag(x, y + 70, said, palette.MUTED)
    elif seat not in board.sitting_out:
        canvas.panel(box, palette.FELT, 10)
    width = canvas.text(
        x + 14, y + 126, name_of(names, seat), BODY - 2, align="centre", bold=True, room=190
    )
    canvas.mark(x - width / 2, y + 126, board.rules.side(seat), 22)
    won = sum(trick.winner == seat for trick in board.tricks)
    note = ", ".join(filter(None, (roles(board, seat), f"won {won}" if won else "")))
    canvas.text(x, y + 158, note, SMALL, palette.MUTED, align="centre", room=224)


def draw_open_table(
    hand: Hand, names: Sequence[str], unknown: frozenset[Card] = frozenset()
) -> bytes:
    """Every seat's cards, `unknown` ones face down, beside the current or the last trick."""
    board, top = hand.board, HEADER + 30
    lines = ceil(board.rules.hand_size / ACROSS)
    row = 16 + 86 * lines
    canvas = Canvas(top + board.rules.players * (row + 6) + 6)
    draw_header(canvas, board)
    trick, winner = on_the_table(board)
    left, trick_left = 208, RIGHT - 76
    step = min(76, (trick_left - 16 - left) // min(max(1, *map(len, hand.cards)), ACROSS))
    if any(hand.cards):
        canvas.text(left, top - 19, "In hand", SMALL, palette.MUTED)
    if trick:
        number = len(board.tricks) + bool(board.trick)
        canvas.text(RIGHT, top - 19, f"Trick {number}", SMALL, palette.MUTED, align="right")
    for seat, held in enumerate(hand.cards):
        y = top + seat * (row + 6)
        draw_seat_row(canvas, board, names, seat, y, row, left - MARGIN - 8)
        unseen = board.phase is Phase.TURNED_BENNY and seat == board.dealer
        # The backs go last: among the sorted cards, their places would give them away.
        shown = () if unseen else sort_cards([c for c in held if c not in unknown], board.trump)
        for index, card in enumerate([*shown, *[None] * (len(held) - len(shown))]):
            box = Box(left + index % ACROSS * step, y + 11 + index // ACROSS * 86, step - 5, 80)
            canvas.card(box, card, dim=seat in board.sitting_out)
        if seat in trick:
            box = Box(trick_left, y + row // 2 - 42, 72, 84)
            canvas.card(box, trick[seat], palette.GOLD if seat == winner else None)
        elif said := last_word(board, seat):
            canvas.text(RIGHT, y + row / 2, said, SMALL, palette.MUTED, align="right", room=96)
    return canvas.png()
