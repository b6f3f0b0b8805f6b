"""Simulated members, who sign up for any night or league in the demo, and play their cards."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from bot.app import EuchreBot
from bot.core.refusal import Refusal
from bot.features.leagues.manager import LeagueManager
from bot.features.leagues.model import Kind, League
from bot.features.leagues.rules import entering as league_entering
from bot.features.leagues.rules import fixtures
from bot.features.nights.manager import NightManager
from bot.features.nights.model import Night
from bot.features.nights.rules import entering
from bot.gathering.model import Entrant, Stage
from bot.tables.commands import Actor, MakeMove
from bot.tables.ports import Listener
from bot.tables.projection import Snapshot
from bot.tables.setup import Person
from euchre.ai.levels import Level
from euchre.ai.players import choose

#: With the visitor, two tables.
NAMES = ("Ace", "Bower", "Clubs", "Dealer", "Kitty", "Loner", "Trump")
#: Seconds. A move with no wait at all would hold the visitor's click until its game was over.
LEAST_PAUSE = 0.05


class Members(Listener):
    """They see what a person in their seat would, and ask what a person could."""

    def __init__(self, bot: EuchreBot, people: Sequence[Person]) -> None:
        self._bot, self._people = bot, {person.id: person for person in people}
        #: The decision that each table's member is thinking about.
        self._thinking: dict[int, int] = {}
        #: Each night or league that they have signed up for, and whether to check in.
        self._entered: set[tuple[str, int, bool]] = set()
        bot.tables.subscribers.append(self)
        bot.part(NightManager).listeners.append(self._saw_night)
        bot.part(LeagueManager).listeners.append(self._saw_league)

    def _spawn(self, work: Callable[..., Awaitable[object]], *arguments: object) -> None:
        # Called only in the task, which a closing bot never starts.
        async def unless_refused() -> None:
            with suppress(Refusal):
                await work(*arguments)

        self._bot.tasks.spawn(unless_refused(), "A simulated member")

    def show(self, snapshot: Snapshot) -> None:
        table = snapshot.public
        person = table.awaited and self._people.get(table.awaited.id)
        if not person:
            self._thinking.pop(table.id, None)
        elif self._thinking.get(table.id) != table.decision:
            self._thinking[table.id] = table.decision
            view = snapshot.seen_by(person.id).view
            assert view is not None
            move = MakeMove(table.decision, choose(view, Level.CLUB, 0))
            submit = partial(self._bot.tables.submit, table.id, Actor(person, table.guild_id), move)
            pause = max(self._bot.settings.pace, LEAST_PAUSE)
            self._bot.clock.call_later(pause, lambda: self._spawn(submit))

    def forget(self, table_id: int, *, for_good: bool) -> None:
        self._thinking.pop(table_id, None)

    def _is_new(self, *entry: Any) -> bool:
        new = entry not in self._entered
        self._entered.add(entry)
        return new

    def _saw_night(self, night: Night) -> None:
        if night.stage is Stage.SIGN_UP and self._is_new("night", night.id, night.checking_in):
            for person in self._people.values():
                join = partial(entering.join, entrant=Entrant(*person))
                self._spawn(self._bot.part(NightManager).act, night.id, join)

    def _saw_league(self, league: League) -> None:
        change = partial(self._bot.part(LeagueManager).change, league.id)
        now = self._bot.clock.now()
        if league.kind is Kind.PAIRS and self._is_new("league", league.id, False):
            for person in self._people.values():
                self._spawn(change, partial(league_entering.join, entrant=Entrant(*person)))
        # They are ready when the visitor is, and at once for a fixture among themselves.
        for index, one in enumerate(league.fixtures):
            users = {seat: entrant.user_id for seat, entrant in enumerate(league.seated(one))}
            late = [user or 0 for seat, user in users.items() if seat not in dict(one.ready)]
            if one.called and not one.playing and late and set(late) <= self._people.keys():
                self._spawn(
                    change, partial(fixtures.set_ready, index=index, user_id=late[0], now=now)
                )
