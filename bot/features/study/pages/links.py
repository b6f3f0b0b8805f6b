"""Where the other pages lead to study's."""

from bot.web.clubs import Caller
from bot.web.site_map import STUDY, Game, Link, Section

_PAGES = {"Puzzles": "puzzle", "Ask about a hand": "hand", "Insights": "insights"}


async def sections(caller: Caller) -> list[Section]:
    links = [Link(label, caller.to(f"study/{page}")) for label, page in _PAGES.items()]
    return [STUDY._replace(links=links)]


def of_game(game: Game) -> list[Link]:
    pages = ("review", "replay") if game.shows_cards else ()
    return [Link(page.title(), game.caller.to(f"{page}/{game.id}")) for page in pages]
