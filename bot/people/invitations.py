"""An invitation to something: a secret in a link, which people without Discord can follow."""

import secrets
from collections.abc import Collection
from datetime import UTC, datetime
from typing import Any, NamedTuple, Protocol

from bot.core.clock import Clock
from bot.tables.setup import Person
from db import invitations as stored
from db.connection import Database
from db.invitations import Invitation
from db.sign_ins import hashed

LIFE = 24 * 3600


class Occasion(NamedTuple):
    """What an invitation leads to. A guest is shown its words and names, and never its ids."""

    guild_id: int
    title: str
    #: Such as its rules.
    about: str
    people: list[Person]
    #: Where its people go, under the card table's address.
    path: str
    #: Who may invite to it, and whether any organiser may too.
    hosts: set[int]
    by_organisers: bool = False
    #: Why nobody more can come, and why nobody can who has not been admitted.
    no_room: str = ""
    only_admitted: str = ""
    #: Those for whom there is room anyway, as in a rematch.
    held_for: Collection[int] = ()
    #: When it is due to begin, if that is set.
    begins_at: float = 0
    #: The folder of a page that also offers names to pick, which takes the same secret.
    names_at: str = ""

    def has(self, person_id: int) -> bool:
        return any(person.id == person_id for person in self.people)


class Destination(Protocol):
    """One kind of thing that guests can come to. Each method may raise `Refusal`."""

    #: New guests that one link may bring.
    most_guests: int

    async def occasion(self, subject: int) -> Occasion: ...

    async def occasions_of(self, guest_id: int) -> list[Occasion]:
        """Those that still expect them."""

    async def rename(self, guest: Person) -> None:
        """They have been admitted, under this name."""

    async def seat(self, subject: int, guest: Person, *, admitted: bool) -> None:
        """They are `admitted` if their games may be rated."""

    async def remove(self, subject: int, guest_id: int) -> None: ...

    async def keep_open(self, subject: int, until: float) -> None: ...


class Invitations:
    def __init__(self, db: Database, clock: Clock) -> None:
        self._db, self._clock = db, clock
        #: By kind. A feature adds its own.
        self.destinations: dict[str, Destination] = {}

    def _if_open(self, found: Invitation | None) -> Invitation | None:
        return found if found and found.expires_at > self._clock.now() else None

    async def find(self, secret: str) -> Invitation | None:
        return self._if_open(await stored.find(self._db, hashed(secret)))

    async def to(self, kind: str, subject: int) -> Invitation | None:
        return self._if_open(await stored.to(self._db, kind, subject))

    async def shared(
        self, kind: str, subject: int, guild_id: int, by: int, *, begins_at: float = 0
    ) -> Invitation:
        """For several people: the one that is open, or a new one that lasts a day from now, or
        from when the thing begins."""
        async with self._db.transaction(quick=True) as tx:
            if found := self._if_open(await stored.to(tx, kind, subject)):
                return found
            secret, until = _new_secret(), max(self._clock.now(), begins_at) + LIFE
            new = Invitation(hashed(secret), secret, kind, subject, guild_id, by, until)
            await stored.save(tx, new)
        return new

    async def personal(
        self, kind: str, subject: int, guild_id: int, by: int, only_table: int | None = None
    ) -> str:
        """A secret that is not kept. It ends any earlier one."""
        secret, until = _new_secret(), self._clock.now() + LIFE
        new = Invitation(hashed(secret), None, kind, subject, guild_id, by, until, only_table)
        async with self._db.transaction(quick=True) as tx:
            await stored.save(tx, new)
        return secret

    async def occasions_of(self, guest_id: int) -> list[Occasion]:
        return [o for each in self.destinations.values() for o in await each.occasions_of(guest_id)]

    async def withdraw(self, kind: str, subject: int) -> None:
        await stored.delete(self._db, kind, subject)

    # As a `DataKeeper`.

    async def data_of(self, user_id: int) -> list[dict[str, Any]]:
        return [
            {"to": one.kind, "until": datetime.fromtimestamp(one.expires_at, UTC).isoformat()}
            for one in await stored.made_by(self._db, user_id)
        ]

    async def forget(self, user_id: int) -> None:
        await stored.delete_user(self._db, user_id)

    async def forget_guild(self, guild_id: int) -> None:
        await stored.delete_guild(self._db, guild_id)


def _new_secret() -> str:
    # Letters and digits alone, since a messaging app may end a link before a dash.
    return secrets.token_hex(12)
