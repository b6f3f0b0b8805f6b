"""A night that runs by the clock: its reminder, its check-in, its start, and the next one."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from bot.core import times
from bot.core.refusal import Refusal
from bot.features.nights.dates import Closing, Departure, Step, Timetable
from bot.features.nights.model import Night
from bot.features.nights.rules import entering, rounds
from bot.features.nights.venue import Where
from bot.gathering.model import Entrant, Presence, Stage
from euchre.tournaments.charts import FEWEST_PLAYERS
from euchre.tournaments.formats import Format, rules_from_house

REMINDER_SECONDS, CHECK_IN_SECONDS = 24 * 3600, 15 * 60
#: A reminder that is this overdue is left to the call for check-in.
STALE_REMINDER = 12 * 3600
#: Later than this for the hour, the bot was down. Later than the second, the night is off.
LATE, TOO_LATE = 60, 30 * 60
#: The least that people get to check in, when the bot was away during the check-in.
EXTRA_SECONDS = 10 * 60
#: With real cards the organiser starts the night, and has this long after the hour to do so.
WAITS_SECONDS = 2 * 24 * 3600


def starting(
    at: float, zone: ZoneInfo, every: int, length: int, now: float, where: Where = Where.ONLINE
) -> Timetable:
    return _at(Timetable(at, zone.key, times.local(at, zone), every, length, where=where), at, now)


def _at(plan: Timetable, at: float, now: float) -> Timetable:
    # Whoever signs up on the last day needs no reminder.
    step = Step.ANNOUNCED if now < at - REMINDER_SECONDS else Step.REMINDED
    return replace(plan, starts_at=at, step=step, quiet=False, delayed=False)


def next_at(night: Night) -> float:
    """When a sign-up must next be looked at."""
    if (plan := night.timetable) is None:
        return rounds.sign_up_ends(night)
    before = {Step.ANNOUNCED: REMINDER_SECONDS, Step.REMINDED: CHECK_IN_SECONDS}
    return plan.starts_at - before.get(plan.step, -WAITS_SECONDS * night.in_person)


def advance(night: Night, now: float, missed: Callable[[float], float]) -> Night:
    """Take the step that is due. Steps that were missed are skipped, and never caught up.

    `missed` says for how long the bot has been away since a moment.
    """
    plan = night.timetable
    if night.stage is not Stage.SIGN_UP or now < next_at(night):
        return night
    if plan is None:
        longer = replace(night, given_back=missed(night.opened_at))
        return longer if now < next_at(longer) else rounds.end(night)
    late = now - plan.starts_at
    if night.in_person and late >= WAITS_SECONDS:
        return rounds.end(replace(night, closing=Closing.NOT_STARTED))
    if late < 0 or night.in_person:
        step = Step.CHECK_IN if late >= -CHECK_IN_SECONDS else Step.REMINDED
        stale = step is Step.REMINDED and now > next_at(night) + STALE_REMINDER
        return replace(night, timetable=replace(plan, step=step, quiet=stale))
    if late > TOO_LATE:
        return rounds.end(replace(night, closing=Closing.MISSED))
    enough = len(night.checked_in) >= FEWEST_PLAYERS
    owed = min(missed(max(plan.starts_at - CHECK_IN_SECONDS, plan.delayed_at)), CHECK_IN_SECONDS)
    unwatched = (late > LATE or plan.step is not Step.CHECK_IN) and not plan.delayed
    if (owed or unwatched) and not (enough and night.checked_in == night.present):
        later = replace(plan, starts_at=now + max(owed, EXTRA_SECONDS), step=Step.CHECK_IN)
        return replace(night, timetable=replace(later, quiet=False, delayed=True, delayed_at=now))
    if enough:
        return start(night, now)
    return rounds.end(replace(night, closing=Closing.TOO_FEW))


def start(night: Night, now: float) -> Night:
    """Once check-in is open, with those who have checked in. The rest may still join late."""
    if night.checking_in:
        if len(night.checked_in) < FEWEST_PLAYERS:
            raise Refusal(
                f"A night needs {FEWEST_PLAYERS} players, "
                f"and {len(night.checked_in)} have checked in so far."
            )
        stay = (e for e in night.entrants if e.checked_in or e.presence is not Presence.HERE)
        night = replace(night, entrants=tuple(stay))
    return rounds.start(night, now)


def check_in(night: Night, entrant: Entrant) -> Night:
    """An old call's button must not check anyone in for a night that has been moved."""
    night = entering.join(night, entrant)
    if night.stage is Stage.SIGN_UP and not night.checking_in:
        raise Refusal("Check-in is not open yet. I will ping you when it is.")
    return night


