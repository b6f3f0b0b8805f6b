"""Where features meet: a series counts nights, imported ones too, and seeds a knockout."""

from collections.abc import AsyncIterator, Mapping, Sequence
from typing import NamedTuple, Protocol

from bot.gathering.model import Stage
from bot.tables.setup import Person
from euchre.tournaments.ranking import Tallied


class NightPlacing(NamedTuple):
    user_id: int
    name: str
    place: int


class PlayedNight(NamedTuple):
    """A night that has begun."""

    id: int
    guild_id: int
    channel_id: int
    started_at: float
    stage: Stage
    #: Once it is over. Both of a pair have its place.
    places: tuple[NightPlacing, ...]
    #: How many players, or pairs, were placed.
    field: int


class PastNight(NamedTuple):
    """One that is known only by its tally."""

    guild_id: int
    channel_id: int
    at: float
    #: Each line's player, or pair.
    people: Sequence[Sequence[Person]]
    lines: tuple[Tallied, ...]


class SeriesDay(NamedTuple):
    name: str
    channel_id: int
    #: When a night of that day must start, to count.
    at: float


class Nights(Protocol):
    async def add_past(self, past: PastNight) -> None:
        """Beside any that its channel is running."""

    async def has_tally(self, guild_id: int, channel_id: int, lines: Sequence[Tallied]) -> bool:
        """With these scores, in any order."""

    def played_since(
        self, guild_id: int, channel_id: int, since: float
    ) -> AsyncIterator[PlayedNight]:
        """A channel's nights that started then or later, newest first."""

    def is_playing(self, user_id: int) -> bool:
        """In any night that has begun, at a table or between rounds."""


class Leagues(Protocol):
    async def series_on(
        self, guild_id: int, channel_id: int, at: float, day: tuple[float, float]
    ) -> SeriesDay | None:
        """The channel's, or else the server's only one. `at` is in the span of `day`."""

    def night_ended(self, night: PlayedNight) -> None:
        """Or it has been corrected since. It is committed."""

    async def night_changes(self, night: PlayedNight) -> list[str]:
        """What would change, if the night's places became these."""

    async def places_of_users(self, guild_id: int, channel_id: int) -> Mapping[int, int]:
        """In the nearest league, if there is one."""


class SeriesLink:
    """Each feature sets its own end."""

    nights: Nights
    leagues: Leagues
