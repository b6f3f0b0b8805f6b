"""Standings, as lines of text and as a podium."""

from collections.abc import Sequence
from functools import partial

from bot.art.podium import draw_podium
from bot.chat.widgets.parts import Upload
from bot.gathering.screens.words import shown
from bot.gathering.views import Line

#: How many places a board lists, and how many stand on the podium.
LEADERS, PODIUM = 8, 3


def names_on(line: Line) -> str:
    return " & ".join(map(shown, line.names))


def standing_line(line: Line, own: int | None = None) -> str:
    figure = f"**{line.figure}**" if line.figure else "yet to score"
    notes = f" ({line.note})" * bool(line.note) + " **(you)**" * (line.entrant == own)
    return f"`{line.place or '–':>2}` {figure} · {names_on(line)}{notes}"


def podium_picture(title: str, lines: Sequence[Line], footer: str = "") -> Upload:
    top = [(one.place, one.name, one.figure) for one in lines if one.place and one.place <= PODIUM]
    alt = " ".join(f"{place}: {name}, {figure}." for place, name, figure in top[:PODIUM])
    return Upload("podium.png", f"The podium. {alt}", partial(draw_podium, title, top, footer))
