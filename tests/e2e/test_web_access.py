"""The page follows who is in the server, and strangers cannot crowd a player out."""

import asyncio
from contextlib import AsyncExitStack

import aiohttp
import discord
import pytest

from bot.web import limits
from db.settings import GuildSettings, change_guild_settings
from euchre.rules import Rules
from tests.support import web
from tests.support.club import text_of
from tests.support.places import channel_without
from tests.wire.pages import Page
from tests.wire.process import until

pytestmark = pytest.mark.web

SHORT = Rules.of({"players": 2, "target": 1})
SHUT_OUT = "You cannot see this table"


async def barred(page):
    await until(lambda: not page.connected)
    return page.latest["barred"]


async def still_open(page):
    return await page.ask("look", "here", looking=True)


def discord_fails(club, times=None):
    club.env.inject_error("GET", "/guilds/*/members/*", status=503, times=times)


async def hide(club, person, channel):
    overwrite = discord.PermissionOverwrite(view_channel=False)
    hidden = club.bot.get_channel(channel.id)
    await hidden.set_permissions(await hidden.guild.fetch_member(person.id), overwrite=overwrite)
    await club.env.settle()


async def finished_page(club, person, channel=None):
    table_id = await web.host(club, [person], SHORT, channel)
    page = Page(await club.bot.web.link(web.actor(club, person, channel), table_id))
    async with page:
        await page.play()
    await until(lambda: not club.tables())
    return page


async def test_whoever_loses_the_server_or_the_channel_loses_the_page(club):
    ann, bob, cat, dan, eve = people = club.people(5)
    club.env.backend.edit_role(
        club.guild.id, club.bot.get_guild(club.guild.id).me.top_role.id, {"permissions": 8}
    )
    await club.start([ann, bob])
    async with AsyncExitStack() as stack:
        pages = {p: await stack.enter_async_context(Page(await web.link(club, p))) for p in people}
        await club.env.advance_time(limits.CHECK_EVERY + 1)
        club.guild.remove_member(ann)
        club.guild.remove_member(cat)
        for person in bob, dan:
            await hide(club, person, club.channel)
        await club.env.advance_time(limits.CHECK_EVERY + 1)
        for person in ann, cat, dan:
            assert (await barred(pages[person]))["title"] == SHUT_OUT
            await pages[person].connect()
            assert (await barred(pages[person]))["title"] == SHUT_OUT
            assert list(pages[person].latest) == ["barred"]
        # A player may play from anywhere in the server.
        assert await still_open(pages[bob])
        assert await still_open(pages[eve])

        discord_fails(club)
        await pages[ann].connect()
        assert list(pages[ann].latest) == ["barred"]


async def test_a_removal_is_remembered_through_a_restart_and_an_outage(club):
    ann, _ = people = club.people(2)
    await club.start(people)
    gone, stays = [Page(await web.link(club, person)) for person in people]
    async with gone, stays:
        club.guild.remove_member(ann)
        await club.env.advance_time(limits.CHECK_EVERY + 1)
        await barred(gone)
        await club.restart()
        discord_fails(club)
        for _ in range(2):
            await gone.connect()
            assert list(gone.latest) == ["barred"]
        await stays.connect()
        assert stays.you["cards"]


async def test_a_private_thread_is_watched_only_by_its_members(club):
    ann, bob = club.people(2)
    thread = await club.bot.get_channel(club.channel.id).create_thread(name="Ours")
    await thread.add_user(discord.Object(bob.id))
    table_id = await web.host(club, [ann], Rules(), thread)
    async with Page(await club.bot.web.link(web.actor(club, bob, thread), table_id)) as page:
        assert page.you["seat"] is None
        await thread.remove_user(discord.Object(bob.id))
        await club.env.advance_time(limits.CHECK_EVERY + 1)
        assert (await barred(page))["title"] == SHUT_OUT


async def test_while_discord_is_silent_players_play_on_and_nobody_new_watches(club):
    ann, bob, cat = club.people(3)
    await club.start([ann])
    player, old, new = [Page(await web.link(club, person)) for person in (ann, bob, cat)]
    async with old:
        discord_fails(club, times=4)
        async with player, new:
            assert player.you["cards"]
            assert ((await barred(new))["kind"], list(new.latest)) == ("retry", ["barred"])
            await club.env.advance_time(limits.CHECK_EVERY + 1)
            assert await still_open(player)
            assert await still_open(old)
            await new.connect()
            assert new.you["seat"] is None


