"""Where nights and leagues meet: a series counts nights, and a knockout is seeded by a league."""

from collections.abc import AsyncIterator, Mapping
from typing import NamedTuple, Protocol

from bot.gathering.model import Stage


class Place(NamedTuple):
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
    places: tuple[Place, ...]
    #: How many players, or pairs, were placed.
    field: int


class Nights(Protocol):
    def played_since(
        self, guild_id: int, channel_id: int, since: float
    ) -> AsyncIterator[PlayedNight]:
        """A channel's nights that started then or later, newest first."""

    def is_playing(self, user_id: int) -> bool:
        """In any night that has begun, at a table or between rounds."""


class Leagues(Protocol):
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
