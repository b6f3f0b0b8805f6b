"""`GET /health`, for a supervisor or a monitor: 200 while the bot can host games, or else 503."""

import asyncio
from typing import TYPE_CHECKING

from aiohttp import web

from bot.settings import SettingsError

if TYPE_CHECKING:
    from bot.app import EuchreBot


def _report(bot: "EuchreBot") -> web.Response:
    connected = bot.is_ready() and not any(shard.is_closed() for shard in bot.shards.values())
    report = {
        "ok": connected and bot.db.saving,
        "connected": connected,
        "saving": bot.db.saving,
        "behind": len(bot.tasks.behind),
        "tables": len(bot.tables.all()),
        "tasks": len(asyncio.all_tasks()),
    }
    return web.json_response(report, status=200 if report["ok"] else 503)


async def serve_health(bot: "EuchreBot") -> web.AppRunner:
    async def answer(_: web.Request) -> web.Response:
        return _report(bot)

    app = web.Application()
    app.router.add_get("/health", answer)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    host, port = bot.settings.health_host, bot.settings.health_port
    try:
        await web.TCPSite(runner, host, port).start()
    except (OSError, UnicodeError) as error:
        await runner.cleanup()
        raise SettingsError(
            f"Cannot serve the health endpoint on {host}:{port}, which may be in use. "
            "Change EUCHRE_HEALTH_PORT or EUCHRE_HEALTH_HOST."
        ) from error
    return runner
