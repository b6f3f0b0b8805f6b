"""The life of the process: check, connect, run, and close cleanly on a signal."""

import asyncio
import gc
import logging
import time
from collections.abc import Callable

import discord

from bot.base import BaseBot
from bot.chat import private_api
from bot.chat.delivery.permissions import invite_link
from bot.operation import contact, tunnel
from bot.operation.exits import CannotRun, Exit
from bot.operation.restart_loops import Starts, wait_for_allowance
from bot.operation.runtime import loading, on_stop_signal
from bot.settings import Settings
from bot.thinking import warming
from db.connection import Database

log = logging.getLogger(__name__)

AUTHENTICATION_FAILED = 4004


async def serve(settings: Settings, build: Callable[[Settings], BaseBot]) -> None:
    """Returns after SIGTERM or Ctrl-C."""
    running = asyncio.create_task(_run(settings, build), name="Serving")

    def stop() -> None:
        # Only once: a second cancellation would cut the closing short.
        if not running.cancelling():
            log.info("Stopping")
            running.cancel()

    on_stop_signal(stop)
    await asyncio.wait([running])
    if not running.cancelled():
        running.result()


async def _run(settings: Settings, build: Callable[[Settings], BaseBot]) -> None:
    # The database first: a fault there should cost no request, and count as no failed start.
    database = Database(settings.database)
    await database.open()
    await database.close()

    starts = Starts(settings)
    await _hold(starts.wait(time.time()), f"The last {starts.failures} starts failed")
    starts.begin(time.time())
    async with contact.logged_in(settings) as http:
        gateway = await contact.find_gateway(http, settings)
    left = f"Discord allows only {gateway.starts_left} more connections today"
    await _hold(wait_for_allowance(gateway), left)

    bot = build(settings)
    # Left to ask for itself, discord.py would ignore EUCHRE_GATEWAY_URL.
    bot.shard_count = gateway.shards
    private_api.use_addresses(None, gateway.url)

    @bot.listen()
    async def on_connect() -> None:
        starts.succeed()

    try:
        await _connect(bot, settings.token)
    finally:
        await bot.close()


async def _hold(seconds: float, why: str) -> None:
    if seconds > 0:
        log.warning("%s, so this start waits %.0f s", why, seconds)
        await asyncio.sleep(seconds)


def _freeze_when_warm() -> None:
    """The expert player loads last, and brings more long-lived objects than all the rest."""
    if warming.is_ready():
        gc.freeze()
    else:
        asyncio.get_running_loop().call_later(1, _freeze_when_warm)


async def _connect(bot: BaseBot, token: str) -> None:
    try:
        with loading():
            await bot.login(token)
        _freeze_when_warm()
        assert bot.application_id is not None
        log.info("Logged in as %s", bot.user)
        print(f"Invite the bot to a server: {invite_link(bot.application_id)}", flush=True)
        carrying = asyncio.create_task(tunnel.keep_open(bot.settings), name="Keeping the tunnel")
        try:
            await bot.connect()
        finally:
            carrying.cancel()
            await asyncio.wait([carrying])
    except discord.LoginFailure:
        raise CannotRun(Exit.TOKEN, contact.BAD_TOKEN) from None
    except discord.ConnectionClosed as error:
        if error.code == AUTHENTICATION_FAILED:
            raise CannotRun(Exit.TOKEN, contact.BAD_TOKEN) from None
        raise contact.unreachable(private_api.gateway_url(), error) from None
    except contact.NETWORK_ERRORS as error:
        raise contact.unreachable(private_api.api_url(), error) from None
