"""Every use of discord.py's private API. Check this file when raising its version."""

from collections.abc import Awaitable, Callable
from functools import lru_cache
from typing import Any

import aiohttp
import discord
import yarl
from cachetools.func import ttl_cache
from discord import app_commands
from discord.ext.commands import AutoShardedBot
from discord.gateway import DiscordWebSocket, ReconnectWebSocket
from discord.http import HTTPClient as HTTPClient
from discord.http import Route, handle_message_parameters
from discord.webhook.async_ import async_context

from bot.core.tasks import uninterrupted

COMPONENTS_V2 = discord.MessageFlags(components_v2=True).value
#: Discord's error, for a message that is over an hour old.
TOO_MANY_OLD_EDITS = 30046
_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_REPLY = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"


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


def guard_requests(http: HTTPClient, patience: float) -> None:
    """Mend three ways in which discord.py would hang.

    A request that gets no answer is given up after `patience` seconds, instead of minutes.
    A request goes on when its caller is cancelled: one that stopped while it waited out a global
    rate limit would leave every later one waiting for good. And the quota on edits to an old
    message is raised at once, since a new message needs no wait.
    """
    # A simulated Discord has no session.
    if session := getattr(http, "_HTTPClient__session", None):
        session._timeout = aiohttp.ClientTimeout(connect=patience, sock_read=patience)
        session._raise_for_status = _raise_if_too_many_old_edits
        request = http.request
        vars(http)["request"] = lambda route, **how: uninterrupted(request(route, **how))


def skip_repeats(http: HTTPClient) -> None:
    """Spare two chores: parsing a panel's address again for each edit, and looking through every
    channel's rate limit whenever a new one is met.
    """
    if session := getattr(http, "_HTTPClient__session", None):
        session._build_url = lru_cache(4096)(session._build_url)
        sweep = http._try_clear_expired_ratelimits
        vars(http)["_try_clear_expired_ratelimits"] = ttl_cache(1, ttl=60)(sweep)


async def _raise_if_too_many_old_edits(response: aiohttp.ClientResponse) -> None:
    if response.status == 429 and response.content_type == "application/json":
        answer = await response.json()
        if answer.get("code") == TOO_MANY_OLD_EDITS:
            raise discord.HTTPException(response, answer)


class ShardedBot(AutoShardedBot):
    """Tries again when a socket closes before HELLO. In a reconnect, discord.py would exit."""

    async def launch_shard(self, gateway: yarl.URL, shard_id: int, **how: Any) -> None:
        await super().launch_shard(gateway, shard_id, **how)
        self.shards[shard_id]._parent._handled_exceptions += (ReconnectWebSocket,)


def skip_parsing(client: discord.Client, click_prefix: str) -> None:
    """Spare discord.py building objects that nothing reads, for the two commonest events.

    They are the echoes of the bot's own edits, and the message under a click with this prefix.
    """
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def parse_interaction(event: Any) -> None:
        if "message" in event and event["data"].get("custom_id", "").startswith(click_prefix):
            event = event | {"message": event["message"] | {"components": []}}
        parse(event)

    parsers["INTERACTION_CREATE"] = parse_interaction
    parsers["MESSAGE_UPDATE"] = lambda _: None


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


# A move's calls follow. discord.py's own would parse each answer into objects that nothing reads.


def _body(view: ReadyView, attachments: list[discord.File], allowed_mentions: Any) -> Any:
    assert not attachments
    return {
        "components": view.to_components(),
        "flags": COMPONENTS_V2,
        "attachments": [],
        "allowed_mentions": allowed_mentions.to_dict(),
    }


async def edit_post(channel: discord.PartialMessageable, message_id: int, **message: Any) -> None:
    with handle_message_parameters(**message) as body:
        await channel._state.http.edit_message(channel.id, message_id, params=body)


class Token:
    """An interaction's token, kept for editing its reply. Its messages have no uploads."""

    __slots__ = ("_how", "_reply", "_token")

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        http, self._token = interaction.client.http, interaction.token
        self._how: dict[str, Any] = {
            "session": interaction._session,
            "proxy": http.proxy,
            "proxy_auth": http.proxy_auth,
        }
        self._reply = self._route("PATCH", _REPLY, interaction.application_id)

    def _route(self, method: str, path: str, owner_id: Any) -> Route:
        return Route(method, path, webhook_id=owner_id, webhook_token=self._token)

    async def edit_clicked(self, interaction: discord.Interaction[Any], **message: Any) -> None:
        """Acknowledge the click that brought this token."""
        kind = discord.InteractionResponseType.message_update
        route = self._route("POST", _CALLBACK, interaction.id)
        payload = {"type": kind.value, "data": _body(**message)}
        await async_context.get().request(route, payload=payload, **self._how)
        interaction.response._response_type = kind

    async def edit_original_response(self, **message: Any) -> None:
        await async_context.get().request(self._reply, payload=_body(**message), **self._how)

    async def delete_original_response(self) -> None:
        route = self._route("DELETE", _REPLY, self._reply.webhook_id)
        await async_context.get().request(route, **self._how)
