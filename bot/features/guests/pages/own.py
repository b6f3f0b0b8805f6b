"""A guest's own page: their games, and exporting, deleting or handing on their data."""

import json
from dataclasses import dataclass
from typing import Any

from aiohttp import hdrs, web

from bot.core.refusal import Refusal
from bot.core.throttle import EXPORTS, Throttle
from bot.features.guests.hosting import GuestHosting
from bot.features.guests.personal import FORGOTTEN_DAYS
from bot.people.erasure import Erasure
from bot.people.invitations import Invitations
from bot.results import exports
from bot.tables.setup import Person
from bot.web.clubs import Caller
from bot.web.sign_in import Barred, SignIns
from bot.web.site import Visit
from bot.web.site_map import PLAYING, Game, Link, Section
from db import guests
from db.connection import Reader
from db.guests import Guest
from db.people import account_of
from db.privacy import footprints
from euchre.scorebook.results import NIGHT


def _without_discord(part: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in part.items() if key not in ("server", "channel")}


@dataclass(eq=False)
class OwnPages:
    db: Reader
    invitations: Invitations
    erasure: Erasure
    sign_ins: SignIns
    hosting: GuestHosting
    throttle: Throttle

    async def _guest(self, visit: Visit) -> Guest:
        if guest := await guests.guest(self.db, visit.user_id):
            return guest
        raise Barred("This page is for guests", "In Discord, /privacy shows your data.")

    async def sections(self, caller: Caller) -> list[Section]:
        """Their tables are listed like anyone's."""
        if account_of(caller.user_id):
            return []
        places = await self.invitations.occasions_of(caller.user_id)
        going = [Link(f"Go to {one.title}", one.path) for one in places if one.path[:1] != "?"]
        return [PLAYING._replace(links=going), Section(90, "You", links=[Link("Your data", "me")])]

    def game_links(self, game: Game) -> list[Link]:
        """A member has the night's standings in its channel."""
        if game.owner and game.owner.kind == NIGHT and not account_of(game.caller.user_id):
            return [Link("Standings", f"night/{game.owner.id}")]
        return []

    async def show(self, visit: Visit, news: str = "") -> web.Response:
        guest = await self._guest(visit)
        return visit.show(
            "me.html",
            guest=guest,
            news=news,
            places=await self.invitations.occasions_of(guest.id),
            games=sum(one.games for one in await footprints(self.db, guest.id)),
            days=FORGOTTEN_DAYS,
        )

    async def export(self, visit: Visit) -> web.Response:
        guest = await self._guest(visit)
        self.throttle.spend(EXPORTS, guest.id)
        data = await exports.personal_json(
            self.db, guest.id, **await self.erasure.data_of(guest.id)
        )
        saved_as = {hdrs.CONTENT_DISPOSITION: 'attachment; filename="my-euchre-data.json"'}
        return web.json_response(json.loads(data, object_hook=_without_discord), headers=saved_as)

    async def ask_to_delete(self, visit: Visit) -> web.Response:
        return visit.show("delete.html", guest=await self._guest(visit))

    async def delete(self, visit: Visit) -> web.Response:
        guest = await self._guest(visit)
        await self._require_free(guest)
        await self.erasure.erase_user(guest.id)
        return visit.show("deleted.html")

    async def _require_free(self, guest: Guest) -> None:
        try:
            await self.erasure.require_erasable(guest.id)
        except Refusal:  # Its own words are for someone in Discord.
            advice = "Finish or leave your game or night, then try again."
            raise Barred(f"{guest.name} is still playing", advice) from None

    async def become_member(self, visit: Visit) -> web.Response:
        """The cookie proves the guest, and a fresh **Open table** link the member."""
        guest = await self._guest(visit)
        link = await self.sign_ins.link_for(visit.form.get("secret", ""), None)
        if link.guild_id != guest.guild_id:
            raise Refusal("That link is from another server.")
        await self._require_free(guest)
        await self.hosting.link_to_member(guest, Person(link.user_id, link.name))
        return visit.go(f"#{visit.form['secret']}")
