"""The leaderboard, and someone's own finished games."""

from dataclasses import dataclass

from aiohttp import web

from bot.core.clock import Clock
from bot.core.refusal import Refusal
from bot.features.standings.views.history import company, remarks_on, result_words
from bot.features.standings.views.leaderboard import ORDER_TITLES, PERIOD, Choice, open_leaderboard
from bot.text import words
from bot.web.clubs import Caller
from bot.web.site import Visit
from bot.web.site_map import CLUB, FINISHED, Entry, Game, Link, Section, SiteMap
from db.boards import ALL_TIME
from db.connection import Reader
from db.results import games_of
from db.settings import zone_of
from db.standings import Order
from euchre.forms import GAME_TYPES

ON_THE_FRONT_PAGE, ON_A_PAGE = 3, 20


@dataclass(eq=False)
class StandingsPages:
    db: Reader
    site_map: SiteMap
    clock: Clock

    async def sections(self, caller: Caller) -> list[Section]:
        games, more = await self._finished(caller, 0, ON_THE_FRONT_PAGE)
        return [
            CLUB._replace(links=[Link("Leaderboard", caller.to("leaderboard"))] * caller.in_club),
            FINISHED._replace(
                entries=games, links=[Link("All of them", caller.to("history"))] * more
            ),
        ]

    async def history(self, visit: Visit, caller: Caller) -> web.Response:
        page = max(visit.number("page"), 0)
        games, more = await self._finished(caller, page * ON_A_PAGE, ON_A_PAGE)
        paging = [Link("Newer", caller.to("history", page=page - 1))] * bool(page)
        paging += [Link("Older", caller.to("history", page=page + 1))] * more
        return visit.show("history.html", games=games, paging=paging)

    async def _finished(self, caller: Caller, offset: int, most: int) -> tuple[list[Entry], bool]:
        """And whether there are older ones."""
        user_id, zone, entries = caller.user_id, await zone_of(self.db, caller.guild_id), []
        games = await games_of(self.db, caller.guild_id, user_id, limit=most + 1, offset=offset)
        for one in games[:most]:
            game = Game(caller, one.id, one.rules, one.owner, over=True, shows_cards=one.hands > 0)
            about = (
                company(one, user_id),
                words.rules_line(one.rules, one.minutes),
                *remarks_on(one, user_id),
            )
            title = f"{result_words(one, user_id)} · {words.day(one.ended_at, zone)}"
            entries.append(Entry(title, " · ".join(about), self.site_map.links_of(game)))
        return entries, len(games) > most

    async def leaderboard(self, visit: Visit, caller: Caller) -> web.Response:
        caller.require_club()
        asked = visit.request.query.get
        game, period, order = asked("game", ""), asked("period", ALL_TIME), asked("order", "rating")
        if (
            game not in ("", *GAME_TYPES)
            or not PERIOD.fullmatch(period)
            or order not in ORDER_TITLES
        ):
            raise Refusal("There is no such leaderboard.")
        choice = Choice(game, period, bool(asked("people")), Order(order), visit.number("page", 1))
        who = caller.guild_id, caller.user_id
        told = await open_leaderboard(self.db, *who, choice, self.clock.now())
        game, here, people = told.choice.game_type, told.choice.page, "on" * choice.people_only
        same = {"game": game, "period": period, "order": order, "people": people}
        pages = {"Previous": here - 1, "My rank": told.own_page or 0, "Next": here + 1}
        return visit.show(
            "leaderboard.html",
            told=told,
            who=caller,
            paging=[
                Link(label, caller.to("leaderboard", **same, page=page))
                for label, page in pages.items()
                if 1 <= page <= told.pages and page != here
            ],
            games={k: one.title for k, one in GAME_TYPES.items() if k in (game, *told.game_types)},
            orders=ORDER_TITLES,
            periods={key: title for key, (title, _) in told.periods.items()},
        )
