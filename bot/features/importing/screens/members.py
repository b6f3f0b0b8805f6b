"""Finding a server's members without the privileged intent that would list them all."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import discord

from bot.chat.delivery.interactions import Interaction, person_of
from bot.core.names import one_line
from bot.core.refusal import Refusal
from bot.people.matching import Member
from db.imports import Named

#: The gateway takes 120 requests a minute, and answers each with up to 100 members.
MOST_SEARCHES, MOST_FOUND = 60, 100
SEARCH_SECONDS = 15


async def members_like(guild: discord.Guild | None, names: Sequence[str]) -> list[Member]:
    """Those whose names begin as these do, as far as Discord tells in time."""
    found: dict[str, list[discord.Member]] = {}
    if guild is not None and guild.channels:  # Otherwise the bot is not in it.
        with suppress(TimeoutError, OSError, discord.DiscordException):
            async with asyncio.timeout(SEARCH_SECONDS):
                for name in names:
                    for start in (name[:3].casefold(), name.casefold()):
                        if start not in found and len(found) < MOST_SEARCHES:
                            found[start] = await guild.query_members(
                                start, limit=MOST_FOUND, cache=False
                            )
                        if len(found.get(start, ())) < MOST_FOUND:
                            break
    return [
        Member(one.id, [person_of(one).name, one.name, one.global_name or one.name])
        for some in found.values()
        for one in some
        if not one.bot
    ]


def picked_person(interaction: Interaction) -> Named | None:
    """Who was chosen in a user menu. None if it was cleared."""
    data: Any = interaction.data
    if not data.get("values"):
        return None
    (key,), resolved = data["values"], data["resolved"]
    user, member = resolved["users"][key], resolved.get("members", {}).get(key, {})
    if user.get("bot"):
        raise Refusal("That is a bot. Choose a person.")
    name = member.get("nick") or user.get("global_name") or user["username"]
    return Named(int(key), one_line(name)[:32])
