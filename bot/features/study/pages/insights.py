"""Insights, their chart, and the example of a habit."""

import asyncio
from dataclasses import dataclass
from functools import partial

from aiohttp import web

from bot.art.charts import draw_accuracy_chart
from bot.core.throttle import PICTURES, Throttle
from bot.features.study.insights import Notebook
from bot.features.study.pages import felt
from bot.features.study.pages.waits import Waits
from bot.web.clubs import Caller
from bot.web.site import Visit
from db.connection import Reader
from db.settings import zone_of


@dataclass(eq=False)
class InsightPages:
    db: Reader
    notebook: Notebook
    waits: Waits
    throttle: Throttle

    async def show(self, visit: Visit, caller: Caller) -> web.Response:
        who = caller.guild_id, caller.user_id
        if await self.notebook.unreviewed(*who):
            work = partial(self.notebook.catch_up, *who)
            if waiting := await self.waits.meanwhile(visit, "your games", work):
                return waiting
        told, theme = await self.notebook.insights(*who), visit.request.query.get("habit")
        if habit := next((one for one in told.habits if one.theme == theme), None):
            drawn = felt.asked(habit.position)
            return visit.show("habit.html", habit=habit, felt=drawn, to=caller.to)
        return visit.show("insights.html", told=told, to=caller.to)

    async def chart(self, _: Visit, caller: Caller) -> web.Response:
        told = await self.notebook.insights(caller.guild_id, caller.user_id)
        if not told.trend:
            raise web.HTTPNotFound
        self.throttle.spend(PICTURES, caller.user_id)
        zone = await zone_of(self.db, caller.guild_id)
        chart = await asyncio.to_thread(draw_accuracy_chart, told.trend, zone)
        return web.Response(body=chart, content_type="image/png")
