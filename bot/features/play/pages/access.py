"""Whether a visitor may see a table: asked when a page connects, before anything is posted for
it, and every few minutes while it stays open.

A player must be in the server. An onlooker must also be able to see the table's channel. While
Discord does not answer, open pages stay, players who hold a pass to that server get back in, and
everything else waits. Whoever is found to have left it loses their passes.

Someone without an account is never an onlooker: they see only a table at which they have a place.
"""

from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.core.refusal import Refusal
from bot.core.retry import Unavailable
from bot.core.scheduler import Scheduler
from bot.core.throttle import Throttle
from bot.people.guests import as_shown
from bot.tables.commands import Actor
from bot.tables.manager import TableManager
from bot.tables.ports import Listener
from bot.tables.projection import Projection, Snapshot
from bot.tables.refusals import REMOVED, TableGone
from bot.web import limits
from bot.web.audience import Audience, Page
from bot.web.clubs import UNCHECKED, in_time
from bot.web.sign_in import NEW_LINK, Barred, SignIns
from db import guests
from db.connection import Database
from db.guests import Guest
from db.people import account_of
from db.settings import guild_settings
from db.sign_ins import end_passes, has_pass

ACCESS = "access"
CANNOT_SEE = "You cannot see this table"
SHUT_OUT = CANNOT_SEE, "You are no longer in its server, or cannot see its channel."
NO_PLACE = "You have no seat at this table", "To sit down, follow the host's invitation."


def _is_own(table: Projection) -> bool:
    has_place = table.holds_place or table.has_played or table.kept_seat is not None
    return has_place and table.viewer_id not in table.removed


class Access(Listener):
    def __init__(
        self,
        db: Database,
        tables: TableManager,
        sign_ins: SignIns,
        audience: Audience,
        can_see: Callable[[int, int, int | None], Coroutine[Any, Any, bool]],
        scheduler: Scheduler,
        throttle: Throttle,
    ) -> None:
        """`can_see` takes a server, a user, and a channel or None. It may raise `Unavailable`."""
        self._db, self._tables, self._sign_ins, self._audience = db, tables, sign_ins, audience
        self._can_see, self._scheduler, self._throttle = can_see, scheduler, throttle
        #: The people whose pages are due to be checked again.
        self._due: set[int] = set()
        scheduler.register(ACCESS, self._check_again)

    async def admit(self, page: Page) -> Actor:
        """Raises `Barred`. If its table is still open, the page now hears of every change."""
        if not account_of(page.visitor.user_id):
            return await self._admit_guest(page)
        held = await self._sign_ins.pass_to(page.visitor, page.table_id)
        actor = held or await self._seat(page)
        try:
            table = await self._tables.view(page.table_id, actor)
        except TableGone:
            table = None  # Any member can look a finished game up.
        except Refusal as refusal:
            raise Barred(CANNOT_SEE) from refusal
        seated = table is not None and table.seat is not None
        try:
            allowed = await self._ask(page, actor, in_channel=bool(table) and not seated)
        except Refusal:
            allowed = seated and await has_pass(self._db, actor.guild_id, actor.person.id)
            if not allowed:
                raise Barred(UNCHECKED, "Trying again…", kind="retry") from None
        if not allowed:
            raise Barred(*SHUT_OUT)
        if not held:
            await self._sign_ins.grant(actor, page.table_id)
        page.actor, page.guild_id = actor, table.guild_id if table else None
        self._check_later(actor.person.id)
        return actor

    async def _admit_guest(self, page: Page) -> Actor:
        guest = await guests.guest(self._db, page.visitor.user_id)
        if guest is None or page.visitor.only_table not in (None, page.table_id):
            raise Barred(*NO_PLACE)
        actor = await self._sign_ins.pass_to(page.visitor, page.table_id)
        table = next(
            (t for t in await self._tables.views_of(guest.id) if t.id == page.table_id), None
        )
        if table is None:
            if not (actor and await guests.has_played(self._db, guest.id, page.table_id)):
                raise Barred(*NO_PLACE)
            return replace(actor, person=as_shown(guest))
        only_invited = not (table.holds_place or table.has_played)
        if not _is_own(table) or (only_invited and not await self._has_guests(guest)):
            raise Barred(*NO_PLACE)
        seated = Actor(as_shown(guest), table.guild_id, table.channel_id)
        page.guild_id = table.guild_id
        if actor is None:
            await self._sign_ins.grant(seated, table.id)
        return seated

    async def _has_guests(self, guest: Guest) -> bool:
        return (await guild_settings(self._db, guest.guild_id)).guests

    def show(self, snapshot: Snapshot) -> None:
        """As a subscriber: a guest's page goes with their place."""
        for page in self._audience.at_table(snapshot.id):
            user_id = page.visitor.user_id
            if not account_of(user_id) and page.guild_id and not _is_own(snapshot.seen_by(user_id)):
                gone = (REMOVED, "") if user_id in snapshot.public.removed else NO_PLACE
                page.writer.close_with(Barred(*gone).frame)

    async def require_may_post(self, page: Page, actor: Actor) -> None:
        guest = await guests.guest(self._db, actor.person.id)
        if guest is None:
            if not await self._ask(page, actor, in_channel=True):
                raise Barred(*SHUT_OUT)
        elif not await self._has_guests(guest):
            raise Refusal("This server has switched guests off.")
        elif page.visitor.only_table or not await self._is_vouched_for(guest, actor):
            raise Refusal("Ask the host for a link to the next game.")

    async def _is_vouched_for(self, guest: Guest, actor: Actor) -> bool:
        """Or someone who was put out of the server could still post there, as their own guest."""
        if guest.admitted or guest.invited_by is None:
            return guest.admitted
        self._throttle.spend(limits.CHECKS, guest.id)
        return await in_time(self._can_see(actor.guild_id, guest.invited_by, None))

    async def _seat(self, page: Page) -> Actor:
        """A player needs no link to their own table, such as the next round's or a rematch."""
        for table in await self._tables.views_of(page.visitor.user_id):
            for seat in table.seats if table.id == page.table_id else ():
                if (person := seat.person or seat.kept_for) and person.id == table.viewer_id:
                    return Actor(person, table.guild_id, table.channel_id)
        raise Barred(CANNOT_SEE, f"This address is someone else's. {NEW_LINK}")

    async def _ask(self, page: Page, actor: Actor, *, in_channel: bool) -> bool:
        """Raises `Refusal` if there is no answer for now. A late one still counts."""
        self._throttle.spend(limits.CHECKS, actor.person.id)
        return await in_time(self._check(page, actor, in_channel))

    async def _check(self, page: Page, actor: Actor, in_channel: bool) -> bool:
        who = actor.guild_id, actor.person.id
        if await self._can_see(*who, actor.channel_id if in_channel else None):
            return True
        try:
            if not (in_channel and await self._can_see(*who, None)):
                await end_passes(self._db, *who)
        finally:
            page.writer.close_with(Barred(*SHUT_OUT).frame)
        return False

    def _check_later(self, user_id: int) -> None:
        if user_id not in self._due:
            self._due.add(user_id)
            self._scheduler.wake_in(ACCESS, user_id, limits.CHECK_EVERY)

    async def _check_again(self, user_id: int) -> None:
        self._due.discard(user_id)
        for page in [*self._audience.of_person(user_id)]:
            self._check_later(user_id)
            if page.actor:
                watching = page.table is not None and page.table.seat is None
                with suppress(Unavailable):
                    await self._check(page, page.actor, watching)
