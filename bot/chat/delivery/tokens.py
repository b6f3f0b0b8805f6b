"""An interaction's token, kept for editing its reply later."""

from typing import Any

import discord
from discord.http import handle_message_parameters
from discord.webhook.async_ import async_context


class Token:
    """Most of a busy bot's requests are these edits.

    Keeping the interaction itself would keep its whole message, and its own edit would parse
    Discord's answer into objects that nothing reads.
    """

    __slots__ = ("_address", "_client", "_how")

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self._client = client = interaction.client
        self._address = interaction.application_id, interaction.token
        self._how: dict[str, Any] = {
            "session": interaction._session,
            "proxy": client.http.proxy,
            "proxy_auth": client.http.proxy_auth,
        }

    async def edit_original_response(self, **message: Any) -> None:
        mentions = self._client.allowed_mentions
        with handle_message_parameters(**message, previous_allowed_mentions=mentions) as body:
            await async_context.get().edit_original_interaction_response(
                *self._address,
                **self._how,
                payload=body.payload,
                multipart=body.multipart,
                files=body.files,
            )

    async def delete_original_response(self) -> None:
        await async_context.get().delete_original_interaction_response(*self._address, **self._how)
