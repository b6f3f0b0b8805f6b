"""Tables, scores and the clock, said in words."""

from bot.chat.widgets.parts import Part, Style, button
from bot.features.nights.in_person.scores import Entry
from bot.features.nights.in_person.views import Table
from bot.features.nights.model import Night
from bot.features.nights.rules.rounds import is_played_out
from bot.gathering.screens.words import shown
from bot.text.words import count, score_words

#: With this many letters to a name, sixteen tables fit in a message beside the standings.
SHORT = 20


def pair(table: Table, side: int, longest: int = SHORT) -> str:
    """As typed, for a label or a menu."""
    return " & ".join(n if len(n) <= longest else f"{n[: longest - 1]}…" for n in table.side(side))


def table_line(table: Table, entry: Entry | None = None) -> str:
    """With its score, or else with that of `entry`."""
    entry = entry or table.entry
    us, them = (" & ".join(shown(name, SHORT) for name in table.side(side)) for side in (0, 1))
    return f"{us} {f'**{score_words(entry.score)}**' if entry else 'v'} {them}"


def loners_line(table: Table, entry: Entry | None = None) -> str | None:
    entry = entry or table.entry
    made = zip(table.names, entry.loners if entry else (), strict=False)
    named = [f"{shown(name, SHORT)} {number}" for name, number in made if number]
    return f"-# Loners: {', '.join(named)}" if named else None


def place(table: Table) -> str:
    return f"Round {table.round}, table {table.number}"


def status_line(night: Night) -> str:
    """Of one that has started."""
    number = len(night.rounds)
    if night.unfinished:
        scored = len(night.sittings) - len(night.unfinished)
        return f"**{night.round_name(number)}** · {scored} of {len(night.sittings)} scores in"
    if is_played_out(night):
        return "**The last round is over**"
    return f"**{night.round_name(number)}** is over. The organiser seats the next."


def clock_line(night: Night) -> str | None:
    if (clock := night.clock) is None:
        return None
    if clock.ends_at:
        return f"⏱️ Time is up <t:{int(clock.ends_at)}:R>"
    if clock.time_is_up:
        return "⏰ **Time is up.** Finish the hand, and enter your score."
    left = count(max(round(clock.left / 60), 1), "minute")
    return f"⏸️ Paused, with {left} left" if clock.started else f"⏱️ {left}, not started yet"


def dispute_button(night: Night, entry: Entry) -> Part:
    return button("Dispute", f"room-dispute:{night.id}:{entry.packed}", Style.DANGER)


def my_table_button(night: Night) -> Part:
    style = Style.PLAIN if night.in_person else Style.PRIMARY
    return button("My table", f"night-table:{night.id}", style)
