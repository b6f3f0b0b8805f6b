"""Correcting a table's score."""

import discord

from bot.chat.delivery.interactions import Interaction
from bot.chat.widgets import forms, parts
from bot.chat.widgets.parts import Screen, Style, box, button, row, text
from bot.chat.widgets.phrases import SIDE_MARKS
from bot.core.refusal import Refusal
from bot.features.nights import views
from bot.features.nights.model import Night
from bot.features.nights.rules.corrections import correctable, sheet_to_correct
from bot.features.nights.screens.manage import correctable_rounds
from bot.features.nights.screens.places import manage_button
from bot.gathering.screens import asking, planning
from bot.text.words import score_words
from euchre.scorebook.in_person import doubt_about_score
from euchre.tournaments.sheets import MOST_POINTS, MOST_POINTS_A_HAND, Sheet


def _side(night: Night, sheet: Sheet, side: int) -> str:
    return " & ".join(name[:20] for name in views.names(night, sheet.players[side::2]))


def score_of(sheet: Sheet) -> str:
    """A form or a button carries this, so that it replaces no later score without asking."""
    return score_words(sheet.score) if sheet.score and sheet.counts else "no result"


def changed_since(night: Night, number: int, index: int, seen: str) -> list[str]:
    now = score_of(sheet_to_correct(night, number, index))
    return [f"That score has since been changed to {now}."] * (seen not in ("", now))


def scores_screen(night: Night, number: int) -> Screen:
    sheets = correctable(night, number)
    if not sheets:
        raise Refusal("That round has no score to correct yet.")
    rounds = [
        parts.option(f"Round {n + 1}", str(n), chosen=n == number)
        for n in correctable_rounds(night)
    ]
    tables = [
        parts.option(
            f"Table {index + 1}: {score_of(sheet)}",
            str(index),
            f"{_side(night, sheet, 0)} vs {_side(night, sheet, 1)}",
        )
        for index, sheet in sheets.items()
    ]
    screen = box(
        text(
            "### Correct a score",
            "-# Its players are told. The standings, the series and the ratings follow.",
        ),
        parts.menu(f"night-scores-round:{night.id}", "Round", rounds),
        parts.menu(f"night-score:{night.id}:{number}", "Choose a table", tables),
        row(manage_button(night, "Back")),
    )
    return Screen([screen])


def score_form(night: Night, number: int, index: int, sheet: Sheet) -> discord.ui.Modal:
    fields: dict[str, tuple[str, str | None]] = {}
    if night.secret:
        fields["hand"] = f"Which hand, from 1 to {len(sheet.lines)}", None
    for side in (0, 1):
        old = str(sheet.score[side]) if sheet.score and not night.secret else None
        label = f"{SIDE_MARKS[side]} {_side(night, sheet, side)}"[:36] + ": points"
        fields[f"side{side}"] = label, old
    title = f"Round {number + 1}, table {index + 1}"
    return forms.form(title, f"night-correct:{night.id}:{number}:{index}:{score_of(sheet)}", fields)


def typed_score(interaction: Interaction, night: Night) -> tuple[int, tuple[int, int]]:
    """The form's answers: the hand from 1, or 0 for the whole round, and the points."""
    hands = night.rules.hands
    hand = planning.number_in(interaction, "hand", "The hand", 1, hands) if night.secret else 0
    most = MOST_POINTS_A_HAND * (1 if night.secret else hands) or MOST_POINTS
    return hand, planning.score_in(interaction, "A side's points", most)


def correction_question(
    night: Night, number: int, index: int, hand: int, score: tuple[int, int], changes: list[str]
) -> Screen | None:
    """None if there is nothing to warn of."""
    rules = night.rules.with_options({"hands": 1}) if night.secret else night.rules
    if not (warnings := [*filter(None, [doubt_about_score(rules, score)]), *changes]):
        return None
    what = f"round {number + 1}, table {index + 1}" + f", hand {hand}" * bool(hand)
    custom_id = f"night-corrected:{night.id}:{number}:{index}:{hand}:{score[0]}:{score[1]}"
    seen = score_of(night.rounds[number].sittings[index].sheet)
    yes = button("Correct it", f"{custom_id}:{seen}", Style.DANGER)
    return asking.confirm(
        f"**Make {what} {score_words(score)}?**", warnings, yes, manage_button(night, "Back")
    )
