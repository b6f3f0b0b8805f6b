"""What the waiting list needs from the front end. A call that may work later raises
`Unavailable`.
"""

from collections.abc import Sequence
from typing import Protocol

from bot.tables.projection import Projection


class Members(Protocol):
    async def can_see(self, guild_id: int, user_id: int, channel_id: int) -> bool:
        """False too if they have left the server, or the channel has gone."""

    async def summon(self, lobby: Projection, user_ids: Sequence[int], answer_by: float) -> None:
        """Ping them, where the lobby is."""
