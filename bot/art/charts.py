"""Line charts: a rating or accuracy over time, and the axes that the result card shares."""

import math
from collections.abc import Sequence
from datetime import UTC, datetime, tzinfo

from bot.art import palette
from bot.art.canvas import BODY, INNER, MARGIN, RIGHT, SMALL, TITLE, WIDTH, Box, Canvas
from bot.art.lettering import legible
from bot.art.shapes import Point

#: A longer history is thinned to its highs and lows: there are no pixels for more.
MOST_POINTS = 240


class Axes:
    """Round figures up the left side, each with a line across."""

    def __init__(self, canvas: Canvas, box: Box, low: int, high: int) -> None:
        rough = max(1, (high - low) / 6)
        unit = 10 ** math.floor(math.log10(rough))
        step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= rough)
        self.box = box
        self.low = low // step * step
        self.high = max(-(-high // step) * step, self.low + step)
        for value in range(self.low, self.high + 1, step):
            y = round(self.at(0, value)[1])
            canvas.rule(Box(box.x, y - 1, box.width, 2))
            canvas.text(box.x - 14, y, str(value), SMALL, palette.MUTED, align="right")

    def at(self, along: float, value: float) -> Point:
        """`along` runs from 0 to 1."""
        up = (value - self.low) / (self.high - self.low)
        return self.box.x + along * self.box.width, self.box.y + (1 - up) * self.box.height


def draw_change(canvas: Canvas, right: int, y: int, before: int, after: int) -> int:
    """The new rating and its change, ending at `right`. Returns their width."""
    change = after - before
    colour = palette.GOOD if change > 0 else palette.BAD if change else palette.MUTED
    said = f"{change:+d}" if change else "±0"
    width = canvas.text(right, y, said, SMALL + 2, colour, align="right", bold=True) + 6
    return width + canvas.text(right - width, y, str(after), SMALL + 2, align="right")


def thinned(ratings: Sequence[int]) -> list[int]:
    """The indexes worth drawing."""
    stride = math.ceil(2 * len(ratings) / MOST_POINTS)
    kept = {0, len(ratings) - 1}
    for start in range(0, len(ratings), stride):
        stretch = range(start, min(start + stride, len(ratings)))
        kept |= {min(stretch, key=ratings.__getitem__), max(stretch, key=ratings.__getitem__)}
    return sorted(kept)


def _day(seconds: float, zone: tzinfo) -> str:
    day = datetime.fromtimestamp(seconds, zone)
    return f"{day.day} {day:%b %Y}"


def draw_rating_chart(name: str, points: Sequence[tuple[float, int]], zone: tzinfo = UTC) -> bytes:
    """`points` are (seconds since the epoch, rating), oldest first.

    They are spaced evenly: by the clock, an evening's games would fall on one spot.
    """
    canvas = Canvas(440)
    canvas.text(MARGIN, 44, legible(name, "Rating"), TITLE, bold=True, room=INNER - 190)
    if not points:
        canvas.text(WIDTH / 2, 240, "No rated games yet", BODY, palette.MUTED, align="centre")
        return canvas.png()
    ratings = [rating for _, rating in points]
    draw_change(canvas, RIGHT, 44, ratings[0], ratings[-1])
    return _plot(canvas, points, min(ratings) - 1, max(ratings) + 1, zone)


def draw_accuracy_chart(points: Sequence[tuple[float, int]], zone: tzinfo = UTC) -> bytes:
    """As a rating's, but in percent."""
    canvas = Canvas(440)
    canvas.text(MARGIN, 44, "Accuracy, in %", TITLE, bold=True)
    canvas.text(RIGHT, 44, f"lately {points[-1][1]}%", BODY, palette.GOLD, align="right", bold=True)
    return _plot(canvas, points, min(90, *(percent for _, percent in points)), 100, zone)


def _plot(
    canvas: Canvas, points: Sequence[tuple[float, int]], low: int, high: int, zone: tzinfo
) -> bytes:
    box, values = Box(104, 110, RIGHT - 120, 260), [value for _, value in points]
    axes, last = Axes(canvas, box, low, high), len(values) - 1
    line = [axes.at(index / last if last else 1, values[index]) for index in thinned(values)]
    canvas.line(line, palette.GOLD, 5 if len(line) < 60 else 3)
    for point in line if len(line) < 30 else line[-1:]:
        canvas.shape(*point, "disc", 15, palette.GOLD)
    first_day, last_day = _day(points[0][0], zone), _day(points[-1][0], zone)
    if first_day != last_day:
        canvas.text(box.x, 408, first_day, SMALL, palette.MUTED)
    canvas.text(RIGHT, 408, last_day, SMALL, palette.MUTED, align="right")
    return canvas.png()
