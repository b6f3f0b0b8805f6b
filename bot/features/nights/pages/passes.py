"""Who a browser is at a night, and checking in by its QR code.

Picking a name proves nothing. So only those whom the organiser has put in the night are on offer,
never a member, and it buys a pass to that night's page alone. There it can keep score, which the
table sees and the organiser can undo, but not change who plays.
"""

import secrets
from dataclasses import dataclass, field

from aiohttp import web
from cachetools import LRUCache

from bot.core.locks import Locks
from bot.core.names import alphabetical
from bot.core.refusal import Refusal
from bot.core.wording import Typed
from bot.features.nights.links import NightLinks, Role
from bot.features.nights.model import Night
from bot.features.nights.room import InPerson
from bot.people.guests import LONGEST_NAME
from bot.people.invitations import LIFE
from bot.web.sign_in import Barred
from bot.web.site import Visit
from db import guests, people
from euchre.scorebook.results import NIGHT


async def pass_holder(links: NightLinks, visit: Visit, role: Role, night_id: int) -> int | None:
    secret = visit.request.cookies.get(f"{role}-{night_id}")
    return await links.holder(role, night_id, secret) if secret else None


def _with_pass(visit: Visit, role: Role, night_id: int, secret: str) -> web.Response:
    page = visit.go(f"night/{night_id}" + "/organiser" * (role is Role.ORGANISER))
    return visit.site.server.with_cookie(page, secret, LIFE, f"{role}-{night_id}")


@dataclass(eq=False)
class Door:
    room: InPerson
    links: NightLinks
    _locks: Locks = field(default_factory=Locks)
    #: By night, person and copy of the form. A second tap is sent before the first is answered.
    _given: LRUCache[tuple[int, int, str], str] = field(default_factory=lambda: LRUCache(256))

    async def follow_link(self, visit: Visit) -> web.Response:
        role, night_id, secret = Role(visit["role"]), int(visit["night"]), visit["secret"]
        if await self.links.holder(role, night_id, secret) is None:
            raise Barred("This link no longer works", "Ask for a new one in Discord.")
        return _with_pass(visit, role, night_id, secret)

    async def _night(self, visit: Visit) -> Night:
        found = await self.links.invitations.find(visit["secret"])
        if found and found.kind == NIGHT:
            night = await self.room.nights.get(found.subject)
            if night.in_person and await self.links.takes_guests(night):
                return night
        raise Barred("This code no longer works", "The night is over, or it has a new code.")

    async def _is_in(self, visit: Visit, night: Night) -> bool:
        holder = await pass_holder(self.links, visit, Role.PLAYER, night.id)
        return night.player(holder or (visit.visitor and visit.user_id)) in night.present

    async def _names(self, night: Night) -> list[people.PersonRecord]:
        known = await people.names_in(self.links.db, night.guild_id)
        present = {night.entrants[player].user_id for player in night.present}
        return sorted((p for p in known if p.id in present), key=lambda p: alphabetical(p.name))

    async def show(self, visit: Visit, error: str = "") -> web.Response:
        night = await self._night(visit)
        if await self._is_in(visit, night):
            return visit.go(f"night/{night.id}")
        last = await visit.site.server.sign_ins.remembered(visit.cookie, night.guild_id)
        return visit.show(
            "here.html",
            400 if error else 200,
            error=error,
            secret=visit["secret"],
            form=secrets.token_urlsafe(16),
            known=last and await guests.guest(self.links.db, last),
            names=await self._names(night),
            longest=LONGEST_NAME,
        )

    async def pick(self, visit: Visit) -> web.Response:
        night = await self._night(visit)
        if await self._is_in(visit, night):
            return visit.go(f"night/{night.id}")
        offered = {str(one.id): one for one in await self._names(night)}
        try:
            if (person := offered.get(visit.form.get("person", ""))) is None:
                raise Refusal("Choose your name from the list.")
            secret = await self._claim(night, person, visit.form.get("form") or secrets.token_hex())
        except Refusal as refusal:
            return await self.show(visit, str(refusal))
        return _with_pass(visit, Role.PLAYER, night.id, secret)

    async def _claim(self, night: Night, person: people.PersonRecord, form: str) -> str:
        key = night.id, person.id, form
        async with self._locks[night.id]:
            if await self.links.holder(Role.PLAYER, night.id, self._given.get(key, "")):
                return self._given[key]
            if await guests.guest(self.links.db, person.id):
                raise Refusal(
                    Typed(person.name),
                    " has a phone of their own. If that is you on a new one, ask the organiser "
                    "for a link.",
                )
            if await self.links.has_phone(night, person.id):
                raise Refusal(
                    "Another phone has picked ",
                    Typed(person.name),
                    ". If that is you, ask the organiser to free the name.",
                )
            self._given[key] = await self.links.new_pass(Role.PLAYER, night, person.id)
            return self._given[key]
