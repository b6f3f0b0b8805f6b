"""The card table's public address, through ngrok. Nothing else waits for it, or fails with it."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING

from yarl import URL

from bot.core.retry import wait_after
from bot.settings import RUN_SETUP, Settings, local_address

if TYPE_CHECKING:
    from ngrok import Listener

log = logging.getLogger(__name__)

PATIENCE = 20
NOT_INSTALLED = (
    "ngrok's package is an optional extra, and is not installed. "
    'In the project\'s folder, run: python -m pip install ".[ngrok]"'
)
NO_ADDRESS = f"EUCHRE_NGROK_TOKEN needs EUCHRE_WEB_URL. To find the address, {RUN_SETUP}."


class TunnelError(Exception):
    """The message names the cause, and never holds the token."""


@asynccontextmanager
async def listening(token: str, url: str | None) -> AsyncIterator["Listener"]:
    """At `url`, or else at the address that ngrok picks. It passes nothing on until told to."""
    try:
        import ngrok
    except ImportError:
        raise TunnelError(NOT_INSTALLED) from None
    logging.getLogger("ngrok").setLevel(logging.CRITICAL)  # Its errors may quote the token.
    session = None
    try:
        async with asyncio.timeout(PATIENCE):
            session = await ngrok.SessionBuilder().authtoken(token).connect()
            endpoint = session.http_endpoint()
            if host := URL(url or "").host:
                endpoint = endpoint.domain(host)
            listener = await endpoint.listen()
        yield listener
    except TimeoutError:
        raise TunnelError("ngrok did not answer in time.") from None
    except Exception as error:
        # Its arguments are what failed, ngrok's reason, and ngrok's code.
        words = " ".join(": ".join(map(str, error.args)).replace(token, "[token]").split())
        raise TunnelError(f"ngrok says: {words.rstrip('.')}.") from None
    finally:
        if session:
            with suppress(Exception):
                await asyncio.wait_for(session.close(), 2)


async def keep_open(settings: Settings) -> None:
    """Until cancelled. After a dropped connection the package comes back by itself."""
    if not (settings.ngrok_token and settings.web_port):
        return
    if not settings.web_url:
        log.error(NO_ADDRESS)
        return
    failures = 0
    while True:
        try:
            async with listening(settings.ngrok_token, settings.web_url) as listener:
                log.info("ngrok now carries the card table, at %s", listener.url())
                failures = 0
                card_table = local_address(settings.web_host, settings.web_port)
                await listener.forward(f"tcp://{card_table}")
            cause = "ngrok closed the tunnel."
        except TunnelError as error:
            cause = str(error)
        failures += 1
        wait = wait_after(failures, lasting=True)
        down = "The card table cannot be reached, but games in Discord go on"
        log.warning("%s. %s Trying again in %d s", down, cause, wait)
        await asyncio.sleep(wait)
