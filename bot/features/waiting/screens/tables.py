"""The tables of a server."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.chat.widgets import phrases
from bot.chat.widgets.parts import BY_AGE, Part, Screen, box, link, paging, row, safe, text
from bot.chat.widgets.table_ids import free_seats, way_in
from bot.features.waiting.model import WaitingStatus
from bot.features.waiting.screens.waiting import on_call_button
from bot.tables.projection import Projection
from bot.tables.setup import Status
from bot.text.words import count, listed, rules_line

PAGE = 6


class Listed(NamedTuple):
    table: Projection
    url: str


def _entry(table: Projection, url: str) -> list[Part | None]:
    free, game = free_seats(table), rules_line(table.rules).split(" · ")[0]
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
    return [about, row(way_in(table), None if table.policy.private else looking)]


def tables_screen(tables: Sequence[Listed], page: int, more: bool, place: WaitingStatus) -> Screen:
    waiting = f"{place.waiting} waiting for a game. " * bool(place.waiting)
    screen = box(
        text("### Tables", None if tables else "No game is open. `/euchre start` opens one."),
        *(part for table, url in tables for part in _entry(table, url)),
        paging("tables", page, more, BY_AGE),
        text(f"-# {waiting}`/euchre find` waits for others. `/euchre daily` needs nobody else."),
        row(on_call_button(place)),
    )
    return Screen([screen])
