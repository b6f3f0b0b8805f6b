"""The nights of every server."""

from collections.abc import AsyncIterator, Collection, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.chat.outbox import Message
from bot.core.refusal import Refusal
from bot.core.wording import Channel
from bot.features.nights import saving
from bot.features.nights.model import Night
from bot.features.nights.ports import NightPorts
from bot.features.nights.rules import corrections, entering, rounds, timetable
from bot.features.nights.rules import tables as night_tables
from bot.features.nights.runner import Change, NightRunner
from bot.features.nights.screens.messages import pings
from bot.gathering.games import Scored
from bot.gathering.manager import GatheringGone
from bot.gathering.model import Stage, new_pairs
from bot.gathering.reconciler import Surroundings
from bot.gathering.scoring import ScoredGatherings
from bot.gathering.series import Place, PlayedNight, SeriesLink
from bot.results.book import Results
from bot.tables.projection import Projection
from bot.tables.setup import Person
from bot.tables.table import Table
from db.connection import Database
from db.corrections import add_past_game, is_stored
from db.gatherings import NIGHTS
from db.pairs import save_pairs
from db.results import GameSummary, unseal
from db.tables import new_game_id
from euchre.scorebook.results import NIGHT, GameOwner, Result

#: Between rounds, unless the host has set a pace of 0, for no waits.
BREAK_SECONDS = 45


class NightManager(ScoredGatherings[Night, NightRunner]):
    none_here = "I have no night to show here. /night start opens one."

    def __init__(
        self,
        db: Database,
        around: Surroundings,
        results: Results,
        ports: NightPorts,
        series: SeriesLink,
        *,
        takes_breaks: bool,
    ) -> None:
        super().__init__(db, around, results, NIGHTS, saving.NIGHTS)
        self._ports, self._series = ports, series
        self._break = BREAK_SECONDS if takes_breaks else 0
        self.listeners.append(self._tell_series)

    def _tell_series(self, night: Night) -> None:
        if night.stage is Stage.OVER and night.rounds:
            self._series.leagues.night_ended(_played(night))

    def _new_runner(self, gathering: Night, message_id: int | None) -> NightRunner:
        return NightRunner(gathering, message_id, self.change, self.around, self._ports)

    def _settled(self, gathering: Night) -> Night:
        return rounds.settle(gathering, self.around.clock.now() + self._break)

    def _with_voids(self, gathering: Night, voided: Collection[int]) -> Night:
        return corrections.with_voids(gathering, voided)

    def _with_result(self, gathering: Night, table: Table) -> Night:
        return night_tables.record(gathering, table)

    def _homeless(self, gathering: Night) -> Night:
        return timetable.homeless(gathering)

    def _reopened(self, gathering: Night) -> Night:
        return replace(gathering, closed=False)

    def _without_user(self, gathering: Night, user_id: int, stand_in: Person) -> Night:
        return entering.forget(gathering, user_id, stand_in)

    def _linked(self, gathering: Night, user_id: int, new: Person) -> Night:
        return entering.link(gathering, user_id, new)

    def _news(self, old: Night, new: Night) -> Iterable[Message]:
        return pings(old, new)

    async def _commit(self, old: Night, new: Night, by: str = "") -> None:
        """A duplicate round's games are opened to everyone with its last result, and never before.
        A weekly night ends and the next opens together, so that a crash cannot break the chain."""
        round_ended, following = old.unfinished and not new.unfinished, None
        async with self._db.transaction() as tx:
            await self._write(tx, old, new, by)
            if round_ended:
                await unseal(tx, sorted(s.table_id for s in new.sittings if s.table_id))
            await save_pairs(tx, new.guild_id, new_pairs(old, new))
            if new.stage is Stage.OVER and old.stage is not Stage.OVER:
                following = timetable.following(new, self.around.clock.now())
                following = following and await self._insert(tx, following)
        if following:
            self._begin(following)
        if round_ended and new.secret:
            self.around.tasks.spawn(self._results.recompute(new.guild_id), f"Night {new.id}")

    def tables_of(self, night_id: int) -> dict[int, Projection]:
        """Those whose results are not in yet, by their place in the round."""
        runner = self._runners.get(night_id)
        return runner.tables() if runner else {}

    async def act(self, night_id: int, change: Change, by: str = "") -> Night:
        """A person's change, which reaches the tables without waiting for Discord."""
        night = await self.change(night_id, change, by)
        if runner := self._runners.get(night_id):
            self.around.tasks.spawn(runner.update_tables(), runner.name)
        return night

    async def played_since(
        self, guild_id: int, channel_id: int, since: float
    ) -> AsyncIterator[PlayedNight]:
        """A channel's nights that started then or later, newest first."""
        for night_id in await NIGHTS.ids_in(self._db, guild_id, channel_id):
            with suppress(GatheringGone):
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

    def _scores(self, gathering: Night) -> dict[int, Scored]:
        return {
            s.table_id: Scored(s.sheet.score, s.sheet.corrected, s.sheet.void)
            for *_, s in corrections.finished(gathering)
            if s.table_id
        }

    def _typed(self, gathering: Night, game_id: int) -> Result:
        return corrections.typed(gathering, corrections.place_of(gathering, game_id)[2].sheet)

    def _with_score(self, gathering: Night, game_id: int, score: tuple[int, ...]) -> Night:
        if gathering.secret:
            raise Refusal("A duplicate night is corrected hand by hand, in /night manage.")
        number, index, _ = corrections.place_of(gathering, game_id)
        return corrections.correct(gathering, number, index, score, None, game_id)

    def _title(self, gathering: Night) -> str:
        return f"its {gathering.format} night"

    async def own_form(self, guild_id: int, game: GameSummary) -> str | None:
        night = await self._gathering_of(guild_id, game)
        if night and night.secret and game.id in night.game_ids:
            return f"night-scores:{night.id}:{corrections.place_of(night, game.id)[0]}"
        return None

    async def _adopt_corrections(self, gathering: Night) -> None:
        """A score in place of a void game, or of one that was never played, had no game."""
        at, owner = gathering.started_at or gathering.opened_at, GameOwner(NIGHT, gathering.id)
        for number, index, sitting in corrections.finished(gathering):
            if sitting.sheet.corrected and not await is_stored(self._db, sitting.table_id or 0):
                async with self._db.transaction() as tx:
                    game_id = sitting.table_id or await new_game_id(tx)
                    result = corrections.typed(gathering, sitting.sheet)
                    await add_past_game(tx, game_id, gathering.guild_id, result, at, owner)
                    gathering = gathering.with_sitting(
                        index, replace(sitting, table_id=game_id), number
                    )
                    await self._write(tx, gathering, gathering)
        await super()._adopt_corrections(gathering)

    async def require_erasable(self, user_id: int) -> None:
        for night in self.running():
            if night.stage is Stage.PLAYING and night.player(user_id) in night.present:
                raise Refusal(
                    "You are playing in the night in ",
                    Channel(night.channel_id),
                    ". Leave it first.",
                )

    def _data(self, gathering: Night, user_id: int) -> dict[str, Any]:
        data: dict[str, Any] = {
            "night": gathering.id,
            "server": gathering.guild_id,
            "opened_at": gathering.opened_at,
            "format": gathering.format.value,
            "organiser": gathering.organiser_id == user_id,
        }
        player = gathering.player(user_id)
        if player is not None:
            entrant = gathering.entrants[player]
            data |= {"name": entrant.name, "status": entrant.presence.value}
        for row in gathering.standings():
            if row.entrant == gathering.entry_of(player):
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
