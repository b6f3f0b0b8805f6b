"""The gateway: one session a shard, whose missed events are sent again when it resumes."""

import asyncio
import json
import secrets
import zlib
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from aiohttp import WSMsgType, web

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID, HELLO, ACK = 0, 1, 2, 6, 7, 9, 10, 11
REMEMBERED_EVENTS = 5000
#: A handshake that gets a 503, and a socket that closes before HELLO.
REFUSED, SILENT = "refused", "silent"


class Link:
    """One socket. Frames are compressed as one stream, and leave in order."""

    def __init__(self, socket: web.WebSocketResponse, request: web.BaseRequest) -> None:
        self.socket, self.transport = socket, request.transport
        zipped = request.query.get("compress") == "zlib-stream"
        self._zip = zlib.compressobj(1) if zipped else None
        self._frames: asyncio.Queue[str] = asyncio.Queue()

    def send(self, op: int, data: object = None) -> None:
        self.resend(json.dumps({"op": op, "d": data}))

    def resend(self, frame: str) -> None:
        self._frames.put_nowait(frame)

    async def pump(self) -> None:
        with suppress(ConnectionError):
            while frame := await self._frames.get():
                if self._zip:
                    data = self._zip.compress(frame.encode()) + self._zip.flush(zlib.Z_SYNC_FLUSH)
                    await self.socket.send_bytes(data)
                else:
                    await self.socket.send_str(frame)


class Session:
    def __init__(self, link: Link) -> None:
        self.id = secrets.token_hex(8)
        self.link: Link | None = link
        self.sequence = 0
        self.sent: deque[tuple[int, str]] = deque(maxlen=REMEMBERED_EVENTS)

    def dispatch(self, event: str, data: dict) -> None:
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.sent.append((self.sequence, frame))
        if self.link:
            self.link.resend(frame)


class Gateway:
    def __init__(self, token: str, greet: Callable[[int], list[tuple[str, dict]]]) -> None:
        """`greet` gives a shard's READY, and the events that follow it."""
        self.token, self._greet = token, greet
        self.shards = 1
        self.sessions: dict[int, Session] = {}
        self.identifies = self.resumes = 0
        self.starts_left = 1000
        #: What befalls the next connections, in order: REFUSED or SILENT.
        self.mishaps: list[str] = []

    @property
    def connected(self) -> bool:
        return sum(bool(each.link) for each in self.sessions.values()) == self.shards

    def shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % self.shards

    def dispatch(self, guild_id: int, event: str, data: dict) -> None:
        if session := self.sessions.get(self.shard_of(guild_id)):
            session.dispatch(event, data)

    def _links(self) -> list[Link]:
        return [session.link for session in self.sessions.values() if session.link]

    def drop(self) -> None:
        """Cut every socket, with no goodbye."""
        for link in self._links():
            link.transport.abort()

    def ask_to_reconnect(self) -> None:
        for link in self._links():
            link.send(RECONNECT)

    def forget_sessions(self) -> None:
        """Cut every socket, and refuse to resume: what happens meanwhile is never delivered."""
        self.drop()
        self.sessions.clear()

    async def close(self, code: int) -> None:
        for link in self._links():
            await link.socket.close(code=code)

    async def serve(self, request: web.BaseRequest) -> web.StreamResponse:
        mishap = self.mishaps and self.mishaps.pop(0)
        if mishap == REFUSED:
            return web.Response(status=503)
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        if mishap == SILENT:
            await socket.close(code=1011)
            return socket
        link = Link(socket, request)
        pump = asyncio.create_task(link.pump())
        link.send(HELLO, {"heartbeat_interval": 41250})
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._hear(link, **json.loads(frame.data))
        finally:
            pump.cancel()
            for session in self.sessions.values():
                if session.link is link:
                    session.link = None
        return socket

    async def _hear(self, link: Link, op: int, d: dict) -> None:
        if op == HEARTBEAT:
            link.send(ACK)
        elif op in (IDENTIFY, RESUME) and d["token"] != self.token:
            await link.socket.close(code=4004)
        elif op == IDENTIFY:
            self._identify(link, d.get("shard", [0])[0])
        elif op == RESUME:
            self._resume(link, d["session_id"], d["seq"] or 0)

    def _identify(self, link: Link, shard: int) -> None:
        self.identifies += 1
        self.starts_left -= 1
        session = self.sessions[shard] = Session(link)
        for event, data in self._greet(shard):
            session.dispatch(event, data | {"session_id": session.id} if event == "READY" else data)

    def _resume(self, link: Link, session_id: str, heard: int) -> None:
        session = next((each for each in self.sessions.values() if each.id == session_id), None)
        if session is None or session.sent[0][0] > heard + 1:
            link.send(INVALID, False)
            return
        self.resumes += 1
        session.link = link
        for sequence, frame in session.sent:
            if sequence > heard:
                link.resend(frame)
        session.dispatch("RESUMED", {})
