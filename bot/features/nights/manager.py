"""The nights of every server."""

from collections.abc import AsyncIterator, Collection, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.chat.outbox import Message
from bot.core.refusal import Refusal
from bot.features.nights import corrections, entering, rounds, saving, timetable
from bot.features.nights import tables as night_tables
from bot.features.nights.model import Night
from bot.features.nights.ports import NightPorts
from bot.features.nights.runner import Change, NightRunner
from bot.features.nights.screens.messages import pings
from bot.gathering.event import Stage, new_pairs
from bot.gathering.manager import EventGone, EventManager
from bot.gathering.running import Surroundings
from bot.gathering.series import Place, PlayedNight, SeriesLink
from bot.tables.projection import Projection
from bot.tables.table import Table
from db.connection import Database
from db.events import NIGHTS
from db.pairs import save_pairs
from db.replaying import Replayer
from db.results import GameSummary, unseal

#: Between rounds, unless the host has set a pace of 0, for no waits.
BREAK_SECONDS = 45


class NightManager(EventManager[Night, NightRunner]):
    none_here = "I have no night to show here. `/night start` opens one."

    def __init__(
        self,
        db: Database,
        around: Surroundings,
        ports: NightPorts,
        replayer: Replayer,
        series: SeriesLink,
        *,
        takes_breaks: bool,
    ) -> None:
        super().__init__(db, around, NIGHTS, saving.NIGHTS)
        self._ports, self._replayer, self._series = ports, replayer, series
        self._break = BREAK_SECONDS if takes_breaks else 0
        self.listeners.append(self._tell_series)

    def _tell_series(self, night: Night) -> None:
        if night.stage is Stage.OVER and night.rounds:
            self._series.leagues.night_ended(_played(night))

    def _new_runner(self, event: Night, message_id: int | None) -> NightRunner:
        return NightRunner(event, message_id, self.change, self.around, self._ports)

    def _settled(self, event: Night) -> Night:
        return rounds.settle(event, self.around.clock.now() + self._break)

    def _with_voids(self, event: Night, voided: Collection[int]) -> Night:
        return corrections.with_voids(event, voided)

    def _with_result(self, event: Night, table: Table) -> Night:
        return night_tables.record(event, table)

    def _homeless(self, event: Night) -> Night:
        return timetable.homeless(event)

    def _reopened(self, event: Night) -> Night:
        return replace(event, closed=False)

    def _without_user(self, event: Night, user_id: int) -> Night:
        return entering.forget(event, user_id)

    def _news(self, old: Night, new: Night) -> Iterable[Message]:
        return pings(old, new)

    async def _commit(self, old: Night, new: Night) -> None:
        """A duplicate round's games are opened to everyone with its last result, and never before.
        A weekly night ends and the next opens together, so that a crash cannot break the chain."""
        round_ended, following = old.unfinished and not new.unfinished, None
        async with self._db.transaction() as tx:
            await self._write(tx, old, new)
            if round_ended:
                await unseal(tx, sorted(s.table_id for s in new.sittings if s.table_id))
            await save_pairs(tx, new.guild_id, new_pairs(old, new))
            if new.stage is Stage.OVER and old.stage is not Stage.OVER:
                following = timetable.following(new, self.around.clock.now())
                following = following and await self._insert(tx, following)
        if following:
            self._begin(following)
        if round_ended and new.secret:
            self.around.tasks.spawn(self._replayer.catch_up(new.guild_id), f"Night {new.id}")

    def tables_of(self, night_id: int) -> dict[int, Projection]:
        """Those whose results are not in yet, by their place in the round."""
        runner = self._runners.get(night_id)
        return runner.tables() if runner else {}

    async def act(self, night_id: int, change: Change) -> Night:
        """A person's change, which reaches the tables without waiting for Discord."""
        night = await self.change(night_id, change)
        if runner := self._runners.get(night_id):
            self.around.tasks.spawn(runner.update_tables(), runner.name)
        return night

    async def played_since(
        self, guild_id: int, channel_id: int, since: float
    ) -> AsyncIterator[PlayedNight]:
        """A channel's nights that started then or later, newest first."""
        for night_id in await NIGHTS.ids_in(self._db, guild_id, channel_id):
            with suppress(EventGone):
                night = await self.get(night_id)
                if night.rounds and night.started_at < since:
                    return
                if night.rounds:
                    yield _played(night)

    async def consequences(self, before: Night, after: Night) -> list[str]:
        said = corrections.changes(before, after)
        if after.rounds:
            said += await self._series.leagues.night_changes(_played(after))
        return said

    async def _night_of(self, guild_id: int, game: GameSummary) -> Night | None:
        with suppress(EventGone):
            night = await self.get(game.night_id or 0, guild_id)
            return night if game.id in night.game_ids else None
        return None

    async def void_warnings(self, guild_id: int, game: GameSummary, voided: bool) -> list[str]:
        if (night := await self._night_of(guild_id, game)) is None:
            return []
        void = night.void_ids | {game.id} if voided else night.void_ids - {game.id}
        said = await self.consequences(night, corrections.with_voids(night, void))
        verb = "leaves" if voided else "returns to"
        return [f"It {verb} the standings of its {night.format} night.", *said]

    async def follow_void(self, guild_id: int, game: GameSummary, voided: bool) -> None:
        if night := await self._night_of(guild_id, game):
            await self._refresh_voids(night.id)

    async def require_erasable(self, user_id: int) -> None:
        for night in self.running():
            if night.stage is Stage.PLAYING and night.player(user_id) in night.present:
                raise Refusal(
                    f"You are playing in the night in <#{night.channel_id}>. Leave it first."
                )

    def _data(self, event: Night, user_id: int) -> dict[str, Any]:
        data: dict[str, Any] = {
            "night": event.id,
            "server": event.guild_id,
            "opened_at": event.opened_at,
            "format": event.format.value,
            "organiser": event.organiser_id == user_id,
        }
        player = event.player(user_id)
        if player is not None:
            entrant = event.entrants[player]
            data |= {"name": entrant.name, "status": entrant.presence.value}
        for row in event.standings():
            if row.entrant == event.entry_of(player):
                by_round = {number + 1: points for number, points in row.by_round.items()}
                data |= {"place": row.place, "points_by_round": by_round}
                data |= {"lone_marches": row.loners}
        return data


def _played(night: Night) -> PlayedNight:
    rows = night.standings() if night.stage is Stage.OVER else []
    rows = rows if any(row.played for row in rows) else []
    places = tuple(
        Place(entrant.user_id, entrant.name, row.place)
        for row in rows
        for player in night.members(row.entrant)
        if row.place and player is not None and (entrant := night.entrants[player]).user_id
    )
    field = sum(row.place is not None for row in rows)
    where = night.guild_id, night.channel_id
    return PlayedNight(night.id, *where, night.started_at, night.stage, places, field)
