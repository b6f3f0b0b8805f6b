"""SimCord's Preview, made playable. Every use of SimCord's private API is in this file.

The Preview is a debugger: it shows a snapshot until it is refreshed, and refuses a click made on
an older one. Here it follows the bot, and a click counts if the button that it hit still exists.
"""

import asyncio
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy
from importlib.resources import files
from io import BytesIO
from typing import Any

from aiohttp import web
from cachetools import LRUCache
from PIL import Image
from simcord import ChannelHandle, Env, MemberActor
from simcord._runtime import _BOT_SCOPE
from simcord.backend.cdn import CDN_BASE
from simcord.preview import Preview, _action_plans, _snapshot
from simcord.preview._media import MediaInfo, MediaWorker
from simcord.preview._messages import _message_projection
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

from bot.app import EuchreBot
from bot.art.emojis import draw_emoji
from bot.chat.widgets.faces import Faces

TICK = 0.1
#: Snapshots of a page whose buttons are remembered.
REMEMBERED = 64
#: Messages on the page at once. Each costs time at every look, and a button loads older ones.
SHOWN = 12
#: What is added to the end of the Preview's own files.
_ADDITIONS = {"/preview.css": "page.css", "/app.js": "page.js"}


class PatientEnv(Env):
    """SimCord allows a start 5 s whatever `settle_timeout` says: too few on a busy machine."""

    async def _settle_internal(self, **options: Any) -> None:
        options["timeout"] = self.settle_timeout
        await super()._settle_internal(**options)


@contextmanager
def _not_the_bots() -> Iterator[None]:
    token = _BOT_SCOPE.set(None)
    try:
        yield
    finally:
        _BOT_SCOPE.reset(token)


def for_simcord(bot: EuchreBot) -> EuchreBot:
    """SimCord holds each click until the bot's work is done, and an open page's never is."""
    if bot.web:
        bot.web.connection_context = _not_the_bots
    return bot


class _Server(PreviewServer):
    async def _static(self, request: web.Request) -> Any:
        response = await super()._static(request)
        if addition := _ADDITIONS.get(request.path):
            response.text += files("bot.demo").joinpath(addition).read_text("utf-8")
        return response


class _OwnPictures(MediaWorker):
    """SimCord checks each picture in a new process and drops all but eight that wait, which is
    less than a table of cards. Only the bot can post a picture here, so its PNGs go as they are."""

    async def validate(
        self, key: str, blob: bytes, *, media_time: float | None = None
    ) -> MediaInfo:
        if not blob.startswith(b"\x89PNG"):
            return await super().validate(key, blob, media_time=media_time)
        width, height = Image.open(BytesIO(blob)).size
        return MediaInfo("PNG", width, height, 1, 4 * width * height, blob, "image/png")


def controls(data: object) -> Iterator[tuple[str, str]]:
    """Each button's or menu's key on the page, and its custom_id."""
    if isinstance(data, dict):
        if "control_key" in data and "custom_id" in data:
            yield data["control_key"], data["custom_id"]
        data = list(data.values())
    if isinstance(data, list):
        for item in data:
            yield from controls(item)


def _message_of(control_key: str) -> str:
    return control_key.partition(":component:")[0]


def _drawn_once(preview: Any, page: _Page, message: Any, **layout: Any) -> Any:
    """SimCord parses every message's markdown again for every snapshot."""
    if message.reference:  # It follows another message.
        return _message_projection(preview, page, message, **layout)
    key = page.id, page.viewer.id, message.id, layout["compact"]
    was, drawing, assets = preview.drawings.get(key, (None, {}, set()))
    others = page.referenced_assets
    if was != message or not assets <= page.assets.keys():
        assets = page.referenced_assets = set()
        drawing = _message_projection(preview, page, message, **layout)
        preview.drawings[key] = deepcopy(message), drawing, assets
    page.referenced_assets = others | assets
    return drawing


