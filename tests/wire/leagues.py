"""People who play one league after another, by its commands and buttons."""

import asyncio
from contextlib import ExitStack
from pathlib import Path

from db.settings import save_preset
from euchre.rules import Rules
from tests.wire import saved
from tests.wire.nights import ThreadParty
from tests.wire.players import Party, Tally, meanwhile
from tests.wire.world import Channel, World

PAIRS = 3
#: A round robin, all in its first week, and a final.
GAMES_A_LEAGUE = PAIRS * (PAIRS - 1) // 2 + 1


class LeagueParty(Party):
    def __init__(self, world: World, guild: int, tally: Tally) -> None:
        people = [600_000 + 100 * guild + number for number in range(2 * PAIRS)]
        super().__init__(world, world.add_channel(guild), people, tally)
        self.options = {"name": "League", "weeks": 1, "playoffs": 2}
        #: Whether a league that ends is followed by another.
        self.again = True

    async def shorten(self, database: Path) -> None:
        """Games to one point, so that fixtures and leagues begin and end all the time."""
        async with saved.opened(database) as db:
            await save_preset(db, self.channel.guild_id, "Quick", Rules.of({"target": 1}))
        self.options["preset"] = "Quick"

    def threads(self) -> list[Channel]:
        channels = self.world.channels.values()
        return [one for one in channels if one.parent_id == self.channel.id and not one.archived]

    async def organise(self) -> None:
        organiser, newest = self.people[0], [*self.channel.messages.values()][-1:]
        if sign_up := next((one for one in newest if one.buttons("league-start:")), None):
            join, start = sign_up.buttons("league-join:")[0], sign_up.buttons("league-start:")[0]
            # One who was cut off by a kill must not be left out.
            if all(await asyncio.gather(*(self.click(sign_up, one, join) for one in self.people))):
                await self.click(sign_up, organiser, start)
        elif self.again and not self.threads():
            await self.slash(organiser, "league create", **self.options)

    async def _get_ready(self) -> None:
        """Everyone presses Ready on one fixture, and the bot turns away those who are not in it."""
        threads = self.threads()
        shown = [message for thread in threads for message in thread.messages.values()]
        if not any("The game is on" in message.text for message in shown):
            for card in [message for message in shown if message.buttons("league-fixture:")][:1]:
                ready = card.labelled("Ready")
                await asyncio.gather(*(self.click(card, user, ready) for user in self.people))

    async def play(self, every: float = 0, chat: float = 0) -> None:
        joined: set[Channel] = set()
        with ExitStack() as tables:
            while True:
                await self.organise()
                await self._get_ready()
                for thread in set(self.threads()) - joined:
                    joined.add(thread)
                    party = ThreadParty(self.world, thread, self.people, self.tally)
                    party.patience = self.patience
                    tables.enter_context(meanwhile([party.return_to_play(every, chat)]))
                await asyncio.sleep(1)

    return_to_play = play


def leagues_running(database: Path) -> int:
    return saved.count(database, "leagues WHERE NOT closed")


def leagues_wrong(database: Path) -> int:
    """Those that have not ended, or whose fixtures are not each one stored game."""
    games = """(SELECT count(*) FROM json_each(state, '$.state.fixtures') AS fixture,
        json_each(fixture.value, '$.match[2]') AS leg
        JOIN games ON games.id = json_extract(leg.value, '$[1]'))"""
    return saved.count(database, f"leagues WHERE NOT closed OR {games} != {GAMES_A_LEAGUE}")
