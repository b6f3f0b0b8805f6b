"""A person's place on the waiting list, and the two pings that bring people to a lobby."""

from collections.abc import Sequence

from bot.chat.widgets.parts import (
    GOLD,
    Part,
    Screen,
    Style,
    box,
    button,
    row,
    rows,
    safe,
    text,
)
from bot.chat.widgets.table_ids import free_seats, join_from_anywhere
from bot.features.waiting.matching import ANSWER_WITHIN
from bot.features.waiting.requests import CALL_EVERY, Place
from bot.people.accounts import mentions
from bot.tables.projection import Projection
from bot.text.words import count, rules_line
from db.waiting import Waiter


def on_call_button(place: Place) -> Part:
    if place.on_call:
        return button("Stop calling me", "on-call:0")
    return button("Call me for games", "on-call:1")


def _waiting_lines(place: Place, own: Waiter) -> list[str]:
    if own.table_id:
        return ["### Your table is ready", "I have pinged you there. Press **Join** on that ping."]
    until = f"### You are waiting until <t:{int(own.until)}:t>"
    if place.seated:
        return [until, "You have a seat with other people, so I will not call you away from it."]
    ready = place.waiting >= place.needed
    enough = "one more who accepts computers" if own.with_computers else "enough"
    return [
        until,
        f"**{min(place.waiting, place.needed)} of {place.needed}** players, counting you.",
        "I will ping you as soon as there is a table for you."
        if ready
        else f"I will ping you when there {'is' if own.with_computers else 'are'} {enough}, "
        "or when a lobby calls for players.",
        f"-# You then have {ANSWER_WITHIN // 60} minutes to join.",
    ]


def place_screen(place: Place, lobby: Projection | None, warning: str = "") -> Screen:
    """`lobby` is one where they could sit down now."""
    own, choices, at_once = place.own, None, list[Part | None]()
    lines = ["You are not on the waiting list. `/euchre find` puts you on it."]
    if own:
        lines = _waiting_lines(place, own)
        other = "People only" if own.with_computers else "Computers are fine too"
        choices = row(
            button(other, f"find-computers:{int(not own.with_computers)}"),
            button("Stop waiting", "find-leave"),
        )
    if own and lobby and not (own.table_id or place.seated):
        seats = count(free_seats(lobby), "open seat")
        said = f"Or sit down now: the lobby in <#{lobby.channel_id}> has **{seats}**."
        at_once = [text(said), row(join_from_anywhere(lobby))]
    on_call = (
        f"-# Any lobby here may ping you, at most once in {CALL_EVERY // 60} minutes."
        if place.on_call
        else "-# **Call me for games** lets a lobby ping you even when you are not waiting."
    )
    screen = box(
        text(*lines, warning),
        choices,
        *at_once,
        text(on_call),
        row(button("Tables", "tables:0"), on_call_button(place)),
        colour=GOLD,
    )
    return Screen([screen])


def _ping(lobby: Projection, user_ids: Sequence[int], lines: Sequence[str], no: Part) -> Screen:
    buttons = rows([button("Join", f"join:{lobby.id}", Style.PRIMARY), no])
    return Screen([text(mentions(user_ids), *lines), *buttons], pings=tuple(user_ids))


def summons_screen(lobby: Projection, user_ids: Sequence[int], answer_by: float) -> Screen:
    lines = (
        f"**Your table is ready:** {rules_line(lobby.rules)}.",
        f"-# Join by <t:{int(answer_by)}:t>, or you leave the waiting list and I call the next.",
    )
    return _ping(lobby, user_ids, lines, button("Not now", "find-leave"))


def call_screen(lobby: Projection, caller: str, user_ids: Sequence[int]) -> Screen:
    free = sum(not seat.person for seat in lobby.seats)
    lines = (
        f"**{safe(caller)}** has {count(free, 'open seat')}: {rules_line(lobby.rules)}.",
        f"-# Only people who asked are pinged, at most once in {CALL_EVERY // 60} minutes.",
    )
    return _ping(lobby, user_ids, lines, button("Stop calling me", "call-stop"))
