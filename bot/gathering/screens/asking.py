"""Questions to an organiser or a player: a form, their time zone, or which time they meant."""

from collections.abc import Callable, Sequence
from zoneinfo import ZoneInfo

import discord

from bot.chat.widgets.forms import form
from bot.chat.widgets.parts import (
    Part,
    Screen,
    Style,
    button,
    menu,
    notice,
    option,
    row,
    rows,
    safe,
    text,
)
from bot.core.times import LONGEST, check_length, hour_of, spelled
from bot.core.zones import COMMON
from bot.tables.setup import Person
from bot.text.words import listed
from db.people import account_of


def when_form(title: str, custom_id: str, label: str) -> discord.ui.Modal:
    return form(title, custom_id, {"when": (label, None)}, LONGEST)


def which_time(times: Sequence[float], zone: ZoneInfo, custom_id: Callable[[int], str]) -> Screen:
    choices = [button(spelled(at, zone), custom_id(int(at)), Style.PRIMARY) for at in times]
    return Screen([text(f"**Which do you mean?** These are in {zone}."), *rows(choices, 1)])


def which_zone(custom_id: str, typed: str, now: float) -> Screen:
    """Each choice carries what was `typed`, which `planning.zone_answered` hands back."""
    check_length(typed)
    options = [
        option(label, f"{name} {typed}", f"It is {hour_of(now, ZoneInfo(name))} there")
        for name, label in COMMON.items()
    ]
    question = "**Which time zone is this server in?** I ask only once."
    elsewhere = "-# Not listed? Set it with `/euchre-admin settings time_zone:`, and try again."
    return Screen([text(question, elsewhere), menu(custom_id, "Time zone", options)])


def person_option(person_id: int, name: str, description: str = "") -> Part:
    return option(name, f"{person_id} {name}"[:100], description)


def person_in(value: str) -> Person:
    person_id, _, name = value.partition(" ")
    return Person(int(person_id), name)


def who_is(name: str, likely: Sequence[Person], custom_id: str, *others: Part | None) -> Screen:
    """The answer is a `person_option`, whose id is 0 for someone new."""
    options = [
        person_option(*one, "On Discord" if account_of(one.id) else "Has no Discord here")
        for one in likely
    ]
    options.append(option(f"Someone new: {name}", f"0 {name}"))
    like = f"That is like {listed([safe(one.name) for one in likely])}." if likely else None
    asked = text(f"### Who is {safe(name)}?", like), menu(custom_id, "Choose", options)
    return Screen([*asked, *filter(None, [row(*others)])])


def confirm(question: str, changes: Sequence[str], yes: Part, no: Part) -> Screen:
    """`changes` have no markup."""
    return notice(question, *(f"⚠️ {safe(change)}" for change in changes[:8]), buttons=[yes, no])
