"""Insights, and the example of a habit."""

from datetime import tzinfo
from functools import partial

from bot.art.charts import draw_accuracy_chart
from bot.chat.widgets.faces import Faces
from bot.chat.widgets.parts import (
    GOLD,
    GREY,
    Part,
    Screen,
    Style,
    Upload,
    box,
    button,
    picture,
    row,
    text,
)
from bot.features.study.screens.position import THEME_CODES, spelt, story, table_picture
from bot.features.study.screens.puzzles import puzzle_button
from bot.features.study.screens.replay import step_button
from bot.features.study.views.insights import HabitView, InsightsView


def _habit(place: int, habit: HabitView, faces: Faces) -> list[Part | None]:
    example = f"{spelt(habit.played, faces)}. Better: {spelt(habit.better, faces)}."
    return [
        text(
            f"**{place}. {habit.theme.capitalize()}**", habit.cost, f"-# {habit.where}: {example}"
        ),
        row(
            button("Example", f"habit:{THEME_CODES.index(habit.theme)}"),
            puzzle_button("Puzzles for it", habit.theme, Style.PRIMARY),
        ),
    ]


def insights_screen(told: InsightsView, faces: Faces, zone: tzinfo) -> Screen:
    heading = text("### Your insights", told.headline, f"-# {told.note}")
    puzzle = row(puzzle_button("Try a puzzle", None, Style.PRIMARY))
    if not told.trend:
        return Screen([box(heading, puzzle, colour=GREY)])
    chart = Upload("accuracy.png", told.trend_words, partial(draw_accuracy_chart, told.trend, zone))
    habits = [part for n, one in enumerate(told.habits, 1) for part in _habit(n, one, faces)]
    screen = box(
        heading,
        picture(chart),
        text(told.no_habits or "### Your costliest habits"),
        *habits or [puzzle],
        colour=GOLD,
    )
    return Screen([screen], (chart,))


def habit_screen(habit: HabitView, faces: Faces) -> Screen:
    position = habit.position
    table = table_picture(position, faces, habit.played, habit.better)
    screen = box(
        text(f"### {habit.theme.capitalize()}", habit.where),
        picture(table),
        story(position, faces),
        text(
            f"You chose: {spelt(habit.played, faces)}",
            f"Better: **{spelt(habit.better, faces)}**",
            f"> {habit.reason}",
        ),
        row(
            button("◀ Insights", "insights"),
            puzzle_button("Puzzles for it", habit.theme, Style.PRIMARY),
        ),
        row(step_button("See all the cards", str(habit.game_id), habit.hand, habit.step)),
        colour=GOLD,
    )
    return Screen([screen], (table,))
