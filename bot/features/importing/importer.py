"""From an attached file to stored games: a draft that the manager checks, and then one commit."""

import asyncio
import math
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from typing import Any, TypeAlias

from cachetools import TTLCache

from bot.core.clock import Clock
from bot.core.locks import Locks
from bot.core.names import spelling_of
from bot.core.refusal import Refusal
from bot.features.importing import tallies
from bot.features.importing.people import (
    erased_since_export,
    people_in,
    people_in_tally,
    spellings_in,
)
from bot.features.importing.preview import Draft, Preview, preview_of
from bot.features.importing.reading.cells import MOST_CELLS
from bot.features.importing.reading.isolation import open_upload
from bot.features.importing.reading.model import LASTING
from bot.features.importing.reading.sheet import read_sheet
from bot.gathering.series import SeriesLink
from bot.people.matching import FindMembers, identify
from db import imports, people, tombstones
from db.chores import add_chores, finish_chores
from db.connection import Database, Transaction
from db.corrections import reserve_game_id
from db.games import Origin, options_of
from db.imports import Import, Named, NewGame
from db.replaying import Replayer
from db.seasons import seasons_of
from db.settings import guild_settings

DRAFT_MINUTES = 30
#: In all the drafts together.
CELLS_KEPT = 2 * MOST_CELLS
#: Wider than any two time zones are apart.
MARGIN = 2 * 86_400

#: Saves the news in the transaction that makes it true.
Announce: TypeAlias = Callable[[Transaction, Import], Awaitable[None]]


def _size(draft: Draft) -> int:
    return sum(len(cells) for grid in draft.grids for _, cells in grid.rows)


