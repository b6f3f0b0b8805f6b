"""People who know only what their messages show them."""

import asyncio
import time
from collections.abc import Callable, Coroutine, Iterable, Iterator
from contextlib import contextmanager, suppress
from random import Random
from typing import NamedTuple

from tests.wire.world import Channel, Interaction, Message, World


class Made(NamedTuple):
    game: int
    decision: int
    move: str


class Tally:
    def __init__(self) -> None:
        #: Seconds to each acknowledgement that came in time.
        self.waits: list[float] = []
        self.late = 0
        #: The moves that the bot said it had taken.
        self.moves: list[Made] = []
        self.refused = self.games = 0
        #: Times that a table went so quiet that its players pressed Refresh.
        self.stalls = 0
        self._open: dict[Interaction, str] = {}

    async def follow(self, interaction: Interaction, custom_id: str = "") -> Message | None:
        self._open[interaction] = custom_id
        await interaction.answered()
        return self._count(interaction)

    def _count(self, interaction: Interaction) -> Message | None:
        custom_id = self._open.pop(interaction)
        answer, interaction.answer = interaction.answer, None
        if interaction.took is None:
            self.late += 1
            return None
        self.waits.append(interaction.took)
        if custom_id.startswith("m:"):
            in_place = interaction.original is interaction.clicked
            if in_place and "⚠️" not in answer.text and custom_id not in answer.buttons():
                _, game, decision, *_, move = custom_id.split(":")
                self.moves.append(Made(int(game), int(decision), move))
            else:
                self.refused += 1
        return answer

    async def finish(self, *, wait: bool = True) -> None:
        """Count the clicks whose players were stopped before the answer came."""
        for interaction in list(self._open):
            if wait:
                await interaction.answered()
            self._count(interaction)


def percentile_ms(seconds: list[float], share: float) -> float | None:
    return round(1000 * sorted(seconds)[int(share * len(seconds))], 1) if seconds else None


class Party:
    """The people in one channel. When a game ends they start another with `options`, if given."""

    def __init__(
        self, world: World, channel: Channel, people: list[int], tally: Tally, **options: object
    ) -> None:
        self.world, self.channel, self.people = world, channel, people
        self.tally, self.options = tally, options
        self.random = Random(people[0])
        #: Seconds without a turn after which they press Refresh.
        self.patience = 20.0
        #: Whether each game is played by people whom the bot has never seen.
        self.newcomers = False
        #: Set it, and `play` returns after the move that is under way.
        self.resting = False
        self._spent: set[str] = set()

    @property
    def _panels(self) -> dict[int, Message]:
        """A late edit can bring back the panel of someone who has since made way for a newcomer."""
        return {user: each for user, each in self.channel.panels.items() if user in self.people}

    async def slash(self, user: int, command: str, **options: object) -> Message | None:
        return await self.tally.follow(self.world.slash(self.channel, user, command, **options))

    async def click(self, message: Message, user: int, custom_id: str) -> Message | None:
        return await self.tally.follow(self.world.click(message, user, custom_id), custom_id)

    async def wait_for(self, find: Callable[[], object]) -> object:
        with suppress(TimeoutError):
            async with asyncio.timeout(self.patience):
                while not find():
                    self.channel.changed.clear()
                    await self.channel.changed.wait()
        return find()

    def offering(self, prefix: str) -> Message | None:
        """The newest public message with such a button."""
        newest_first = reversed(self.channel.messages.values())
        return next((message for message in newest_first if message.buttons(prefix)), None)

    async def _press(self, user: int, prefix: str) -> None:
        if message := await self.wait_for(lambda: self.offering(prefix)):
            await self.click(message, user, message.buttons(prefix)[0])

    async def catch_up(self) -> None:
        """Bring everyone's panel up to date, and get a game going, from any state."""
        for user in self.people:
            if (panel := self.channel.panels.get(user)) and (refresh := panel.labelled("Refresh")):
                answer = await self.click(panel, user, refresh)
                if answer is None or answer.labelled("Refresh"):
                    continue
            self.channel.panels.pop(user, None)
            answer = await self.slash(user, "euchre hand")
            if answer and self.options and "no game" in answer.text:
                await self.slash(user, "euchre start", **self.options)
            elif answer and self.options and "not seated" in answer.text:
                await self._press(user, "join:")
        if len(panels := self._panels) == len(self.people):
            for user, panel in panels.items():
                if start := panel.buttons("start:"):
                    await self.click(panel, user, start[0])

    def turn(self) -> tuple[Message, list[str]] | None:
        for panel in self._panels.values():
            if (moves := panel.buttons("m:")) and moves[0] not in self._spent:
                return panel, moves
        return None

    def _is_over(self) -> bool:
        return any(not panel.labelled("Refresh") for panel in self._panels.values())

    async def move(self) -> bool:
        """Wait for a turn, and click. True if the panel then moved on."""
        while not (turn := self.turn()):
            if not self._panels:
                await self.catch_up()
                if not self._panels:
                    await asyncio.sleep(0.5)
            elif not await self.wait_for(lambda: self.turn() or self._is_over()):
                self.tally.stalls += 1
                self._spent.clear()
                await self.catch_up()
            elif self._is_over():
                self.tally.games += 1
                self.channel.panels.clear()
                self.people = [user + 1_000_000 * self.newcomers for user in self.people]
        panel, moves = turn
        self._spent = set(moves)
        sober = [each for each in moves if "alone" not in each or self.random.random() < 0.05]
        chosen = self.random.choice(sober or moves)
        answer = await self.click(panel, panel.viewer, chosen)
        if answer and answer.id != panel.id:  # Refused outright: that game is over.
            self.channel.panels.clear()
        elif answer and chosen in answer.buttons():
            self._spent.clear()
        return answer is not None and chosen not in answer.buttons()

    async def can_move(self) -> bool:
        try:
            async with asyncio.timeout(90):
                self._spent.clear()
                await self.catch_up()
                await self.move()
                return await self.move()
        except TimeoutError:
            return False

    async def return_to_play(self, every: float = 0, chat: float = 0) -> None:
        """After a restart, when no panel is kept up to date until its owner has clicked."""
        self._spent.clear()
        await self.catch_up()
        await self.play(every, chat)

    def plan(self, every: float) -> Iterator[float]:
        """When each move is due, in seconds from the start: `every` apart on average."""
        random = Random(self.people[0] if self.people else 0)
        due = random.uniform(0, every)
        while True:
            yield due
            due += every * random.uniform(0.2, 1.8)

    async def play(self, every: float = 0, chat: float = 0) -> None:
        """Move as planned, with a line of chat after a `chat` share of the moves."""
        began = time.monotonic()
        for due in self.plan(every):
            # Late moves are made up for, so that a slow bot does not lighten its own load.
            await asyncio.sleep(max(began + due - time.monotonic(), every / 10))
            if self.resting:
                return
            await self.move()
            if self.random.random() < chat:
                self.world.chat(self.channel, self.random.choice(self.people))


def parties(
    world: World, count: int, tally: Tally, size: int = 4, **options: object
) -> list[Party]:
    """Each in a new channel, ten channels to a server."""
    made = []
    for number in range(count):
        channel = world.add_channel(guild=1 + number // 10)
        people = [10_000 + 10 * number + seat for seat in range(size)]
        made.append(Party(world, channel, people, tally, **options))
    return made


@contextmanager
def meanwhile(work: Iterable[Coroutine]) -> Iterator[None]:
    tasks = [asyncio.create_task(each) for each in work]
    try:
        yield
    finally:
        for task in tasks:
            if task.done():
                task.result()
            task.cancel()
