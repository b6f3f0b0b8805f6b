"""`euchre-bot doctor --channel`: tries each call that the bot relies on, and tidies up.

Its findings name no token, id, person or path, so that they can be pasted into a bug report.
"""

import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from types import SimpleNamespace
from typing import Any

import aiohttp
import discord

from bot.art.emojis import VERSION, draw_emoji
from bot.chat import private_api
from bot.chat.delivery.errors import PATIENCE, UNKNOWN_MESSAGE, is_passing
from bot.chat.delivery.payloads import arguments_for
from bot.chat.delivery.scheduled_events import Listing, event_fields
from bot.chat.widgets import parts
from bot.chat.widgets.faces import KEYS, Faces, emoji_name
from bot.chat.widgets.parts import Emoji, Screen
from bot.core.logs import describe
from bot.operation.findings import FAIL, NOTE, OK, Finding
from bot.operation.samples import sample_screens

NAME = "Euchre self-test"
WORDS = parts.notice(f"{NAME}. This message will be deleted in a moment.")
TEXT_CHANNEL, PUBLIC_THREAD, PRIVATE_THREAD = 0, 11, 12
UNKNOWN_MEMBER = 10007
#: How to mend each of Discord's errors, but for a missing permission.
MENDS = {
    10003: "Check the id: set-up lists the channels, and Developer Mode adds Copy Channel ID.",
    30008: "Delete some emojis on the application's Emojis page.",
    30038: "The server has 100 open events. Delete some.",
    160005: "Unlock the thread.",
    160006: "The server has too many active threads. Archive some.",
    200000: "AutoMod blocked it. Exempt the bot's role in the server's AutoMod settings.",
    400001: "Discord has limited uploads in this server. Pictures show as text meanwhile.",
}
REPORT_IT = "This may be a fault in the bot. Please report it, with these lines."


def _mend(error: Exception, permission: str) -> str:
    if is_passing(error):
        return "Discord or the network is in trouble. Try again later."
    if (code := getattr(error, "code", 0)) in MENDS:
        return MENDS[code]
    if isinstance(error, discord.Forbidden) and permission:
        return f"Allow the bot {permission} there."
    return REPORT_IT


def _cause(error: Exception) -> str:
    if not isinstance(error, discord.HTTPException):
        return describe(error)
    words = re.sub(r"\d{15,}", "…", " ".join(error.text.split()))[:300]
    return f"{error.status}, Discord's error {error.code} ({words})"


class RateLimits:
    """What Discord's answers say of its limits, by route."""

    def __init__(self) -> None:
        self._seen: dict[str, tuple[str, float]] = {}
        self._refusals = 0
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_end.append(self._note)

    async def _note(
        self, _: object, __: SimpleNamespace, request: aiohttp.TraceRequestEndParams
    ) -> None:
        headers = request.response.headers
        self._refusals += request.response.status == 429
        if limit := headers.get("X-RateLimit-Limit"):
            path = re.sub(r"/\d+", "/ID", re.sub(r"^.*?/v\d+", "", request.url.path))
            route, wait = f"{request.method} {path}", headers.get("X-RateLimit-Reset-After", 0)
            self._seen[route] = limit, max(float(wait), self._seen.get(route, ("", 0))[1])

    def findings(self) -> list[Finding]:
        lines = [f"{route}: {most} in {wait:.1f} s" for route, (most, wait) in self._seen.items()]
        found = [Finding(OK, "limits", line) for line in lines]
        return [
            *found,
            Finding(NOTE if self._refusals else OK, "limits", f"429s: {self._refusals}"),
        ]


