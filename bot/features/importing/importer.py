"""From an attached file to stored games: a draft that the manager checks, and then one commit."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import tzinfo
from typing import Any, TypeAlias

from cachetools import TTLCache

from bot.core.clock import Clock
from bot.core.locks import Locks
from bot.core.refusal import Refusal
from bot.features.importing.cells import MOST_GAMES
from bot.features.importing.dates import DateOrder
from bot.features.importing.games import PastGame
from bot.features.importing.people import Member, Person, match_by_name, match_remembered, people_in
from bot.features.importing.repeats import new_games
from bot.features.importing.sheet import Sheet, read_sheet
from bot.results.periods import season_titles
from db import imports
from db.chores import finish_chores
from db.connection import Database
from db.games import Origin
from db.imports import Import, Named, NewGame
from db.privacy import erase_user
from db.replaying import Replayer
from db.seasons import Season, seasons_of
from db.settings import guild_settings

DRAFT_MINUTES = 30
#: In all the drafts together.
GAMES_KEPT = 3 * MOST_GAMES
#: Wider than any two time zones are apart.
MARGIN = 2 * 86_400

#: From names, the members whom they could be.
FindMembers: TypeAlias = Callable[[Sequence[str]], Awaitable[list[Member]]]


@dataclass
class Draft:
    """Kept only in memory. A button carries its key."""

    guild_id: int
    zone: tzinfo
    sheet: Sheet
    #: By `Player.who`.
    people: dict[str, Person]
    key: str = field(default_factory=lambda: secrets.token_hex(8))


@dataclass(frozen=True)
class Preview:
    draft: Draft
    #: Those that the server does not have yet, and the season of each.
    games: list[PastGame]
    seasons: list[Season | None]
    #: The people in them.
    people: dict[str, Person]
    #: Why it cannot be imported with the names matched as they are.
    clash: str | None


class Importer:
    """Each change is committed by one call, and carried out by `catch_up`."""

    def __init__(self, db: Database, replayer: Replayer, clock: Clock) -> None:
        self._db, self._replayer, self._clock = db, replayer, clock
        self._drafts = TTLCache[str, Draft](
            GAMES_KEPT, 60 * DRAFT_MINUTES, clock.now, lambda draft: len(draft.sheet.games)
        )
        self._changing = Locks()
        # Threads take turns with the event loop, so each one more would slow every move.
        self._working = asyncio.Lock()

    async def read(
        self, guild_id: int, data: bytes, order: DateOrder | None, find_members: FindMembers
    ) -> Draft:
        db, zone = self._db, (await guild_settings(self._db, guild_id)).zone
        async with self._working:
            sheet = await asyncio.to_thread(read_sheet, data, zone, self._clock.now(), order)
            people = await asyncio.to_thread(people_in, sheet.games)
        players = await imports.players_of(db, guild_id)
        match_remembered(people, await imports.matches_of(db, guild_id), players)
        members = [Member(user_id, [name]) for user_id, name in players]
        members += await find_members([one.name for one in people.values() if not one.settled])
        async with self._working:
            await asyncio.to_thread(match_by_name, people, members)
        draft = Draft(guild_id, zone, sheet, people)
        self._drafts[draft.key] = draft
        return draft

    def draft(self, guild_id: int, key: str) -> Draft:
        draft = self._drafts.get(key)
        if draft is None or draft.guild_id != guild_id:
            raise Refusal(
                "I no longer have that file. If it was not imported, attach it to "
                "`/euchre-admin import` again."
            )
        self._drafts[key] = draft  # Its time starts again.
        return draft

    def discard(self, key: str) -> None:
        self._drafts.pop(key, None)

    async def preview(self, draft: Draft) -> Preview:
        db, games = self._db, draft.sheet.games
        await finish_chores(db, draft.guild_id)
        span = games[0].ended_at - MARGIN, games[-1].ended_at + MARGIN
        stored = [
            g async for some in imports.games_between(db, draft.guild_id, *span) for g in some
        ]
        seasons = await seasons_of(db, draft.guild_id)
        async with self._working:
            return await asyncio.to_thread(_preview, draft, stored, seasons)

    async def commit(self, guild_id: int, key: str) -> Import:
        async with self._changing[guild_id]:
            preview = await self.preview(self.draft(guild_id, key))
            if preview.clash or not preview.games:
                raise Refusal(preview.clash or "The server has all of those games already.")
            guests = [person for person in preview.people.values() if person.match is None]
            import_id, guest_ids = await imports.reserve_ids(self._db, len(guests))
            named = {
                who: person.match or Named(guest_ids.pop(), person.name)
                for who, person in preview.people.items()
            }
            games = await asyncio.to_thread(_as_stored, preview, named, import_id)
            written = {who: named[who]._replace(name=p.name) for who, p in preview.people.items()}
            self.draft(guild_id, key)  # Someone in it may just have deleted their data.
            made = await imports.begin_import(self._db, guild_id, games, written, self._clock.now())
            self._discard_all(guild_id)
            return made

    async def undo(self, guild_id: int, import_id: int) -> None:
        async with self._changing[guild_id]:
            if not await imports.begin_undoing(self._db, guild_id, import_id):
                raise Refusal("That import has already been undone.")
            self._discard_all(guild_id)

    async def guest(self, guild_id: int, guest_id: int) -> Named:
        for guest in await imports.guests_of(self._db, guild_id):
            if guest.user_id == guest_id:
                return guest
        raise Refusal("That name has already been linked or deleted.")

    async def link(self, guild_id: int, guest_id: int, member: Named) -> None:
        async with self._changing[guild_id]:
            await finish_chores(self._db, guild_id)
            await self.guest(guild_id, guest_id)
            if game_id := await imports.shared_game(self._db, guild_id, guest_id, member.user_id):
                raise Refusal(f"Both played in game {game_id}, so they cannot be one person.")
            await imports.begin_linking(self._db, guild_id, guest_id, member)
            self._discard_all(guild_id)

    async def erase_guest(self, guild_id: int, guest_id: int) -> None:
        async with self._changing[guild_id]:
            await self.guest(guild_id, guest_id)
            self._discard_all(guild_id)
            await erase_user(self._db, guest_id)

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

    async def require_erasable(self, user_id: int) -> None:
        """Nothing here has to be left first."""

    async def forget(self, user_id: int) -> None:
        for draft in list(self._drafts.values()):
            if any(one.match and one.match.user_id == user_id for one in draft.people.values()):
                self.discard(draft.key)

    async def forget_guild(self, guild_id: int) -> None:
        self._discard_all(guild_id)


def _preview(draft: Draft, stored: list[imports.KnownGame], seasons: list[Season]) -> Preview:
    users = {who: one.match.user_id for who, one in draft.people.items() if one.match}
    games, clash = new_games(draft.sheet, users, stored, draft.zone), None
    for game in games:
        matched = [users[player.who] for player in game.players if player.who in users]
        if len(set(matched)) < len(matched):
            twice = max(matched, key=matched.count)
            names = [repr(p.name) for p in game.players if users.get(p.who) == twice]
            clash = f"{game.place}: {' and '.join(names)} are matched to the same person."
            break
    playing = {player.who for game in games for player in game.players}
    people = {who: person for who, person in draft.people.items() if who in playing}
    by_title = {season_titles(seasons)[season.number].casefold(): season for season in seasons}
    placed = [by_title.get(g.season.casefold()) or _season_at(g.ended_at, seasons) for g in games]
    return Preview(draft, games, placed, people, clash)


def _season_at(moment: float, seasons: Sequence[Season]) -> Season | None:
    return next((s for s in seasons if s.started_at <= moment <= (s.ended_at or moment)), None)


def _as_stored(preview: Preview, named: Mapping[str, Named], import_id: int) -> list[NewGame]:
    games = []
    for game, season in zip(preview.games, preview.seasons, strict=True):
        players = []
        for seat, written, who, level, left, helped in game.players:
            user_id, name = named[who] if who else (None, written)
            players.append((seat, name, user_id, level, left, helped))
        origin = Origin(import_id, str(game.day), season.number if season else None)
        about = game.rules.changes(), game.score, game.ranks, game.ending
        games.append(NewGame(origin, game.ended_at, *about, players))
    return games
