"""Private replies that are read once, such as the cheat sheet. They must not bury the panel."""

from cachetools import TTLCache

from bot.chat.delivery.interactions import Interaction, clicked_privately
from bot.chat.delivery.replies import TOKEN_LIFE, Replies, delete_reply
from bot.chat.private_api import Token
from bot.chat.widgets.parts import Screen
from bot.core.clock import Clock
from bot.core.tasks import Tasks

MOST_REMEMBERED = 4096


class PassingReplies:
    """A person has one at most in a channel. It goes when they next use their panel."""

    def __init__(self, replies: Replies, clock: Clock, tasks: Tasks) -> None:
        self._replies, self._tasks = replies, tasks
        self._latest = TTLCache[tuple[int | None, int], Token](
            MOST_REMEMBERED, TOKEN_LIFE, clock.now
        )

    async def send(self, interaction: Interaction, screen: Screen) -> None:
        await self._replies.send(interaction, screen)
        self.remove(interaction)
        self._latest[_whose(interaction)] = Token(interaction)

    async def update(self, interaction: Interaction, screen: Screen) -> None:
        """Redraw the one that was clicked."""
        await self._replies.update(interaction, screen)
        if clicked_privately(interaction):
            self._latest[_whose(interaction)] = Token(interaction)

    def remove(self, interaction: Interaction) -> None:
        if token := self.keep(interaction):
            self._tasks.spawn(delete_reply(token), "Deleting an old reply")

    def keep(self, interaction: Interaction) -> Token | None:
        """It may have become something that lasts, such as the panel itself."""
        whose = _whose(interaction)
        return self._latest.pop(whose) if whose in self._latest else None


def _whose(interaction: Interaction) -> tuple[int | None, int]:
    return interaction.channel_id, interaction.user.id