class SelfTest:
    """`client` is logged in, and needs no gateway. Each finding goes to `tell` as it is made."""

    def __init__(
        self, client: discord.Client, channel_id: int, tell: Callable[[Finding], None]
    ) -> None:
        self._client, self._http, self._tell = client, client.http, tell
        self._channel = client.get_partial_messageable(channel_id)
        self._tidying = AsyncExitStack()
        private_api.guard_requests(client.http, PATIENCE)

    @asynccontextmanager
    async def _trying(self, subject: str, what: str, permission: str = "") -> AsyncIterator[None]:
        try:
            yield
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            words = f"{what}: {_cause(error)}. {_mend(error, permission)}"
            self._tell(Finding(FAIL, subject, words))
        else:
            self._tell(Finding(OK, subject, what))

    def _afterwards(self, what: str, call: Callable[[], Awaitable[object]]) -> None:
        async def tidy() -> None:
            async with self._trying("tidying", what):
                await call()

        self._tidying.push_async_callback(tidy)

    async def run(self) -> None:
        about: Any = None
        seeing = "View Channel. It must be in the server, and in the thread if that is private"
        async with self._trying("channel", "Seeing the channel", seeing):
            about = await self._http.get_channel(self._channel.id)
        if about and "guild_id" not in about:
            self._tell(Finding(FAIL, "channel", "It is in no server. Pick a server's channel."))
        elif about:
            async with self._tidying:
                await self._try_screens(sample_screens(await self._try_emojis()))
                if about["type"] == TEXT_CHANNEL:
                    await self._try_thread("a public thread", PUBLIC_THREAD)
                    await self._try_thread("a private thread", PRIVATE_THREAD)
                else:
                    self._tell(Finding(NOTE, "threads", "They can be tried in a text channel."))
                await self._try_event(about["guild_id"])

    async def _try_emojis(self) -> Faces:
        """The bot's own cards if they are uploaded, or else the trial emoji for every card."""
        faces = Faces()
        async with self._trying("emojis", "Uploading an emoji"):
            uploaded = {each.name: each for each in await self._client.fetch_application_emojis()}
            name = f"euchre_test_{int(time.time())}"
            trial = await self._client.create_application_emoji(name=name, image=draw_emoji("JH"))
            self._afterwards("Deleting the emoji", trial.delete)
            found = {key: uploaded.get(emoji_name(key, VERSION), trial) for key in KEYS}
            faces.use({key: Emoji(emoji.name, emoji.id) for key, emoji in found.items()})
        return faces

    async def _post(self, channel: discord.PartialMessageable) -> discord.Message:
        return await channel.send(**await arguments_for(WORDS, editing=False))

    async def _try_screens(self, screens: Mapping[str, Screen]) -> None:
        message = None
        sending = "Send Messages, or in a thread Send Messages in Threads,"
        async with self._trying("messages", "Posting", sending):
            message = await self._post(self._channel)
            self._afterwards("Deleting the message", message.delete)
        if message:
            for name, screen in screens.items():
                permission = "Attach Files" if screen.uploads else ""
                async with self._trying("screens", f"Editing it into {name}", permission):
                    await message.edit(**await arguments_for(screen, editing=True))

    async def _try_thread(self, name: str, kind: Any) -> None:
        http, thread_id, private = self._http, 0, kind == PRIVATE_THREAD
        permission = f"Create {'Private' if private else 'Public'} Threads"
        async with self._trying("threads", f"Opening {name}", permission):
            made = await http.start_thread_without_message(
                self._channel.id, name=NAME, auto_archive_duration=60, type=kind, invitable=True
            )
            thread_id = int(made["id"])
        if not thread_id:
            return
        try:
            async with self._trying("threads", f"Posting in {name}", "Send Messages in Threads"):
                await (await self._post(self._client.get_partial_messageable(thread_id))).delete()
            if private:
                await self._try_members(thread_id)
            async with self._trying("threads", f"Archiving {name}", "Manage Threads"):
                await http.edit_channel(thread_id, archived=True)
        finally:
            await self._delete_thread(thread_id, name)

    async def _try_members(self, thread_id: int) -> None:
        assert self._client.application is not None
        owner = self._client.application.owner.id
        if team := self._client.application.team:
            owner = team.owner_id or owner
        mend = "Manage Threads, or let the application's owner see the channel,"
        async with self._trying("threads", "Adding the application's owner to it", mend):
            try:
                await self._http.add_user_to_thread(thread_id, owner)
            except discord.NotFound as error:
                if error.code != UNKNOWN_MEMBER:
                    raise
                self._tell(Finding(NOTE, "threads", "The owner is not here, so nobody was added."))
        async with self._trying("threads", "Closing it to invitations", "Manage Threads"):
            await self._http.edit_channel(thread_id, invitable=False)

    async def _delete_thread(self, thread_id: int, name: str) -> None:
        async with self._trying("tidying", f"Putting away {name}"):
            try:
                await self._http.delete_channel(thread_id)
            except discord.Forbidden:
                left = (
                    f'"{NAME}" stays, empty: deleting it takes Manage Threads, which games do not'
                )
                self._tell(Finding(NOTE, "tidying", f"{left} need."))
            # Discord announces a public thread in a message that has the thread's id.
            try:
                await self._http.delete_message(self._channel.id, thread_id)
            except discord.HTTPException as error:
                if error.code != UNKNOWN_MESSAGE and not isinstance(error, discord.Forbidden):
                    raise

    async def _try_event(self, guild_id: int) -> None:
        http, start = self._http, time.time() + 30 * 86_400
        listing = Listing(guild_id, self._channel.id, NAME, "Not a real night.", start, start + 60)
        fields = event_fields(listing, NAME)
        async with self._trying("events", "Listing and changing an event", "Create Events"):
            await http.get_scheduled_events(guild_id, False)
            made = await http.create_guild_scheduled_event(guild_id, **fields)
            event = guild_id, made["id"]
            self._afterwards("Deleting the event", lambda: http.delete_scheduled_event(*event))
            await http.edit_scheduled_event(*event, **fields)
