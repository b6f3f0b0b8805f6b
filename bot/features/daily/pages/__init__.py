"""Someone's score in a daily deal, and the standings."""

from dataclasses import dataclass

from aiohttp import web

from bot.features.daily.manager import DailyDeals
from bot.features.daily.results import Period
from bot.features.daily.views import LEGEND, NOBODY, TITLES, result_view, standings_view
from bot.web.clubs import Caller
from bot.web.site import Visit
from bot.web.site_map import CLUB, Game, Link, Section, SiteMap
from db.connection import Reader
from db.daily import finished_attempts, latest_day
from euchre.scorebook.results import DAILY
from euchre.tournaments.daily import RULES


@dataclass(eq=False)
class DailyPages:
    db: Reader
    deals: DailyDeals
    site_map: SiteMap

    async def sections(self, caller: Caller) -> list[Section]:
        return [CLUB._replace(links=[Link("Daily deal", caller.to("daily"))])] * caller.in_club

    def game_links(self, game: Game) -> list[Link]:
        if game.owner and game.owner.kind == DAILY and game.shows_cards:
            return [Link("Your score", game.caller.to(f"daily/{game.owner.id}"))]
        return []

    async def result(self, visit: Visit, caller: Caller) -> web.Response:
        caller.require_club()
        result = await self.deals.result(caller.guild_id, caller.user_id, int(visit["day"]))
        game = Game(caller, result.own.game_id, RULES, None, over=True, shows_cards=True)
        told, links = result_view(result), self.site_map.links_of(game)
        return visit.show("result.html", told=told, legend=LEGEND, links=links, to=caller.to)

    async def standings(self, visit: Visit, caller: Caller) -> web.Response:
        caller.require_club()
        period = next((p for p in Period if p == visit.request.query.get("period")), Period.DAY)
        standings = await self.deals.standings(caller.guild_id, caller.user_id, period)
        day = await latest_day(self.db, caller.guild_id)
        attempts = await finished_attempts(self.db, day.id) if day else []
        return visit.show(
            "standings.html",
            told=standings_view(standings, caller.user_id),
            nobody=NOBODY,
            periods=TITLES,
            period=period,
            day=day if any(one.user_id == caller.user_id for one in attempts) else None,
            to=caller.to,
        )