class Importer:
    """Each change is committed by one call, and carried out by `catch_up`."""

    def __init__(self, db: Database, replayer: Replayer, clock: Clock, series: SeriesLink) -> None:
        self._db, self._replayer, self._clock, self._series = db, replayer, clock, series
        self._drafts = TTLCache[str, Draft](CELLS_KEPT, 60 * DRAFT_MINUTES, clock.now, _size)
        # By server, so that one server's file never waits for another's.
        self._working = Locks()

    async def read(
        self,
        guild_id: int,
        channel_id: int,
        data: bytes,
        answers: Mapping[str, str],
        find_members: FindMembers,
    ) -> Preview:
        async with self._working[guild_id]:
            grids = await asyncio.to_thread(open_upload, data)
        zone = (await guild_settings(self._db, guild_id)).zone
        remembered = await imports.layouts_of(self._db, guild_id)
        draft = Draft(guild_id, channel_id, zone, grids, dict(answers), remembered)
        self._drafts[draft.key] = draft
        return await self.read_again(draft, find_members)

    async def read_again(self, draft: Draft, find_members: FindMembers) -> Preview:
        """By its answers as they now are."""
        db, guild_id = self._db, draft.guild_id
        async with self._working[guild_id]:
            answers, now = draft.remembered | draft.answers, self._clock.now()
            known = await spellings_in(db, guild_id)
            reading = await asyncio.to_thread(
                read_sheet, draft.grids, answers, draft.zone, now, known=known
            )
            found = await asyncio.to_thread(people_in, reading.games)
            found = people_in_tally(reading.tally) if reading.tally else found
            if new := {who: one for who, one in found.items() if who not in draft.people}:
                await identify(db, guild_id, new, find_members)
            draft.reading, draft.people = reading, draft.people | new
            for who, person in draft.people.items():
                person.games = found[who].games if who in found else 0
            return await self._preview(draft)

    def draft(self, guild_id: int, key: str) -> Draft:
        draft = self._drafts.get(key)
        if draft is None or draft.guild_id != guild_id:
            raise Refusal(
                "I no longer have that file. If it was not imported, attach it to "
                "/euchre-admin import again."
            )
        self._drafts[key] = draft  # Its time starts again.
        return draft

    def discard(self, key: str) -> None:
        self._drafts.pop(key, None)

    async def preview(self, draft: Draft) -> Preview:
        async with self._working[draft.guild_id]:
            return await self._preview(draft)

    async def _preview(self, draft: Draft) -> Preview:
        db, guild_id, games = self._db, draft.guild_id, draft.reading.games
        preview = Preview(draft, draft.reading.question)
        if tally := draft.reading.tally:
            preview = await tallies.preview_of(draft, tally, self._series)
        elif games:
            await finish_chores(db, guild_id)
            first, last = moments = [games[0].ended_at, games[-1].ended_at]
            undated = any(game.undated for game in games)
            for one in await imports.imports_of(db, guild_id):  # It may have been this sheet.
                if undated or (one.first_at <= last and first <= one.last_at):
                    moments += one.first_at, one.last_at
            span = min(moments) - MARGIN, max(moments) + MARGIN
            stored = [g async for some in imports.games_between(db, guild_id, *span) for g in some]
            seasons, erased = await seasons_of(db, guild_id), await self._erased_at(draft)
            preview = await asyncio.to_thread(preview_of, draft, stored, seasons, erased)
        draft.question = preview.question
        return preview

    async def _erased_at(self, draft: Draft) -> dict[str, float]:
        """By `Player.who`. A member is known by their id, and anyone else by their name."""
        marks: dict[str, int | str] = {
            who: one.match.user_id
            if one.match and one.is_member
            else tombstones.name_in(draft.guild_id, who)
            for who, one in draft.people.items()
        }
        found = await tombstones.erased_at(self._db, marks.values())
        in_all = dict.fromkeys(await erased_since_export(self._db, draft.reading.games), math.inf)
        return {who: found[mark] for who, mark in marks.items() if mark in found} | in_all

    async def commit(self, guild_id: int, key: str, announce: Announce) -> Import:
        async with self._working[guild_id]:
            draft = self.draft(guild_id, key)
            preview = await self._preview(draft)
            if preview.question:
                raise Refusal("There is a question to answer first.")
            if preview.clash or not (preview.games or preview.corrections):
                raise Refusal(preview.clash or "The server has all of those games already.")
            import_id = await reserve_game_id(self._db)
            named, stand_ins = await self._make_people(preview)
            games = await asyncio.to_thread(_as_stored, preview, named, stand_ins, import_id)
            scores = [change.correction for change in preview.corrections]
            chores = await asyncio.to_thread(imports.as_chores, games, scores)
            moments = [g.ended_at for g in (*preview.games, *(c.game for c in preview.corrections))]
            span = min(moments), max(moments)
            made = Import(import_id, self._clock.now(), len(games), *span, len(scores))
            written = {w: named[w]._replace(name=p.name) for w, p in preview.people.items()}
            lasting = {k: v for k, v in draft.answers.items() if k.startswith(LASTING)}
            async with self._db.transaction() as tx:
                self.draft(guild_id, key)  # Someone in it may just have deleted their data.
                await imports.add_import(tx, guild_id, made, written, lasting, scores)
                await add_chores(tx, guild_id, chores)
                await announce(tx, made)
            self._discard_all(guild_id)
            return made

    async def commit_tally(self, guild_id: int, key: str) -> None:
        async with self._working[guild_id]:
            draft = self.draft(guild_id, key)
            preview = await self._preview(draft)
            if preview.clash or not (tally := draft.reading.tally):
                raise Refusal(preview.clash or "There is a question to answer first.")
            erased_at = await self._erased_at(draft)
            night = await tallies.night_of(self._db, preview, tally, erased_at)
            self.draft(guild_id, key)  # Someone in it may just have deleted their data.
            await self._series.nights.add_past(night)
            self._discard_all(guild_id)

    async def _make_people(self, preview: Preview) -> tuple[dict[str, Named], dict[int | str, int]]:
        """Who each name is, and a stand-in for each erased one. One by one, to let moves in."""
        guild_id, stand_ins = preview.draft.guild_id, {}
        for person in preview.people.values():
            if person.match is None:
                async with self._db.transaction(quick=True) as tx:
                    person.match = Named(
                        await people.add_name(tx, guild_id, person.name), person.name
                    )
        for gone in set(preview.erased.values()):
            async with self._db.transaction(quick=True) as tx:
                stand_ins[gone] = await people.new_stand_in(tx, guild_id)
        return {who: one.match for who, one in preview.people.items() if one.match}, stand_ins

    async def undo(self, guild_id: int, made: Import, announce: Announce) -> None:
        async with self._working[guild_id], self._db.transaction() as tx:
            await announce(tx, made)  # While its corrections still say whom to tell.
            if not await imports.begin_undoing(tx, guild_id, made.id):
                raise Refusal("That import has already been undone.")
            self._discard_all(guild_id)

    async def catch_up(self, guild_id: int) -> None:
        await self._replayer.catch_up(guild_id)

    def _discard_all(self, guild_id: int) -> None:
        """Their matches may no longer hold."""
        for draft in list(self._drafts.values()):
            if draft.guild_id == guild_id:
                self.discard(draft.key)

    # As a `DataKeeper`. What is stored goes with the games, in `db.privacy` and `db.guilds`.

    async def data_of(self, user_id: int) -> list[dict[str, Any]]:
        names = await imports.names_of(self._db, user_id)
        return [{"server": str(guild_id), "name": name} for guild_id, name in names]

    async def forget(self, user_id: int) -> None:
        for draft in list(self._drafts.values()):
            offered = (n for one in draft.people.values() for n in (one.match, *one.suggestions))
            if any(named and named.user_id == user_id for named in offered):
                self.discard(draft.key)
        # Someone who was linked is forgotten too, and has no tombstone.
        if at := (await tombstones.erased_at(self._db, [user_id])).get(user_id):
            marks = [mark async for mark in self._names_of(user_id)]
            async with self._db.transaction(quick=True) as tx:
                await tombstones.bury(tx, marks, at)

    async def _names_of(self, user_id: int) -> AsyncIterator[str]:
        """Those that a sheet could have for them, and for nobody else. A guest is in no sheet."""
        own = await people.person(self._db, user_id)
        names = [*await imports.names_of(self._db, user_id)]
        names += [(own.guild_id, own.name)] if own.guild_id and own.kind is people.Kind.NAME else []
        for guild_id, name in names:
            others = (one for one in await people.names_in(self._db, guild_id) if one.id != user_id)
            if spelling_of(name) not in (spelling_of(one.name) for one in others):
                yield tombstones.name_in(guild_id, spelling_of(name))

    async def forget_guild(self, guild_id: int) -> None:
        self._discard_all(guild_id)


def _as_stored(
    preview: Preview, named: Mapping[str, Named], stand_ins: Mapping[int | str, int], import_id: int
) -> list[NewGame]:
    games = []
    for number, (game, season) in enumerate(zip(preview.games, preview.seasons, strict=True)):
        players = []
        for at, (seat, written, who, level, left, helped) in enumerate(game.players):
            stand_in = stand_ins.get(preview.erased.get((number, at), 0))
            user_id, name = named[who] if who else (stand_in, written)
            players.append((seat, name, user_id, level, left, helped))
        origin = Origin(import_id, str(game.day), season.number if season else None)
        about = options_of(game.rules, game.minutes), game.score, game.ranks, game.ending
        games.append(NewGame(origin, game.ended_at, *about, players))
    return games
