"""What the web front end needs from the Discord one."""

from typing import Protocol


class Venues(Protocol):
    async def pace_in(self, guild_id: int, channel_id: int) -> float:
        """The pace of a new game in that channel. Raises `Refusal` if it may not have one."""
