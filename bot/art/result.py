"""The result card: the final score, how it got there, and what it did to the ratings."""

import math
from collections.abc import Sequence

from bot.art import palette
from bot.art.canvas import BODY, INNER, MARGIN, RIGHT, SMALL, TITLE, WIDTH, Box, Canvas
from bot.art.charts import Axes, draw_change
from bot.art.lettering import legible, width_of
from bot.art.seats import name_of
from bot.text.words import SIDE_NAMES, count
from euchre.scorecard import Scorecard
from euchre.state import Verdict

TOP, SIDE, CHART, CHANGE = 84, 98, 300, 46


def draw_result(
    game: Scorecard, names: Sequence[str], headline: str, changes: Sequence[tuple[str, int, int]]
) -> bytes:
    """`changes` are (name, rating before, rating after)."""
    chart_top = TOP + game.rules.sides * SIDE
    changes_top = chart_top + CHART
    canvas = Canvas(changes_top + math.ceil(len(changes) / 2) * CHANGE + 30 * bool(changes))
    plain = "Game over" if game.winner is None else f"{SIDE_NAMES[game.winner]} wins"
    title = legible(headline, plain, whole=True)
    size = TITLE if width_of(title, TITLE) < INNER else BODY
    canvas.text(WIDTH / 2, 44, title, size, palette.GOLD, align="centre", bold=True)
    for side in range(game.rules.sides):
        _draw_side(canvas, game, names, side, TOP + side * SIDE)
    _draw_chart(canvas, game, Box(76, chart_top + 26, RIGHT - 96, CHART - 84))
    if changes:
        height = canvas.image.height - changes_top - 10
        canvas.panel(Box(MARGIN // 2, changes_top, INNER + MARGIN, height))
    for index, (name, before, after) in enumerate(changes):
        x, y = MARGIN + index % 2 * 352, changes_top + 33 + index // 2 * CHANGE
        room = 320 - draw_change(canvas, x + 328, y, before, after)
        label = name_of(names, names.index(name)) if name in names else legible(name, "Player")
        canvas.text(x, y, label, SMALL + 2, palette.MUTED, room=room)
    return canvas.png()


def feats(game: Scorecard, side: int) -> str:
    """The side's loners, and the hands in which it stopped the makers."""
    tried = made = stops = 0
    for board in game.boards:
        if board.outcome is None or board.maker is None:
            continue
        failed = board.outcome.verdict in (Verdict.EUCHRED, Verdict.SET)
        if game.rules.side(board.maker) != side:
            stops += failed
        elif board.alone:
            tried += 1
            made += board.tricks_of_side(side) == game.rules.hand_size
    verb = "set" if game.rules.auction else "euchred"
    times = {1: "once", 2: "twice"}.get(stops, f"{stops} times")
    said = [f"{verb} them {times}"] * (stops > 0)
    if tried:
        said.append(f"{count(tried, 'loner')}, {made} marched")
    return " · ".join(said)


def _draw_side(canvas: Canvas, game: Scorecard, names: Sequence[str], side: int, top: int) -> None:
    box = Box(MARGIN // 2, top, INNER + MARGIN, SIDE - 8)
    if side == game.winner:
        canvas.panel(box, palette.GOLD)
        canvas.panel(box.grown(-3), radius=11)
    else:
        canvas.panel(box)
    canvas.mark(MARGIN + 24, top + 45, side, 34)
    score, x = str(game.score[side]), MARGIN + 56
    end = RIGHT - 24
    end -= canvas.text(
        RIGHT - 8, top + 45, score, 60, palette.SIDES[side], align="right", bold=True
    )
    canvas.text(x, top + 65, feats(game, side), SMALL, palette.MUTED, room=end - x)
    players = [name_of(names, seat) for seat in game.rules.seats_of(side)]
    while players:
        name = players.pop(0)
        share = (end - x) / (len(players) + 1)
        others = sum(min(share, width_of(other, BODY) + 20) for other in players)
        x += canvas.text(x, top + 29, name, bold=True, room=end - x - others - 12)
        if players:
            x += 4 + canvas.text(x - 3, top + 29, ",", bold=True)


def _draw_chart(canvas: Canvas, game: Scorecard, box: Box) -> None:
    scores = game.scores()
    every = [points for score in scores for points in score]
    axes = Axes(canvas, box, min(0, *every), max(4, *every))
    hands = max(1, len(scores) - 1)
    y, stride = box.y + box.height + 30, math.ceil(hands / 11)
    canvas.text(MARGIN, y, "Hand", SMALL, palette.MUTED)
    for number in range(len(scores) - 1, 0, -stride):
        if (x := axes.at(number / hands, 0)[0]) > box.x + 30:
            canvas.text(x, y, str(number), SMALL, palette.MUTED, align="centre")
    for side in range(game.rules.sides):
        # Each side is a hair apart, so that level scores show every line.
        nudge = 5 * side - 2.5 * (game.rules.sides - 1)
        line = [axes.at(number / hands, score[side]) for number, score in enumerate(scores)]
        line = [(x, y + nudge) for x, y in line]
        canvas.line(line, palette.SIDES[side], 5)
        for point in line[1:] if hands <= 24 else line[-1:]:
            canvas.mark(*point, side, 18)
