"""`GET /health`, for a supervisor or a monitor: 200 while the bot can host games, or else 503."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from aiohttp import web

from bot.core.tasks import Tasks
from bot.settings import Settings, SettingsError
from bot.tables.manager import TableManager
from db.connection import Database


@asynccontextmanager
async def serving_health(
    settings: Settings,
    is_connected: Callable[[], bool],
    db: Database,
    tables: TableManager,
    tasks: Tasks,
) -> AsyncIterator[None]:
    async def answer(_: web.Request) -> web.Response:
        connected = is_connected()
        report = {
            "ok": connected and db.saving,
            "connected": connected,
            "saving": db.saving,
            "behind": len(tasks.behind | tasks.unconfirmed),
            "tables": tables.open_count,
            "loaded": tables.loaded_count,
            "tasks": len(asyncio.all_tasks()),
        }
        return web.json_response(report, status=200 if report["ok"] else 503)

    app = web.Application()
    app.router.add_get("/health", answer)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    host, port = settings.health_host, settings.health_port
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except (OSError, UnicodeError) as error:
            raise SettingsError(
                f"Cannot serve the health endpoint on {host}:{port}, which may be in use. "
                "Change EUCHRE_HEALTH_PORT or EUCHRE_HEALTH_HOST."
            ) from error
        yield
    finally:
        await runner.cleanup()
