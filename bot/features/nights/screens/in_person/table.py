"""A player's table, the form for its score, and the questions about one."""

from typing import Any

import discord

from bot.chat.delivery.interactions import Interaction
from bot.chat.widgets import forms
from bot.chat.widgets.parts import Part, Screen, Style, button, divider, notice, row, safe, text
from bot.features.nights import views as night_views
from bot.features.nights.in_person import views
from bot.features.nights.in_person.scores import Asker, Entry
from bot.features.nights.in_person.views import Table
from bot.features.nights.model import Night
from bot.features.nights.screens.in_person import words
from bot.features.nights.screens.places import standings_button
from bot.gathering.screens import planning
from bot.gathering.screens.words import shown
from bot.text.words import count

#: For each player, in a menu of 25.
LONERS_OFFERED = 6
NO_LONERS = "none"


def form_button(night: Night, table: Table, label: str, style: Style = Style.PLAIN) -> Part:
    return button(label, f"room-form:{night.id}:{table.game_id}", style)


def accept_button(night: Night, entry: Entry) -> Part:
    return button("Let it stand", f"room-accept:{night.id}:{entry.packed}")


def _score_parts(night: Night, table: Table) -> list[Part | None]:
    if (entry := table.entry) is None:
        enter = form_button(night, table, "Enter score", Style.PRIMARY)
        return [
            text(f"{words.place(table)} has no score yet."),
            row(enter if table.may_enter else None),
        ]
    said = text(
        f"{words.place(table)}: {words.table_line(table)}",
        words.loners_line(table),
        f"-# Entered by {shown(table.entered_by or 'the organiser')}",
        table.disputed_by
        and f"⚠️ {shown(table.disputed_by)} disputes it. Whoever entered it can change it.",
    )
    actions = row(
        form_button(night, table, "Change it") if table.may_enter else None,
        words.dispute_button(night, entry) if table.may_dispute else None,
        accept_button(night, entry) if table.may_accept else None,
    )
    return [said, actions]


def own_screen(night: Night, user_id: int, has_pages: bool) -> Screen:
    """Where they sit now, and their last score and any that is not settled."""
    own, player = views.own_tables(night, Asker(user_id, "")), night.player(user_id)
    now, enter = words.status_line(night), None
    if player is not None and (seat := night_views.seating(night).get(player)):
        table = own.pop(0)
        now = (
            f"## Table {table.number}\n"
            f"You and **{shown(seat.partner)}** against {' & '.join(map(shown, seat.opponents))}\n"
            f"-# {night.round_name(table.round)} · {views.about_rounds(night)}"
        )
        enter = form_button(night, table, "Enter score", Style.PRIMARY)
    elif player is not None and (why := views.why_no_table(night, player)):
        now = f"### {safe(why)}\n{now}"
    shown_too = [*own[:1], *(one for one in own[1:] if one.disputed_by or not one.entry)][:3]
    screen = [text(now, words.clock_line(night) if enter else None), row(enter)]
    for table in shown_too:
        screen += [divider(), *_score_parts(night, table)]
    page = button("Open page", f"night-page:{night.id}") if has_pages else None
    screen.append(row(button("Refresh", f"night-table:{night.id}"), standings_button(night), page))
    return Screen([part for part in screen if part])


def score_form(night: Night, table: Table) -> discord.ui.Modal:
    old, first = table.entry, (table.seat or 0) % 2
    fields = {
        f"side{side}": (
            f"{words.pair(table, side, 17)}: points",
            str(old.score[side]) if old else None,
        )
        for side in (first, 1 - first)
    }
    custom_id = f"room-score:{night.id}:{table.game_id}:{table.seen}"
    options = [
        discord.SelectOption(
            label=f"{name}: {count(made, 'loner')}",
            value=f"{seat} {made}",
            default=bool(old and old.loners[seat] == made),
        )
        for made in range(1, LONERS_OFFERED + 1)
        for seat, name in enumerate(table.names)
    ]
    options.insert(0, discord.SelectOption(label="No loners", value=NO_LONERS))
    form = forms.form(words.place(table), custom_id, fields)
    if night.loners:
        menu: Any = discord.ui.Select(
            custom_id="loners", options=options, min_values=0, max_values=4, required=False
        )
        form.add_item(discord.ui.Label(text="Loners made, if any", component=menu))
    return form


def typed_entry(interaction: Interaction, game_id: int) -> Entry:
    data: Any = interaction.data
    chosen = [one for label in data["components"] for one in label["component"].get("values") or ()]
    loners = [0] * 4
    for seat, made in (map(int, one.split()) for one in chosen if NO_LONERS not in chosen):
        loners[seat] = max(loners[seat], made)
    return Entry(game_id, planning.score_in(interaction, "A side's points"), tuple(loners))


def question_screen(night: Night, table: Table, entry: Entry, why: str) -> Screen:
    keep = button("It is right", f"room-sure:{night.id}:{entry.packed}:{table.seen}")
    return notice(
        f"### Is this right for table {table.number}?",
        words.table_line(table, entry),
        words.loners_line(table, entry),
        f"⚠️ {safe(why)} Nothing is saved yet.",
        buttons=[form_button(night, table, "Type it again", Style.PRIMARY), keep],
    )


def already_screen(night: Night, table: Table) -> Screen:
    said = text("**Another score is already in,** so yours was not saved.")
    return Screen([said, *filter(None, _score_parts(night, table))])
