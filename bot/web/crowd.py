"""Keeps strangers from using up what players need.

Nobody is turned away, because someone who comes with a link looks like any other stranger until
the page has loaded. Strangers wait their turn, and the longest idle makes room for the next.
"""

import asyncio
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager

from aiohttp import hdrs, web

from bot.core.locks import Locks
from bot.web import limits


class Crowd:
    def __init__(self) -> None:
        #: Every connection that is not now serving someone who is signed in, oldest first.
        self._connections = OrderedDict[web.RequestHandler, None]()
        self._by_address, self._everyone = Locks(), asyncio.Lock()

    def add(self, connection: web.RequestHandler) -> web.RequestHandler:
        self._connections[connection] = None
        self._connections.move_to_end(connection)
        while len(self._connections) > limits.STRANGERS:
            oldest, _ = self._connections.popitem(last=False)
            if oldest.transport:
                oldest.transport.abort()
        return connection

    @contextmanager
    def excused(self, request: web.Request) -> Iterator[None]:
        """For this request alone: a proxy lends one connection to many people."""
        self._connections.pop(request.protocol, None)
        try:
            yield
        finally:
            self.add(request.protocol)

    async def wait_turn(self, request: web.Request) -> None:
        """Addresses take turns. A false one gains a flood no more than a place for each
        connection, so the proxy's header needs no trust."""
        forwarded = request.headers.getall(hdrs.X_FORWARDED_FOR, [""])[-1]
        address = forwarded.rpartition(",")[2].strip() or request.remote
        async with self._by_address[hash(address)], self._everyone:
            if request.transport is None:
                raise web.HTTPRequestTimeout
            self.add(request.protocol)
            await asyncio.sleep(1 / limits.STRANGERS_A_SECOND)
