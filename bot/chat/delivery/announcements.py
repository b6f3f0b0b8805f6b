"""Public messages that are sent once and never edited."""

import secrets

from bot.chat.delivery.channels import Channels
from bot.chat.delivery.payloads import deliver
from bot.chat.delivery.posts import nonce_of
from bot.chat.delivery.threads import optional_request
from bot.chat.widgets.parts import Screen
from bot.core.updater import Updater

#: Seconds after which news that Discord would not take is too stale to send.
FRESH_FOR = 10 * 60


async def announce(
    channels: Channels, channel_id: int, screen: Screen, what: str, key: str
) -> None:
    """`what` is for the log. By `key`, Discord drops a copy that a restart sends again."""
    async with optional_request(channels.budget, f"post {what} in channel {channel_id}"):
        nonce = nonce_of(f"{channel_id} {what} {key}")
        await deliver(channels.by_id(channel_id).send, screen, editing=False, nonce=nonce)


class Announcement(Updater):
    """Sent in the background, and tried again while it is fresh. A restart forgets it."""

    def __init__(self, channels: Channels, channel_id: int, screen: Screen) -> None:
        super().__init__(f"A ping in channel {channel_id}", channels.clock, channels.tasks)
        self._channels, self._channel_id, self._screen = channels, channel_id, screen
        self._made_at, self._key = channels.clock.now(), secrets.token_hex(4)

    async def _update(self) -> None:
        if self._clock.now() < self._made_at + FRESH_FOR:
            await announce(self._channels, self._channel_id, self._screen, "a ping", self._key)
