"""For `euchre-bot doctor`: trying the card table's port and address from outside the bot."""

import asyncio
import errno

import aiohttp
from yarl import URL

from bot.settings import Settings

PATIENCE = 10


async def port_is_free(settings: Settings) -> bool:
    """Raises `OSError` if nothing could listen there."""
    loop, address = asyncio.get_running_loop(), (settings.web_host, settings.web_port)
    try:
        (await loop.create_server(asyncio.Protocol, *address, start_serving=False)).close()
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        return False
    return True


async def obstacle(settings: Settings) -> str | None:
    """What stops a page's socket at the players' address, if anything does."""
    url = URL(settings.web_address)
    try:
        async with (
            asyncio.timeout(PATIENCE),
            aiohttp.ClientSession() as http,
            http.ws_connect(url / "socket/0", origin=str(url.origin())) as socket,
        ):
            greeting = await socket.receive()
    except aiohttp.WSServerHandshakeError as error:
        return f"it answers a WebSocket with status {error.status}"
    except aiohttp.ClientSSLError:
        return "its certificate is not trusted"
    except (aiohttp.ClientError, OSError):
        return "it does not answer"
    return None if '"barred"' in str(greeting.data) else "another program answers"
