"""The one writer of a page's socket."""

import asyncio
from collections.abc import Callable
from contextlib import nullcontext, suppress

import msgspec
from aiohttp import WSMsgType, web

from bot.web import limits
from bot.web.frames import Frame

encode = msgspec.json.Encoder().encode


class SocketWriter:
    """It holds only the newest frame of each type, so a slow reader costs no memory."""

    def __init__(self, socket: web.WebSocketResponse, transport: asyncio.Transport | None) -> None:
        self._socket, self._transport = socket, transport
        self._waiting: dict[type[Frame], Callable[[], Frame]] = {}
        self._wake = asyncio.Future[None]()
        self.closing = False

    def put(self, frame: Frame) -> None:
        self.put_later(type(frame), lambda: frame)

    def put_later(self, kind: type[Frame], build: Callable[[], Frame]) -> None:
        """For a frame that is worth building only when it can be sent."""
        if not self.closing:
            self._waiting[kind] = build
            if not self._wake.done():
                self._wake.set_result(None)

    def close_with(self, frame: Frame) -> None:
        """In place of whatever else was waiting."""
        if not self.closing:
            self._waiting.clear()
            self.put(frame)
            self.closing = True

    async def write(self) -> None:
        """Returns once the last frame has gone, or the other end has stopped reading."""
        with suppress(TimeoutError, ConnectionError):
            while self._waiting or not self.closing:
                if not self._waiting:
                    self._wake = asyncio.Future()
                    await self._wake
                    continue
                build = self._waiting.pop(next(iter(self._waiting)))
                # Only a backlog can make it wait, and a timer costs as much as a frame.
                backlog = self._transport and self._transport.get_write_buffer_size()
                async with asyncio.timeout(limits.PATIENCE) if backlog else nullcontext():
                    await self._socket.send_frame(encode(build()), WSMsgType.TEXT)
