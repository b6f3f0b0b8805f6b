"""Step 3: the invitation, the self-test, and the welcome."""

import asyncio
import time
from contextlib import suppress
from typing import NamedTuple

import discord

from bot.chat.delivery.payloads import arguments_for
from bot.chat.delivery.permissions import invite_link
from bot.cli.doctor import INTENTS, try_calls
from bot.cli.setup import asking
from bot.cli.setup.asking import say
from bot.features.server.screens.welcome import welcome_screen
from bot.operation import contact
from bot.operation.exits import CannotRun, Exit
from bot.operation.findings import FAIL, OK, Finding
from bot.settings import Settings
from bot.text.words import listed

#: Seconds between looks for the bot's arrival.
LOOK_EVERY = 1


class Channel(NamedTuple):
    id: int
    name: str


async def _servers(settings: Settings) -> dict[int, str]:
    async with contact.logged_in(settings) as http:
        return {int(each["id"]): each["name"] for each in await http.get_guilds(200)}


def _await_arrival(settings: Settings, known: dict[int, str]) -> dict[int, str]:
    while True:
        time.sleep(LOOK_EVERY)
        try:
            servers = asyncio.run(_servers(settings))
        except CannotRun as error:
            if error.status is Exit.TOKEN:
                raise
        else:
            if new := {key: name for key, name in servers.items() if key not in known}:
                return new


async def _channels(settings: Settings, guild_id: int) -> list[Channel]:
    """Where a game can start."""
    async with discord.Client(intents=INTENTS) as client, contact.logged_in(settings):
        await client.login(settings.token)
        assert client.user is not None
        guild = await client.fetch_guild(guild_id)
        me = await guild.fetch_member(client.user.id)
        found = [
            each
            for each in await guild.fetch_channels()
            if each.type is discord.ChannelType.text and each.permissions_for(me).send_messages
        ]
        found.sort(key=lambda each: each.position)
        return [Channel(each.id, each.name) for each in found]


def _self_test(settings: Settings, channel: Channel) -> None:
    findings: list[Finding] = []
    say(f"Trying the bot's calls in #{channel.name}. That can take a minute.")
    asyncio.run(try_calls(settings, channel.id, findings.append))
    for finding in findings:
        if finding.verdict is not OK and finding.subject not in ("by hand", "limits"):
            say(finding.words, "  ! " if finding.verdict is FAIL else "  - ")
    if any(finding.verdict is FAIL for finding in findings):
        say(f"The rest worked. For the whole report: euchre-bot doctor --channel {channel.id}")
    else:
        say("Everything worked.")


def invite(settings: Settings, application_id: int) -> Channel | None:
    """Returns where to say hello, if the bot has joined a server."""
    servers, joined = asyncio.run(_servers(settings)), False
    if servers:
        say(f"The bot is in {listed(list(servers.values()))}.")
    if not servers or asking.yes("Invite it to another server?", usually=False):
        say("Open this, pick your server, and press Authorize. It takes Manage Server there:")
        asking.show_page(invite_link(application_id))
        say("Waiting for the bot to arrive...")
        servers, joined = _await_arrival(settings, servers), True
        say(f"It has joined {listed(list(servers.values()))}.")

    place = asking.pick("Test it in which?", list(servers.values())) if len(servers) > 1 else 0
    if place is None:
        return None
    if not (channels := asyncio.run(_channels(settings, list(servers)[place]))):
        say("It may write in no channel there. Allow its role View Channel and Send Messages.")
        return None
    say("It can test itself in a quiet channel. It tidies up, but for two empty threads.")
    place = asking.pick("Test it in which?", [f"#{channel.name}" for channel in channels])
    if place is not None:
        _self_test(settings, channels[place])
    return channels[place or 0] if joined else None


async def say_hello(settings: Settings, channel: Channel) -> None:
    """The bot was not running when it joined, so it will not do so itself."""
    with suppress(CannotRun):
        async with discord.Client(intents=INTENTS) as client, contact.logged_in(settings):
            await client.login(settings.token)
            message = await arguments_for(welcome_screen(), editing=False)
            await client.get_partial_messageable(channel.id).send(**message)
