"""A `Screen` as the arguments that discord.py sends."""

import asyncio
import io
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any, TypeVar

import discord

from bot.chat.private_api import ReadyView
from bot.chat.widgets import parts
from bot.chat.widgets.faces import without_emojis
from bot.chat.widgets.parts import Part, Screen
from bot.people.accounts import accounts

T = TypeVar("T")

#: A bad payload (such as a deleted emoji), AutoMod, and uploads limited.
REFUSED_CONTENT = {50035, 200000, 400001}
MISSING_PERMISSIONS = 50013
NOBODY = discord.AllowedMentions.none()

# One thread, so that pictures queue behind each other and never crowd out the event loop.
_painter = ThreadPoolExecutor(1, "painter")


def rewritten(components: list[Part], change: Callable[[Part], Part]) -> list[Part]:
    return [
        part | {"components": rewritten(part["components"], change)}
        if "components" in part
        else change(part)
        for part in components
    ]


def without_uploads(screen: Screen) -> Screen:
    def describe(part: Part) -> Part:
        if part["type"] == parts.GALLERY:
            return parts.text(parts.safe(part["items"][0]["description"]))
        if part["type"] == parts.FILE:
            return parts.text("I need the **Attach Files** permission here to send the file.")
        return part

    return Screen(rewritten(screen.parts, describe), pings=screen.pings)


def plain(screen: Screen) -> Screen:
    def strip(part: Part) -> Part:
        if part["type"] == parts.TEXT:
            return parts.text(without_emojis(part["content"]))
        if emoji := part.get("emoji"):
            face = without_emojis(str(parts.Emoji(emoji["name"], emoji["id"])))
            part = part | {"label": part.get("label", face)}
        return {key: value for key, value in part.items() if key != "emoji"}

    screen = without_uploads(screen)
    return replace(screen, parts=rewritten(screen.parts, strip))


def _mentioning(user_ids: tuple[int, ...]) -> discord.AllowedMentions:
    return NOBODY.merge(
        discord.AllowedMentions(users=list(map(discord.Object, accounts(user_ids))))
    )


async def arguments_for(screen: Screen, editing: bool) -> dict[str, Any]:
    files = []
    for upload in screen.uploads:
        data = await asyncio.get_running_loop().run_in_executor(_painter, upload.make)
        files.append(discord.File(io.BytesIO(data), upload.name, description=upload.alt[:1024]))
    arguments: dict[str, Any] = {"view": ReadyView(screen.parts)}
    if editing or files:
        arguments["attachments" if editing else "files"] = files
    # Always, because Discord reads an edit's mentions again, and discord.py would leave it out.
    arguments["allowed_mentions"] = _mentioning(screen.pings) if screen.pings else NOBODY
    return arguments


async def deliver(
    call: Callable[..., Awaitable[T]],
    screen: Screen,
    *,
    editing: bool,
    may_attach: bool = True,
    **extra: Any,
) -> T:
    """Send or edit with `call`. What Discord refuses to show goes again as plain text."""
    if screen.uploads and not may_attach:
        screen = without_uploads(screen)
    try:
        return await call(**await arguments_for(screen, editing), **extra)
    except discord.HTTPException as error:
        no_files = error.code == MISSING_PERMISSIONS and screen.uploads
        if error.code not in REFUSED_CONTENT and not no_files:
            raise
    return await call(**await arguments_for(plain(screen), editing), **extra)