async def test_no_rematch_is_posted_unchecked_or_for_someone_removed(club):
    (ann,) = club.people(1)
    async with await finished_page(club, ann) as page:
        discord_fails(club, times=1)
        assert "cannot check" in (await page.ask("rematch", "refused"))["words"]
        club.guild.remove_member(ann)
        await page.send("rematch")
        assert (await barred(page))["title"] == SHUT_OUT
    assert club.tables() == []


@pytest.mark.parametrize("locked", [False, True])
async def test_a_rematch_in_an_archived_thread_goes_by_its_channel(club, locked):
    (ann,) = club.people(1)
    limited = GuildSettings(channels=(club.channel.id,))
    await change_guild_settings(club.bot.db, club.guild.id, lambda _: limited)
    thread = await club.bot.get_channel(club.channel.id).create_thread(
        name="Ours", type=discord.ChannelType.public_thread
    )
    async with await finished_page(club, ann, thread) as page:
        await thread.edit(archived=True, locked=locked)
        await club.env.settle()
        assert club.bot.get_channel(thread.id) is None
        await page.send("rematch")
        await page.until(lambda: {"next", "refused"} & page.latest.keys())
    assert [table.channel_id for table in club.tables()] == ([] if locked else [thread.id])


@pytest.mark.parametrize("withheld", ["create_private_threads", "create_public_threads"])
async def test_a_rematch_in_a_busy_channel_goes_into_a_thread_if_it_can(club, withheld):
    ann, bob = club.people(2)
    channel = channel_without(club, "cards", withheld)
    async with await finished_page(club, ann, channel) as page:
        await club.seat([bob], channel)
        await page.send("rematch")
        await page.until(lambda: {"next", "refused"} & page.latest.keys())
        if withheld == "create_public_threads":
            assert "I need Create Public Threads" in page.latest["refused"]["words"]
            return
        page.table_id = page.latest["next"]["table"]
        await page.connect()
        await page.until(lambda: page.you["cards"])
    await club.env.settle()
    (thread,) = channel.threads
    assert (thread.name, club.table(thread).id) == ("Ann's table", page.table_id)
    assert ann.id in club.in_discord(thread).thread_members
    assert any(f"<#{thread.id}>" in text_of(one) for one in club.public(channel))


async def test_idle_strangers_make_room_for_players(club, monkeypatch):
    monkeypatch.setattr(limits, "STRANGERS", 20)
    ann, bob = people = club.people(2)
    await club.start(people)
    async with Page(await web.link(club, ann)) as before:
        port = club.settings.web_port
        idle = [await asyncio.open_connection("127.0.0.1", port) for _ in range(60)]
        async with Page(await web.link(club, bob)) as after:
            assert after.you["seat"] == 1
            assert await still_open(before)
            assert sum(not reader.at_eof() for reader, _ in idle) <= limits.STRANGERS
    for _, writer in idle:
        writer.close()


async def test_strangers_requests_hold_up_no_player_and_no_other_address(club, monkeypatch):
    (ann,) = club.people(1)
    await club.start([ann])
    page = Page(await web.link(club, ann))
    await page.sign_in()
    await club.restart()
    monkeypatch.setattr(limits, "STRANGERS_A_SECOND", 10)
    async with aiohttp.ClientSession(club.settings.web_address) as http:

        async def status(address):
            headers = {"X-Forwarded-For": address, "Cookie": "euchre=made-up"}
            async with http.get("/", headers=headers) as answer:
                return answer.status

        # The player's own address, as it is behind a proxy that passes none on.
        flood = [asyncio.create_task(status("127.0.0.1")) for _ in range(90)]
        await asyncio.wait(flood, return_when=asyncio.FIRST_COMPLETED)
        async with page:
            assert page.you["cards"]
        assert await status("192.0.2.1") == 200
        assert sum(task.done() for task in flood) < len(flood) / 2
        monkeypatch.setattr(limits, "STRANGERS_A_SECOND", 1000)
        assert set(await asyncio.gather(*flood)) == {200}
