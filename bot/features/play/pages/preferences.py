"""The preferences that go with a person, and not with their browser: their conventions."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from aiohttp import web

from bot.core.throttle import CLICKS, Throttle
from bot.web.site import Visit
from db.connection import Database
from db.preferences import conventions_of, set_conventions
from euchre.conventions import EXPLANATIONS


@dataclass(eq=False)
class PreferencesPage:
    db: Database
    throttle: Throttle
    #: Told whose have changed.
    changed: Callable[[int], Awaitable[object]]

    async def show(self, visit: Visit) -> web.Response:
        agreed, saved = await conventions_of(self.db, visit.user_id), "saved" in visit.request.query
        return visit.show("preferences.html", conventions=EXPLANATIONS, agreed=agreed, saved=saved)

    async def save(self, visit: Visit) -> web.Response:
        self.throttle.spend(CLICKS, visit.user_id)
        agreed = frozenset(one for one in EXPLANATIONS if one.value in visit.form)
        await set_conventions(self.db, visit.user_id, agreed)
        await self.changed(visit.user_id)
        return visit.go("preferences?saved")