vars(_snapshot).update(_message_projection=_drawn_once, HISTORY_WINDOW_SIZE=SHOWN)
vars(_action_plans).update(HISTORY_WINDOW_SIZE=SHOWN, HISTORY_STEP=SHOWN // 2)


class LivePreview(Preview):
    """A channel and its threads, as `viewers` see them, on 127.0.0.1. Port 0 is any free one."""

    def __init__(
        self,
        env: Env,
        channel: ChannelHandle,
        viewers: Sequence[MemberActor],
        faces: Faces,
        port: int = 0,
    ) -> None:
        # SimCord throws away an uploaded emoji's picture.
        assets = {
            f"{CDN_BASE}/emojis/{emoji.id}.png": (f"{key}.png", draw_emoji(key))
            for key, emoji in faces.emojis.items()
        }
        super().__init__(
            env,
            channel,
            tuple(viewers),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=assets,
            port=port,
        )
        self._home = channel
        env.backend.bot_user.name = "Euchre"
        self._server = _Server(self, port)
        self._media_worker = _OwnPictures()
        self._one_at_a_time = asyncio.Lock()
        self.drawings = LRUCache[object, object](8 * SHOWN)
        #: By page and revision.
        self._shown: dict[tuple[str, int], dict[str, str]] = {}

    def _place(self, channel_id: object) -> ChannelHandle:
        return next((t for t in self._home.threads if str(t.id) == str(channel_id)), self._home)

    def _open_page(self, viewer_id: Any = None, target_id: Any = None) -> _Page:
        """In place of a message to focus on, the page's script may ask for a thread."""
        page = super()._open_page(viewer_id)
        page.channel_id = self._place(target_id).id
        self._publish(page, reason="initial")
        return page

    def _publish(self, page: _Page, *, reason: Any = "action") -> None:
        # With no message in focus, a page keeps to the end of the chat.
        if page.target_id is not None:
            page.target_id = page.window_end_id = None
        # The hidden list of messages then looks for this one id, and not through them all.
        page.navigation_query = "0"
        self._advance_presentation_time()
        super()._publish(page, reason=reason)
        messages = page.snapshot["messages"].values()
        self._shown[page.id, page.revision] = dict(controls(list(messages)))
        self._shown.pop((page.id, page.revision - REMEMBERED), None)

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._one_at_a_time:
            # The Preview types commands and chat into its one channel.
            self.channel = self._place(self._get_page(context_id).channel_id)
            if isinstance(body, Mapping):
                body = self._up_to_date(self._get_page(context_id), body)
            try:
                return await super()._action(context_id, body)
            finally:
                self.channel = self._home

    def _up_to_date(self, page: _Page, body: Mapping[str, Any]) -> Mapping[str, Any]:
        """The same action on the newest snapshot. A key is only a button's place in its message,
        so a click follows the custom_id, and is left to be refused if that has gone."""
        self._publish(page)
        fresh = {**body, "published_revision": page.revision}
        if body.get("kind") not in ("click", "select"):
            return fresh
        key, revision = str(body.get("control_key")), body.get("published_revision")
        seen = self._shown.get((page.id, revision), {}) if isinstance(revision, int) else {}
        for new_key, custom_id in self._shown[page.id, page.revision].items():
            if custom_id == seen.get(key) and _message_of(new_key) == _message_of(key):
                # Or a menu of people would go on showing the last search's choice.
                page.candidate_queries.pop(new_key, None)
                return fresh | {"control_key": new_key}
        return body

    async def follow(self) -> None:
        """Until the Preview is closed: keep SimCord's time real, and show what the bot does."""
        requests = 0
        while not self._closed:
            async with self._one_at_a_time:
                keep_time(self.env)
                if requests != len(self.env.http_requests):
                    requests = len(self.env.http_requests)
                    for page in [p for p in self._pages.values() if p is not self._python]:
                        self._publish(page, reason="refresh")
            await asyncio.sleep(TICK)


def keep_time(env: Env) -> None:
    """Bring SimCord's clock, which stands still, up to the real one."""
    env.backend.advance_clock(max(0, time.time() - env.now().timestamp()))
