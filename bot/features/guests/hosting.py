"""What a host or an organiser does about guests, in Discord or on the page."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.core.refusal import Refusal
from bot.core.throttle import Limit, Throttle
from bot.core.wording import Label, Typed
from bot.people.erasure import Erasure
from bot.people.guests import as_shown, checked_name, is_among
from bot.people.invitations import Invitations, Occasion
from bot.tables.setup import Person
from bot.web.server import WebServer
from db import guests, invitations, people
from db.connection import Database, Reader
from db.guests import Guest
from db.replaying import Replayer
from db.settings import guild_settings

#: The kind of invitation that signs a browser in as a guest whom we know.
RETURN = "guest"
#: For each member. One can hold a channel for a day.
LINKS = Limit("invitations", burst=10, every=1800)
TABLE_OFF = (
    "Guests play on the card table in the browser, which is off. Whoever runs this bot can turn "
    "it on with the command: euchre-bot setup"
)


class Host(NamedTuple):
    """A member who asks."""

    id: int
    guild_id: int
    organiser: bool = False
    #: They can already record any result.
    manager: bool = False


class Party(NamedTuple):
    """What a host is shown."""

    kind: str
    subject: int
    occasion: Occasion
    #: Empty if no link is open.
    link: str
    until: float
    guests: list[Guest]


class WayBack(NamedTuple):
    """A link for one guest's new phone."""

    name: str
    link: str
    terms: str


async def require_guests_on(db: Reader, guild_id: int) -> None:
    if not (await guild_settings(db, guild_id)).guests:
        raise Refusal("This server has switched guests off.")


@dataclass(eq=False)
class GuestHosting:
    db: Database
    invitations: Invitations
    erasure: Erasure
    replayer: Replayer
    throttle: Throttle
    #: None if the card table is off.
    server: WebServer | None

    def _require_table(self) -> WebServer:
        if self.server is None:
            raise Refusal(TABLE_OFF)
        return self.server

    async def party(self, host: Host, kind: str, subject: int) -> Party:
        """Refuses anyone but its host."""
        occasion = await self.invitations.destinations[kind].occasion(subject)
        is_host = host.id in occasion.hosts or (host.organiser and occasion.by_organisers)
        if occasion.guild_id != host.guild_id or not is_host:
            who = "an organiser" if occasion.by_organisers else "the host"
            raise Refusal(f"Only {who} can invite guests.")
        found = await self.invitations.to(kind, subject)
        link = self._require_table().address(f"join/{found.secret}") if found else ""
        here = [one for p in occasion.people if (one := await guests.guest(self.db, p.id))]
        return Party(kind, subject, occasion, link, found.expires_at if found else 0, here)

    async def invite(self, host: Host, kind: str, subject: int) -> Party:
        party = await self.party(host, kind, subject)
        self._require_table()
        await require_guests_on(self.db, host.guild_id)
        if not party.link:
            self.throttle.spend(LINKS, host.id)
        made = await self.invitations.shared(
            kind, subject, host.guild_id, host.id, begins_at=party.occasion.begins_at
        )
        await self.invitations.destinations[kind].keep_open(subject, made.expires_at)
        return await self.party(host, kind, subject)

    async def withdraw(self, host: Host, kind: str, subject: int) -> Party:
        await self.party(host, kind, subject)
        await self.invitations.withdraw(kind, subject)
        await self.invitations.destinations[kind].keep_open(subject, 0)
        return await self.party(host, kind, subject)

    async def guest_at(self, host: Host, kind: str, subject: int, guest_id: int) -> Guest:
        for guest in (await self.party(host, kind, subject)).guests:
            if guest.id == guest_id:
                return guest
        raise Refusal("That guest is no longer here.")

    async def remove(self, host: Host, kind: str, subject: int, guest_id: int) -> Party:
        await self.guest_at(host, kind, subject, guest_id)
        await self.invitations.destinations[kind].remove(subject, guest_id)
        await invitations.uninvite(self.db, kind, subject, guest_id)
        return await self.party(host, kind, subject)

    async def link_back(self, host: Host, guest: Guest, table_id: int | None) -> WayBack:
        """For a new phone. Whoever gives it could use it, so unless they answer for the guest, it
        opens only their own table."""
        answers_for = host.organiser or (guest.invited_by == host.id and not guest.admitted)
        if not (answers_for or table_id):
            raise Refusal("Only an organiser can do that.")
        server = self._require_table()
        self.throttle.spend(LINKS, host.id)
        only = None if answers_for else table_id
        secret = await self.invitations.personal(RETURN, guest.id, guest.guild_id, host.id, only)
        terms = "It opens their cards, and signs their old phone out. It works once, within a day."
        if only:
            terms += " It is for this game alone: only an organiser can give back the rest."
        return WayBack(guest.name, server.address(f"back/{secret}"), terms)

    # For organisers.

    async def club_guests(self, host: Host) -> list[Guest]:
        if not host.organiser:
            raise Refusal("That needs the ", Label("Manage Events"), " permission.")
        return await guests.guests_in(self.db, host.guild_id)

    async def club_guest(self, host: Host, guest_id: int) -> Guest:
        for guest in await self.club_guests(host):
            if guest.id == guest_id:
                return guest
        raise Refusal("That guest has since been linked or forgotten.")

    async def to_admit(self, host: Host, guest_id: int) -> Guest:
        guest = await self.club_guest(host, guest_id)
        if guest.admitted:
            raise Refusal(Typed(guest.name), " has already been admitted.")
        if guest.invited_by in (host.id, None) and not host.manager:
            raise Refusal(
                "Nobody vouches for a guest of their own. Ask another organiser, or someone with ",
                Label("Manage Server"),
                ".",
            )
        return guest

    async def namesake(self, guild_id: int, name: str) -> people.PersonRecord | None:
        known = await people.names_in(self.db, guild_id)
        return next((one for one in known if is_among(name, [one.name])), None)

    async def admit_as_new(self, host: Host, guest_id: int, typed: str) -> Guest:
        guest, name = await self.to_admit(host, guest_id), checked_name(typed)
        if await self.namesake(host.guild_id, name):
            raise Refusal("The club already has a ", Typed(name), ". Choose another name.")
        return await self._admit(guest, name)

    async def admit_as(self, host: Host, guest_id: int, name_id: int) -> Guest:
        """The guest takes over that name's games, and so keeps their own seat and browser."""
        guest, known = await self.to_admit(host, guest_id), await people.person(self.db, name_id)
        if known.kind is not people.Kind.NAME:
            raise Refusal("That name has already been linked or deleted.")
        await self.erasure.link(host.guild_id, name_id, Person(guest.id, known.name))
        guest = await self._admit(guest, known.name)
        await self.replayer.catch_up(host.guild_id)
        return guest

    async def _admit(self, guest: Guest, name: str) -> Guest:
        await guests.admit(self.db, guest.id, name)
        guest = guest._replace(name=name, admitted=True)
        for destination in self.invitations.destinations.values():
            await destination.rename(as_shown(guest))
        return guest

    async def link_to_member(self, guest: Guest, member: Person) -> None:
        await self.erasure.link(guest.guild_id, guest.id, member)
        await self.replayer.catch_up(guest.guild_id)
