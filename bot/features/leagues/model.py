"""Everything that a league remembers. Immutable, and saved by these names."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, ClassVar, NamedTuple
from zoneinfo import ZoneInfo

from bot.core.refusal import Refusal
from bot.core.times import weeks_later
from bot.gathering.model import Entrant, Gathering, Stage, index_of, with_item
from bot.results.proposals import Proposal
from euchre.scorebook.results import LEAGUE
from euchre.tournaments.bracket import Bracket, draw
from euchre.tournaments.league import SeriesRecord, TeamRecord, league_table, series_table
from euchre.tournaments.matches import Leg, Match

LONGEST_NAME = 32


class Kind(StrEnum):
    PAIRS = "pairs"
    SERIES = "series"


@dataclass(frozen=True, slots=True)
class Fixture:
    match: Match
    #: From 0. None for a play-off.
    week: int | None
    opens_at: float
    due_at: float
    #: Who plays each seat in this fixture alone: (seat, player).
    substitutes: tuple[tuple[int, int], ...] = ()
    #: (seat, until when).
    ready: tuple[tuple[int, float], ...] = ()
    #: The sides whose two players have at some time been ready together.
    turned_up: tuple[int, ...] = ()
    #: When the others were last told that someone was ready.
    nudged_at: float = 0.0
    proposal: Proposal | None = None
    #: A report that was unanswered at the deadline, and has been given one more day.
    last_call: Proposal | None = None
    #: It ran out of time, and its forfeit is that of whoever was behind.
    by_lead: bool = False
    #: It can be played now. `schedule.settle` keeps this true to the rest.
    open: bool = False
    #: Its players have been pinged since it opened, and then warned that time is running out.
    called: bool = False
    reminded: bool = False
    #: Seconds by which it is due later, because the bot was away.
    given_back: float = 0.0
    #: A game is on, or its table is about to open. `games` counts them.
    playing: bool = False
    games: int = 0
    table_id: int | None = None
    thread_id: int | None = None
    message_id: int | None = None
    #: Its thread shows how it ended, and has been archived.
    archived: bool = False
    #: A checksum of the name that its thread was last given. The name may hold one that is erased.
    titled: int = 0

    def with_legs(self, legs: tuple[Leg, ...]) -> "Fixture":
        match = self.match._replace(legs=legs)
        if self.by_lead and match.forfeited:
            behind = (side for side in (0, 1) if match.wins[side] == min(match.wins))
            match = match._replace(forfeited=tuple(behind))
        return replace(self, match=match, archived=False)

    @property
    def begun(self) -> bool:
        return self.playing or bool(self.match.counted or self.match.forfeited)


class Placing(NamedTuple):
    user_id: int
    name: str
    points: int


class SeriesNight(NamedTuple):
    night_id: int
    started_at: float
    placings: tuple[Placing, ...]


@dataclass(frozen=True)
class League(Gathering):
    noun = LEAGUE
    not_now: ClassVar = {
        Stage.SIGN_UP: "This league has not started yet.",
        Stage.PLAYING: "This league has already started. Its pairs can name you as a substitute.",
        Stage.OVER: "This league is over. /league create opens a new one.",
    }

    name: str
    kind: Kind
    zone: str
    #: None until the organiser sets it, or starts the league.
    starts_at: float | None = None
    #: Before the start, 0 leaves it to the number of pairs.
    weeks: int = 0
    playoff_places: int = 4
    best_nights: int = 0

    #: By team. Empty for a pair that goes by its players' names.
    team_names: tuple[str, ...] = ()
    withdrawn: tuple[int, ...] = ()
    fixtures: tuple[Fixture, ...] = ()
    #: A series' finished nights, copied from the nights themselves whenever one changes.
    nights: tuple[SeriesNight, ...] = ()
    ended_at: float | None = None
    #: Outages before this have been given back to its fixtures.
    counted_to: float = 0.0
    #: The sign-up stays open until this, because the bot was away for some of its last day.
    held_until: float = 0.0

    @property
    def user_ids(self) -> set[int]:
        return super().user_ids | {one.user_id for night in self.nights for one in night.placings}

    def week_starts(self, week: int) -> float:
        assert self.starts_at is not None
        return weeks_later(self.starts_at, week, ZoneInfo(self.zone))

    @property
    def week(self) -> int:
        """The latest whose fixtures have had their turn, from 0."""
        return max((f.week or 0 for f in self.fixtures if f.open or f.thread_id), default=0)

    def result(self, fixture: Fixture) -> Match:
        """A pair that has withdrawn forfeits whatever it has yet to play."""
        return fixture.match if fixture.playing else fixture.match.without(self.withdrawn)

    @cached_property
    def table(self) -> list[tuple[int, TeamRecord]]:
        matches = [self.result(one) for one in self.fixtures if one.week is not None]
        return league_table(len(self.teams), matches)

    @cached_property
    def playoffs_begun(self) -> bool:
        return any(fixture.week is None and fixture.begun for fixture in self.fixtures)

    @cached_property
    def bracket(self) -> Bracket | None:
        begun = (f.match for f in self.fixtures if f.week is None and f.begun)
        return draw(self.seeds, begun, self.best_of, self.withdrawn) if self.seeds else None

    @cached_property
    def series(self) -> list[tuple[int, SeriesRecord]]:
        """Its players are user ids."""
        nights = ({p.user_id: p.points for p in night.placings} for night in self.nights)
        return series_table(nights, self.best_nights)

    def places(self) -> dict[int, int]:
        """By team, or in a series by user. The play-offs come first, and then the table."""
        if self.kind is Kind.SERIES:
            return {row.player: place for place, row in self.series}
        table, bracket = {row.team: place for place, row in self.table}, self.bracket
        if bracket is None:
            return table
        behind = {
            team: (-bracket.rounds_won(team), team not in self.seeds, table[team]) for team in table
        }
        ranked = sorted(table, key=lambda team: behind[team])
        return {team: 1 + sum(o < behind[team] for o in behind.values()) for team in ranked}

    def name_of(self, entrant: int) -> str:
        """Of a team, or in a series of a user. As typed."""
        if self.kind is Kind.SERIES:
            placings = (p for night in reversed(self.nights) for p in night.placings)
            return next((p.name for p in placings if p.user_id == entrant), "?")
        return self.team_names[entrant] or self.players_of(entrant)

    def players_of(self, team: int) -> str:
        return " & ".join(self.entrants[p].name for p in self.teams[team] if p is not None)

    def team_of(self, user_id: int | None) -> int | None:
        return self.team_with(self.player(user_id))

    def seated(self, fixture: Fixture) -> list[Entrant]:
        """By seat. Seats 0 and 2 are the first side's."""
        (a, c), (b, d) = (self.teams[team or 0] for team in fixture.match.sides)
        players = dict(enumerate((a, b, c, d))) | dict(fixture.substitutes)
        return [self.entrants[player or 0] for player in players.values()]

    def seat_of(self, fixture: Fixture, user_id: int | None) -> int | None:
        return index_of(self.seated(fixture), user_id)

    def side_of(self, fixture: Fixture, user_id: int | None) -> int | None:
        """Someone who has a substitute still speaks for their pair."""
        if (seat := self.seat_of(fixture, user_id)) is not None:
            return seat % 2
        team = self.team_of(user_id)
        return fixture.match.sides.index(team) if team in fixture.match.sides else None

    def round_of(self, fixture: Fixture) -> int | None:
        """Of a play-off. None if its pairs no longer meet."""
        return self.bracket.round_of(fixture.match.sides) if self.bracket else None

    def title_of(self, fixture: Fixture) -> str:
        if fixture.week is not None:
            return f"Week {fixture.week + 1}"
        if self.bracket and (number := self.round_of(fixture)) is not None:
            return self.bracket.round_name(number)
        return "Play-off"

    def fixture(self, index: int) -> Fixture:
        if not 0 <= index < len(self.fixtures):
            raise Refusal("This league has no such fixture. /league fixtures lists them.")
        return self.fixtures[index]

    def with_fixture(self, index: int, fixture: Fixture) -> "League":
        return replace(self, fixtures=with_item(self.fixtures, index, fixture))

    def amended(self, index: int, /, **changes: Any) -> "League":
        return self.with_fixture(index, replace(self.fixtures[index], **changes))
