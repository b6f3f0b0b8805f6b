"""Public messages that are sent once and never edited."""

from bot.chat.delivery.channels import Channels
from bot.chat.delivery.payloads import deliver
from bot.chat.delivery.threads import optional_request
from bot.chat.widgets.parts import Screen


class Courier:
    def __init__(self, channels: Channels) -> None:
        self._channels = channels

    async def post(self, channel_id: int, screen: Screen, nonce: str) -> int | None:
        """The message's id, or None if Discord refuses it for good."""
        async with optional_request(self._channels.budget, f"post in channel {channel_id}"):
            send = self._channels.by_id(channel_id).send
            return (await deliver(send, screen, editing=False, nonce=nonce)).id
        return None

    async def delete(self, channel_id: int, message_id: int) -> None:
        async with optional_request(self._channels.budget, f"delete in channel {channel_id}"):
            await self._channels.by_id(channel_id).get_partial_message(message_id).delete()
