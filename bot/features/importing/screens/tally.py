"""A night's tally, to check before it is imported."""

from bot.chat.widgets.parts import GOLD, Part, Screen, box, divider, notice, safe, text
from bot.features.importing.preview import Preview
from bot.features.importing.reading.model import Tally, day_words
from bot.text.words import count
from euchre.tournaments.ranking import rank_tally

LEADERS_SHOWN = 3


def tally_part(preview: Preview, tally: Tally, names: Part) -> Part:
    leaders = [
        f"`{row.place or '–'}` {safe(' & '.join(tally.names[row.entrant]))}: "
        f"{count(row.points, 'point')} in {count(row.played, 'round')}"
        for row in rank_tally(tally.lines)[:LEADERS_SHOWN]
    ]
    counts = "⚠️ No series was running here on that day, so it earns no points in one."
    if series := preview.series:
        counts = f"It counts towards **{safe(series.name)}**, in <#{series.channel_id}>."
    about = text(
        "### Import this tally as a night?",
        f"{day_words(tally.day)} · {len(preview.people)} people · in person",
        *leaders,
        counts,
        "⚠️ That day already has a night. Both will count." if preview.second_night else None,
        preview.clash and f"⛔ {safe(preview.clash)}",
        "-# It rates nobody, since it names no partners. Its loners count only in this night.",
    )
    return box(about, divider(), names, colour=GOLD)


def imported_screen() -> Screen:
    return notice("✅ The night is imported.", "-# **Manage**, on its podium, can remove it again.")
