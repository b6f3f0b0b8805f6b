"""What the pictures of a hand share: who sits where, and what has been called."""

from collections.abc import Sequence

from bot.art import palette
from bot.art.canvas import BODY, INNER, MARGIN, RIGHT, SMALL, TITLE, Box, Canvas
from bot.art.lettering import Words, legible
from euchre.cards import SUIT_NAMES, SUITS, Card, card_name
from euchre.moves import Kind, Move
from euchre.state import Board, Phase, Play, Verdict

HEADER = 120
_VERDICTS = {
    Verdict.MADE: "Made it",
    Verdict.MARCH: "March!",
    Verdict.EUCHRED: "Euchred!",
    Verdict.SET: "Set!",
    Verdict.THROWN_IN: "Thrown in",
    Verdict.REDEAL: "Redeal",
}
_BEFORE_TRUMP = {
    Phase.ROUND_ONE: "Order it up?",
    Phase.ROUND_TWO: "Name another suit?",
    Phase.TURNED_BENNY: "The benny is up",
    Phase.AUCTION: "The auction",
    Phase.NAME_TRUMP: "Naming trump",
}


def name_of(names: Sequence[str], seat: int) -> Words:
    return legible(names[seat], f"Seat {seat + 1}")


def roles(board: Board, seat: int) -> str:
    if seat in board.sitting_out:
        return "sits out"
    maker = seat == board.maker and board.phase is not Phase.AUCTION
    alone = seat == board.lone_defender or (maker and board.alone)
    said = ("alone" if alone else "maker" if maker else "", "dealer" * (seat == board.dealer))
    return ", ".join(filter(None, said))


def move_label(move: Move) -> str:
    said = [move.kind, SUIT_NAMES.get(move.suit, ""), move.bid, "alone" * move.alone]
    if move.kind is Kind.UNDER:
        said = ["go under"]
    elif move.cards:
        said.insert(1, card_name(move.card))
    return " ".join(filter(None, said))


def last_word(board: Board, seat: int) -> str:
    """The seat's latest pass or bid, until trump is made."""
    moves = [move for mover, move in board.log if mover == seat]
    return move_label(moves[-1]) if moves and board.trump is None else ""


def on_the_table(board: Board) -> tuple[dict[int, Card], int | None]:
    """The current trick, or else the one just finished: its cards by seat, and who is winning."""
    plays: tuple[Play, ...] = board.trick
    if winning := board.winning_play:
        return dict(plays), winning.seat
    return (dict(board.tricks[-1].plays), board.tricks[-1].winner) if board.tricks else ({}, None)


def _contract(board: Board) -> str:
    said = []
    if board.trump:
        said.append(SUIT_NAMES[board.trump].capitalize())
    if board.bid:
        said.append(f"bid {board.bid.label.lower()}")
    return ", ".join(said + ["alone"] * board.alone)


def draw_header(canvas: Canvas, board: Board, score: Sequence[int] | None = None) -> None:
    """Trump, the state of the hand, and the up-card."""
    left, right = MARGIN, RIGHT
    if board.trump in SUITS:
        canvas.suit(MARGIN + 40, 60, board.trump, 80)
        left += 94
    if board.up_card:
        turned_down = board.passes >= board.rules.players
        canvas.card(Box(RIGHT - 70, 16, 70, 88), board.up_card, dim=turned_down)
        lines = ("turned", "down") if turned_down else ("up-", "card")
        for y, line in zip((46, 74), lines, strict=True):
            canvas.text(RIGHT - 78, y, line, SMALL, palette.MUTED, align="right")
        right -= 165
    if board.outcome:
        title = " · ".join(filter(None, (_VERDICTS[board.outcome.verdict], _contract(board))))
    else:
        title = _contract(board) if board.trump else _BEFORE_TRUMP[board.phase]
    canvas.text(left, 40, title, TITLE - 4 * (len(title) > 20), bold=True, room=right - left)
    if board.outcome and board.outcome.scored:
        _by_side(canvas, left, "Points", [f"{n:+d}" if n else "0" for n in board.outcome.points])
    elif score is not None:
        _by_side(canvas, left, "Score", [str(points) for points in score])
    elif board.trump:
        sides = range(board.rules.sides)
        _by_side(canvas, left, "Tricks", [str(board.tricks_of_side(side)) for side in sides])


def _by_side(canvas: Canvas, x: int, label: str, figures: Sequence[str]) -> None:
    x += canvas.text(x, 87, label, SMALL, palette.MUTED)
    for side, figure in enumerate(figures):
        canvas.mark(x + 26, 87, side)
        x += 42 + canvas.text(x + 42, 87, figure, BODY, bold=True)


def draw_seat_row(
    canvas: Canvas, board: Board, names: Sequence[str], seat: int, top: int, height: int, room: int
) -> None:
    """A band across the picture, with the seat's name and roles in `room` at its left."""
    canvas.panel(Box(MARGIN // 2, top, INNER + MARGIN, height))
    note, middle = roles(board, seat), top + height // 2
    y = middle - 16 if note else middle
    canvas.mark(MARGIN + 12, y, board.rules.side(seat))
    colour = palette.GOLD if seat == board.turn else palette.WHITE
    canvas.text(MARGIN + 30, y, name_of(names, seat), BODY, colour, bold=True, room=room - 30)
    canvas.text(MARGIN, middle + 20, note, SMALL, palette.MUTED, room=room)
