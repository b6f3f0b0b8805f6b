"""One page's WebSocket, from its upgrade to its close."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol

import msgspec
from aiohttp import WSMessage, WSMsgType, web

from bot.core.clock import Clock
from bot.core.logs import log_failure
from bot.core.refusal import Refusal
from bot.core.throttle import Throttle
from bot.tables.commands import Actor
from bot.web import limits
from bot.web.audience import SIGNED_OUT, Audience, Page
from bot.web.frames import Refused
from bot.web.sign_in import Barred, SignIns
from bot.web.socket_writer import SocketWriter
from db.errors import StorageError
from euchre.errors import NotationError

log = logging.getLogger(__name__)

#: Seconds that a page gets to agree to a close.
CLOSING = 1
_BROKEN = Barred("Something went wrong", "Trying again…", kind="retry").frame
_UNREADABLE = Barred("This page is out of date", "It sent something unknown. Reload it.").frame


class Requests(Protocol):
    """What the transport needs from the feature whose pages it carries."""

    async def admit(self, page: Page) -> Actor:
        """Show the page what it came for, or raise `Barred`."""

    async def carry_out(self, page: Page, actor: Actor, sent: str | bytes) -> None:
        """Raises `Refusal`, or the decoder's error."""


@dataclass(eq=False)
class Sockets:
    clock: Clock
    throttle: Throttle
    sign_ins: SignIns
    audience: Audience
    requests: Requests

    async def serve(self, request: web.Request, cookie: str, table_id: int) -> web.StreamResponse:
        """Even a refusal is a frame, for a browser cannot read why an upgrade failed."""
        socket = web.WebSocketResponse(
            timeout=CLOSING,
            # Answered in `_read`, so that they count towards the limit.
            autoping=False,
            heartbeat=limits.HEARTBEAT,
            # Compression would cost more memory and time than these small frames are worth.
            compress=False,
            max_msg_size=limits.LARGEST_MESSAGE,
        )
        await socket.prepare(request)
        writer = SocketWriter(socket, request.transport)
        writing = asyncio.create_task(writer.write())
        reading = asyncio.create_task(self._attend(socket, writer, cookie, table_id))
        try:
            await asyncio.wait([writing, reading], return_when=asyncio.FIRST_COMPLETED)
            if writer.closing:
                await asyncio.wait([writing])
        finally:
            writing.cancel()
            reading.cancel()
            for outcome in await asyncio.gather(writing, reading, return_exceptions=True):
                if isinstance(outcome, Exception):
                    log_failure(log, f"A page of game {table_id} failed", outcome)
            with suppress(TimeoutError):
                async with asyncio.timeout(CLOSING):
                    await socket.close()
            if transport := request.transport:
                transport.abort()  # A close would wait for what a stalled reader never takes.
        return socket

    async def _attend(
        self, socket: web.WebSocketResponse, writer: SocketWriter, cookie: str, table_id: int
    ) -> None:
        try:
            visitor = await self.sign_ins.visitor(cookie)
            if visitor is None:
                return writer.close_with(SIGNED_OUT)
            self._spend(visitor.user_id)
            page = Page(visitor, table_id, writer)
            self.audience.add(page)
            try:
                actor = await self.requests.admit(page)
                async for received in socket:
                    await self._read(socket, page, actor, received)
            finally:
                self.audience.remove(page)
        except Barred as barred:
            writer.close_with(barred.frame)
        except ConnectionError:
            pass
        except Exception:
            writer.close_with(_BROKEN)
            raise

    def _spend(self, user_id: int) -> None:
        try:
            self.throttle.spend(limits.MESSAGES, user_id)
        except Refusal as refusal:
            raise Barred("Too many messages", str(refusal), kind="retry") from None

    async def _read(
        self, socket: web.WebSocketResponse, page: Page, actor: Actor, received: WSMessage
    ) -> None:
        self._spend(actor.person.id)
        if self.clock.now() >= page.visitor.expires_at:
            page.writer.close_with(SIGNED_OUT)
        if page.writer.closing or received.type in (WSMsgType.PONG, WSMsgType.ERROR):
            return
        if received.type is WSMsgType.PING:
            await socket.pong(received.data)
            return
        try:
            await self.requests.carry_out(page, actor, received.data)
        except (msgspec.DecodeError, UnicodeError, NotationError, RecursionError):
            page.writer.close_with(_UNREADABLE)
        except Refusal as refusal:
            page.writer.put(Refused(str(refusal)))
        except StorageError as error:
            log.error("Game %d could not be saved: %s", page.table_id, error)
            page.writer.put(Refused("That could not be saved, so nothing changed."))
