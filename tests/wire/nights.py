"""People who play one night after another, in whatever threads the bot opens."""

import asyncio
import re
from contextlib import ExitStack
from pathlib import Path

from db.settings import save_preset
from euchre.rules import Rules
from euchre.tournaments.formats import FEWEST_ROUNDS
from tests.wire.players import Party, Tally, meanwhile
from tests.wire.saved import opened
from tests.wire.world import Channel, World

TABLES = 2
GAMES_A_NIGHT = TABLES * FEWEST_ROUNDS


class ThreadParty(Party):
    """Whoever the thread's table names."""

    async def catch_up(self) -> None:
        tables = (m for m in reversed(self.channel.messages.values()) if m.buttons("hand:"))
        named = (re.findall(r"player(\d+)", table.text) for table in tables)
        self.people = sorted(set(map(int, next(filter(None, named), ()))))
        await super().catch_up()


class NightParty(Party):
    def __init__(self, world: World, guild: int, tally: Tally, kind: str) -> None:
        people = [500_000 + 100 * guild + number for number in range(4 * TABLES)]
        super().__init__(world, world.add_channel(guild), people, tally)
        self.options = {"format": kind, "rounds": FEWEST_ROUNDS}
        #: Whether a night that ends is followed by another.
        self.again = True

    async def shorten(self, database: Path) -> None:
        """One hand a round, so that rounds and nights begin and end all the time."""
        async with opened(database) as db:
            await save_preset(db, self.channel.guild_id, "Short", Rules.of({"hands": 1}))
        self.options["preset"] = "Short"

    async def organise(self) -> None:
        organiser = self.people[0]
        if sign_up := self.offering("night-start:"):
            join, start = sign_up.buttons("night-join:")[0], sign_up.buttons("night-start:")[0]
            await asyncio.gather(*(self.click(sign_up, user, join) for user in self.people))
            await self.click(sign_up, organiser, start)
        elif self.again and not self.offering("night-manage:"):
            await self.slash(organiser, "night start", **self.options)

    async def play(self, every: float = 0, chat: float = 0) -> None:
        joined: set[Channel] = set()
        with ExitStack() as tables:
            while True:
                await self.organise()
                for thread in set(self.world.channels.values()) - joined:
                    if thread.parent_id == self.channel.id and not thread.archived:
                        joined.add(thread)
                        party = ThreadParty(self.world, thread, self.people, self.tally)
                        party.patience = self.patience
                        tables.enter_context(meanwhile([party.return_to_play(every, chat)]))
                await asyncio.sleep(0.3)

    return_to_play = play
