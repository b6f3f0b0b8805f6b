"""The organiser's controls."""

from collections.abc import Mapping
from enum import StrEnum

from bot.chat.widgets import parts
from bot.chat.widgets.parts import Part, Screen, Style, box, button, row, text
from bot.core.refusal import Refusal
from bot.features.nights.in_person import course
from bot.features.nights.model import Night
from bot.features.nights.rules import rounds, timetable
from bot.features.nights.rules.corrections import correctable
from bot.features.nights.rules.timetable import coming_dates
from bot.features.nights.screens import words as say
from bot.features.nights.screens.board import status_line
from bot.features.nights.screens.in_person.desk import more_controls
from bot.features.nights.screens.places import manage_button
from bot.features.nights.screens.sign_up import start_button, when_line
from bot.features.nights.venue import Where
from bot.gathering.model import Change, Presence, Stage
from bot.gathering.screens.words import shown, some
from bot.tables.projection import Projection
from bot.text.words import count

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


def _end(night: Night, number: int) -> Night:
    if night.rounds and not number:  # They were told that nothing had been played.
        raise Refusal(rounds.OUT_OF_DATE)
    return course.finish(night) if night.in_person and night.rounds else rounds.end(night)


def effect_of(control: Control, number: int, now: float) -> tuple[Change[Night], str]:
    """The change, and what to say once it is made. `number` is the round that was on show."""
    controls: dict[Control, tuple[Change[Night], str]] = {
        Control.PAUSE: (lambda n: rounds.set_paused(n, True), "Every table is paused."),
        Control.RESUME: (lambda n: rounds.set_paused(n, False), "Play goes on."),
        Control.FORCE: (
            lambda n: rounds.force(n, number),
            "Computers are finishing the round.",
        ),
        Control.SKIP_BREAK: (lambda n: rounds.skip_break(n, number, now), "The break is over."),
        Control.END: (lambda n: _end(n, number), "You have ended the night."),
        Control.SKIP_NIGHT: (timetable.skip, "Skipped. The next sign-up is open."),
        Control.STOP_REPEATING: (timetable.stop_repeating, "This night is the last."),
    }
    return controls[control]


def _control(night: Night, label: str, control: Control, style: Style, ask: bool = False) -> Part:
    prefix = "night-ask" if ask else "night-do"
    return button(label, f"{prefix}:{night.id}:{len(night.rounds)}:{control}", style)


def correctable_rounds(night: Night) -> list[int]:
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
    dealt = not night.in_person
    if running and dealt and night.stage is Stage.PLAYING:
        toggle = Control.RESUME if night.paused else Control.PAUSE
        flow.append(_control(night, toggle.title(), toggle, Style.PRIMARY))
        if night.unfinished:
            flow.append(_control(night, "Finish the round", Control.FORCE, Style.PLAIN, ask=True))
        else:
            flow.append(_control(night, "Next round now", Control.SKIP_BREAK, Style.PLAIN))
    repeats = night.timetable is not None and night.timetable.every > 0
    signing_up = night.stage is Stage.SIGN_UP
    if signing_up:
        flow += [start_button(night)] * dealt + [button("Sign-up", f"night-show:{night.id}")]
    if signing_up and night.timetable:
        flow.append(button("Move it", f"night-move:{night.id}"))
    pairing = parts.picker(
        parts.USER_MENU, f"night-pair:{night.id}", "Set a pair: choose two", most=2
    )
    scored = correctable_rounds(night) if dealt else []
    correct = button("Correct a score", f"night-scores:{night.id}:{scored[-1]}") if scored else None
    end = _control(night, "End the night", Control.END, Style.DANGER, ask=True)
    if signing_up and repeats:
        end = _control(night, "Skip this one", Control.SKIP_NIGHT, Style.DANGER, ask=True)
    stop = _control(night, "Stop repeating", Control.STOP_REPEATING, Style.PLAIN, ask=True)
    later = button("Change a date", f"night-dates:{night.id}:0")
    last = night.previous_id and button("Last night", f"night-manage:{night.previous_id}")
    wall = button("Wall and phones", f"night-wall:{night.id}")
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
        *([] if dealt else more_controls(night)),
        pairing if signing_up and dealt and night.in_teams else None,
        parts.picker(parts.USER_MENU, f"night-player:{night.id}", who)
        if running and dealt
        else None,
        row(correct, manage_button(night, "Refresh" if dealt else "Back"), wall, last or None),
        row(end, *([later, stop] if repeats else [])) if running else None,
    )
    return Screen([screen])


def _other(where: Where) -> Where:
    return Where.ONLINE if where is Where.IN_PERSON else Where.IN_PERSON


def _where_button(night: Night) -> Part | None:
    where, movable = _other(night.where), night.stage is Stage.SIGN_UP and not night.secret
    custom_id = f"night-where:{night.id}:{where}"
    return button(f"Play the next one {where}", custom_id) if movable else None


def dates_screen(night: Night, page: int, done: str | None = None) -> Screen:
    plan = night.timetable
    dates = coming_dates(plan) if plan else []
    if plan is None or not dates[page * DATES_A_PAGE :]:
        raise Refusal("This night does not repeat any more.")
    options, places = [], []
    for day in dates[page * DATES_A_PAGE :][:DATES_A_PAGE]:
        name, one = f"{day:%a} {day.day} {day:%b %Y}", plan.departure(day)
        where, why = one.where or plan.where, "Skipped. Choose to hold it" * one.skipped
        options.append(parts.option("🚫 " * one.skipped + name, f"{day} {not one.skipped:d}", why))
        other = _other(where)
        places.append(
            parts.option(f"{name}: {where}", f"{day} {other}", f"Choose to play it {other}")
        )
    more = len(dates) > (page + 1) * DATES_A_PAGE
    moving = parts.menu(f"night-date-where:{night.id}:{page}", "Online or in person", places)
    screen = box(
        text("### Change a date", when_line(night), done and f"✅ {done}"),
        parts.menu(f"night-date:{night.id}:{page}", "Skip a date", options),
        None if night.secret else moving,
        row(_where_button(night)),
        row(
            button("Earlier", f"night-dates:{night.id}:{page - 1}") if page else None,
            button("Later", f"night-dates:{night.id}:{page + 1}") if more else None,
            manage_button(night, "Back"),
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
        if night.rounds and night.in_person:
            effect = "The scores that are in decide the podium. You can still correct them."
    confirm = _control(night, label, control, Style.DANGER)
    return parts.notice(f"**{label}?** {effect}", buttons=[confirm, manage_button(night, "Back")])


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
        row(remove if here else None, manage_button(night, "Back")),
    )
    return Screen([screen])
