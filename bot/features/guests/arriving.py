"""From an invitation to a seat."""

from contextlib import suppress

from cachetools import TTLCache

from bot.core.clock import Clock
from bot.core.locks import Locks
from bot.core.refusal import Refusal
from bot.core.throttle import Limit, Throttle
from bot.core.wording import Typed
from bot.features.guests.hosting import RETURN, require_guests_on
from bot.people.guests import as_shown, checked_name, is_among
from bot.people.invitations import Invitations, Occasion
from bot.web.clubs import Clubs
from bot.web.sign_in import SignIns
from db import guests
from db import invitations as stored
from db.connection import Database
from db.guests import Guest
from db.invitations import Invitation

#: For each server: 100 at once, and as many again each day.
NEW_GUESTS = Limit("new guests in this server", burst=100, every=864)


class Arrivals:
    """`form` is a secret of the copy of a form that was sent. By it, a second tap, which is sent
    before the first brings a cookie, gets the same answer."""

    def __init__(
        self,
        db: Database,
        invitations: Invitations,
        sign_ins: SignIns,
        clubs: Clubs,
        throttle: Throttle,
        clock: Clock,
    ) -> None:
        self._db, self._invitations, self._sign_ins = db, invitations, sign_ins
        self._clubs, self._throttle, self._clock = clubs, throttle, clock
        self._locks = Locks()
        #: By link, form and name.
        self._just_made = TTLCache[tuple[bytes, str, str], int](4096, 120, clock.now)
        self._just_back = TTLCache[tuple[str, str], tuple[Guest, int | None]](256, 120, clock.now)

    async def _find(self, secret: str) -> Invitation | None:
        """Someone who is put out of the server must not come back as their own guest."""
        found = await self._invitations.find(secret)
        with suppress(Refusal):  # While Discord does not answer, the link is proof enough.
            if found and not await self._clubs.admit(found.user_id, found.guild_id):
                await self._invitations.withdraw(found.kind, found.subject)
                return None
        return found

    async def follow(self, secret: str) -> tuple[Invitation, Occasion]:
        found = await self._find(secret)
        if found is None or found.kind not in self._invitations.destinations:
            raise Refusal("It has been withdrawn, or is over a day old. Ask for a new one.")
        return found, await self._invitations.destinations[found.kind].occasion(found.subject)

    async def require_welcome(
        self, invitation: Invitation, occasion: Occasion, guest: Guest | None
    ) -> None:
        await require_guests_on(self._db, invitation.guild_id)
        if guest and await stored.is_uninvited(self._db, invitation.hash, guest.id):
            raise Refusal("You were removed, so this link no longer works for you.")
        if guest and guest.id in occasion.held_for:
            return
        if why := occasion.no_room or ("" if guest and guest.admitted else occasion.only_admitted):
            raise Refusal(why, "" if guest else " If you had a seat, ask the host for it back.")

    async def come_again(self, secret: str, guest: Guest) -> None:
        invitation, occasion = await self.follow(secret)
        if not occasion.has(guest.id):
            await self.require_welcome(invitation, occasion, guest)
            await self._seat(invitation, guest)

    async def come_as(self, secret: str, typed: str, form: str) -> Guest:
        name = checked_name(typed)
        async with self._locks[hash(secret)]:
            invitation, occasion = await self.follow(secret)
            key = invitation.hash, form, name
            if form and (guest := await guests.guest(self._db, self._just_made.get(key, 0))):
                await self.come_again(secret, guest)
                return guest
            await self.require_welcome(invitation, occasion, None)
            if is_among(name, (person.name for person in occasion.people)):
                raise Refusal(
                    Typed(name),
                    " is already here. Add an initial, or if that is you on another phone, ask the "
                    "host for your seat back.",
                )
            guest = await self._make(invitation, name)
            self._just_made[key] = guest.id
            await self._seat(invitation, guest)
            return guest

    async def returning(self, secret: str) -> tuple[Guest, int | None]:
        """Whose link for a new phone it is, and the one table that it opens, if no more."""
        found = await self._find(secret)
        if found and found.kind == RETURN and (who := await guests.guest(self._db, found.subject)):
            return who, found.only_table
        raise Refusal("It has been used, or is over a day old. Ask for a new one.")

    async def come_back(self, secret: str, form: str) -> tuple[Guest, int | None]:
        async with self._locks[hash(secret)]:
            if not (back := form and self._just_back.get((secret, form))):
                guest, _ = back = await self.returning(secret)
                await self._invitations.withdraw(RETURN, guest.id)
                await self._sign_ins.forget(guest.id)
                self._just_back[secret, form] = back
            return back

    async def _make(self, invitation: Invitation, name: str) -> Guest:
        most = self._invitations.destinations[invitation.kind].most_guests
        async with self._db.transaction(quick=True) as tx:
            if not await stored.count_use(tx, invitation.hash, most):
                raise Refusal(f"A link can bring {most} new guests. Ask for a new one.")
            self._throttle.spend(NEW_GUESTS, invitation.guild_id)
            now = self._clock.now()
            return await guests.add(tx, invitation.guild_id, name, invitation.user_id, now)

    async def _seat(self, invitation: Invitation, guest: Guest) -> None:
        destination = self._invitations.destinations[invitation.kind]
        await destination.seat(invitation.subject, as_shown(guest), admitted=guest.admitted)
