"""What people ask for: a place on the waiting list, or to be called by any lobby."""

from typing import Any

from bot.core.clock import Clock
from bot.core.refusal import Refusal
from bot.core.wording import Label, Moment
from bot.features.waiting.matchmaker import Matchmaker
from bot.features.waiting.model import CALL_EVERY, MOST_CALLED, WaitingStatus
from bot.features.waiting.screens.pings import call_screen
from bot.tables.projection import Projection
from bot.tables.setup import Status
from db import waiting as stored
from db.connection import Database
from db.settings import guild_settings
from db.waiting import Waiter


class WaitingList:
    def __init__(self, db: Database, matchmaker: Matchmaker, clock: Clock) -> None:
        self._db, self._matchmaker, self._clock = db, matchmaker, clock

    async def place(self, guild_id: int, user_id: int) -> WaitingStatus:
        everyone, now = await stored.waiters(self._db, guild_id), self._clock.now()
        listed = [one.user_id for one in everyone if one.table_id is None and one.until > now]
        waiting = [one for one in listed if not await self._matchmaker.has_company(one)]
        own = (one for one in everyone if one.table_id or one.until > now)
        return WaitingStatus(
            next((one for one in own if one.user_id == user_id), None),
            user_id in listed and user_id not in waiting,
            len(waiting),
            (await guild_settings(self._db, guild_id)).rules.players,
            user_id in await stored.on_call(self._db, guild_id),
        )

    async def join(
        self, guild_id: int, user_id: int, channel_id: int, seconds: float, with_computers: bool
    ) -> None:
        waiter = Waiter(user_id, channel_id, self._clock.now() + seconds, with_computers)
        async with self._matchmaker.adding_to(guild_id) as tx:
            await stored.add(tx, guild_id, waiter)

    async def accept_computers(self, guild_id: int, user_id: int, wanted: bool) -> None:
        await stored.set_with_computers(self._db, guild_id, user_id, wanted)
        self._matchmaker.wake(guild_id)

    async def leave(self, guild_id: int, user_id: int) -> None:
        await stored.remove(self._db, guild_id, [user_id])
        self._matchmaker.wake(guild_id)

    async def set_on_call(self, guild_id: int, user_id: int, wanted: bool) -> None:
        await stored.set_on_call(self._db, guild_id, user_id, wanted)

    async def call_players(self, lobby: Projection) -> None:
        """Ping for the viewer's lobby: those waiting, and then those on call."""
        if lobby.status is not Status.LOBBY:
            raise Refusal("This game has already started.")
        if lobby.seat is None:
            raise Refusal(Label("Join"), " the table first, and then you can call others to it.")
        if all(seat.person for seat in lobby.seats):
            raise Refusal("This table is full.")
        guild_id, now = lobby.guild_id, self._clock.now()
        waiters = await stored.waiters(self._db, guild_id)
        asked = [one.user_id for one in waiters if one.until > now]
        asked += await stored.on_call(self._db, guild_id)
        pinged_already = {one.user_id for one in waiters if one.table_id}
        called: list[int] = []
        for user_id in dict.fromkeys(asked):
            wanted = lobby.seat_of(user_id) is None and user_id not in pinged_already
            if wanted and len(called) < MOST_CALLED:
                called += [user_id] * (not await self._matchmaker.has_company(user_id))
        async with self._db.transaction() as tx:
            if now < (again := await stored.last_call(tx, guild_id) + CALL_EVERY):
                raise Refusal(
                    f"Players can be called once in {CALL_EVERY // 60} minutes in this server. "
                    "Try again ",
                    Moment(again),
                    ".",
                )
            if not called:
                raise Refusal(
                    "Nobody who is free has asked to be called. People can ask in /euchre tables, "
                    "or wait for a game with /euchre find."
                )
            await stored.save_call(tx, guild_id, called, now)
            screen = call_screen(lobby, lobby.names[lobby.seat], called)
            await self._matchmaker.ping(tx, lobby, screen)

    # As a keeper of people's data.

    async def data_of(self, user_id: int) -> list[dict[str, Any]]:
        return await stored.requests_of(self._db, user_id)

    async def forget(self, user_id: int) -> None:
        await stored.erase_user(self._db, user_id)

    async def forget_guild(self, guild_id: int) -> None:
        await stored.erase_guild(self._db, guild_id)
