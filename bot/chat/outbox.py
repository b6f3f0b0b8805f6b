"""Whatever must be said in a channel: saved with its cause, and sent in order once that is saved.

A kill between sending and noting it sends the message again, with the nonce by which Discord
drops a copy.
"""

import re
from collections.abc import Collection
from typing import Any, NamedTuple

from bot.chat.delivery.courier import Courier
from bot.chat.widgets.parts import Screen, text
from bot.core.clock import Clock
from bot.core.locks import Locks
from bot.core.scheduler import Scheduler
from bot.people.accounts import mentions
from db import outbox as stored
from db.connection import Database, Transaction

#: The kind of deadline, whose subject is a channel.
OUTBOX = "outbox"
#: Seconds for which news is worth sending, unless it says otherwise. A bot may run once a week.
FRESH_FOR = 30 * 86_400


class Message(NamedTuple):
    guild_id: int
    channel_id: int
    #: Without uploads.
    screen: Screen
    #: The people whose names are in it, so that erasing one of them finds it. Mentions are found.
    naming: Collection[int | None] = ()
    #: When it is no longer worth sending.
    until: float | None = None
    #: For one that `withdraw` must take down again.
    topic: str | None = None


class Outbox:
    def __init__(self, db: Database, courier: Courier, clock: Clock, scheduler: Scheduler) -> None:
        self._db, self._courier, self._clock, self._scheduler = db, courier, clock, scheduler
        self._sending = Locks()
        scheduler.register(OUTBOX, self.flush)

    async def add(self, tx: Transaction, message: Message) -> None:
        guild_id, channel_id, screen, naming, until, topic = message
        assert not screen.uploads
        mentioned = map(int, re.findall(r"<@(\d+)>", str(screen.parts)))
        users = {*screen.pings, *mentioned, *filter(None, naming)}
        until = self._clock.now() + FRESH_FOR if until is None else until
        await stored.add(tx, guild_id, channel_id, until, topic, screen.parts, screen.pings, users)
        await self._scheduler.save(OUTBOX, channel_id, 0, tx)

    async def send(self, message: Message) -> None:
        """For one whose cause is not saved."""
        async with self._db.transaction(quick=True) as tx:
            await self.add(tx, message)

    async def withdraw(self, tx: Transaction, topic: str) -> None:
        """Its messages are no longer true: they are deleted, or never sent."""
        for channel_id in await stored.withdraw(tx, topic):
            await self._scheduler.save(OUTBOX, channel_id, 0, tx)

    async def reword(
        self, tx: Transaction, topic: str, screen: Screen, naming: Collection[int]
    ) -> None:
        """A message that has been sent is edited, which pings nobody again."""
        for one in await stored.of_topic(tx, topic):
            await stored.reword(tx, one.id, screen.parts, screen.pings, naming)
            await self._scheduler.save(OUTBOX, one.channel_id, 0, tx)

    async def flush(self, channel_id: int) -> None:
        """Returns once nothing waits for this channel. Raises `Unavailable`."""
        async with self._sending[channel_id]:
            while one := await self._next_in(channel_id):
                sent, screen = None, Screen(one.parts, pings=tuple(one.pings))
                if one.message_id and one.withdrawn:
                    await self._courier.delete(channel_id, one.message_id)
                elif sent := one.message_id:
                    await self._courier.edit(channel_id, sent, screen)
                elif not one.withdrawn and self._clock.now() < one.stale_at:
                    sent = await self._courier.post(channel_id, screen, one.nonce)
                if sent and one.topic:
                    await stored.mark_sent(self._db, one, sent)
                else:
                    await stored.delete(self._db, one.id)

    async def _next_in(self, channel_id: int) -> stored.Queued | None:
        # In a transaction, which waits for the end of the one that woke the channel.
        async with self._db.transaction(quick=True) as tx:
            if (one := await stored.next_in(tx, channel_id)) is None:
                await self._scheduler.delete(OUTBOX, channel_id, tx)
        return one

    # As a keeper of people's data.

    async def data_of(self, user_id: int) -> list[dict[str, Any]]:
        return [
            {"server": str(one.guild_id), "channel": str(one.channel_id), "until": one.stale_at}
            for one in await stored.naming(self._db, user_id)
        ]

    async def forget(self, user_id: int) -> None:
        """The words go. Whoever else a message was for is still called to look."""
        async with self._db.transaction() as tx:
            for one in await stored.naming(tx, user_id):
                if others := [user for user in one.pings if user != user_id]:
                    said = text("There is news for you here.", mentions(others))
                    await stored.reword(tx, one.id, [said], others, others)
                else:
                    await stored.delete(tx, one.id)

    async def forget_guild(self, guild_id: int) -> None:
        await stored.delete_guild(self._db, guild_id)
