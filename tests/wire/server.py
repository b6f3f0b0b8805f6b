"""The stand-in on one loopback port: latency, then the token, limits, faults, and the route."""

import asyncio
import json
import re
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from random import Random

from aiohttp import web

from tests.wire.faults import Fault, Mishap
from tests.wire.limits import ApiError, Bucket, Limits, too_many
from tests.wire.rest import BY_TOKEN, IN_CHANNEL, ROUTES, Rest
from tests.wire.world import World

PREFIX = "/api/v10"
#: Seconds, drawn evenly. Requests sent together may so be carried out in either order.
LATENCY = (0.02, 0.06)
#: On a busy machine a timer can ring this much before its time, by the loop's cached clock.
EARLY = 0.25
_PATTERNS = [(re.compile(route.replace("*", "([^/]+)")), name) for route, name in ROUTES.items()]


class Discord(World):
    def __init__(
        self, limits: Limits | None = None, latency: tuple[float, float] = LATENCY, seed: int = 0
    ) -> None:
        super().__init__()
        self.limits, self.latency = limits or Limits(), latency
        self.rest = Rest(self)
        self.faults: list[Fault] = []
        #: Requests by route, and answers by status or by Discord's error code.
        self.requests: Counter[str] = Counter()
        self.errors: Counter[int] = Counter()
        #: Requests that were answered with a 429, by method and path.
        self.turned_away: Counter[str] = Counter()
        #: When each request that counts against the overall limit came.
        self.limited_at: list[float] = []
        #: Requests that wait to be overtaken, by method and path.
        self.held: dict[str, list[Callable[[], object]]] = {}
        #: When each route may be used again. None stands for the overall limit.
        self._limited_until: dict[str | None, float] = {}
        self._overall = Bucket("overall", self.limits.overall)
        self._random = Random(seed)

    @asynccontextmanager
    async def serving(self) -> AsyncIterator["Discord"]:
        server = web.Server(self._handle, access_log=None)
        runner = web.ServerRunner(server, shutdown_timeout=0.1)
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", 0, backlog=4096).start()
            self.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
            yield self
        finally:
            self.gateway.drop()
            await runner.cleanup()

    def rate_limit(self, seconds: float, route: str | None = None) -> None:
        """For so long, `route` gets 429s that name the time left. With no route it is the overall
        limit, which spares requests made with an interaction's token. 0 seconds lifts it."""
        self._limited_until[route] = time.monotonic() + seconds

    def _check_limit(self, route: str | None) -> None:
        if (wait := self._limited_until.get(route, 0) - time.monotonic()) > EARLY:
            raise too_many(wait, overall=route is None)

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        if not request.path.startswith(PREFIX):
            return await self.gateway.serve(request)
        headers: dict[str, str] = {}
        try:
            body = await _read(request)
            await asyncio.sleep(self._random.uniform(*self.latency))
            route, parts = self._route(request)
            headers = self._admit(request, route, parts)
            answer = await self._carry_out(request, route, body, parts)
            if route == "callback" and "with_response" not in request.query:
                answer = None
            status = 204 if answer is None else 200
        except ApiError as error:
            status, answer, headers = error.status, error.body, headers | error.headers
            self.errors[error.body["code"] or status] += 1
            if status == 429:
                self.turned_away[f"{request.method} {request.path}"] += 1
        except ConnectionError:
            if request.transport:
                request.transport.abort()
            return web.Response()
        if answer is None:
            return web.Response(status=status, headers=headers)
        # As bytes: discord.py takes a content type with a charset for plain text.
        data = json.dumps(answer).encode()
        return web.Response(
            body=data, status=status, headers=headers, content_type="application/json"
        )

    def _route(self, request: web.BaseRequest) -> tuple[str, tuple[str, ...]]:
        asked = f"{request.method} {request.path.removeprefix(PREFIX)}"
        for pattern, name in _PATTERNS:
            if found := pattern.fullmatch(asked):
                self.requests[name] += 1
                return name, found.groups()
        self.requests[f"unknown: {asked}"] += 1
        raise ApiError(404, message="404: Not Found")

    def _admit(self, request: web.BaseRequest, route: str, parts: tuple[str, ...]) -> dict:
        self._check_limit(route)
        if route == "callback":
            return {}
        if route in BY_TOKEN:
            interaction = self.rest.interaction(parts[1])
            interaction.bucket = interaction.bucket or Bucket("token", self.limits.token)
            return interaction.bucket.take()
        if request.headers.get("Authorization") != f"Bot {self.gateway.token}":
            raise ApiError(401, message="401: Unauthorized")
        self.limited_at.append(time.monotonic())
        self._check_limit(None)
        self._overall.take()
        if route not in IN_CHANNEL:
            return Bucket(route, self.limits.overall).take()
        buckets = self.rest.channel(parts[0]).buckets
        return buckets.setdefault(route, Bucket(route, self.limits.channel)).take()

    async def _carry_out(
        self, request: web.BaseRequest, route: str, body: object, parts: tuple[str, ...]
    ) -> object:
        fault = next(
            (each for each in self.faults if each.strikes(route, body, self._random)), None
        )
        mishap = fault and fault.what
        if fault and (error := fault.error()):
            self._make_true(mishap, route, parts)
            raise error
        work = partial(getattr(self.rest, route), body, *parts)
        address = f"{request.method} {request.path}"
        if mishap is Mishap.LATE:
            await asyncio.sleep(fault.wait)
        elif mishap is Mishap.OVERTAKEN:
            self.held.setdefault(address, []).append(work)
        if mishap in (Mishap.HANG, Mishap.OVERTAKEN):
            while request.transport:  # noqa: ASYNC110
                await asyncio.sleep(0.5)
            raise ConnectionError
        if mishap is Mishap.CUT:
            raise ConnectionError
        answer = work()
        for overtaken in self.held.pop(address, ()):
            with suppress(ApiError):
                overtaken()
        if mishap is Mishap.LOSE_ANSWER:
            raise ConnectionError
        if mishap is Mishap.FAIL_AFTER:
            raise ApiError(500)
        return answer

    def _make_true(self, code: object, route: str, parts: tuple[str, ...]) -> None:
        """What an error says is gone, is gone."""
        if code in (10015, 50027):
            self.interactions[parts[1]].dead = True
        elif code == 10008 and route == "edit":
            # With no event, so that the bot has only the error to go by.
            if message := self.rest.channel(parts[0]).messages.pop(int(parts[1]), None):
                message.deleted = True
        elif code == 10008 and route == "edit_reply":
            message = self.interactions[parts[1]].original
            if message and not message.deleted:
                self.delete(message)


async def _read(request: web.BaseRequest) -> object:
    if request.content_type != "multipart/form-data":
        return json.loads(await request.read() or "{}")
    body = {}
    async for part in await request.multipart():
        data = await part.read()
        if part.name == "payload_json":
            body = json.loads(data)
    return body
