"""The HTTP server: its routes, its headers, and the checks that come before a person is known."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext, suppress

from aiohttp import hdrs, web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler
from yarl import URL

from bot.core.refusal import Refusal
from bot.core.throttle import Throttle
from bot.settings import Settings, SettingsError
from bot.tables.commands import Actor
from bot.web import limits
from bot.web.crowd import Crowd
from bot.web.files import file_routes
from bot.web.frames import Next
from bot.web.sign_in import Barred, SignIns
from bot.web.socket_writer import encode

log = logging.getLogger(__name__)

COOKIE = "euchre"


class _OwnFaults(logging.Filter):
    """A malformed request is not the bot's fault, and its error could quote a cookie."""

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info and record.exc_info[1]
        return not isinstance(error, HttpProcessingError | ConnectionError)


log.addFilter(_OwnFaults())


async def body_of(request: web.Request) -> str:
    try:
        async with asyncio.timeout(limits.PATIENCE):
            return (await request.read()).decode(errors="replace")
    except TimeoutError:
        raise web.HTTPRequestTimeout from None


class WebServer:
    def __init__(self, settings: Settings, throttle: Throttle, sign_ins: SignIns) -> None:
        self._settings, self._throttle, self.sign_ins = settings, throttle, sign_ins
        self._crowd, self._closed = Crowd(), asyncio.Event()
        #: The features' own, and what they do when the server stops listening.
        self.routes: list[web.RouteDef] = []
        self.on_close: list[Callable[[], None]] = []
        #: Connections inherit the context variables that this sets. A simulated Discord needs it.
        self.connection_context: Callable[[], AbstractContextManager[object]] = nullcontext
        self._url = URL(f"{settings.web_address}/")
        #: The path that every address of ours begins with. It ends in a slash.
        self.root = self._url.raw_path
        self._origin = str(self._url.origin())
        policy = (
            "default-src 'none'",
            "script-src 'self'",
            "style-src 'self'",
            "img-src 'self'",
            "manifest-src 'self'",
            # Before version 15.4, Safari does not count a socket as 'self'.
            f"connect-src 'self' ws{self._origin.removeprefix('http')}",
            "base-uri 'none'",
            "form-action 'self'",
            "frame-ancestors 'none'",
            "require-trusted-types-for 'script'",
        )
        self._headers = {
            "Content-Security-Policy": "; ".join(policy),
            "Cross-Origin-Opener-Policy": "same-origin",
            "Referrer-Policy": "same-origin",
            "X-Content-Type-Options": "nosniff",
            "X-Robots-Tag": "noindex",
        }

    def address(self, path: str) -> str:
        return f"{self._url}{path}"

    async def link(self, actor: Actor, table_id: int) -> str:
        """The secret is in the fragment, which a browser sends to no server or proxy."""
        return f"{self._url}#{await self.sign_ins.new_secret(actor, table_id)}"

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        steps = [self._wait_for_change, self._guard]
        app = web.Application(middlewares=steps, client_max_size=limits.LARGEST_MESSAGE)
        app.on_response_prepare.append(self._add_headers)
        app.add_routes(file_routes())
        app.router.add_post("/sign-in", self._sign_in)
        app.router.add_post("/sign-out", self._sign_out)
        app.add_routes(self.routes)
        runner = web.AppRunner(
            app,
            access_log=None,
            logger=log,
            keepalive_timeout=limits.PATIENCE,
            lingering_time=0,
            shutdown_timeout=1,
            auto_decompress=False,
        )
        await runner.setup()
        try:
            listener = await self._listen(runner)
            log.info("The card table is at %s", self._url)
            try:
                yield
            finally:
                listener.close()
                self._closed.set()
                for close in self.on_close:
                    close()
        finally:
            await runner.cleanup()

    async def _listen(self, runner: web.AppRunner) -> asyncio.AbstractServer:
        server, host, port = runner.server, self._settings.web_host, self._settings.web_port
        assert server is not None

        loop = asyncio.get_running_loop()
        try:
            with self.connection_context():
                return await loop.create_server(
                    lambda: self._crowd.add(server()), host, port, backlog=1024
                )
        except (OSError, UnicodeError) as error:
            raise SettingsError(
                f"Cannot serve the card table on {host}:{port}, which may be in use. "
                "Change EUCHRE_WEB_PORT or EUCHRE_WEB_HOST."
            ) from error

    async def _add_headers(self, _: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(self._headers)
        response.headers.setdefault(hdrs.CACHE_CONTROL, "no-store")

    @web.middleware
    async def _wait_for_change(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """A tunnel's free plan counts requests, so a page that asks to wait is not told "the same"
        at once. Each look passes every check and limit again."""
        answer = await handler(request)
        for _ in range(limits.LOOKS if request.headers.get("Prefer") == "wait" else 0):
            if answer.status != 304:
                break
            with suppress(TimeoutError):
                await asyncio.wait_for(self._closed.wait(), limits.LOOK_EVERY)
            if self._closed.is_set() or request.transport is None:
                break
            answer = await handler(request)
        return answer

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            if self._is_player(request):
                with self._crowd.excused(request):
                    return await handler(request)
            await self._crowd.wait_turn(request)
            return await handler(request)
        except Barred as barred:
            return web.json_response(body=encode(barred.frame), status=403)

    def _is_player(self, request: web.Request) -> bool:
        user_id = self.sign_ins.recognise(request.cookies.get(COOKIE, ""))
        if user_id is not None:
            with suppress(Refusal):
                self._throttle.spend(limits.REQUESTS, user_id)
                return True
        return False

    def cookie(self, request: web.Request) -> str:
        """Only the page itself may use it."""
        if request.headers.get(hdrs.ORIGIN) != self._origin:
            raise Barred("This is the wrong address", f"The card table is at {self._url}")
        return request.cookies.get(COOKIE, "")

    async def _sign_in(self, request: web.Request) -> web.Response:
        cookie, secret = self.cookie(request), await body_of(request)
        if "ask" in request.query and (question := await self.sign_ins.question(secret, cookie)):
            return web.json_response(body=encode(question))
        admission = await self.sign_ins.redeem(secret, cookie)
        response = web.json_response(body=encode(Next(admission.table_id, now=True)))
        return self.with_cookie(response, admission.cookie, limits.SIGN_IN_LIFE)

    def with_cookie(
        self, response: web.Response, cookie: str, life: int = limits.REMEMBERED, name: str = COOKIE
    ) -> web.Response:
        # Not Strict, or a browser would be a stranger whenever it followed a link from another app.
        secure = self._url.scheme == "https"
        response.set_cookie(
            name,
            cookie,
            max_age=life,
            path=self.root,
            secure=secure,
            httponly=True,
            samesite="Lax",
        )
        return response

    async def _sign_out(self, request: web.Request) -> web.Response:
        await self.sign_ins.sign_out(self.cookie(request))
        response = web.Response(status=204)
        response.del_cookie(COOKIE, path=self.root)
        return response
