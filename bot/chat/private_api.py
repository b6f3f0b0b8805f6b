"""Every use of discord.py's private API. Check this file when raising its version."""

from collections.abc import Awaitable, Callable
from typing import Any

import aiohttp
import discord
import yarl
from discord import app_commands
from discord.ext.commands import AutoShardedBot
from discord.gateway import DiscordWebSocket, ReconnectWebSocket
from discord.http import HTTPClient as HTTPClient
from discord.http import Route, handle_message_parameters
from discord.webhook.async_ import async_context


def api_url() -> str:
    return Route.BASE


def gateway_url() -> str:
    return str(DiscordWebSocket.DEFAULT_GATEWAY)


def use_addresses(api: str | None, gateway: str | None) -> None:
    """discord.py keeps these on its classes, so they hold for the whole process."""
    if api:
        Route.BASE = api
    if gateway:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway)


def limit_silence(http: HTTPClient, seconds: float) -> None:
    """Give up on a request that gets no answer. discord.py alone would wait for minutes.

    A timeout round the whole call would also cut short its waits for a rate limit.
    """
    # A simulated Discord has no session.
    if session := getattr(http, "_HTTPClient__session", None):
        session._timeout = aiohttp.ClientTimeout(session.timeout.total, seconds, seconds)


class ShardedBot(AutoShardedBot):
    """Tries again when a socket closes before HELLO. In a reconnect, discord.py would exit."""

    async def launch_shard(self, gateway: yarl.URL, shard_id: int, **how: Any) -> None:
        await super().launch_shard(gateway, shard_id, **how)
        self.shards[shard_id]._parent._handled_exceptions += (ReconnectWebSocket,)


def wrap_callback(
    command: app_commands.Command[Any, ..., Any],
    wrap: Callable[[Callable[..., Awaitable[None]]], Any],
) -> None:
    command._callback = wrap(command.callback)


def member_from(data: Any, guild: discord.Guild) -> discord.Member:
    return discord.Member(data=data, guild=guild, state=guild._state)


class ReadyView(discord.ui.LayoutView):
    """Components that are already data. It counts as finished, so discord.py keeps no copy."""

    timeout = None

    def __init__(self, components: list[dict[str, Any]]) -> None:
        # Not the base's __init__, which builds a tree of items that nothing would read.
        self._parts = components

    def to_components(self) -> list[dict[str, Any]]:
        return self._parts

    def has_components_v2(self) -> bool:
        return True

    def is_finished(self) -> bool:
        return True

    def is_dispatchable(self) -> bool:
        return False


class Token:
    """An interaction's token, kept for editing its reply: most of a busy bot's requests.

    Keeping the interaction itself would keep its whole message, and its own edit would parse
    Discord's answer into objects that nothing reads.
    """

    __slots__ = ("_address", "_how", "_mentions")

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        client = interaction.client
        self._mentions = client.allowed_mentions
        self._address = interaction.application_id, interaction.token
        self._how: dict[str, Any] = {
            "session": interaction._session,
            "proxy": client.http.proxy,
            "proxy_auth": client.http.proxy_auth,
        }

    async def edit_original_response(self, **message: Any) -> None:
        with handle_message_parameters(**message, previous_allowed_mentions=self._mentions) as body:
            await async_context.get().edit_original_interaction_response(
                *self._address,
                **self._how,
                payload=body.payload,
                multipart=body.multipart,
                files=body.files,
            )

    async def delete_original_response(self) -> None:
        await async_context.get().delete_original_interaction_response(*self._address, **self._how)
