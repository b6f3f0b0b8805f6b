"""Who gets in. The rest of the server knows only `Visitor`, and asks here for a pass to a table.

Another way to sign in, such as a Discord Activity's, would be one more method beside `redeem`.
"""

import secrets
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any, NamedTuple, TypeAlias

from cachetools import TTLCache

from bot.core.clock import Clock
from bot.core.refusal import Refusal
from bot.core.scheduler import Scheduler
from bot.core.throttle import Throttle
from bot.tables.commands import Actor
from bot.tables.setup import Person
from bot.web import limits
from bot.web.frames import Afterwards, Door
from db import guests
from db import sign_ins as stored
from db.connection import Database
from db.people import account_of
from db.sign_ins import hashed

SWEEP, SWEEP_EVERY = "sign-ins", 6 * 3600
NEW_LINK = "Press Open table or Watch in Discord for a new link. Without Discord, ask the host."
_NOT_YOURS = "This link is someone else's"
_ANOTHER = "This browser is signed in as another person. If the link is yours, sign out."
_USED = "This link has already been used", f"A link works only once. {NEW_LINK}"

#: One browser, and the person whom its cookie names.
Visitor: TypeAlias = stored.SignIn


class Barred(Refusal):
    """The page shows this in place of the table."""

    def __init__(self, title: str, advice: str = NEW_LINK, *, kind: Afterwards = "final") -> None:
        super().__init__(advice)
        self.frame = Door(title, advice, kind)


class Admission(NamedTuple):
    cookie: str
    table_id: int


def _when(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="seconds")


