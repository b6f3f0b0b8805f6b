"""The leagues of every server."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.chat.outbox import Message
from bot.core.documents import Codec
from bot.core.refusal import Refusal
from bot.core.wording import Channel
from bot.features.leagues import tables as league_tables
from bot.features.leagues.model import Kind, League
from bot.features.leagues.ports import OpenDisplay
from bot.features.leagues.rules import entering, fixtures, schedule, series
from bot.features.leagues.runner import LeagueRunner, homeless
from bot.features.leagues.screens.messages import pings
from bot.gathering.games import Scored, participants
from bot.gathering.manager import GatheringGone
from bot.gathering.model import new_pairs
from bot.gathering.reconciler import Surroundings
from bot.gathering.scoring import ScoredGatherings
from bot.gathering.series import PlayedNight, SeriesLink
from bot.results.book import Results
from bot.tables.manager import SLACK
from bot.tables.setup import Person
from bot.tables.table import Table
from db.connection import Database
from db.gatherings import LEAGUES
from db.pairs import save_pairs
from euchre.scorebook.in_person import typed_result
from euchre.scorebook.results import Result


class LeagueManager(ScoredGatherings[League, LeagueRunner]):
    none_here = "I have no league to show here. /league create opens one."

    def __init__(
        self,
        db: Database,
        around: Surroundings,
        results: Results,
        open_display: OpenDisplay,
        link: SeriesLink,
    ) -> None:
        super().__init__(db, around, results, LEAGUES, Codec(League))
        self._open_display, self._link = open_display, link

    def _new_runner(self, gathering: League, message_id: int | None) -> LeagueRunner:
        return LeagueRunner(
            gathering, message_id, self.change, self.around, self._open_display, self._link.nights
        )

    def _settled(self, gathering: League) -> League:
        return schedule.settle(gathering, self.around.clock.now() + SLACK)

    def _with_voids(self, gathering: League, voided: Collection[int]) -> League:
        return fixtures.with_voids(gathering, voided)

    def _with_result(self, gathering: League, table: Table) -> League:
        return league_tables.record(gathering, table, self.around.clock.now())

    def _homeless(self, gathering: League) -> League:
        return homeless(gathering, self.around.clock.now())

    def _reopened(self, gathering: League) -> League:
        return replace(gathering, closed=False)

    def _without_user(self, gathering: League, user_id: int, stand_in: Person) -> League:
        """It opens again for as long as it takes to rename its threads."""
        return self._reopened(entering.forget(gathering, user_id, stand_in))

    def _linked(self, gathering: League, user_id: int, new: Person) -> League:
        return entering.link(gathering, user_id, new)

    def _news(self, old: League, new: League) -> Iterable[Message]:
        return pings(old, new)

    async def _commit(self, old: League, new: League, by: str = "") -> None:
        async with self._db.transaction() as tx:
            await self._write(tx, old, new, by)
            await save_pairs(tx, new.guild_id, new_pairs(old, new))

    def _scores(self, gathering: League) -> dict[int, Scored]:
        legs = (leg for one in gathering.fixtures for leg in one.match.legs)
        return {
            leg.game_id: Scored(leg.score, leg.corrected, leg.void) for leg in legs if leg.game_id
        }

    def _typed(self, gathering: League, game_id: int) -> Result:
        index, game = fixtures.place_of(gathering, game_id)
        one = gathering.fixtures[index]
        people = participants([*gathering.seated(one)])
        return typed_result(gathering.rules, people, one.match.legs[game].score)

    def _with_score(self, gathering: League, game_id: int, score: tuple[int, ...]) -> League:
        return fixtures.correct_score(gathering, *fixtures.place_of(gathering, game_id), score)

    def _title(self, gathering: League) -> str:
        return gathering.name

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

    async def _series_of(self, night: PlayedNight) -> list[League]:
        found = []
        for league_id in await LEAGUES.ids_in(self._db, night.guild_id, night.channel_id):
            with suppress(GatheringGone):
                found.append(await self.get(league_id))
        return [one for one in found if one.kind is Kind.SERIES and series.counts(one, night)]

    def night_ended(self, night: PlayedNight) -> None:
        self.around.tasks.spawn(self._follow_night(night), f"The series of night {night.id}")

    async def _follow_night(self, night: PlayedNight) -> None:
        """The runner copies the night. A series that has closed opens again to do that."""
        with suppress(GatheringGone):
            for league in await self._series_of(night):
                if runner := self._runners.get(league.id):
                    runner.poke()
                elif series.with_night(league, night) is not league:
                    await self.change(league.id, self._reopened)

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

    def _data(self, gathering: League, user_id: int) -> dict[str, Any]:
        data: dict[str, Any] = {
            "league": gathering.id,
            "server": gathering.guild_id,
            "title": gathering.name,
            "organiser": gathering.organiser_id == user_id,
        }
        if (player := gathering.player(user_id)) is not None:
            data["name"] = gathering.entrants[player].name
            data["fixtures"] = [
                {"round": gathering.title_of(one), "games": [leg.game_id for leg in one.match.legs]}
                for one in gathering.fixtures
                if gathering.seat_of(one, user_id) is not None
            ]
        if (team := gathering.team_of(user_id)) is not None:
            data |= {"pair": gathering.team_names[team], "place": gathering.places()[team]}
        for place, row in gathering.series:
            if row.player == user_id:
                data |= {"name": gathering.name_of(user_id), "place": place, "nights": row.nights}
        return data
