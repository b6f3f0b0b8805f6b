from collections.abc import Callable

from bot.features.nights.links import NightLinks
from bot.features.nights.pages.organiser import OrganiserPage
from bot.features.nights.pages.passes import Door
from bot.features.nights.pages.player import PlayerPage
from bot.features.nights.pages.wall import Wall
from bot.features.nights.room import InPerson
from bot.people.matching import FindMembers
from bot.web.server import WebServer
from bot.web.site import Site

#: Bytes in a form with every table's score.
WHOLE_ROUND = 8192


def add_pages(
    server: WebServer, room: InPerson, links: NightLinks, finder: Callable[[int], FindMembers]
) -> None:
    site, night = Site(server, __package__), "/night/{night:[0-9]{1,15}}"
    player, organiser = PlayerPage(room, links), OrganiserPage(room, links, finder)
    door = Door(room, links)
    site.get("/wall/{secret}", Wall(room.nights, links, room.clock).show)
    site.get("/here/{secret}", door.show)
    site.post("/here/{secret}", door.pick)
    site.get(night + "/{role:player|organiser}/{secret}", door.follow_link)
    site.get(night, player.show)
    site.post(night, player.act)
    site.get(f"{night}/organiser", organiser.show)
    site.post(f"{night}/organiser", organiser.act, largest=WHOLE_ROUND)
