"""The organiser's screen. Its one coloured button is always the next thing to do."""

from collections.abc import Sequence

import discord

from bot.chat.widgets import parts
from bot.chat.widgets.forms import text_form
from bot.chat.widgets.parts import Part, Screen, Style, box, button, notice, row, safe, text
from bot.features.nights.in_person import course, round_sheet, views
from bot.features.nights.in_person.course import Action
from bot.features.nights.in_person.scores import Entry
from bot.features.nights.in_person.views import Step, Table
from bot.features.nights.model import Night
from bot.features.nights.rules.rounds import length_of
from bot.features.nights.screens import words as say
from bot.features.nights.screens.in_person import words
from bot.features.nights.screens.in_person.table import accept_button, form_button
from bot.features.nights.screens.places import manage_button
from bot.features.nights.screens.sign_up import when_line
from bot.features.nights.venue import RoundLength, Unit
from bot.gathering.model import Stage
from bot.gathering.screens.words import shown
from bot.text.words import count, score_words

LENGTHS = {
    Unit.HANDS: (4, 5, 6, 8, 10, 12, 16),
    Unit.TARGET: (5, 7, 10, 11, 15, 21),
    Unit.MINUTES: (10, 12, 15, 20, 25, 30, 40, 45, 60),
}
FAULTS_SHOWN = 6


def _do(night: Night, label: str, action: Action, style: Style = Style.PLAIN) -> Part:
    return button(label, f"room-do:{night.id}:{len(night.rounds)}:{action}", style)


def _scores_button(night: Night, is_next: bool = True) -> Part:
    style = Style.PRIMARY if is_next else Style.PLAIN
    return button("Enter scores", f"room-round:{night.id}:{len(night.rounds)}", style)


def _controls(night: Night) -> list[Part]:
    """The next step first."""
    step, found = views.next_step(night), []
    if step is Step.ADD:
        unsure = len(night.unsure_names)
        label = f"Check {count(unsure, 'name')}" if unsure else "Add players"
        found.append(button(label, f"room-people:{night.id}", Style.PRIMARY))
    elif step is Step.SETTLE and (table := views.disputed(night)[0]).entry:
        found.append(form_button(night, table, f"Settle table {table.number}", Style.PRIMARY))
        found.append(accept_button(night, table.entry))
    if night.unfinished:
        found.append(_scores_button(night, step is Step.SCORES))
    for label, action, is_next in views.controls(night):
        found.append(_do(night, label, action, Style.PRIMARY if is_next else Style.PLAIN))
    return sorted(found, key=lambda one: one["style"] != Style.PRIMARY)


def length_menu(night: Night) -> Part:
    offered = [RoundLength(unit, number) for unit, numbers in LENGTHS.items() for number in numbers]
    options = [
        parts.option(
            f"Each round: {one}", f"{one.unit} {one.number}", chosen=one == night.round_length
        )
        for one in dict.fromkeys([*offered, night.round_length])
    ]
    return parts.menu(f"room-length:{night.id}", "How long is a round?", options)


def _loners_button(night: Night) -> Part:
    label = f"Loners: {'counted' if night.loners else 'not counted'}"
    return button(label, f"room-loners:{night.id}:{not night.loners:d}")


def _tables_menu(night: Night, tables: Sequence[Table], placeholder: str) -> Part:
    options = [
        parts.option(
            f"Table {one.number}: {score_words(one.entry.score) if one.entry else 'no score'}",
            str(one.game_id),
            f"{words.pair(one, 0)} v {words.pair(one, 1)}",
        )
        for one in tables
    ]
    return parts.menu(f"room-pick:{night.id}", placeholder, options)


def _state(night: Night) -> list[str | None]:
    if night.stage is Stage.SIGN_UP:
        here = f"**{count(len(night.present), 'player')}**"
        here += f", {len(night.checked_in)} checked in" * night.checking_in
        rounds = f" · {count(length_of(night), 'round')}" * (not night.knockout)
        return [when_line(night), here + rounds]
    if night.stage is Stage.OVER:
        return [f"The night is over · played <t:{int(night.started_at or night.opened_at)}:D>"]
    tables = views.tables(night)
    lines = [words.status_line(night).removesuffix(" The organiser seats the next.")]
    lines += [f"⏳ `{i + 1}` {words.table_line(tables[i])}" for i, _ in night.unfinished]
    if not night.unfinished:  # To be read over before going on.
        lines += [f"`{one.number}` {words.table_line(one)}" for one in tables if one.entry]
    disputes = [
        f"⚠️ **{shown(one.disputed_by)} disputes {words.place(one).lower()}**\n"
        + words.table_line(one)
        for one in views.disputed(night)[:2]
    ]
    return [lines[0], words.clock_line(night), *lines[1:], say.byes_line(night), *disputes]


