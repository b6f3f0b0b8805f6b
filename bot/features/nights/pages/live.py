"""What a night's pages share. live.js keeps asking whether each has changed."""

from hashlib import sha256
from typing import NamedTuple

from aiohttp import hdrs, web
from cachetools import LRUCache

from bot.features.nights import views
from bot.features.nights.model import Night
from bot.features.nights.rules.rounds import is_played_out
from bot.gathering.model import Stage
from bot.gathering.views import Line
from bot.text.words import count
from bot.web.site import Visit

_ranked = LRUCache[int, tuple[Night, list[Line]]](32)


class Heading(NamedTuple):
    title: str
    state: str
    #: The clock, while it runs, or else the seconds that are on it.
    ends_at: float | None = None
    left: float | None = None


def heading(night: Night) -> Heading:
    number, clock = len(night.rounds), night.clock
    if night.stage is Stage.OVER:
        return Heading(views.TITLE, "Final standings" if night.was_played else "Called off")
    if not number:
        return Heading(views.TITLE, f"{count(len(night.here), 'player')} so far")
    title = night.round_name(number)
    if night.paused:
        return Heading(title, "Paused")
    if not night.unfinished:
        if not night.in_person:
            return Heading(title, "The next round starts in", night.next_at)
        if night.disputes:
            return Heading(title, "A score is disputed")
        last = is_played_out(night)
        return Heading(title, "That was the last round" if last else "The next round is coming")
    state = night.round_length.each.capitalize() if night.in_person else ""
    if clock is None:
        return Heading(title, state)
    if clock.started and not clock.ends_at:
        state = "Time is up" if clock.time_is_up else "Paused"
    return Heading(title, state, clock.ends_at, clock.left)


def standings(night: Night) -> list[Line]:
    """Ranked once for the whole room. Empty until someone has a score."""
    if night.id not in _ranked or _ranked[night.id][0] is not night:
        lines = views.standings(night) if night.stage is not Stage.SIGN_UP else []
        _ranked[night.id] = night, lines if any(line.details for line in lines) else []
    return _ranked[night.id][1]


def live(visit: Visit, page: web.Response, now: float) -> web.Response:
    """With our time, since a television's may be wrong. A page that is the same is not sent."""
    version = f'W/"{sha256((page.text or "").encode()).hexdigest()[:32]}"'
    if visit.request.headers.get(hdrs.IF_NONE_MATCH) == version:
        page = web.Response(status=304)
    page.headers.update({hdrs.ETAG: version, "Euchre-Now": str(now)})
    return page
