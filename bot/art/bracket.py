"""A knockout's bracket. A phone has room for two rounds side by side, so the rest go below."""

from collections.abc import Mapping

from bot.art import palette
from bot.art.canvas import BODY, MARGIN, SMALL, TITLE, WIDTH, Box, Canvas
from bot.art.lettering import legible
from euchre.tournaments.bracket import Bracket, Slot

COLUMN, LINE, GAP, HEADING = 326, 42, 14, 52
STEP = 2 * LINE + GAP
SECOND = WIDTH - MARGIN - COLUMN
#: More matches than this in a part that is finished would make the picture too tall to read.
MOST_FINISHED = 4


def draw_bracket(title: str, bracket: Bracket, names: Mapping[int, str]) -> bytes:
    rounds = bracket.rounds

    def is_history(first: int) -> bool:
        finished = all(s.through is not None for slots in rounds[first : first + 2] for s in slots)
        return finished and len(rounds[first]) > MOST_FINISHED

    firsts = [first for first in range(0, len(rounds), 2) if not is_history(first)]
    canvas = Canvas(90 + sum(HEADING + STEP * len(rounds[first]) for first in firsts))
    canvas.text(WIDTH / 2, 44, legible(title, "Knockout"), TITLE, align="centre", bold=True)
    top = 80
    for first in firsts:
        for x, number in ((MARGIN, first), (SECOND, first + 1)):
            heading = bracket.round_name(number) if number < len(rounds) else "Champions"
            canvas.text(x + 4, top + HEADING / 2, heading, SMALL, palette.MUTED)
        top += HEADING
        for index, slot in enumerate(rounds[first]):
            _draw_match(canvas, MARGIN, top + index * STEP, slot, bracket, names)
        if first + 1 == len(rounds):
            _draw_champions(canvas, top, bracket, names)
        for index, slot in enumerate(rounds[first + 1] if first + 1 < len(rounds) else ()):
            y = top + 2 * index * STEP
            _draw_fork(canvas, y + LINE, y + STEP + LINE)
            _draw_match(canvas, SECOND, y + STEP // 2, slot, bracket, names)
        top += STEP * len(rounds[first])
    return canvas.png()


def _draw_fork(canvas: Canvas, upper: int, lower: int) -> None:
    left, middle = MARGIN + COLUMN, WIDTH // 2
    for y in (upper, lower):
        canvas.rule(Box(left, y - 1, middle - left + 1, 3), palette.MUTED)
    canvas.rule(Box(middle - 1, upper, 3, lower - upper + 1), palette.MUTED)
    canvas.rule(Box(middle, (upper + lower) // 2 - 1, SECOND - middle, 3), palette.MUTED)


def _draw_match(
    canvas: Canvas, x: int, y: int, slot: Slot, bracket: Bracket, names: Mapping[int, str]
) -> None:
    canvas.panel(Box(x, y, COLUMN, 2 * LINE), radius=10)
    canvas.rule(Box(x, y + LINE - 1, COLUMN, 2))
    for side, team in enumerate(slot.match.sides):
        middle = y + LINE * side + LINE / 2
        if team is None:
            canvas.text(x + 44, middle, "bye" if slot.bye else "?", SMALL, palette.MUTED)
            continue
        won, seed = slot.through == team, bracket.seeds.index(team) + 1
        colour = palette.GOLD if won else palette.WHITE if slot.through is None else palette.MUTED
        canvas.text(x + 21, middle, str(seed), SMALL, palette.MUTED, align="centre")
        score = str(slot.match.score[side]) if slot.match.score else ""
        used = canvas.text(x + COLUMN - 8, middle, score, SMALL, colour, align="right", bold=won)
        name = legible(names[team], f"Seed {seed}")
        canvas.text(x + 44, middle, name, SMALL, colour, bold=won, room=COLUMN - 56 - used)


def _draw_champions(canvas: Canvas, top: int, bracket: Bracket, names: Mapping[int, str]) -> None:
    won = bracket.champion
    _draw_fork(canvas, top + LINE, top + LINE)
    canvas.panel(Box(SECOND, top, COLUMN, 2 * LINE), palette.PANEL if won is None else palette.GOLD)
    name = legible("?" if won is None else names[won], "?" if won is None else "Champions")
    colour = palette.MUTED if won is None else palette.FELT
    middle = SECOND + COLUMN / 2
    canvas.text(middle, top + LINE, name, BODY, colour, align="centre", bold=True, room=COLUMN - 16)
