"""Where features list their pages: on the front page, and among a game's links."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from msgspec import Struct

from bot.tables.setup import Owner
from bot.web.clubs import Caller
from euchre.rules import Rules
from euchre.scorebook.results import GameOwner


class Link(Struct, frozen=True):
    """To another page of the site."""

    label: str
    #: From the card table's address.
    href: str


FRONT_PAGE = Link("Your games", "games")


class Entry(NamedTuple):
    title: str
    about: str
    links: Sequence[Link]
    #: It waits for the viewer.
    pressing: bool = False


class Section(NamedTuple):
    """Of the front page. Those of one place are joined, and the lowest place comes first."""

    place: int
    title: str
    entries: Sequence[Entry] = ()
    links: Sequence[Link] = ()


PLAYING = Section(10, "Playing now")
CLUB = Section(20, "The club")
STUDY = Section(30, "Study")
FINISHED = Section(40, "Finished games")


class Game(NamedTuple):
    """One that the caller may see."""

    caller: Caller
    id: int
    rules: Rules

    owner: Owner | GameOwner | None
    over: bool
    #: It is over, and its cards are open to the caller.
    shows_cards: bool


class SiteMap:
    def __init__(self) -> None:
        self.sections: list[Callable[[Caller], Awaitable[list[Section]]]] = []
        self.game_links: list[Callable[[Game], list[Link]]] = []

    async def front_page(self, caller: Caller) -> list[Section]:
        joined: dict[int, Section] = {}
        for part in [part for sections in self.sections for part in await sections(caller)]:
            whole = joined.get(part.place, Section(part.place, part.title))
            joined[part.place] = whole._replace(
                entries=[*whole.entries, *part.entries], links=[*whole.links, *part.links]
            )
        return [one for _, one in sorted(joined.items()) if one.entries or one.links]

    def links_of(self, game: Game) -> tuple[Link, ...]:
        return tuple(link for links in self.game_links for link in links(game))
