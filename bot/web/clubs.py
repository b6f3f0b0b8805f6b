"""Which server a page that is not live is about, and whether its visitor may see it.

As at a table, a member must still be in the server, and Discord is asked again every few minutes.
Anyone else belongs to one server, and is in its club only once an organiser has admitted them.
"""

import asyncio
import math
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, NamedTuple, TypeAlias, TypeVar

from aiohttp import web
from cachetools import LRUCache
from yarl import URL

from bot.core.clock import Clock
from bot.core.refusal import Refusal
from bot.core.retry import Unavailable
from bot.core.tasks import uninterrupted
from bot.core.throttle import CLICKS, Throttle
from bot.web import limits
from bot.web.sign_in import Barred
from bot.web.site import View, Visit
from db.connection import Database
from db.people import Kind, account_of, person
from db.settings import guild_settings
from db.sign_ins import end_passes, guilds_of, hashed

T = TypeVar("T")

UNCHECKED = "I cannot check with Discord just now"
NOT_YOURS = "You cannot see this page"


async def in_time(asking: Coroutine[Any, Any, T]) -> T:
    """Discord's answer, or a refusal before the page gives up on its socket."""
    try:
        async with asyncio.timeout(limits.ANSWER_WITHIN):
            return await uninterrupted(asking)
    except (TimeoutError, Unavailable):
        raise Refusal(f"{UNCHECKED}. Try again in a moment.") from None


class Caller(NamedTuple):
    user_id: int
    guild_id: int
    #: They may see the whole server's games and standings, and not only their own.
    in_club: bool = False

    @property
    def club(self) -> str:
        """Tells their servers apart in an address, which must hold no Discord id."""
        return hashed(f"{self.user_id}:{self.guild_id}").hex()[:8]

    def to(self, path: str, **query: str | int) -> str:
        """A page of the same server. Only a member can have another."""
        club = {"club": self.club} if account_of(self.user_id) else {}
        return str(URL(path).with_query({**club, **query}))

    def require_club(self) -> None:
        if not self.in_club:
            raise Barred(NOT_YOURS, "It is for the club's members. An organiser can admit you.")


ClubView: TypeAlias = Callable[[Visit, Caller], Awaitable[web.StreamResponse]]


class Clubs:
    def __init__(
        self,
        db: Database,
        can_see: Callable[[int, int, None], Awaitable[bool]],
        clock: Clock,
        throttle: Throttle,
    ) -> None:
        """`can_see` takes a server and a user. It may raise `Unavailable`."""
        self._db, self._can_see, self._clock, self._throttle = db, can_see, clock, throttle
        #: By server and member: what Discord last said, and when.
        self._answers = LRUCache[tuple[int, int], tuple[bool, float]](limits.PAGES)

    def checked(self, view: ClubView) -> View:
        """A view that is given its caller, and that nobody else reaches."""

        async def answer(visit: Visit) -> web.StreamResponse:
            return await view(visit, await self.caller(visit))

        return answer

    async def caller(self, visit: Visit) -> Caller:
        """In the server that the address names, or else in their latest. Raises `Refusal`."""
        self._throttle.spend(CLICKS, visit.user_id)
        wanted = visit.request.query.get("club") if account_of(visit.user_id) else None
        for guild_id in await self._guilds_of(visit.user_id):
            if wanted in (None, Caller(visit.user_id, guild_id).club):
                if caller := await self.admit(visit.user_id, guild_id):
                    return caller
                break
        raise Barred(NOT_YOURS, "You are not in its server, or have not lately had a link there.")

    async def callers(self, visit: Visit) -> list[Caller]:
        """In each of their servers. While Discord does not answer, a member has their own games."""
        self._throttle.spend(CLICKS, user_id := visit.user_id)

        async def admit(guild_id: int) -> Caller | None:
            try:
                return await self.admit(user_id, guild_id)
            except Refusal:
                was_in, _ = self._answers.get((guild_id, user_id), (True, 0))
                return Caller(user_id, guild_id) if was_in else None

        return [*filter(None, await asyncio.gather(*map(admit, await self._guilds_of(user_id))))]

    async def _guilds_of(self, user_id: int) -> list[int]:
        if account_of(user_id):
            return await guilds_of(self._db, user_id)
        return [*filter(None, [(await person(self._db, user_id)).guild_id])]

    async def admit(self, user_id: int, guild_id: int) -> Caller | None:
        """None if they are no longer in that server."""
        if not account_of(user_id):
            admitted = (await person(self._db, user_id)).kind is Kind.NAME
            welcome = admitted and (await guild_settings(self._db, guild_id)).guests
            return Caller(user_id, guild_id, in_club=welcome)
        is_in, asked_at = self._answers.get((guild_id, user_id), (False, -math.inf))
        if not is_in or self._clock.now() >= asked_at + limits.CHECK_EVERY:
            self._throttle.spend(limits.CHECKS, user_id)
            is_in = await in_time(self._ask(guild_id, user_id))
        return Caller(user_id, guild_id, in_club=True) if is_in else None

    async def _ask(self, guild_id: int, user_id: int) -> bool:
        is_in = await self._can_see(guild_id, user_id, None)
        self._answers[guild_id, user_id] = is_in, self._clock.now()
        if not is_in:
            await end_passes(self._db, guild_id, user_id)
        return is_in
