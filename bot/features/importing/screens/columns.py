"""What each column of a file is taken to be, and changing that."""

from collections.abc import Iterator

from bot.chat.widgets.parts import Screen, Style, box, button, menu, option, row, safe, text
from bot.features.importing.preview import Draft
from bot.features.importing.reading.model import Column, Role, Shape, Table
from bot.features.importing.screens.words import fitted, page_of

COLUMNS_SHOWN = 12


def columns_of(draft: Draft) -> list[tuple[Table, Column]]:
    """Tables with the same headings have the same roles, so only the first of them is listed."""
    tables = {table.key: table for table in reversed(draft.reading.tables)}
    firsts = [table for table in draft.reading.tables if tables[table.key] is table]
    return [(t, column) for t in firsts if t.shape is not Shape.EXPORT for column in t.columns]


def _sample(column: Column, cells: int) -> str:
    return " · ".join(cell[:24] for cell in column.sample[:cells]) or "empty"


def brief_columns(draft: Draft) -> Iterator[str]:
    """For the preview."""
    for table, column in columns_of(draft):
        role = column.role if table.holds_games else Role.IGNORED
        yield f"-# {safe(column.name[:30])} ({safe(_sample(column, 1))}) → **{role.value}**"


def columns_screen(draft: Draft, page: int) -> Screen:
    every, key = columns_of(draft), draft.key
    shown, more = page_of(list(enumerate(every)), page, COLUMNS_SHOWN)
    lines, latest = [], every[0][0] if every and every[0][0] is every[-1][0] else None
    for _, (table, column) in shown:
        if table is not latest:
            latest = table
            lines.append(f"__{safe(table.span)}__{', left out' * (not table.holds_games)}")
        lines.append(
            f"{safe(column.name[:40])} → **{column.role.value}**\n-# {safe(_sample(column, 2))}"
        )
    choices = [option(c.name, str(at), f"{c.role.value} · {_sample(c, 2)}") for at, (_, c) in shown]
    listing = box(
        text("### What each column is", *fitted(lines, 3500)),
        menu(f"import-column:{key}", "Change one", choices) if choices else None,
        row(
            button("Done", f"import-preview:{key}", Style.PRIMARY),
            button("More columns", f"import-columns:{key}:{page + 1}") if more else None,
            button("Start over", f"import-afresh:{key}"),
        ),
    )
    return Screen([listing])


def column_screen(draft: Draft, at: int) -> Screen:
    _, column = columns_of(draft)[at]
    roles = [option(role.value, role.name, chosen=role is column.role) for role in Role]
    asked = text(
        f"### What is under {safe(column.name[:60])}?",
        safe(_sample(column, 4)),
        "-# I will remember it for the next sheet with these headings.",
    )
    back = button("Back", f"import-columns:{draft.key}:{at // COLUMNS_SHOWN}")
    return Screen([box(asked, menu(f"import-role:{draft.key}:{at}", "Choose", roles), row(back))])
