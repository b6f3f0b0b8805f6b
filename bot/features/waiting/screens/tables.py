"""The tables of a server, and a new one in a thread."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.chat.widgets import phrases, table_ids
from bot.chat.widgets.parts import (
    Part,
    Screen,
    Style,
    box,
    button,
    link,
    notice,
    row,
    safe,
    text,
)
from bot.features.play.screens.panel import PanelNote
from bot.features.waiting.requests import Place
from bot.features.waiting.screens.waiting import on_call_button
from bot.tables.projection import Projection
from bot.tables.setup import Status
from bot.text.words import count, listed, rules_line

PAGE = 6


class Listed(NamedTuple):
    table: Projection
    url: str


def _free_seats(table: Projection) -> int:
    if table.status is Status.LOBBY:
        return sum(not seat.person and not seat.kept_for for seat in table.seats)
    return len(table.open_seats)


def _way_in(table: Projection) -> Part | None:
    return table_ids.my_hand(table) if table.holds_place else _join(table)


def _join(table: Projection) -> Part | None:
    """It works from any channel, for whoever can see the table's."""
    if table.status is Status.OVER or not _free_seats(table):
        return None
    label = "Join" if table.status is Status.LOBBY else "Sit in"
    return button(label, f"table-join:{table.id}:{table.channel_id}", Style.PRIMARY)


def _entry(table: Projection, url: str) -> list[Part | None]:
    free, game = _free_seats(table), rules_line(table.rules).split(" · ")[0]
    state = "paused" if table.paused else phrases.by_side(table.game.score)
    state = "not started" if table.status is Status.LOBBY else state
    people = listed([safe(seat.person.name) for seat in table.seats if seat.person])
    kind = "Practice" if table.policy.practice else table.title and safe(table.title)
    place = "Only you" if table.policy.private else f"<#{table.channel_id}>"
    seats = f"**{count(free, 'open seat')}**" if free else "no open seat"
    about = text(
        f"{place} · {state}" + f" · {seats}" * (not table.policy.private),
        "-# " + " · ".join(filter(None, (kind, game, people))),
    )
    looking = link("Go to the table" if table.holds_place else "Watch", url)
    return [about, row(_way_in(table), None if table.policy.private else looking)]


def tables_screen(tables: Sequence[Listed], page: int, more: bool, place: Place) -> Screen:
    waiting = f"{place.waiting} waiting for a game. " * bool(place.waiting)
    paging = row(
        button("◀ Newer", f"tables:{page - 1}", disabled=not page),
        button("Older ▶", f"tables:{page + 1}", disabled=not more),
    )
    screen = box(
        text("### Tables", None if tables else "No game is open. `/euchre start` opens one."),
        *(part for table, url in tables for part in _entry(table, url)),
        paging if page or more else None,
        text(f"-# {waiting}`/euchre find` waits for others. `/euchre daily` needs nobody else."),
        row(on_call_button(place)),
    )
    return Screen([screen])


def where_note(table: Projection, asked_in: int | None, url: str) -> PanelNote | None:
    """For a panel that is opened away from its table."""
    if table.policy.private or table.channel_id == asked_in:
        return None
    return PanelNote(f"-# This game is in <#{table.channel_id}>.", [link("Go to the table", url)])


def channel_busy(table: Projection, url: str, why_no_thread: str) -> Screen:
    offer = _way_in(table)
    return notice(
        f"There is already [a game in this channel]({url}), and {why_no_thread}.",
        "You can take a seat in that game instead." if offer and not table.holds_place else None,
        buttons=[link("Go to the table", url), *filter(None, [offer])],
    )


def moved_to_thread(table: Projection, url: str) -> Screen:
    said = f"This channel has a game already, so yours is in <#{table.channel_id}>."
    return notice(said, buttons=[link("Go to the table", url)])


def opened_in_thread(table: Projection, host: str, url: str) -> Screen:
    what = "a practice game" if table.policy.practice else rules_line(table.rules).split(" · ")[0]
    return notice(
        f"**{safe(host)}** opened {what} in <#{table.channel_id}>.",
        buttons=[*filter(None, [_join(table)]), link("Go to the table", url)],
    )
