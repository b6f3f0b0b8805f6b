"""The organiser's controls."""

from collections.abc import Mapping
from enum import StrEnum

import discord

from bot.chat.widgets import parts
from bot.chat.widgets.parts import Part, Screen, Style, box, button, row, text
from bot.chat.widgets.phrases import SIDE_MARKS
from bot.core.refusal import Refusal
from bot.features.nights import views
from bot.features.nights.model import Night
from bot.features.nights.rules.corrections import correctable
from bot.features.nights.rules.timetable import coming_dates
from bot.features.nights.screens import words as say
from bot.features.nights.screens.board import status_line
from bot.features.nights.screens.sign_up import start_button, when_line
from bot.gathering.model import Presence, Stage
from bot.gathering.screens import asking
from bot.gathering.screens.words import shown, some
from bot.tables.projection import Projection
from bot.text.words import count, score_words
from euchre.tournaments.sheets import Sheet

LONG_WAIT = 60
DATES_A_PAGE = 25


class Control(StrEnum):
    PAUSE = "pause"
    RESUME = "resume"
    FORCE = "force"
    SKIP_BREAK = "next"
    END = "end"
    SKIP_NIGHT = "skip"
    STOP_REPEATING = "once"


def _control(night: Night, label: str, control: Control, style: Style, ask: bool = False) -> Part:
    prefix = "night-ask" if ask else "night-do"
    return button(label, f"{prefix}:{night.id}:{len(night.rounds)}:{control}", style)


def _back(night: Night, label: str = "Back") -> Part:
    return button(label, f"night-manage:{night.id}")


def _correctable_rounds(night: Night) -> list[int]:
    return [number for number in range(len(night.rounds)) if correctable(night, number)]


def _hold_ups(tables: Mapping[int, Projection], now: float) -> list[str]:
    """Who is keeping the round waiting, which a private thread would hide from the organiser."""
    lines = [
        f"⏳ Table {index + 1} has waited for {shown(person.name)} "
        f"since <t:{int(table.waiting_since)}:R>"
        for index, table in sorted(tables.items())
        if (person := table.awaited) and now - table.waiting_since > LONG_WAIT
    ]
    seats = (seat for table in tables.values() if not table.hurried for seat in table.seats)
    away = [shown(seat.person.name) for seat in seats if seat.person and seat.away]
    return [*lines, f"💤 A computer is playing for {some(away)}"] if away else lines


def manage_screen(
    night: Night, tables: Mapping[int, Projection], now: float, done: str | None = None
) -> Screen:
    running = night.stage is not Stage.OVER and not night.ending
    flow, over = [], night.stage is Stage.OVER and night.started_at
    if running and night.stage is Stage.PLAYING:
        toggle = Control.RESUME if night.paused else Control.PAUSE
        flow.append(_control(night, toggle.title(), toggle, Style.PRIMARY))
        if night.unfinished:
            flow.append(_control(night, "Finish the round", Control.FORCE, Style.PLAIN, ask=True))
        else:
            flow.append(_control(night, "Next round now", Control.SKIP_BREAK, Style.PLAIN))
    repeats = night.timetable is not None and night.timetable.every > 0
    signing_up = night.stage is Stage.SIGN_UP
    if signing_up:
        flow += [start_button(night), button("Sign-up", f"night-show:{night.id}")]
    if signing_up and night.timetable:
        flow.append(button("Move it", f"night-move:{night.id}"))
    pairing = parts.picker(
        parts.USER_MENU, f"night-pair:{night.id}", "Set a pair: choose two", most=2
    )
    scored = _correctable_rounds(night)
    correct = button("Correct a score", f"night-scores:{night.id}:{scored[-1]}") if scored else None
    end = _control(night, "End the night", Control.END, Style.DANGER, ask=True)
    if signing_up and repeats:
        end = _control(night, "Skip this one", Control.SKIP_NIGHT, Style.DANGER, ask=True)
    stop = _control(night, "Stop repeating", Control.STOP_REPEATING, Style.PLAIN, ask=True)
    later = button("Skip a later date", f"night-dates:{night.id}:0")
    last = night.previous_id and button("Last night", f"night-manage:{night.previous_id}")
    who = "Remove a player" if night.stage is Stage.SIGN_UP else "Substitute or remove…"
    screen = box(
        text(
            f"### Manage the {say.title(night).lower()}",
            status_line(night) + f" · played <t:{int(night.started_at)}:D>" * bool(over),
            f"-# {count(len(night.present), 'player')} in <#{night.channel_id}>"
            + f" · {len(night.checked_in)} checked in" * night.checking_in,
            *_hold_ups(tables, now),
            say.moderator_warning(night) if running else None,
            done and f"✅ {done}",
        ),
        row(*flow),
        pairing if signing_up and night.in_teams else None,
        parts.picker(parts.USER_MENU, f"night-player:{night.id}", who) if running else None,
        row(correct, _back(night, "Refresh"), last or None),
        row(end, *([later, stop] if repeats else [])) if running else None,
    )
    return Screen([screen])


