"""The wall: a night on a television. It is read-only, and has names and scores alone."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from aiohttp import web

from bot.art.qr import qr_svg
from bot.core.clock import Clock
from bot.core.names import alphabetical
from bot.features.nights import views
from bot.features.nights.links import WALL, NightLinks
from bot.features.nights.manager import NightManager
from bot.features.nights.model import Night
from bot.features.nights.pages.live import heading, live, standings
from bot.gathering.model import Stage
from bot.gathering.views import Line
from bot.web.sign_in import Barred
from bot.web.site import Visit

#: Up to this many, there is room to name each one's partner.
FEW = 12
_code = lru_cache(32)(qr_svg)


class SeatingRow(NamedTuple):
    name: str
    #: From 1, or 0 for a bye.
    table: int = 0
    side: int = 0
    partner: str = ""


def _places(night: Night) -> list[SeatingRow]:
    """Tables that have finished stay, so that nobody's name moves in mid-round."""
    if not night.unfinished or night.stage is Stage.OVER:
        return []
    places = [SeatingRow(name) for name in views.names(night, views.resting(night))]
    for table, sitting in enumerate(night.sittings, 1):
        there = views.names(night, sitting.seated)
        seats = (at for at, player in enumerate(sitting.seated) if player is not None)
        places += [SeatingRow(there[at], table, at % 2, there[at - 2]) for at in seats]
    return sorted(places, key=lambda place: alphabetical(place.name))


def _podium(night: Night, lines: list[Line]) -> dict[int | None, list[Line]]:
    unwon = night.bracket is not None and night.bracket.champion is None
    if night.stage is not Stage.OVER or unwon:
        return {}
    top = (line for line in lines if line.place and line.place <= 3)
    return {place: list(level) for place, level in groupby(top, lambda line: line.place)}


def _bare(night: Night, lines: list[Line]) -> tuple[str, list[Line]]:
    """The unit, to say once, and the lines without it."""
    if night.knockout:
        return "", lines
    uneven = any(line.figure.endswith("a round") for line in lines)
    unit = "of matchpoints" if night.secret else "points a round" if uneven else "points"
    return unit, [one._replace(figure=one.figure.split()[0]) for one in lines if one.figure]


@dataclass(eq=False)
class Wall:
    nights: NightManager
    links: NightLinks
    clock: Clock

    async def show(self, visit: Visit) -> web.Response:
        found = await self.links.invitations.find(visit["secret"])
        if found is None or found.kind != WALL:
            raise Barred("This wall is closed", "Its link is old, or the organiser withdrew it.")
        night = await self.nights.get(found.subject)
        door, is_open = (await self.links.of_wall(night)).door, night.stage is not Stage.OVER
        lines, seats = standings(night), _places(night)
        unit, bare = _bare(night, lines)
        loners, most_loners = ([], 0) if is_open else views.most_loners(night)
        page = visit.show(
            "wall.html",
            heading=heading(night),
            is_open=is_open,
            here=sorted(views.names(night, tuple(night.here)), key=alphabetical) * is_open,
            seats=seats,
            few=len(seats) <= FEW,
            playing=[index + 1 for index, _ in night.unfinished] * is_open,
            lines=bare,
            unit=unit,
            podium=_podium(night, lines),
            loners=loners,
            most_loners=most_loners,
            code=door and _code(door),
            scan_to="Scan to check in and keep score" if night.in_person else "Scan to play",
        )
        return live(visit, page, self.clock.now())
