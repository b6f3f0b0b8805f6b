"""A night before it starts: its sign-up, and the pings that lead up to the hour."""

from collections.abc import Iterable, Iterator

from bot.chat.widgets import parts
from bot.chat.widgets.parts import Part, Screen, Style, box, button, divider, row, text
from bot.features.nights.dates import Closing, Step
from bot.features.nights.in_person.views import about_rounds
from bot.features.nights.model import Night, Seeding
from bot.features.nights.rules.rounds import length_of, sign_up_ends
from bot.features.nights.rules.timetable import CHECK_IN_SECONDS
from bot.features.nights.screens import words as say
from bot.features.nights.screens.places import OWN_PAGE, manage_button
from bot.features.nights.venue import Where
from bot.gathering.model import Stage
from bot.gathering.screens.planning import zone_note
from bot.gathering.screens.words import best_of, moment, ping, rules_changed, shown, some
from bot.people.accounts import mention
from bot.text.words import count, rules_line
from db.settings import GuildSettings
from euchre.tournaments.charts import FEWEST_PLAYERS, MOST_PLAYERS

_REMINDER = Step.ANNOUNCED, Step.REMINDED
_UNANNOUNCED = Closing.MISSED, Closing.NOT_STARTED
_SEEDED = {
    Seeding.RATING: "seeded by rating",
    Seeding.STANDINGS: "seeded by the league's standings",
    Seeding.RANDOM: "drawn at random",
}


def join_button(night: Night) -> Part:
    if night.checking_in:
        return button("Check in", f"night-check-in:{night.id}", Style.GOOD)
    return button("Join", f"night-join:{night.id}", Style.GOOD)


def leave_button(night: Night) -> Part:
    return button("Leave", f"night-leave:{night.id}")


def invite_button(night: Night) -> Part:
    return button("Invite", f"invite:night:{night.id}")


def start_button(night: Night) -> Part:
    return button("Start", f"night-start:{night.id}", Style.PRIMARY)


def partner_picker(night: Night) -> Part:
    return parts.picker(parts.USER_MENU, f"night-partner:{night.id}", "Choose your partner")


def when_line(night: Night) -> str | None:
    if (plan := night.timetable) is None:
        return None
    repeats = {0: "", 1: " · every week"}.get(plan.every, f" · every {plan.every} weeks")
    off = [f"{one.day.day} {one.day:%b}" for one in plan.departures if one.skipped]
    skips = f"\n-# No night on {', '.join(off[:6])}" + f" and {len(off) - 6} more" * (len(off) > 6)
    moved = [
        f"{one.day.day} {one.day:%b}" for one in plan.departures if one.where and not one.skipped
    ]
    other = "Online" if plan.where is Where.IN_PERSON else "In person"
    elsewhere = f"\n-# {other} on {some(moved)}" * bool(moved)
    return f"📅 {moment(plan.starts_at)}{repeats}{skips if off else ''}{elsewhere}"


def _entered(night: Night) -> str:
    def name(player: int) -> str:
        return "✅ " * night.entrants[player].checked_in + shown(night.entrants[player].name)

    if not night.in_teams:
        return ", ".join(map(name, night.present))
    return "\n".join(
        " & ".join(name(p) for p in team if p is not None) for team in night.teams_now()
    )


def _how_it_starts(night: Night) -> str:
    if night.checking_in and night.in_person:
        return "**Check-in is open.** Press **Check in** when you are there."
    if night.checking_in:
        return "**Check-in is open.** The night starts with those who press **Check in**."
    if night.timetable:
        return f"-# Check-in opens {CHECK_IN_SECONDS // 60} minutes before, and I will ping you."
    organiser = mention(night.organiser_id, "The organiser")
    lapses = f"Otherwise the sign-up closes on <t:{int(sign_up_ends(night))}:D>."
    return f"-# {organiser} starts the night. {lapses}"


def _unlisted(night: Night) -> str | None:
    if night.timetable and night.timetable.unlisted and not night.checking_in:
        return "⚠️ This is not in the server's Events: I lack **Create Events**, or it is full."
    return None