def _planned(night: Night) -> Timetable:
    night.require(Stage.SIGN_UP)
    if night.timetable is None:
        raise Refusal("This night has no time set: it starts when Start is pressed.")
    return night.timetable


def move(night: Night, at: float, now: float) -> Night:
    """This night only. Those after it keep the usual time."""
    if at <= now:
        raise Refusal("That time has already passed.")
    moved = _at(_planned(night), at, now)
    entrants = tuple(replace(entrant, checked_in=False) for entrant in night.entrants)
    return replace(night, timetable=moved, entrants=entrants)


def skip(night: Night) -> Night:
    _planned(night)
    return rounds.end(replace(night, closing=Closing.SKIPPED))


def coming_dates(plan: Timetable) -> list[date]:
    """The usual dates of those that follow this night, for a year."""
    weeks = range(plan.every, 53, plan.every) if plan.every else ()
    return [plan.usual.date() + timedelta(weeks=n) for n in weeks]


def held(night: Night, where: Where) -> Night:
    """This night only."""
    if where is night.where:
        return night
    night.require(Stage.SIGN_UP)
    require_suitable(night.format, where)
    rules, other = night.other_rules or night.rules, night.rules
    if where is Where.ONLINE and not night.other_rules:
        rules = rules_from_house(night.format, rules)
    return replace(night, where=where, rules=rules, other_rules=other, plan=(), unsure=())


def require_suitable(format: Format, where: Where | None) -> None:
    if where is Where.IN_PERSON and format.same_deals:
        raise Refusal(
            "A duplicate night needs the same deals at every table, so it is played online. "
            "With real cards, choose progressive, teams or knockout."
        )


def change_date(night: Night, day: date, **changes: Any) -> Night:
    """Set fields of a coming date's `Departure`."""
    night.require(Stage.SIGN_UP, Stage.PLAYING)
    plan = night.timetable
    if plan is None or day not in coming_dates(plan):
        raise Refusal("That is no longer a coming date of this night. Use /night manage again.")
    new = replace(plan.departure(day), **changes)
    require_suitable(night.format, new.where)
    new = replace(new, where=None) if new.where is plan.where else new
    kept = {one.day: one for one in plan.departures} | {day: new}
    departures = tuple(kept[one] for one in sorted(kept) if kept[one] != Departure(one))
    return replace(night, timetable=replace(plan, departures=departures))


def in_zone(night: Night, zone: ZoneInfo, now: float) -> Night:
    """What repeats keeps its hour on the new zone's clocks. So does its coming night, unless
    that has been moved, is checking in, or would have no time left to."""
    if (plan := night.timetable) is None or plan.zone == zone.key:
        return night
    at = times.moment_of(plan.usual, zone)
    is_usual = plan.starts_at == times.moment_of(plan.usual, ZoneInfo(plan.zone))
    movable = night.stage is Stage.SIGN_UP and not night.checking_in and at > now + CHECK_IN_SECONDS
    if plan.every and is_usual and movable and at != plan.starts_at:
        plan = _at(plan, at, now)
    return replace(night, timetable=replace(plan, zone=zone.key))


def stop_repeating(night: Night) -> Night:
    plan = night.timetable
    return replace(night, timetable=replace(plan, every=0, departures=())) if plan else night


def homeless(night: Night, _now: float) -> Night:
    over = night.ending or night.stage is Stage.OVER
    return night if over else rounds.end(stop_repeating(night))


def following(night: Night, now: float) -> Night | None:
    """The next of a night that repeats: at the usual local hour, with an empty sign-up."""
    plan = night.timetable
    if plan is None or not plan.every:
        return None
    zone, usual = ZoneInfo(plan.zone), plan.usual + timedelta(weeks=plan.every)
    while times.moment_of(usual, zone) <= now or plan.departure(usual.date()).skipped:
        usual += timedelta(weeks=plan.every)
    at = times.moment_of(usual, zone)
    departures = tuple(one for one in plan.departures if one.day >= usual.date())
    fresh = Timetable(
        at, plan.zone, usual, plan.every, plan.length, departures=departures, where=plan.where
    )
    same = Night(
        0,
        night.guild_id,
        night.channel_id,
        night.organiser_id,
        night.rules,
        night.timer,
        night.pace,
        now,
        night.format,
        plan.length,
        night.byes,
        timetable=_at(fresh, at, now),
        best_of=night.best_of,
        seeding=night.seeding,
        overridden=night.overridden,
        previous_id=night.id if night.rounds else night.previous_id,
        where=night.where,
        other_rules=night.other_rules,
        chosen_length=night.chosen_length,
        loners=night.loners,
    )
    return held(same, plan.departure(usual.date()).where or plan.where)
