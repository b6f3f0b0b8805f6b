"""Public messages that nothing keeps redrawing."""

from functools import partial

from bot.chat.delivery.channels import Channels
from bot.chat.delivery.payloads import deliver
from bot.chat.delivery.threads import optional_request
from bot.chat.private_api import edit_post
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

    async def edit(self, channel_id: int, message_id: int, screen: Screen) -> None:
        async with optional_request(self._channels.budget, f"edit in channel {channel_id}"):
            edit = partial(edit_post, self._channels.by_id(channel_id), message_id)
            await deliver(edit, screen, editing=True)

    async def delete(self, channel_id: int, message_id: int) -> None:
        async with optional_request(self._channels.budget, f"delete in channel {channel_id}"):
            await self._channels.by_id(channel_id).get_partial_message(message_id).delete()
