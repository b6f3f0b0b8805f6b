"""The leagues of every server."""

from contextlib import suppress
from functools import partial

from bot.core.documents import Codec
from bot.core.refusal import Refusal
from bot.core.wording import Channel
from bot.features.leagues import views, wanted
from bot.features.leagues.model import Kind, League
from bot.features.leagues.rules import entering, fixtures, schedule, series
from bot.gathering.manager import GatheringGone
from bot.gathering.model import Change, Stage
from bot.gathering.rules import Rulebook
from bot.gathering.scoring import ScoredGatherings
from bot.gathering.series import PlayedNight, SeriesDay, SeriesLink
from bot.gathering.surroundings import Surroundings
from bot.results.book import Results
from bot.tables.manager import SLACK
from db.connection import Database
from db.gatherings import LEAGUES


class LeagueManager(ScoredGatherings[League]):
    none_here = "I have no league to show here. /league create opens one."
    _rows, _codec = LEAGUES, Codec(League)
    book = Rulebook[League](
        games=wanted.games,
        wanted=wanted.wanted,
        news=wanted.news,
        homeless=schedule.homeless,
        scores=fixtures.scores,
        players_of=fixtures.players_of,
        with_score=fixtures.with_score,
        require_met=fixtures.require_met,
        with_voids=fixtures.with_voids,
        title=lambda league: league.name,
        forget=entering.forget,
        link=entering.link,
        data=views.data_of,
    )

    def __init__(
        self, db: Database, around: Surroundings, results: Results, link: SeriesLink
    ) -> None:
        super().__init__(db, around, results)
        self._link = link

    def _settled(self, league: League) -> League:
        return schedule.settle(league, self.around.clock.now() + SLACK)

    async def due(self, league: League, now: float) -> Change[League]:
        missed = partial(self.around.outages.missed, league.guild_id)
        return partial(schedule.advance, now=now, missed=missed)

    async def keep_in_step(self, league: League) -> None:
        """A series copies its nights. It ends when its weeks are up, and its last night is over."""
        if league.kind is not Kind.SERIES or league.stage is Stage.SIGN_UP:
            return
        assert league.starts_at is not None
        playing, where = False, (league.guild_id, league.channel_id)
        async for night in self._link.nights.played_since(*where, league.starts_at):
            playing |= night.stage is Stage.PLAYING and series.counts(league, night)
            await self.change(league.id, partial(series.with_night, night=night))
        now = self.around.clock.now() + SLACK
        if not playing and now >= league.week_starts(league.weeks):
            await self.change(league.id, partial(schedule.homeless, now=now))

    async def _adopt_erasures(self, league: League) -> None:
        """Their name stayed in its threads' titles, and their places left a series."""
        lacking = any(entrant.erased for entrant in league.entrants)
        if league.kind is Kind.SERIES and league.starts_at:
            where = league.guild_id, league.channel_id
            async for night in self._link.nights.played_since(*where, league.starts_at):
                lacking |= series.with_night(league, night) is not league
        if lacking and league.closed:
            await self._commit(league, league.reopened())

    async def consequences(self, before: League, after: League) -> list[str]:
        return fixtures.changes(before, self._settled(after))

    def series_in(self, channel_id: int) -> League | None:
        league = self.in_channel(channel_id)
        return league if league and league.kind is Kind.SERIES else None

    async def places_of_users(self, guild_id: int, channel_id: int) -> dict[int, int]:
        """In the nearest league, if there is one."""
        with suppress(GatheringGone):
            league = await self.nearest(guild_id, channel_id)
            places = league.places()
            if league.kind is Kind.SERIES:
                return places
            teams = ((e.user_id, league.team_of(e.user_id)) for e in league.entrants)
            return {user: places[team] for user, team in teams if team is not None}
        return {}

    async def series_on(
        self, guild_id: int, channel_id: int, at: float, day: tuple[float, float]
    ) -> SeriesDay | None:
        found = []
        for league_id in await self._rows.ids_in(self._db, guild_id):
            league = await self._read(await self._rows.by_id(self._db, league_id))
            if league and league.kind is Kind.SERIES:
                near = (at, max(league.starts_at or at, day[0]))
                within = (one for one in near if one <= day[1] and series.runs_at(league, one))
                found += [SeriesDay(league.name, league.channel_id, one) for one in within][:1]
        here = [one for one in found if one.channel_id == channel_id]
        return here[0] if here else found[0] if len(found) == 1 else None

    async def _series_of(self, night: PlayedNight) -> list[League]:
        found = [one async for one in self.held_in(night.guild_id, night.channel_id)]
        return [one for one in found if one.kind is Kind.SERIES and series.counts(one, night)]

    def night_ended(self, night: PlayedNight) -> None:
        self.around.tasks.spawn(self._follow_night(night), f"The series of night {night.id}")

    async def _follow_night(self, night: PlayedNight) -> None:
        """Its next pass copies the night. A series that has closed opens again to do that."""
        with suppress(GatheringGone):
            for league in await self._series_of(night):
                if reconciler := self._reconcilers.get(league.id):
                    reconciler.poke()
                elif series.with_night(league, night) is not league:
                    await self.change(league.id, League.reopened)

    async def night_changes(self, night: PlayedNight) -> list[str]:
        return [
            f"In {league.name}: {change}"
            for league in await self._series_of(night)
            for change in fixtures.changes(league, series.with_night(league, night))
        ]

    async def require_erasable(self, user_id: int) -> None:
        """Nobody has to leave a league first: their partner can find a substitute."""
        for league in self.running():
            if any(f.playing and league.seat_of(f, user_id) is not None for f in league.fixtures):
                raise Refusal(
                    "Your league game in ", Channel(league.channel_id), " must end first."
                )
