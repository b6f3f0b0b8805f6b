"""A visitor's games, and the way to every other page."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from aiohttp import web

from bot.core.refusal import Refusal
from bot.web.clubs import Clubs
from bot.web.site import Visit
from bot.web.site_map import PLAYING, SiteMap

#: With a slash in front, a browser would read the rest as another host.
_PATH = re.compile(r"(?!/)[\w/#?=&.-]*", re.ASCII)


@dataclass(eq=False)
class FrontPage:
    clubs: Clubs
    site_map: SiteMap
    name_of: Callable[[int], str]

    async def show(self, visit: Visit) -> web.Response:
        if visit.visitor is None:
            return visit.show("stranger.html")
        callers = await self.clubs.callers(visit)
        # Only a member can have two, so no guest learns a server's name.
        servers = [
            (self.name_of(one.guild_id) if callers[1:] else "", await self.site_map.front_page(one))
            for one in callers
        ]
        return visit.show("games.html", servers=servers, playing=PLAYING.title)

    async def follow_link(self, visit: Visit) -> web.Response:
        """An iPhone's home-screen app has its own cookies, and no tapped link ever opens in it."""
        link, ours = visit.form.get("link", "").strip(), visit.site.server.address("")
        path = link.removeprefix(ours)
        if path == link or not _PATH.fullmatch(path):
            raise Refusal(f"That is not a link to this card table. Those begin with {ours}")
        return visit.go(path)