def dates_screen(night: Night, page: int, done: str | None = None) -> Screen:
    plan = night.timetable
    dates = coming_dates(plan) if plan else []
    if plan is None or not dates[page * DATES_A_PAGE :]:
        raise Refusal("This night does not repeat any more.")
    options = [
        parts.option(f"🚫 {day:%a} {day.day} {day:%b %Y}", f"{day} 0", "Skipped. Choose to hold it")
        if plan.departure(day).skipped
        else parts.option(f"{day:%a} {day.day} {day:%b %Y}", f"{day} 1")
        for day in dates[page * DATES_A_PAGE :][:DATES_A_PAGE]
    ]
    more = len(dates) > (page + 1) * DATES_A_PAGE
    screen = box(
        text("### Skip a later date", when_line(night), done and f"✅ {done}"),
        parts.menu(f"night-date:{night.id}:{page}", "Choose a date", options),
        row(
            button("Earlier", f"night-dates:{night.id}:{page - 1}") if page else None,
            button("Later", f"night-dates:{night.id}:{page + 1}") if more else None,
            _back(night),
        ),
    )
    return Screen([screen])


def confirm_screen(night: Night, control: Control) -> Screen:
    if control is Control.FORCE:
        label = "Finish the round"
        effect = "Computers play out every unfinished table at once, and those scores count."
    elif control is Control.SKIP_NIGHT:
        label = "Skip this one"
        effect = "Those who signed up are told, and the sign-up for the next one opens."
    elif control is Control.STOP_REPEATING:
        label, effect = "Stop repeating", "This night still goes ahead, and is the last."
    else:
        label, effect = "End the night", "The sign-up closes, and nothing is played."
        if night.rounds:
            effect = "Games still being played are called off. The finished ones decide the podium."
    confirm = _control(night, label, control, Style.DANGER)
    return parts.notice(f"**{label}?** {effect}", buttons=[confirm, _back(night)])


def player_screen(night: Night, user_id: int) -> Screen:
    player = night.player(user_id)
    if player is None:
        raise Refusal("They have not joined this night.")
    entrant = night.entrants[player]
    here = entrant.presence is Presence.HERE
    tables = (f"is at table {i + 1}" for i, s in night.unfinished if player in s.seated)
    where = next(tables, "is not at a table just now") if here else "is no longer playing"
    playing = night.stage is Stage.PLAYING
    remove = button("Remove", f"night-remove:{night.id}:{user_id}", Style.DANGER)
    substitute = parts.picker(
        parts.USER_MENU, f"night-sub:{night.id}:{user_id}", "Choose a substitute"
    )
    screen = box(
        text(
            f"**{shown(entrant.name)}** {where}.",
            "-# A substitute takes the seat at once, and plays the rest of the night." * playing,
            "-# Someone who is removed cannot join again." * here,
        ),
        substitute if playing else None,
        row(remove if here else None, _back(night)),
    )
    return Screen([screen])


def _side(night: Night, sheet: Sheet, side: int) -> str:
    return " & ".join(name[:20] for name in views.names(night, sheet.players[side::2]))


def _score(sheet: Sheet) -> str:
    return score_words(sheet.score) if sheet.score and sheet.counts else "no result"


def scores_screen(night: Night, number: int) -> Screen:
    sheets = correctable(night, number)
    if not sheets:
        raise Refusal("That round has no score to correct yet.")
    rounds = [
        parts.option(f"Round {n + 1}", str(n), chosen=n == number)
        for n in _correctable_rounds(night)
    ]
    tables = [
        parts.option(
            f"Table {index + 1}: {_score(sheet)}",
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
        row(_back(night)),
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
    return asking.form(title, f"night-correct:{night.id}:{number}:{index}", fields)


def correction_screen(night: Night, what: str, changes: list[str], custom_id: str) -> Screen:
    correct = button("Correct it", custom_id, Style.DANGER)
    return asking.confirm(f"**Make {what}?**", changes, correct, _back(night))
