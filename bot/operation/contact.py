"""First contact with Discord: is it there, is the token good, and how may the bot connect?"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

import aiohttp
import discord
import yarl

from bot.chat import private_api
from bot.chat.private_api import HTTPClient
from bot.core.logs import describe
from bot.operation.exits import CannotRun, Exit
from bot.settings import RUN_SETUP, Settings

PATIENCE = 15
BAD_TOKEN = f"Discord refused DISCORD_TOKEN. It may have been reset. For a new one, {RUN_SETUP}."
NO_TOKEN = f"There is no DISCORD_TOKEN. To get one, {RUN_SETUP}."
NETWORK_ERRORS = (OSError, aiohttp.ClientError, discord.HTTPException, discord.GatewayNotFound)


class Gateway(NamedTuple):
    url: str
    shards: int
    #: Connections left of the day's allowance, and seconds until it is whole again.
    starts_left: int
    starts_reset_in: float


def unreachable(url: str, error: BaseException) -> CannotRun:
    address = yarl.URL(url)
    if isinstance(error, TimeoutError):
        cause = "no answer in time"
    elif isinstance(error, aiohttp.ClientSSLError):
        cause = "its certificate could not be checked"
    elif isinstance(error, aiohttp.ClientConnectorError):
        cause = "no connection"
    else:
        cause = describe(error)
    return CannotRun(
        Exit.UNREACHABLE,
        f"Cannot reach Discord at {address.host}:{address.port}: {cause}. "
        "Check the network, and EUCHRE_API_URL and EUCHRE_GATEWAY_URL if you set them.",
    )


@asynccontextmanager
async def logged_in(settings: Settings) -> AsyncIterator[HTTPClient]:
    """A short visit to the REST API. Whatever goes wrong is a `CannotRun`."""
    if not settings.token:
        raise CannotRun(Exit.TOKEN, NO_TOKEN)
    private_api.use_addresses(settings.api_url, settings.gateway_url)
    http = HTTPClient(asyncio.get_running_loop())
    try:
        async with asyncio.timeout(PATIENCE):
            if not isinstance(await http.static_login(settings.token), dict):
                raise aiohttp.ClientPayloadError  # Such as a hotel network's sign-in page.
            yield http
    except discord.LoginFailure:
        raise CannotRun(Exit.TOKEN, BAD_TOKEN) from None
    except NETWORK_ERRORS as error:
        raise unreachable(private_api.api_url(), error) from None
    finally:
        await http.close()


async def log_in(client: discord.Client, settings: Settings) -> None:
    """For a longer visit. Whatever goes wrong is a `CannotRun`."""
    async with logged_in(settings):
        await client.login(settings.token)


async def find_gateway(http: HTTPClient, settings: Settings) -> Gateway:
    shards, url, limit = await http.get_bot_gateway()
    url = settings.gateway_url or url
    # discord.py would try an unreachable gateway for ever. Knocking uses none of the allowance.
    try:
        await (await http.ws_connect(str(yarl.URL(url).with_query(v=10, encoding="json")))).close()
    except NETWORK_ERRORS as error:
        raise unreachable(url, error) from None
    return Gateway(url, shards, limit["remaining"], limit["reset_after"] / 1000)