def desk_screen(night: Night, done: str | None = None, faults: Sequence[str] = ()) -> Screen:
    """`faults` have no markup."""
    signing_up, over = night.stage is Stage.SIGN_UP, night.stage is Stage.OVER
    warnings = [*faults[:FAULTS_SHOWN], *views.warnings(night)[:3]]
    adding = views.next_step(night) is Step.ADD
    screen = box(
        text(f"### {say.title(night)}", *_state(night)),
        text(done and f"✅ {done}", *(f"⚠️ {safe(one)[:180]}" for one in warnings))
        if done or warnings
        else None,
        *parts.rows(_controls(night), 3),
        length_menu(night) if signing_up else None,
        row(_loners_button(night), button("Wall and phones", f"night-wall:{night.id}"))
        if signing_up
        else None,
        _tables_menu(night, views.tables(night), "Enter or correct one table")
        if night.rounds and not over
        else None,
        row(
            None if over or adding else button("Players", f"room-people:{night.id}"),
            button("Correct a score", f"room-rounds:{night.id}:{len(night.rounds)}")
            if over and night.rounds
            else None,
            button("Remove this tally", f"room-untally:{night.id}:0") if night.tally else None,
            None if over else button("Print", f"room-print:{night.id}"),
            button("More", f"night-more:{night.id}"),
            manage_button(night, "Refresh"),
        ),
    )
    return Screen([screen])


def seat_again_button(night: Night) -> Part | None:
    again = button("Seat this round again", f"room-reseat:{night.id}")
    return again if night.may_unseat else None


def seat_again_screen(night: Night) -> Screen:
    return notice(
        "**Seat this round again, with whoever is here now?** Everyone may move, and a game that "
        "has begun will not count.",
        buttons=[
            _do(night, "Seat it again", Action.SEAT_AGAIN, Style.DANGER),
            manage_button(night, "Back"),
        ],
    )


def more_controls(night: Night) -> list[Part | None]:
    """What is seldom needed, for the screen that every night has."""
    if night.stage is not Stage.PLAYING:
        return []
    playing = bool(night.unfinished)
    return [
        length_menu(night),
        row(
            _loners_button(night),
            button("Correct a score", f"room-rounds:{night.id}:{len(night.rounds)}"),
        ),
        row(
            seat_again_button(night),
            _do(night, "Go on without the missing scores", Action.GO_ON) if playing else None,
            _do(night, f"Call {course.EXTENSION} minutes", Action.EXTEND)
            if playing and not night.clock
            else None,
        ),
    ]


def rounds_screen(night: Night, number: int) -> Screen:
    """`number` is from 1."""
    tables = views.tables(night, number - 1)
    rounds = [
        parts.option(f"Round {n}", str(n), chosen=n == number)
        for n in range(1, len(night.rounds) + 1)[-25:]
    ]
    screen = box(
        text(
            f"### Round {number}",
            *(f"`{one.number}` {words.table_line(one)}" for one in tables),
            "-# Its players are told of a change. Standings, series and ratings follow.",
        ),
        _tables_menu(night, tables, "Correct a table"),
        parts.menu(f"room-rounds-pick:{night.id}", "Round", rounds),
        row(manage_button(night, "Back")),
    )
    return Screen([screen])


def round_form(night: Night, missing: Sequence[Table]) -> discord.ui.Modal:
    hint = "The first pair's points come first. Leave a table blank if it is still playing."
    if night.loners:
        hint = "The first pair's points come first. Any loners follow: 10-6 Ann, Cy 2"
    custom_id = f"room-lines:{night.id}:{missing[0].game_id}"
    label = "After each = type a score: 10-6"
    return text_form(
        f"Round {missing[0].round}", custom_id, label, hint, round_sheet.blank(missing)
    )


def questions_screen(
    night: Night, asked: Sequence[tuple[Entry, str]], saved: int, faults: Sequence[str]
) -> Screen:
    tables = [(views.table(night, entry.game_id), entry, why) for entry, why in asked]
    options = [
        parts.option(
            f"Table {table.number}: {score_words(entry.score)} is right",
            f"{entry.packed}:{table.seen}",
            f"{words.pair(table, 0)} v {words.pair(table, 1)}",
        )
        for table, entry, _ in tables
    ]
    screen = box(
        text(
            f"### Check {count(len(asked), 'score')}",
            f"✅ {count(saved, 'other score')} saved." if saved else None,
            *(f"⚠️ **Table {table.number}:** {safe(why)[:130]}" for table, _, why in tables),
            *(f"⚠️ {safe(one)[:180]}" for one in faults[:FAULTS_SHOWN]),
            "-# These are not saved yet.",
        ),
        parts.menu(f"room-sure-of:{night.id}", "Tick any that are right", options, many=True),
        row(_scores_button(night), manage_button(night, "Back")),
        colour=parts.GOLD,
    )
    return Screen([screen])


def paper_screen(night: Night) -> Screen:
    sizes = (("Letter", "letter"), ("A4", "a4"))
    return notice(
        "**Print the seating, a tally and everyone's score card.** On which paper?",
        buttons=[
            *(button(label, f"room-pdf:{night.id}:{size}", Style.PRIMARY) for label, size in sizes),
            manage_button(night, "Back"),
        ],
    )


def untally_screen(night: Night) -> Screen:
    remove = button("Remove it", f"room-untally:{night.id}:1", Style.DANGER)
    said = "**Remove this tally?** It leaves the series. You can import it again."
    return notice(said, buttons=[remove, manage_button(night, "Back")])
