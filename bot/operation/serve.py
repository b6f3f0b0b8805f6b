"""The life of the process: check, connect, run, and close cleanly on a signal."""

import asyncio
import gc
import logging
import signal
import time

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.app import EuchreBot
from bot.chat.delivery.budget import OverallPause
from bot.operation import contact
from bot.operation.backoff import Starts, wait_for_allowance
from bot.operation.exits import CannotRun, Exit
from bot.operation.runtime import loading, sweeper
from bot.settings import Settings
from db.connection import Database

log = logging.getLogger(__name__)

AUTHENTICATION_FAILED = 4004


async def serve(settings: Settings) -> None:
    """Returns after SIGTERM or Ctrl-C."""
    loop = asyncio.get_running_loop()
    running = asyncio.create_task(_run(settings), name="Serving")

    def stop() -> None:
        # Only once: a second cancellation would cut the closing short.
        if not running.cancelling():
            log.info("Stopping")
            running.cancel()

    for number in (signal.SIGTERM, signal.SIGINT):
        try:
            loop.add_signal_handler(number, stop)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
    await asyncio.wait([running])
    if not running.cancelled():
        running.result()


async def _run(settings: Settings) -> None:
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

    bot = EuchreBot(settings)
    # Left to ask for itself, discord.py would ignore EUCHRE_GATEWAY_URL.
    bot.shard_count = gateway.shards
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway.url)

    @bot.listen()
    async def on_connect() -> None:
        starts.succeed()

    try:
        await _connect(bot)
    finally:
        await bot.close()


async def _hold(seconds: float, why: str) -> None:
    if seconds > 0:
        log.warning("%s, so this start waits %.0f s", why, seconds)
        await asyncio.sleep(seconds)


def _freeze_when_warm(bot: EuchreBot) -> None:
    """The expert player loads last, and brings more long-lived objects than all the rest."""
    if bot.thinker.ready:
        gc.freeze()
    else:
        bot.clock.call_later(1, lambda: _freeze_when_warm(bot))


async def _connect(bot: EuchreBot) -> None:
    try:
        with loading():
            await bot.login(bot.settings.token)
        _freeze_when_warm(bot)
        bot.tables.on_end.append(sweeper())
        pause = bot.http._global_over = OverallPause()
        pause.set()
        assert bot.application_id is not None
        log.info("Logged in as %s, with %d open tables", bot.user, len(bot.tables.all()))
        print(f"Invite the bot to a server: {contact.invite_link(bot.application_id)}", flush=True)
        await bot.connect()
    except discord.LoginFailure:
        raise CannotRun(Exit.TOKEN, contact.BAD_TOKEN) from None
    except discord.ConnectionClosed as error:
        if error.code == AUTHENTICATION_FAILED:
            raise CannotRun(Exit.TOKEN, contact.BAD_TOKEN) from None
        raise contact.unreachable(str(DiscordWebSocket.DEFAULT_GATEWAY), error) from None
    except contact.NETWORK_ERRORS as error:
        raise contact.unreachable(Route.BASE, error) from None
