"""What the host's Invite panel on the card table asks for, in JSON."""

from dataclasses import dataclass

from aiohttp import web

from bot.core.refusal import Refusal
from bot.features.guests.hosting import GuestHosting, Host
from bot.features.guests.tables import TABLE
from bot.web.clubs import Clubs
from bot.web.sign_in import SignIns
from bot.web.site import Visit


@dataclass(eq=False)
class InvitePanel:
    hosting: GuestHosting
    sign_ins: SignIns
    clubs: Clubs

    async def answer(self, visit: Visit) -> web.Response:
        try:
            return web.json_response(await self._carry_out(visit, int(visit["table"])))
        except Refusal as refusal:
            return web.json_response({"refused": str(refusal)}, status=403)

    async def _carry_out(self, visit: Visit, table_id: int) -> dict[str, object]:
        actor = visit.visitor and await self.sign_ins.pass_to(visit.visitor, table_id)
        if not (actor and await self.clubs.admit(actor.person.id, actor.guild_id)):
            raise Refusal("Only the host can invite guests.")
        hosting, host, back = self.hosting, Host(actor.person.id, actor.guild_id), None
        party = await hosting.party(host, TABLE, table_id)
        guest = next((one for one in party.guests if str(one.id) == visit.form.get("guest")), None)
        match visit.form.get("do"):
            case "invite":
                party = await hosting.invite(host, TABLE, table_id)
            case "withdraw":
                party = await hosting.withdraw(host, TABLE, table_id)
            case "remove" if guest:
                party = await hosting.remove(host, TABLE, table_id, guest.id)
            case "back" if guest:
                back = (await hosting.link_back(host, guest, table_id))._asdict()
        came = [{"id": str(one.id), "name": one.name} for one in party.guests]
        return {"link": party.link, "guests": came, "back": back}
