"""The demo's server: one channel, the real bot, and a few people to be."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from typing import NamedTuple

import discord

from bot.app import EuchreBot
from bot.chat.delivery.payloads import deliver
from bot.demo.clock import WallClock
from bot.demo.members import NAMES, Members
from bot.demo.preview import LivePreview, PatientEnv, for_simcord, keep_time
from bot.demo.real_cards import RealCards
from bot.demo.welcome import DealIn, welcome
from bot.features.guests.hosting import GuestHosting
from bot.features.play.screens.delivery.hosting import Hosting
from bot.settings import Settings
from bot.tables.ports import DealSource
from bot.tables.setup import Person

#: Seconds that SimCord lets one click, or the start, keep the bot busy.
PATIENCE = 120
PEOPLE = ("Visitor", "Friend")


class Demo(NamedTuple):
    bot: EuchreBot
    #: Its last part is the key to the page.
    url: str


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@asynccontextmanager
async def open_demo(
    settings: Settings, port: int = 0, deals: DealSource | None = None
) -> AsyncIterator[Demo]:
    # A simulated Discord has no rate limit, and a throwaway database needs no backups.
    settings = replace(settings, request_rate=10_000, backup_hours=0, web_port=_free_port())
    bot = for_simcord(EuchreBot(settings, WallClock(), deals))
    env = PatientEnv(bot, settle_timeout=PATIENCE)
    async with AsyncExitStack() as stack:
        await env.start()
        stack.enter_context(env.time_context())
        stack.push_async_callback(env.shutdown)
        stack.push_async_callback(bot.close)
        keep_time(env)
        guild = env.create_guild("Euchre demo")
        channel = guild.create_text_channel("euchre")
        hosts = guild.create_role(
            "Hosts", permissions=discord.Permissions(manage_guild=True, manage_events=True)
        )
        people = [guild.add_member(env.create_user(name), roles=[hosts]) for name in PEOPLE]
        members = [guild.add_member(env.create_user(name)) for name in NAMES]
        simulated = [Person(one.id, name) for one, name in zip(members, NAMES, strict=True)]
        Members(bot, simulated)
        await env.settle()
        await bot.install(
            DealIn(bot.part(Hosting), bot.part(GuestHosting), bot.tables, bot.replies)
        )
        await bot.install(RealCards(bot, simulated))
        await bot.tree.sync()
        send = bot.get_partial_messageable(channel.id).send
        await deliver(send, welcome(bot.faces), editing=False, may_attach=True)
        preview = LivePreview(env, channel, people, bot.faces, port)
        await stack.enter_async_context(preview)
        following = asyncio.create_task(preview.follow())
        try:
            yield Demo(bot, preview.url)
        finally:
            await preview.close()
            await following
