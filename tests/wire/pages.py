"""A stand-in for the card table's page: it signs in with a link, and plays over the WebSocket.

page = Page(await link_for(party, user), tally)
async with page:
    await page.play()    # until the game ends, through any restart
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from random import Random

import aiohttp
import msgspec
from yarl import URL

from tests.wire.players import Made, Party, Tally
from tests.wire.process import free_port

COOKIE = "euchre"


def web_settings() -> dict:
    """For `hosted`."""
    return {"EUCHRE_WEB_PORT": free_port()}


async def link_for(party: Party, user: int) -> str | None:
    """Press **Open table** on the user's panel, which then stays their panel."""
    panel = party.channel.panels[user]
    answer = await party.click(panel, user, panel.labelled("Open table"))
    party.channel.panels[user] = panel
    return answer and next((part["url"] for part in answer.parts if "url" in part), None)


class Page:
    """Entering it signs in and connects. Leaving it disconnects."""

    def __init__(self, link: str, tally: Tally | None = None, cookie: str = "") -> None:
        """Moves that the bot has shown to be made go into `tally.moves`."""
        self.url, self.secret = URL(link).with_fragment(None), URL(link).fragment
        self.tally, self.cookie = tally or Tally(), cookie
        self.origin = str(self.url.origin())
        self.random = Random(0)
        self.table_id: int | None = None
        #: The newest frame of each type, on this connection.
        self.latest: dict[str, dict] = {}
        #: Gets each frame, and its text.
        self.on_frame: Callable[[dict, str], None] = lambda frame, text: None
        self.socket: aiohttp.ClientWebSocketResponse | None = None
        self._changed = asyncio.Event()
        self._reading: asyncio.Task | None = None
        self._http: aiohttp.ClientSession | None = None

    async def __aenter__(self) -> "Page":
        if self.table_id is None:
            answer = await self.sign_in()
            assert answer["type"] == "next", answer
        await self.connect()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    @property
    def headers(self) -> dict[str, str]:
        return {"Origin": self.origin, "Cookie": f"{COOKIE}={self.cookie}"}

    async def sign_in(self) -> dict:
        url = self.url / "sign-in"
        async with aiohttp.request("POST", url, data=self.secret, headers=self.headers) as answer:
            frame = await answer.json()
            if answer.ok:
                self.cookie, self.table_id = answer.cookies[COOKIE].value, frame["table"]
            return frame

    async def connect(self) -> None:
        """Returns with the first frame, which is the table or a refusal."""
        await self.close()
        self._http, self.latest = aiohttp.ClientSession(), {}
        url = self.url / "socket" / str(self.table_id)
        self.socket = await self._http.ws_connect(url, headers=self.headers)
        self._reading = asyncio.create_task(self._read())
        await self.until(lambda: self.latest)

    async def close(self) -> None:
        if self._http:
            if self.socket:
                await self.socket.close()
            await self._http.close()
        if self._reading:
            await self._reading
        self._http = self._reading = self.socket = None

    async def _read(self) -> None:
        try:
            with suppress(ConnectionError):
                async for message in self.socket:
                    if message.type is aiohttp.WSMsgType.TEXT:
                        frame = msgspec.json.decode(message.data)
                        self.latest[frame["type"]] = frame
                        self.on_frame(frame, message.data)
                        self._changed.set()
        finally:
            self._changed.set()

    @property
    def connected(self) -> bool:
        return self._reading is not None and not self._reading.done()

    @property
    def table(self) -> dict:
        return self.latest["table"]["table"]

    @property
    def you(self) -> dict:
        return self.latest["table"]["you"]

    @property
    def moves(self) -> list[str]:
        choices = self.you["choices"] if "table" in self.latest else []
        return [choice["move"] for choice in choices]

    @property
    def is_over(self) -> bool:
        return "ended" in self.latest or ("table" in self.latest and bool(self.table["result"]))

    async def until(self, find: Callable[[], object], seconds: float | None = 60) -> object:
        """Raises `ConnectionError` if the socket closes first."""
        async with asyncio.timeout(seconds):
            while not (found := find()):
                if not self.connected:
                    raise ConnectionError(self.latest.get("barred"))
                self._changed.clear()
                await self._changed.wait()
        return found

    async def send(self, do: str, **fields: object) -> None:
        await self.socket.send_json({"do": do, **fields})

    async def ask(self, do: str, answer: str, **fields: object) -> dict:
        """Send a message, and return the next frame of type `answer`."""
        self.latest.pop(answer, None)
        await self.send(do, **fields)
        return await self.until(lambda: self.latest.get(answer))

    async def move(self, move: str | None = None) -> bool:
        """The move named, or a random one. False if it was refused."""
        decision, began = self.table["decision"], time.monotonic()
        sober = [each for each in self.moves if "alone" not in each]
        move = move or self.random.choice(sober or self.moves)
        self.latest.pop("refused", None)
        await self.send("move", decision=decision, move=move)
        await self.until(lambda: "refused" in self.latest or self.table["decision"] > decision)
        if "refused" in self.latest:
            self.tally.refused += 1
            return False
        self.tally.waits.append(time.monotonic() - began)
        self.tally.moves.append(Made(self.table_id, decision, move))
        return True

    async def play(self, think: float = 0) -> None:
        """Until the game is over. Like the real page, it reconnects and sends nothing again."""
        while True:
            try:
                if not self.connected:
                    await self.connect()
                await self.until(lambda: self.moves or self.is_over, None)
                if self.is_over:
                    return
                await asyncio.sleep(think)
                if self.moves:
                    await self.move()
            except (ConnectionError, aiohttp.ClientError):
                kind = self.latest.get("barred", {}).get("kind", "retry")
                if kind == "over":  # It ended while the page was away.
                    return
                if kind != "retry":
                    raise
                await asyncio.sleep(0.2)


class PageParty(Party):
    """One person, who starts each game in Discord and plays it on the page."""

    page: Page | None = None

    async def _open_page(self) -> None:
        (user,) = self.people
        await self.catch_up()
        panel = self.channel.panels.get(user)
        if panel and not panel.buttons("start:") and (link := await link_for(self, user)):
            page = Page(link, self.tally)
            with suppress(aiohttp.ClientError):
                await page.sign_in()
            self.page = page if page.table_id else None

    async def play(self, every: float = 0, chat: float = 0) -> None:
        while True:
            if self.page is None:
                await self._open_page()
                await asyncio.sleep(0.2)
                continue
            try:
                await self.page.play(every)
            finally:
                await self.page.close()
            self.page = None
            self.channel.panels.clear()

    return_to_play = play
