"""The threads and messages that a night should have now, and the pings that a change calls for."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from bot.chat.delivery.threads import ThreadWanted
from bot.chat.outbox import Message
from bot.features.nights.in_person import course
from bot.features.nights.model import Night
from bot.features.nights.rules.timetable import next_at
from bot.features.nights.screens import sign_up
from bot.features.nights.screens.board import call_screen, night_screen
from bot.features.nights.screens.in_person import board as in_person
from bot.features.nights.sittings import Sitting
from bot.gathering.model import Stage
from bot.gathering.wanted import Call, Thread, Wanted


def wanted(night: Night) -> Wanted[Night]:
    over = night.stage is Stage.OVER
    in_use = () if over else [sitting.thread_id for sitting in night.sittings]
    calls = sum(any(sitting.called for sitting in one.sittings) for one in night.rounds)
    break_ends = None if night.paused else night.next_at
    if night.in_person and night.stage is Stage.PLAYING:
        break_ends = course.wake_at(night)
    threaded = [] if night.ending or night.in_person else night.unfinished
    return Wanted(
        board=partial(night_screen, night),
        edition=(calls, over and night.was_played),
        shows_progress=True,
        threads={index: _thread(night, index, sitting) for index, sitting in threaded},
        spent={one: partial(_archived, one) for one in night.threads if one not in in_use},
        call=_call_to_real_tables(night) if night.in_person else _call(night),
        wake_at=next_at(night) if night.stage is Stage.SIGN_UP else break_ends,
        ended_at=max(night.opened_at, night.started_at),
    )


def _thread(night: Night, index: int, sitting: Sitting) -> Thread[Night]:
    def made(now: Night, thread_id: int | None) -> Night:
        now = now.with_sitting(index, thread_id=thread_id, admitted=(), called=())
        return replace(now, threads=(*now.threads, thread_id)) if thread_id else now

    round_ = f" · round {len(night.rounds)}" * night.secret
    name = f"Table {index + 1}{round_} · night {night.id}"
    where = (night.guild_id, night.channel_id)
    players = tuple(player for player in sitting.seated if player is not None and night.secret)
    return Thread(
        sitting.thread_id,
        ThreadWanted(*where, name, name, night.secret, night.opened_at, night.threads.__contains__),
        made,
        members=tuple(night.entrants[player].user_id for player in players),
        inside=tuple(night.entrants[player].user_id for player in sitting.admitted),
        admitted=lambda now: now.with_sitting(index, admitted=players),
    )


def _archived(thread_id: int, night: Night) -> Night:
    return replace(night, threads=tuple(one for one in night.threads if one != thread_id))


def _call(night: Night) -> Call[Night] | None:
    due = {
        index: players
        for index, s in night.unfinished
        if s.table_id and s.thread_id and not (night.ending or night.rounds[-1].forced)
        if (players := [p for p in s.seated if p is not None and p not in s.called])
    }

    def sent(now: Night) -> Night:
        for index, players in due.items():
            now = now.with_sitting(index, called=(*now.sittings[index].called, *players))
        return now

    draw = partial(call_screen, night, due, not any(sitting.called for sitting in night.sittings))
    complete = all(sitting.table_id for _, sitting in night.unfinished)
    return Call(draw, f"{night.id} {len(night.rounds)}", complete, sent) if due else None


def _call_to_real_tables(night: Night) -> Call[Night] | None:
    if not night.unfinished or (first := night.sittings[0]).called:
        return None

    def sent(now: Night) -> Night:
        # Unless it has been seated again meanwhile.
        same = now.sittings[0].table_id == first.table_id
        return now.with_sitting(0, called=first.seated) if same else now

    return Call(partial(in_person.call_screen, night), f"{night.id} {first.table_id}", True, sent)


def news(old: Night, new: Night) -> Iterator[Message]:
    # A reminder, or a call to check in, is of no use once the hour has come.
    until = new.timetable.starts_at if new.timetable and new.stage is Stage.SIGN_UP else None
    for screen in sign_up.news(old, new):
        yield Message(new.guild_id, new.channel_id, screen, until=until)
    if new.in_person:
        yield from in_person.news(old, new)
