"""The demo's server: one channel, the real bot, and a few people to be."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from typing import NamedTuple

import discord

from bot.app import EuchreBot
from bot.chat.delivery.payloads import deliver
from bot.chat.screens.common.faces import Faces
from bot.chat.screens.common.parts import Screen, box, button, row, text
from bot.demo.clock import WallClock
from bot.demo.preview import LivePreview, PatientEnv, keep_time
from bot.settings import Settings
from bot.tables.ports import DealSource

#: Seconds that SimCord lets one click, or the start, keep the bot busy.
PATIENCE = 120
PEOPLE = ("Guest", "Friend")


class Demo(NamedTuple):
    bot: EuchreBot
    #: Its last part is the key to the page.
    url: str


def welcome(faces: Faces) -> Screen:
    steps = text(
        f"## Let's play Euchre\n{faces.cards(['JH', 'JD', 'AH', 'KH', 'AS'])}",
        "**1.** Type `/euchre start` in the box below, and press Enter twice.",
        "**2.** Press **Start**. Computers take the empty seats.",
        "**3.** When it is your turn, click a call or a card.",
    )
    about = text(
        "-# This is the real bot in a simulated Discord. Nothing leaves this machine, and nothing "
        "is kept. Type `/` for every command, and use *Viewing as* to be a second player."
    )
    help_row = row(button("New to Euchre?", "learn:0"), button("Rules", "manual:rules"))
    return Screen([box(steps, help_row, about)])


@asynccontextmanager
async def open_demo(
    settings: Settings, port: int = 0, deals: DealSource | None = None
) -> AsyncIterator[Demo]:
    # A simulated Discord has no rate limit, and a throwaway database needs no backups.
    bot = EuchreBot(replace(settings, request_rate=10_000, backup_hours=0), WallClock(), deals)
    env = PatientEnv(bot, settle_timeout=PATIENCE)
    async with AsyncExitStack() as stack:
        await env.start()
        stack.enter_context(env.time_context())
        stack.push_async_callback(env.shutdown)
        stack.push_async_callback(bot.close)
        keep_time(env)
        guild = env.create_guild("Euchre demo")
        channel = guild.create_text_channel("euchre")
        hosts = guild.create_role("Hosts", permissions=discord.Permissions(manage_guild=True))
        people = [guild.add_member(env.create_user(name), roles=[hosts]) for name in PEOPLE]
        await env.settle()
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