class SignIns:
    def __init__(
        self, db: Database, clock: Clock, scheduler: Scheduler, throttle: Throttle
    ) -> None:
        self._db, self._clock, self._scheduler, self._throttle = db, clock, scheduler, throttle
        #: Told of a person whose sign-in has ended, and its hash. None is every one of theirs.
        self.on_end: list[Callable[[int, bytes | None], None]] = []
        #: By hash, so that a flood of false cookies costs the database nothing.
        self._known: dict[bytes, Visitor] = {}
        self._seen_lately = TTLCache[int, None](limits.PAGES, 3600, clock.now)
        scheduler.register(SWEEP, self._sweep)

    async def start(self) -> None:
        self._known = {each.hash: each for each in await stored.all_sign_ins(self._db)}
        await self._sweep(0)

    async def _sweep(self, _: int) -> None:
        self._scheduler.wake_in(SWEEP, 0, SWEEP_EVERY)
        now = self._clock.now()
        await stored.delete_old(self._db, now, now - limits.SIGN_IN_LIFE)
        self._known = {key: each for key, each in self._known.items() if each.expires_at > now}

    async def new_secret(self, actor: Actor, table_id: int) -> str:
        self._throttle.spend(limits.LINKS, actor.person.id)
        return await self._add_link(actor, table_id, used=False)

    async def grant(self, actor: Actor, table_id: int) -> None:
        """A pass without a link, for someone who is signed in and has a seat there."""
        await self._add_link(actor, table_id, used=True)

    async def _add_link(self, actor: Actor, table_id: int, *, used: bool) -> str:
        secret, (user_id, name), now = secrets.token_urlsafe(32), actor.person, self._clock.now()
        link = stored.Link(
            hashed(secret), user_id, name, actor.guild_id, actor.channel_id, table_id, now, used
        )
        await stored.add_link(self._db, link)
        return secret

    async def link_for(self, secret: str, visitor: Visitor | None) -> stored.Link:
        """The link, unless it is no good to this visitor. Asking uses nothing up."""
        link = await stored.find_link(self._db, hashed(secret))
        if link is None:
            raise Barred("This link is not valid", f"It may be old, or cut short. {NEW_LINK}")
        if link.used and not (visitor and visitor.user_id == link.user_id):
            raise Barred(*_USED)
        if not link.used and self._clock.now() > link.made_at + limits.LINK_LIFE:
            raise Barred("This link has expired", f"A link works for ten minutes. {NEW_LINK}")
        return link

    async def question(self, secret: str, cookie: str) -> Door | None:
        """What to ask before `redeem`, of a browser that is not yet the link's person's."""
        visitor = await self.visitor(cookie)
        link = await self.link_for(secret, visitor)
        title = f"This link opens {link.name}’s seat"
        if visitor is None:
            advice = (
                f"It shows their cards. If you are not {link.name}, ask them for an Invite link."
            )
            return Door(title, advice, "confirm")
        guest = await guests.guest(self._db, visitor.user_id)
        lost = f" If you sign out, this browser forgets {guest.name}." if guest else ""
        if guest and guest.guild_id == link.guild_id and not visitor.only_table:
            advice = (
                f"This browser is {guest.name}’s. If {guest.name} and {link.name} are one person, "
                f"their games can be joined, for good.{lost}"
            )
            return Door(title, advice, "guest")
        if visitor.user_id != link.user_id:
            return Door(_NOT_YOURS, f"It opens {link.name}’s seat. {_ANOTHER}{lost}", "switch")
        return None

    async def redeem(self, secret: str, cookie: str) -> Admission:
        """Trade a link's secret for a cookie. A browser that is already theirs keeps its own."""
        visitor, now = await self.visitor(cookie), self._clock.now()
        link = await self.link_for(secret, visitor)
        if link.used:
            return Admission(cookie, link.table_id)
        if visitor and visitor.user_id != link.user_id:
            raise Barred(_NOT_YOURS, _ANOTHER, kind="switch")
        cookie = cookie if visitor else secrets.token_urlsafe(32)
        sign_in = stored.SignIn(hashed(cookie), link.user_id, now + limits.SIGN_IN_LIFE)
        if not await stored.use_link(self._db, link, sign_in):
            raise Barred(*_USED)
        self._known[sign_in.hash] = sign_in
        return Admission(cookie, link.table_id)

    async def remember(
        self, cookie: str, user_id: int, guild_id: int, only_table: int | None = None
    ) -> str:
        """This browser is now that person, who has no account. Returns its cookie.

        It is one person at a time, but `remembered` finds who it last was in each server.
        """
        visitor, now = await self.visitor(cookie), self._clock.now()
        if visitor is None or account_of(visitor.user_id):
            await self.sign_out(cookie)
            cookie = secrets.token_urlsafe(32)
        current = stored.SignIn(hashed(cookie), user_id, now + limits.REMEMBERED, only_table)
        there = current._replace(hash=hashed(f"{cookie}:{guild_id}"))
        await stored.add_sign_ins(self._db, current, there)
        await stored.note_seen(self._db, user_id, now)
        self._known[current.hash] = current
        return cookie

    async def remembered(self, cookie: str, guild_id: int) -> int | None:
        visitor = await self.visitor(f"{cookie}:{guild_id}")
        return visitor.user_id if visitor and not visitor.only_table else None

    def recognise(self, cookie: str) -> int | None:
        """Whose it probably is, to serve them first. Only `visitor` lets anyone in."""
        known = self._known.get(hashed(cookie))
        return known and known.user_id

    async def visitor(self, cookie: str) -> Visitor | None:
        if not cookie:
            return None
        found = await stored.find_sign_in(self._db, hashed(cookie), self._clock.now())
        if found and not account_of(found.user_id) and found.user_id not in self._seen_lately:
            self._seen_lately[found.user_id] = None
            await stored.note_seen(self._db, found.user_id, self._clock.now())
        return found

    async def pass_to(self, visitor: Visitor, table_id: int) -> Actor | None:
        """The visitor as they were in Discord, when they asked for a link to this table."""
        link = await stored.used_link(self._db, visitor.user_id, table_id)
        return link and Actor(Person(link.user_id, link.name), link.guild_id, link.channel_id)

    async def sign_out(self, cookie: str) -> None:
        visitor = await self.visitor(cookie)
        if visitor and not account_of(visitor.user_id):
            await self.forget(visitor.user_id)  # They have only the one browser.
        elif visitor:
            await stored.delete_sign_in(self._db, visitor.hash)
            self._ended(visitor.user_id, visitor.hash)

    def _ended(self, user_id: int, digest: bytes | None) -> None:
        self._known = {
            key: each
            for key, each in self._known.items()
            if each.user_id != user_id or digest not in (None, key)
        }
        for listener in self.on_end:
            listener(user_id, digest)

    # As a `DataKeeper`.

    async def data_of(self, user_id: int) -> list[dict[str, Any]]:
        links, sign_ins = await stored.of_user(self._db, user_id)
        return [
            *({"signed_in_until": _when(each.expires_at)} for each in sign_ins),
            *(
                {"link_to_game": link.table_id, "name": link.name, "made": _when(link.made_at)}
                for link in links
            ),
        ]

    async def forget(self, user_id: int) -> None:
        await stored.delete_user(self._db, user_id)
        self._ended(user_id, None)

    async def forget_guild(self, guild_id: int) -> None:
        await stored.delete_guild(self._db, guild_id)