def sign_up_screen(night: Night) -> Screen:
    entered = len(night.present)
    short = FEWEST_PLAYERS - entered
    room = f"{short} more to start" if short > 0 else f"room for {MOST_PLAYERS - entered} more"
    room = "full" if entered == MOST_PLAYERS else room
    if night.checking_in:
        lacking = FEWEST_PLAYERS - len(night.checked_in)
        room = f"{len(night.checked_in)} checked in" + f", {lacking} more to start" * (lacking > 0)
    spare = "Computers fill any spare seats."
    if night.has_byes:
        spare = "Anyone left over has a bye, in turn."
    length = count(length_of(night), "round") + ("" if night.length else " at this head count")
    if night.knockout:
        spare = "The top seeds get any byes."
        length = f"{best_of(night.best_of)}, {_SEEDED[night.seeding]}"
    last = night.previous_id and button(
        "Last night", f"night-standings:{night.previous_id}:{OWN_PAGE}"
    )
    screen = box(
        text(
            f"## {say.title(night)}",
            when_line(night),
            f"{say.ABOUT[night.format]} {spare}",
            f"-# {length} · {about_rounds(night) if night.in_person else rules_line(night.rules)}",
            None if night.in_person else rules_changed(night.overridden),
        ),
        divider(),
        text(f"**{count(entered, 'player')}** · {room}", _entered(night)),
        text(say.moderator_warning(night), _unlisted(night), _how_it_starts(night)),
        # A night with a time starts by itself. Its organiser finds Start under Manage.
        row(
            join_button(night),
            leave_button(night),
            manage_button(night) if night.timetable or night.in_person else start_button(night),
        ),
        row(invite_button(night), last or None),
        partner_picker(night) if night.in_teams else None,
        colour=parts.GOLD,
    )
    return Screen([screen])


def why_not_played(night: Night) -> str:
    return {
        Closing.SKIPPED: "The organiser has skipped this one.",
        Closing.TOO_FEW: (
            f"Called off: {len(night.checked_in)} checked in, and it needs {FEWEST_PLAYERS}."
        ),
        Closing.MISSED: "Called off: I was offline when it should have started. Sorry.",
        Closing.NOT_STARTED: "Called off: nobody started it.",
        None: "Called off before there were any scores.",
    }[night.closing]


def news(old: Night, new: Night) -> Iterator[Screen]:
    """The pings that a change calls for."""

    def users(night: Night, players: Iterable[int]) -> list[int]:
        return [user for player in players if (user := night.entrants[player].user_id)]

    signed_up, title = users(new, new.present), f"**{say.title(new)}**"
    was, plan = old.timetable, new.timetable
    if was and plan and old.stage is Stage.SIGN_UP:
        when = moment(plan.starts_at)
        if new.stage is Stage.OVER and new.closing not in _UNANNOUNCED and signed_up:
            yield ping(signed_up, f"{title} · {why_not_played(new)}")
        elif new.stage is Stage.PLAYING:
            if left_out := [user for user in users(old, old.present) if user not in signed_up]:
                said = "The night has started without you, as you had not checked in."
                yield ping(left_out, said, *([] if new.knockout else [join_button(new)]))
        elif new.checking_in and (not old.checking_in or plan.delayed_at != was.delayed_at):
            sorry = "Sorry, I was offline. " * plan.delayed
            said = f"{sorry}{title} starts <t:{int(plan.starts_at)}:R>. Press **Check in** to play."
            yield ping(signed_up, said, join_button(new))
        elif signed_up and plan.starts_at != was.starts_at and not plan.delayed:
            yield ping(signed_up, f"{title} has moved to {when}.", leave_button(new))
        elif signed_up and new.where is not old.where:
            yield ping(signed_up, f"The night of {when} is now **{new.where}**.", leave_button(new))
        elif signed_up and not plan.quiet and (was.step, plan.step) == _REMINDER:
            yield ping(signed_up, f"You are in for the {title}: {when}.", leave_button(new))
    if new.stage is Stage.PLAYING and len(old.rounds) == len(new.rounds):
        fresh = (new.sittings[index] for index, _ in old.unfinished)
        if dropped := users(new, (player for sitting in fresh for player in sitting.dropped)):
            said = "You made no move in that round, so it is not yours, and I will not seat you"
            yield ping(dropped, f"{said} again until you press **Join**.", join_button(new))


def opened_screen(
    night: Night, series: str | None, settings: GuildSettings, attaches: bool
) -> Screen:
    """For its organiser."""
    plan = night.timetable
    no_files = "Without **Attach Files** here, I cannot send pictures or the CSV."
    by_hand = "Press **Join** to play, and **Start** when everyone is in."
    starts = "The night starts by itself." if plan else by_hand
    if night.in_person:
        starts = "On the night, `/night manage` adds whoever is there, and starts it."
    return parts.notice(
        f"Sign-up is open. {starts}",
        when_line(night),
        f"Nights here count towards **{shown(series)}**." if series else None,
        rules_changed(night.overridden),
        zone_note(settings) if plan else None,
        f"-# `/night manage` can {'move it or ' * bool(plan)}call it off.",
        None if attaches else no_files,
        buttons=[manage_button(night, style=Style.PRIMARY)] * night.in_person,
    )
