"""A table, as something that guests are invited to."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from bot.core.refusal import Refusal
from bot.people.invitations import Occasion
from bot.tables import guests
from bot.tables.manager import TableManager
from bot.tables.refusals import TableGone
from bot.tables.setup import Person, Status
from bot.tables.table import Table
from bot.text.words import rules_line

TABLE = "table"


def _occasion(table: Table) -> Occasion:
    playing = table.status is Status.PLAYING
    hosts = guests.hosts(table)
    host = next((person for person in table.people if person.id in hosts), None)
    waiting = [seat.next_person for seat in table.seats if seat.next_person]
    return Occasion(
        table.guild_id,
        f"Euchre with {host.name}" if host else table.title or "Euchre",
        rules_line(table.rules),
        [*table.people, *waiting],
        f"?table={table.id}",
        hosts=hosts,
        no_room="" if guests.has_room(table) else "Every seat at this table is taken.",
        only_admitted=guests.BEGAN_RATED * (playing and table.is_rated),
        held_for=table.expected,
    )


@dataclass(eq=False)
class InvitingTables:
    tables: TableManager
    most_guests: int = 12

    async def occasion(self, subject: int) -> Occasion:
        with suppress(TableGone):
            table = await self.tables.get(subject)
            if table.status is not Status.OVER:
                return _occasion(table)
        raise Refusal("This game is over.")

    async def occasions_of(self, guest_id: int) -> list[Occasion]:
        return [
            _occasion(table)
            for table in await self.tables.naming(guest_id)
            if table.status is not Status.OVER and guest_id in table.expected
        ]

    async def seat(self, subject: int, guest: Person, *, admitted: bool) -> None:
        await self.tables.change(subject, partial(guests.seat, guest=guest, admitted=admitted))

    async def remove(self, subject: int, guest_id: int) -> None:
        await self.tables.change(subject, partial(guests.remove, guest_id=guest_id))

    async def rename(self, guest: Person) -> None:
        for table in await self.tables.naming(guest.id):
            with suppress(TableGone):
                await self.tables.change(table.id, partial(guests.rename, guest=guest))

    async def keep_open(self, subject: int, until: float) -> None:
        await self.tables.change(
            subject, lambda t: t if t.open_until == until else replace(t, open_until=until)
        )
