"""A person's place on the waiting list."""

from bot.chat.widgets.parts import GOLD, Part, Screen, box, button, row, text
from bot.chat.widgets.table_ids import free_seats, join_from_anywhere
from bot.features.waiting.model import ANSWER_WITHIN, CALL_EVERY, WaitingStatus
from bot.tables.projection import Projection
from bot.text.words import count
from db.waiting import Waiter


def on_call_button(place: WaitingStatus) -> Part:
    if place.on_call:
        return button("Stop calling me", "on-call:0")
    return button("Call me for games", "on-call:1")


def _waiting_lines(place: WaitingStatus, own: Waiter) -> list[str]:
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


def place_screen(place: WaitingStatus, lobby: Projection | None, warning: str = "") -> Screen:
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
