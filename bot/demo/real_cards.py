"""A night with real cards, two rounds in, whose other tables send in their scores."""

from functools import partial
from random import Random

from bot.app import EuchreBot
from bot.chat.delivery.interactions import Interaction, channel_of, guild_of, person_of
from bot.chat.routing.cog import Cog, on_click
from bot.chat.widgets.parts import link, notice
from bot.features.nights.in_person.course import Action
from bot.features.nights.in_person.scores import Asker, Entry
from bot.features.nights.links import NightLinks, Role
from bot.features.nights.manager import NightManager
from bot.features.nights.model import Night
from bot.features.nights.room import InPerson
from bot.features.nights.venue import RoundLength, Unit, Where
from bot.tables.setup import Person
from db.people import named
from euchre.rules import Rules
from euchre.tournaments.formats import Format

#: With the visitor and the simulated members, six tables.
NAMES = (
    *("Alma", "Bert", "Cora", "Desmond", "Edith", "Farouk", "Greta", "Hank"),
    *("Ines", "Jerome", "Marge", "Nils", "Opal", "Priya", "Ruth", "Walt"),
)
#: Seconds between one table's score and the next.
GAP = 12


class RealCards(Cog):
    def __init__(self, bot: EuchreBot, members: list[Person]) -> None:
        self._bot, self._members, self._source = bot, members, Random()
        self._nights, self._links = bot.part(NightManager), bot.part(NightLinks)
        self._room = InPerson(bot.db, bot.clock, self._nights)
        #: The nights that this opened, and the games that have a score on its way.
        self._own: set[int] = set()
        self._coming: set[int | None] = set()
        self._nights.listeners.append(self._saw)

    @on_click("real-cards")
    async def show(self, interaction: Interaction) -> None:
        me, running = person_of(interaction.user), self._nights.in_channel(channel_of(interaction))
        night = running if running and running.id in self._own else await self._open(interaction)
        night = await self._room.arrive(night.id, me)
        buttons = [
            link("The wall", (await self._links.open_wall(night, me.id)).wall),
            link("Your phone", await self._links.link(Role.PLAYER, night, me.id)),
            link("The organiser's page", await self._links.link(Role.ORGANISER, night, me.id)),
        ]
        said = (
            "**24 people are playing with real cards, and you run the night.** Put the wall in one "
            "window, and enter your table's score in another.",
            "-# `/night manage` runs it from Discord, and ends it.",
        )
        await self._bot.replies.send(interaction, notice(*said, buttons=buttons))

    async def _open(self, interaction: Interaction) -> Night:
        bot, room, me = self._bot, self._room, person_of(interaction.user)
        where, by = (guild_of(interaction), channel_of(interaction)), Asker(*me, organiser=True)
        night = await self._nights.open(
            Night(
                *(0, *where, me.id, Rules(), 0, 0),
                opened_at=bot.clock.now(),
                format=Format.PROGRESSIVE,
                length=4,
                byes=True,
                where=Where.IN_PERSON,
            )
        )
        async with bot.db.transaction() as tx:
            others = [Person(await named(tx, night.guild_id, name), name) for name in NAMES]
        await room.add(night.id, by, [me, *self._members, *others])
        await room.set_length(night.id, by, RoundLength(Unit.MINUTES, 20))
        for number in range(2):
            night = await room.do(night.id, by, Action.SEAT, number)
            await room.enter(night.id, by, {self._score(s.table_id): "" for s in night.sittings})
        self._own.add(night.id)
        await room.do(night.id, by, Action.SEAT, 2)
        return await room.do(night.id, by, Action.RUN, 3)

    def _score(self, game_id: int | None) -> Entry:
        return Entry(game_id or 0, tuple(self._source.sample(range(2, 13), 2)), (0, 0, 0, 0))

    def _saw(self, night: Night) -> None:
        for index, sitting in night.unfinished if night.id in self._own else ():
            four = [one for one in night.entrants_at(sitting.seated) if one]
            theirs = all(one.user_id != night.organiser_id for one in four)
            if theirs and sitting.table_id not in self._coming:
                self._coming.add(sitting.table_id)
                by = Asker(four[0].user_id, four[0].name)
                send = partial(self._send, night.id, by, self._score(sitting.table_id))
                self._bot.clock.call_later(GAP * (index + 1), send)

    def _send(self, night_id: int, by: Asker, entry: Entry) -> None:
        self._bot.tasks.spawn(self._room.enter(night_id, by, {entry: ""}), "A simulated table")
