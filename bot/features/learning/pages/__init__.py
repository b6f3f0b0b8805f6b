"""The manual, for anyone. The rules are in its address, so it looks no table or server up."""

import re
from dataclasses import dataclass

from aiohttp import web
from markdown_it import MarkdownIt
from markupsafe import Markup
from yarl import URL

from bot.core.refusal import Refusal
from bot.features.learning.views.manual import IN_FORCE, PAGES, SHELVES, manual_page
from bot.web.chips import Chips
from bot.web.clubs import Caller
from bot.web.site import Visit
from bot.web.site_map import STUDY, Game, Link, Section
from db.connection import Reader
from db.settings import guild_settings
from euchre.errors import RulesError
from euchre.options import OPTIONS, Value
from euchre.rules import Rules

_MARKDOWN = MarkdownIt("commonmark", {"breaks": True})
#: Discord's small print.
_SMALL = re.compile(r"^-# (.*)$", re.MULTILINE)
_SWITCHES = {"True": True, "False": False}


def _link(whose: str, rules: Rules) -> Link:
    changes = {key: str(value) for key, value in rules.changes().items()}
    return Link("How to play", str(URL("rules").with_query(of=whose, **changes)))


def _value(said: str) -> Value:
    return int(said) if re.fullmatch("[0-9]{1,9}", said) else _SWITCHES.get(said, said)


@dataclass(eq=False)
class ManualPages:
    db: Reader
    chips: Chips

    async def sections(self, caller: Caller) -> list[Section]:
        if not caller.in_club:
            return [STUDY._replace(links=[Link("How to play", "rules")])]
        rules = (await guild_settings(self.db, caller.guild_id)).rules
        return [STUDY._replace(links=[_link("server", rules)])]

    def game_links(self, game: Game) -> list[Link]:
        return [] if game.over else [_link("table", game.rules)]

    async def show(self, visit: Visit) -> web.Response:
        query = visit.request.query
        whose = {key: query[key] for key in ("of", *OPTIONS) if key in query}
        topic = query.get("topic", IN_FORCE if whose else "euchre")
        try:
            rules = Rules.of({key: _value(query[key]) for key in OPTIONS if key in query})
        except RulesError as error:
            raise Refusal(f"No game has those rules. {error}") from None
        if topic not in PAGES:
            raise Refusal("The manual has no such page.")
        page = manual_page(topic, rules, at_table=query.get("of") == "table")
        body = _SMALL.sub(r"\n<small>\1</small>\n", page.body.format_map(self.chips))
        shelves = {
            name: [
                Link(one.title, str(URL("rules").with_query(whose | {"topic": key})))
                for key, one in pages.items()
                if whose or key != IN_FORCE
            ]
            for name, pages in SHELVES.items()
        }
        words = Markup(_MARKDOWN.render(body))  # All of it is ours.
        return visit.show("manual.html", title=page.title, words=words, shelves=shelves)
