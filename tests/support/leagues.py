"""A league on SimCord."""

from functools import partial

from bot.features.leagues.manager import LeagueManager
from bot.features.leagues.rules import fixtures
from db.corrections import reserve_game_id
from db.settings import save_preset
from euchre.rules import Rules
from tests.support.nights import Evening


class Season(Evening):
    """An `Evening` as well, for a series' nights and for playing at a table."""

    async def create(self, **options):
        """Its games are to one point."""
        await save_preset(self.club.bot.db, self.club.guild.id, "Quick", Rules.of({"target": 1}))
        options = {"name": "Winter League", "preset": "Quick"} | options
        return await self.organiser.slash(self.club.channel, "league create", **options)

    async def enter(self, pairs):
        self.people = self.club.people(2 * pairs)
        for number in range(pairs):
            one, other = self.people[2 * number : 2 * number + 2]
            await one.slash(self.club.channel, "league join", partner=other, name=f"Pair {number}")

    async def league(self):
        return await self.club.bot.part(LeagueManager).nearest(
            self.club.guild.id, self.club.channel.id
        )

    async def open_fixtures(self):
        return [index for index, one in enumerate((await self.league()).fixtures) if one.open]

    async def four(self, index):
        """By seat."""
        league, by_id = await self.league(), {person.id: person for person in self.people}
        return [by_id[entrant.user_id] for entrant in league.seated(league.fixtures[index])]

    async def thread_of(self, index):
        thread_id = (await self.league()).fixtures[index].thread_id
        return next(thread for thread in self.club.channel.threads if thread.id == thread_id)

    async def card(self, index):
        message_id = (await self.league()).fixtures[index].message_id
        return next(m for m in (await self.thread_of(index)).history() if m.id == message_id)

    async def options(self, person, index):
        """What **More** shows them."""
        listing = await person.slash(self.club.channel, "league fixtures")
        custom_id = f"league-fixture:{(await self.league()).id}:{index}"
        return await self.club.force_click(person, listing.response, custom_id)

    async def play_fixture(self, index):
        """One game, from Ready. Returns its id."""
        for person in await self.four(index):
            await person.click(await self.card(index), label="Ready")
        table = self.club.table(await self.thread_of(index))
        await self.play_table(table)
        return table.id

    async def enter_score(self, index, score):
        """As the organiser's form does, but straight to the manager. Settle after it."""
        bot = self.club.bot
        with self.club.as_bot():
            game_id = await reserve_game_id(bot.db)
            change = partial(fixtures.enter_score, index=index, score=score, game_id=game_id)
            await bot.part(LeagueManager).change((await self.league()).id, change)
        return game_id
