"""The nights of every server."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from dataclasses import replace
from functools import partial

from bot.chat.delivery.scheduled_events import ScheduledEvents
from bot.core.refusal import Refusal
from bot.core.wording import Channel
from bot.features.nights import saving, views, wanted
from bot.features.nights.in_person import course
from bot.features.nights.listing import update_listing
from bot.features.nights.model import Night
from bot.features.nights.rules import (
    corrections,
    entering,
    knockout,
    opening,
    rounds,
    tables,
    timetable,
)
from bot.features.nights.seeding import strengths
from bot.gathering.games import typed
from bot.gathering.model import Change, Stage
from bot.gathering.rules import Rulebook
from bot.gathering.scoring import ScoredGatherings
from bot.gathering.series import NightPlacing, PastNight, PlayedNight, SeriesLink
from bot.gathering.surroundings import Surroundings
from bot.results.book import Results
from bot.tables.setup import Person
from db.connection import Database
from db.corrections import add_past_game, is_stored
from db.gatherings import NIGHTS
from db.results import GameSummary, summary_of, unseal
from db.tables import new_game_id
from euchre.scorebook.results import NIGHT, GameOwner
from euchre.tournaments.ranking import Tallied

#: Between rounds, unless the host has set a pace of 0, for no waits.
BREAK_SECONDS = 45


class NightManager(ScoredGatherings[Night]):
    none_here = "I have no night to show here. /night start opens one."
    _rows, _codec = NIGHTS, saving.NIGHTS
    book = Rulebook[Night](
        games=tables.games,
        wanted=wanted.wanted,
        news=wanted.news,
        homeless=timetable.homeless,
        scores=corrections.scores,
        players_of=corrections.players_of,
        with_score=corrections.with_score,
        with_voids=corrections.with_voids,
        require_met=corrections.require_met,
        title=lambda night: f"its {night.format} night",
        forget=entering.forget,
        link=Night.linked,
        data=views.data_of,
    )

    def __init__(
        self,
        db: Database,
        around: Surroundings,
        results: Results,
        events_list: ScheduledEvents,
        series: SeriesLink,
        *,
        takes_breaks: bool,
    ) -> None:
        super().__init__(db, around, results)
        self._events_list, self._series = events_list, series
        self._break = BREAK_SECONDS if takes_breaks else 0
        self.listeners.append(self._tell_series)

    def _tell_series(self, night: Night) -> None:
        if night.stage is Stage.OVER and night.was_played:
            self._series.leagues.night_ended(_played(night))

    def _settled(self, night: Night) -> Night:
        if night.in_person:
            return course.settle(night, self.around.clock.now())
        return rounds.settle(night, self.around.clock.now() + self._break)

    async def due(self, night: Night, now: float) -> Change[Night]:
        if night.in_person and night.stage is Stage.PLAYING:
            return partial(course.advance, now=now)
        if (
            night.stage is not Stage.PLAYING
            or night.paused
            or night.next_at is None
            or now < night.next_at
        ):
            missed = partial(self.around.outages.missed, night.guild_id)
            return partial(timetable.advance, now=now, missed=missed)
        begun = await self.next_round(night)
        # If someone joined or left meanwhile, that change has asked for another pass.
        return lambda latest: begun if latest is night else latest

    async def next_round(self, night: Night) -> Night:
        source = self.around.source
        if night.knockout and not night.seeds:
            night = knockout.seeded(night, await strengths(self._db, self._series, night), source)
        return await asyncio.to_thread(rounds.with_next_round, night, source)

    async def keep_in_step(self, night: Night) -> None:
        if listed := await update_listing(self._events_list, night):
            await self.change(night.id, listed)

    async def _commit(self, old: Night, new: Night, by: str = "") -> None:
        """A duplicate round's games are opened to everyone with its last result, and never before.
        A weekly night ends and the next opens together, so that a crash cannot break the chain."""
        round_ended, following = old.unfinished and not new.unfinished, None
        async with self._db.transaction() as tx:
            await self._write(tx, old, new, by)
            if round_ended:
                await unseal(tx, sorted(s.table_id for s in new.sittings if s.table_id))
            if new.stage is Stage.OVER and old.stage is not Stage.OVER:
                following = timetable.following(new, self.around.clock.now())
                following = following and await self._insert(tx, following)
        if following:
            self._begin(following)
        if round_ended and new.secret:
            self.around.tasks.spawn(self._results.recompute(new.guild_id), f"Night {new.id}")

    async def open(self, night: Night) -> Night:
        earlier = await self._last_in(night.guild_id, night.channel_id)
        return await super().open(replace(night, previous_id=earlier.id if earlier else None))

    async def add_past(self, past: PastNight) -> None:
        async with self._db.transaction() as tx:
            night = await self._insert(tx, opening.from_tally(past, self.around.clock.now()))
        self._begin(night)

    async def has_tally(self, guild_id: int, channel_id: int, lines: Sequence[Tallied]) -> bool:
        tallies = [one.tally async for one in self.held_in(guild_id, channel_id) if one.tally]
        return Counter(lines) in map(Counter, tallies)

    async def last_in_person(self, guild_id: int, channel_id: int) -> Night | None:
        nights = self.held_in(guild_id, channel_id)
        return await anext((one async for one in nights if one.in_person and one.rounds), None)

    async def last_played(self, night: Night, asked_in: int) -> Night | None:
        """That night, or until it begins the last where they ask, or else in its own channel."""
        if night.was_played or night.stage is Stage.PLAYING:
            return night
        here = await self._last_in(night.guild_id, asked_in)
        return here or await self._last_in(night.guild_id, night.channel_id)

    async def _last_in(self, guild_id: int, channel_id: int) -> Night | None:
        return await anext((n async for n in self.held_in(guild_id, channel_id) if n.rounds), None)

    async def _adopt_erasures(self, night: Night) -> None:
        """An erased person's seats say who they were, so that a series adds their nights up."""
        new = night
        for game_id in corrections.scores(night) if any(e.erased for e in night.entrants) else ():
            game = await summary_of(self._db, night.guild_id, game_id)
            for stay in game.participants if game and game.hands else ():
                one = corrections.players_of(night, game_id)[stay.seat]
                theirs = stay.erased and stay.last_hand is None and stay.user_id
                if one and one.erased and theirs and new.player(theirs) is None:
                    new = new.linked(one.user_id, Person(theirs, one.name))
        if new != night:
            await self._commit(night, new)

    async def played_since(
        self, guild_id: int, channel_id: int, since: float
    ) -> AsyncIterator[PlayedNight]:
        async for night in self.held_in(guild_id, channel_id):
            if night.rounds and night.started_at < since:
                return
            # A tally may be imported long after later nights.
            if night.was_played and night.started_at >= since:
                yield _played(night)

    async def consequences(self, before: Night, after: Night) -> list[str]:
        said = corrections.changes(before, after)
        if after.rounds:
            said += await self._series.leagues.night_changes(_played(after))
        return said

    async def own_form(self, guild_id: int, game: GameSummary) -> str | None:
        night = await self._gathering_of(guild_id, game)
        if night and night.secret and game.id in corrections.scores(night):
            return f"night-scores:{night.id}:{corrections.place_of(night, game.id)[0]}"
        return None

    def _forced(self, night: Night) -> set[int | None]:
        return {s.table_id for one in night.rounds if one.forced for s in one.sittings}

    async def _adopt_corrections(self, night: Night) -> None:
        """A score in place of a void game, or of one that was never played, had no game."""
        at, owner = night.started_at or night.opened_at, GameOwner(NIGHT, night.id)
        for number, index, one in corrections.finished(night):
            sheet = one.sheet
            if sheet.corrected and sheet.score and not await is_stored(self._db, one.table_id or 0):
                async with self._db.transaction() as tx:
                    game_id = one.table_id or await new_game_id(tx)
                    result = typed(night.rules, night.entrants_at(sheet.players), sheet.score)
                    await add_past_game(tx, game_id, night.guild_id, result, at, owner)
                    night = night.with_sitting(index, number, table_id=game_id)
                    await self._write(tx, night, night)
        await super()._adopt_corrections(night)

    def _playing(self, user_id: int) -> Night | None:
        begun = (night for night in self.running() if night.stage is Stage.PLAYING)
        return next((night for night in begun if night.player(user_id) in night.present), None)

    def is_playing(self, user_id: int) -> bool:
        return self._playing(user_id) is not None

    async def require_erasable(self, user_id: int) -> None:
        if night := self._playing(user_id):
            where = Channel(night.channel_id)
            raise Refusal("You are playing in the night in ", where, ". Leave it first.")


def _played(night: Night) -> PlayedNight:
    rows = night.standings() if night.stage is Stage.OVER else []
    rows = rows if any(row.played for row in rows) else []
    places = tuple(
        NightPlacing(entrant.user_id, entrant.name, row.place)
        for row in rows
        for player in night.named(row.entrant)
        if night.ranked_as(player) == row.entrant
        if row.place and player is not None and (entrant := night.entrants[player]).user_id
    )
    field = sum(row.place is not None for row in rows)
    where = night.guild_id, night.channel_id
    return PlayedNight(night.id, *where, night.started_at, night.stage, places, field)
