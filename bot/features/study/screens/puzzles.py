"""A puzzle, before and after its answer."""

from bot.chat.widgets.faces import Faces
from bot.chat.widgets.parts import (
    GOLD,
    GREEN,
    RED,
    Part,
    Screen,
    Style,
    box,
    button,
    menu,
    option,
    picture,
    row,
    text,
)
from bot.features.study.screens.position import THEME_CODES, move_rows, spelt, story, table_picture
from bot.features.study.views.puzzles import PuzzleView, Worth, standing
from euchre.study.themes import THEMES, Theme


def puzzle_button(label: str, theme: Theme | None, style: Style = Style.PLAIN) -> Part:
    return button(label, f"puzzle:{THEME_CODES.index(theme)}", style)


def _worth(worth: Worth, faces: Faces) -> str:
    bold, mark = "**" * worth.good, " ✓" * worth.good + " · your pick" * worth.picked
    return f"`{worth.figure}` {bold}{spelt(worth.option, faces)}{bold}{mark}"


def puzzle_screen(puzzle: PuzzleView, faces: Faces) -> Screen:
    position, verdict, code = puzzle.position, puzzle.verdict, THEME_CODES.index(puzzle.theme)
    if verdict is None:
        table = table_picture(position, faces)
        asked = box(
            text(f"### {puzzle.title}", f"-# {standing(puzzle)} · {position.rules}"),
            picture(table),
            story(position, faces),
            text(f"**{position.asks}**"),
            *move_rows(position, faces, lambda pick: f"puzzle-pick:{puzzle.try_id}:{code}:{pick}"),
            colour=GOLD,
        )
        return Screen([asked], (table,))
    table = table_picture(position, faces, verdict.picked, None if verdict.right else verdict.best)
    themes = [
        option((theme or "any theme").capitalize(), str(THEME_CODES.index(theme)))
        for theme in (None, *THEMES)
    ]
    answered = box(
        picture(table),
        story(position, faces),
        text(f"### {'✅' if verdict.right else '❌'} {verdict.headline}", standing(puzzle)),
        text(*(_worth(worth, faces) for worth in verdict.worths), f"> {verdict.reason}"),
        text(f"-# {verdict.legend} {verdict.note}"),
        menu("puzzle-theme", "Change the theme", themes),
        row(puzzle_button("Next", puzzle.theme, Style.PRIMARY)),
        colour=GREEN if verdict.right else RED,
    )
    return Screen([answered], (table,))
