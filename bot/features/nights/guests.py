"""A night, as something that guests are invited to."""

from dataclasses import dataclass
from functools import partial

from bot.core.refusal import Refusal
from bot.features.nights import views
from bot.features.nights.manager import NightManager
from bot.features.nights.model import Night
from bot.features.nights.rules import entering
from bot.gathering.model import Entrant, Stage
from bot.people.invitations import Occasion
from bot.tables.namesakes import told_apart
from bot.tables.setup import Person
from euchre.tournaments.charts import MOST_PLAYERS


def _no_room(night: Night) -> str:
    try:
        entering.join(night, Entrant(0, ""))
    except Refusal as refusal:
        return str(refusal)
    return ""


def _occasion(night: Night) -> Occasion:
    present = (night.entrants[player] for player in night.present)
    return Occasion(
        night.guild_id,
        views.TITLE,
        views.about(night),
        [Person(entrant.user_id, entrant.name) for entrant in present],
        f"night/{night.id}",
        hosts={night.organiser_id or 0},
        by_organisers=True,
        no_room=_no_room(night),
        begins_at=night.timetable.starts_at if night.timetable else 0,
        names_at="here" * night.in_person,
    )


@dataclass(eq=False)
class InvitingNights:
    nights: NightManager
    most_guests: int = MOST_PLAYERS

    async def occasion(self, subject: int) -> Occasion:
        night = await self.nights.get(subject)
        if night.stage is Stage.OVER:
            raise Refusal("This night is over.")
        return _occasion(night)

    def _expecting(self, guest_id: int) -> list[Night]:
        return [one for one in self.nights.running() if one.player(guest_id) in one.present]

    async def occasions_of(self, guest_id: int) -> list[Occasion]:
        return [_occasion(night) for night in self._expecting(guest_id)]

    async def seat(self, subject: int, guest: Person, *, admitted: bool) -> None:
        def come(night: Night) -> Night:
            who = told_apart(guest, (Person(one.user_id, one.name) for one in night.entrants))
            if night.in_person:
                return entering.arrive(night, who)
            return entering.join(night, Entrant(*who))

        await self.nights.act(subject, come)

    async def remove(self, subject: int, guest_id: int) -> None:
        await self.nights.act(subject, partial(entering.remove, user_id=guest_id, by=0))

    async def rename(self, guest: Person) -> None:
        for night in self._expecting(guest.id):
            await self.nights.change(night.id, lambda now: now.linked(guest.id, guest))

    async def keep_open(self, subject: int, until: float) -> None:
        """A sign-up outlasts an invitation anyway."""
