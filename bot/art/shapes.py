"""Smooth shapes, as masks. Pillow's own have jagged edges, so each is drawn large and shrunk."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TypeAlias

from PIL import Image, ImageDraw

Point: TypeAlias = tuple[float, float]

_GRID = 300
SIDE_SHAPES = ("square", "disc", "square")


def _curve(*controls: Point) -> list[Point]:
    """A cubic Bézier curve."""
    points = []
    for step in range(21):
        t = step / 20
        weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)
        pairs = list(zip(weights, controls, strict=True))
        points.append((sum(w * x for w, (x, _) in pairs), sum(w * y for w, (_, y) in pairs)))
    return points


def _mirrored(right_half: Sequence[Point]) -> list[Point]:
    return [*right_half, *((100 - x, y) for x, y in reversed(right_half))]


def _circle(x: float, y: float, radius: float) -> list[Point]:
    turns = (step * math.tau / 72 for step in range(72))
    return [(x + radius * math.cos(turn), y + radius * math.sin(turn)) for turn in turns]


def _star() -> list[Point]:
    corners = ((step * math.tau / 10, 24 if step % 2 else 52) for step in range(10))
    return [(50 + reach * math.sin(turn), 54 - reach * math.cos(turn)) for turn, reach in corners]


_STEM = _mirrored([(53, 45), *_curve((53, 66), (54, 84), (60, 93), (70, 100))])
#: Polygons on a grid of 100 by 100.
_OUTLINES: dict[str, list[list[Point]]] = {
    "H": [
        _mirrored(
            _curve((50, 26), (58, -6), (100, -2), (100, 32))
            + _curve((100, 32), (100, 58), (66, 74), (50, 99))
        )
    ],
    "S": [
        _mirrored(
            _curve((50, 0), (64, 22), (97, 36), (97, 60))
            + _curve((97, 60), (97, 86), (60, 89), (50, 64))
        ),
        _STEM,
    ],
    "D": [
        _mirrored(
            _curve((50, 0), (62, 18), (77, 36), (93, 50))
            + _curve((93, 50), (77, 64), (62, 82), (50, 100))
        )
    ],
    "C": [
        _circle(50, 22, 22),
        _circle(22, 60, 22),
        _circle(78, 60, 22),
        _circle(50, 50, 12),
        _STEM,
    ],
    "star": [_star()],
    "cap": [
        _mirrored(
            [
                *_curve((50, 10), (58, 24), (61, 38), (62, 52)),
                *_curve((62, 52), (70, 30), (88, 28), (93, 48)),
                *_curve((93, 48), (80, 48), (78, 66), (78, 82)),
            ]
        ),
        _mirrored([(79, 87), (79, 99)]),
        *(_circle(x, y, 8) for x, y in ((50, 9), (8, 54), (92, 54))),
    ],
    "lozenge": [[(50, 0), (100, 50), (50, 100), (0, 50)]],
    "disc": [_circle(50, 50, 50)],
    "square": [[(8, 8), (92, 8), (92, 92), (8, 92)]],
    "arrow": [[(10, 0), (100, 50), (10, 100)]],
}


@cache
def _large(name: str) -> Image.Image:
    mask = Image.new("L", (_GRID, _GRID))
    for outline in _OUTLINES[name]:
        points = [(x * _GRID / 100, y * _GRID / 100) for x, y in outline]
        ImageDraw.Draw(mask).polygon(points, 255)
    return mask


@lru_cache(maxsize=256)
def shape(name: str, size: int) -> Image.Image:
    """A suit's pip, or another of the outlines."""
    return _large(name).resize((size, size), Image.Resampling.HAMMING)


@lru_cache(maxsize=64)
def rounded(width: int, height: int, radius: int) -> Image.Image:
    mask, disc = Image.new("L", (width, height), 255), shape("disc", 2 * radius)
    for x, from_x in ((0, 0), (width - radius, radius)):
        for y, from_y in ((0, 0), (height - radius, radius)):
            mask.paste(disc.crop((from_x, from_y, from_x + radius, from_y + radius)), (x, y))
    return mask


def stroke(points: Sequence[Point], width: int) -> tuple[Image.Image, tuple[int, int]]:
    """A line through the points: its mask, and where that goes."""
    xs, ys = zip(*points, strict=True)
    left, top = int(min(xs)) - width, int(min(ys)) - width
    size = 2 * (int(max(xs)) + width - left), 2 * (int(max(ys)) + width - top)
    mask = Image.new("L", size)
    draw = ImageDraw.Draw(mask)
    doubled = [(2 * (x - left), 2 * (y - top)) for x, y in points]
    draw.line(doubled, 255, 2 * width)
    for point in doubled:
        draw.circle(point, width - 1, 255)
    return mask.reduce(2), (left, top)
