"""The pages that an invitation opens. Only a press of their button changes anything."""

import secrets
from dataclasses import dataclass

from aiohttp import web

from bot.art.qr import qr_svg
from bot.core.refusal import Refusal
from bot.features.guests.arriving import Arrivals
from bot.features.guests.pages.own import OwnPages
from bot.features.guests.personal import FORGOTTEN_DAYS
from bot.people.guests import LONGEST_NAME
from bot.people.invitations import Invitations, Occasion
from bot.web.server import WebServer
from bot.web.sign_in import Barred
from bot.web.site import Visit
from db import guests
from db.connection import Reader
from db.guests import Guest
from db.people import account_of

ENDED = "This link no longer works"


@dataclass(eq=False)
class JoiningPages:
    db: Reader
    server: WebServer
    invitations: Invitations
    arrivals: Arrivals
    own: OwnPages

    async def _known(self, visit: Visit, occasion: Occasion) -> Guest | None:
        guest_id = await self.server.sign_ins.remembered(visit.cookie, occasion.guild_id)
        return await guests.guest(self.db, guest_id) if guest_id else None

    async def _ended(self, visit: Visit, why: Refusal) -> web.Response:
        """The text message is how a guest finds their way back, even to a rematch."""
        here = await self.server.sign_ins.visitor(visit.cookie)
        if here and here.only_table:
            return visit.go(f"?table={here.only_table}")
        if here and await guests.guest(self.db, here.user_id):
            return await self.own.show(visit, f"{ENDED}. {why}")
        raise Barred(ENDED, str(why))

    async def show(self, visit: Visit, error: str = "") -> web.Response:
        try:
            invitation, occasion = await self.arrivals.follow(visit["secret"])
        except Refusal as refusal:
            return await self._ended(visit, refusal)
        pick = occasion.names_at and f"{occasion.names_at}/{visit['secret']}"
        if pick and not error:
            return visit.go(pick)
        known = await self._known(visit, occasion)
        member = visit.visitor if visit.visitor and account_of(visit.user_id) else None
        here = await self.server.sign_ins.visitor(visit.cookie)
        seated = here is not None and occasion.has(here.user_id)
        if seated and not member:
            return visit.go(occasion.path)
        try:
            if not (known and occasion.has(known.id)):
                await self.arrivals.require_welcome(invitation, occasion, known)
        except Refusal as refusal:
            if seated:
                return visit.go(occasion.path)
            raise Barred(occasion.title, str(refusal)) from None
        return visit.show(
            "join.html",
            400 if error else 200,
            occasion=occasion,
            known=known,
            pick=pick,
            member=member,
            seated=seated,
            error=error,
            typed=visit.form.get("name", ""),
            form=secrets.token_urlsafe(16),
            longest=LONGEST_NAME,
            days=FORGOTTEN_DAYS,
        )

    async def join(self, visit: Visit) -> web.Response:
        secret, form = visit["secret"], visit.form
        try:
            _, occasion = await self.arrivals.follow(secret)
            guest = await self._known(visit, occasion)
            # Going back and pressing again is no second guest.
            if guest and form.get("name", guest.name).strip().casefold() == guest.name.casefold():
                await self.arrivals.come_again(secret, guest)
            else:
                guest = await self.arrivals.come_as(
                    secret, form.get("name", ""), form.get("form", "")
                )
        except Refusal as refusal:
            return await self.show(visit, str(refusal))
        return await self._enter(visit, guest, occasion.path)

    async def _enter(
        self, visit: Visit, guest: Guest, path: str, only_table: int | None = None
    ) -> web.Response:
        sign_ins = self.server.sign_ins
        cookie = await sign_ins.remember(visit.cookie, guest.id, guest.guild_id, only_table)
        return self.server.with_cookie(visit.go(path), cookie)

    async def qr_code(self, visit: Visit) -> web.Response:
        await self.arrivals.follow(visit["secret"])
        code = qr_svg(self.server.address(f"join/{visit['secret']}"))
        return web.Response(text=code, content_type="image/svg+xml")

    # On a new phone.

    async def ask_back(self, visit: Visit) -> web.Response:
        try:
            guest, _ = await self.arrivals.returning(visit["secret"])
        except Refusal as refusal:
            return await self._ended(visit, refusal)
        return visit.show("back.html", guest=guest, form=secrets.token_urlsafe(16))

    async def come_back(self, visit: Visit) -> web.Response:
        try:
            guest, only = await self.arrivals.come_back(visit["secret"], visit.form.get("form", ""))
        except Refusal as refusal:
            return await self._ended(visit, refusal)
        if only:
            return await self._enter(visit, guest, f"?table={only}", only)
        places = await self.invitations.occasions_of(guest.id)
        return await self._enter(visit, guest, places[0].path if places else "games")
