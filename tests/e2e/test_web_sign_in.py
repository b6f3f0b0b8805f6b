"""Who gets in to the card table, and the server's limits."""

import asyncio
import logging
import socket
from dataclasses import replace

import aiohttp
import pytest

from bot.operation.checks import card_table
from bot.settings import SettingsError
from bot.web import limits
from bot.web.audience import Audience
from bot.web.files import PAGE
from euchre.rules import Rules
from tests.e2e.test_privacy import tables_with
from tests.support import web
from tests.support.club import text_of
from tests.wire.pages import COOKIE, Page
from tests.wire.process import free_port, until

pytestmark = pytest.mark.web


async def barred(page):
    """The title of the refusal that closes the page's socket."""
    await until(lambda: not page.connected)
    return page.latest["barred"]["title"]


async def test_a_link_works_once_for_ten_minutes_and_leaves_only_hashes(club, caplog):
    caplog.set_level(logging.DEBUG)
    ann, bob = people = club.people(2)
    await club.start(people)
    link, late, bobs = [await web.link(club, person) for person in (ann, ann, bob)]
    assert not any("http" in str(message.components) for message in club.public())

    page, rival = Page(link), Page(link)
    answers = await asyncio.gather(page.sign_in(), rival.sign_in())
    assert sorted(answer["type"] for answer in answers) == ["barred", "next"]
    page = page if page.cookie else rival
    assert (await Page(link).sign_in())["title"] == "This link has already been used"
    assert (await Page(link[:-1]).sign_in())["title"] == "This link is not valid"
    # The same browser may follow it again, since its cookie is what lets it in.
    assert (await Page(link, cookie=page.cookie).sign_in())["type"] == "next"

    assert (await Page(bobs, cookie=page.cookie).sign_in())[
        "title"
    ] == "This link is someone else's"
    await club.env.advance_time(limits.LINK_LIFE - 5)
    assert (await Page(bobs).sign_in())["type"] == "next"
    await club.env.advance_time(10)
    assert (await Page(late).sign_in())["title"] == "This link has expired"

    await club.restart()
    async with page:
        assert page.you["seat"] == 0
    stored = b"".join(path.read_bytes() for path in club.settings.database.parent.glob("*.db*"))
    for secret in (page.cookie, *(Page(each).secret for each in (link, late, bobs))):
        assert len(secret) > 40
        assert secret.encode() not in stored
        assert secret not in caplog.text


async def test_a_sign_in_opens_only_its_own_tables_and_ends(club):
    ann, bob, cat = club.people(3)
    private = club.guild.create_text_channel("private")
    await club.start([ann])
    others = await web.host(club, [bob], Rules(), private)
    async with Page(await web.link(club, cat)) as page:
        assert (page.you["seat"], page.you["cards"]) == (None, [])
        stray = Page(str(page.url), cookie=page.cookie)
        for stray.table_id in (others, 999):
            async with stray:
                assert await barred(stray) == "You cannot see this table"
        stray.cookie, stray.table_id = "made-up", page.table_id
        async with stray:
            assert (await barred(stray), len(stray.latest)) == ("You are signed out", 1)

        assert len((await club.bot.erasure.data_of(cat.id))["sign_ins"]) == 2
        await club.bot.erasure.erase_user(cat.id)
        assert await barred(page) == "You are signed out"
        await page.connect()
        assert await barred(page) == "You are signed out"
        assert not await tables_with(club.bot.db, cat.id)

    async with Page(await web.link(club, ann)) as page:
        await club.env.advance_time(limits.SIGN_IN_LIFE + 7 * 3600)
        await page.connect()
        assert await barred(page) == "You are signed out"
    assert "sign-in record" not in text_of(await ann.slash(club.channel, "privacy"))


async def test_the_cookie_and_the_headers_are_strict(tmp_path):
    port, address = free_port(), "https://Cards.example.org:443/euchre"
    async with web.open_web_club(tmp_path / "euchre.db", web_port=port, web_url=address) as club:
        (ann,) = club.people(1)
        await club.start([ann])
        base, _, secret = (await web.link(club, ann)).partition("#")
        assert base == "https://cards.example.org/euchre/"
        async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http:
            for wrong in ({}, {"Origin": "null"}, {"Origin": "http://cards.example.org"}):
                answer = await http.post("/sign-in", data=secret, headers=wrong)
                assert (answer.status, base in await answer.text()) == (403, True)
                with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                    await http.ws_connect("/socket/1", headers=wrong)
            own = {"Origin": "https://cards.example.org"}
            assert (await http.post("/sign-in", data="x" * 2000, headers=own)).status == 413
            cookie = (await http.post("/sign-in", data=secret, headers=own)).cookies[COOKIE]
            flags = [cookie[key] for key in ("httponly", "secure", "samesite", "path", "max-age")]
            assert flags == [True, True, "Lax", "/euchre/", "604800"]

            index = await http.get("/")
            policy = index.headers["Content-Security-Policy"]
            assert policy.startswith("default-src 'none'; script-src 'self'; style-src 'self';")
            assert "unsafe" not in policy
            again = await http.get("/", headers={"If-None-Match": index.headers["ETag"]})
            assert again.status == 304
            assert (await http.get("/%2e%2e/server.py")).status == 404
    assert sum(file.stat().st_size for file in PAGE.iterdir()) < 300_000


async def test_past_a_limit_a_page_is_refused_and_the_game_goes_on(club):
    (ann,) = club.people(1)
    await club.start([ann])
    page = Page(await web.link(club, ann))
    for nonsense in ("", "[" * 1000, '{"do": "move"}', '{"do":"move","decision":1,"move":"🂡"}'):
        async with page:
            await page.socket.send_str(nonsense)
            assert await barred(page) == "This page is out of date"
    async with page:
        await page.socket.send_str(" " * (limits.LARGEST_MESSAGE + 1))
        await until(lambda: not page.connected)
        assert page.socket.close_code == aiohttp.WSCloseCode.MESSAGE_TOO_BIG

    tabs = [Page(str(page.url), cookie=page.cookie) for _ in range(limits.PAGES_A_PERSON + 1)]
    for tab in tabs:
        tab.table_id = page.table_id
        await tab.connect()
    assert ["table" in tab.latest for tab in tabs] == [True] * limits.PAGES_A_PERSON + [False]
    assert await barred(tabs[-1]) == "Too many pages"
    for tab in tabs:
        await tab.close()
    await until(lambda: club.bot.part(Audience).count == 0)

    async with page:
        for _ in range(limits.MESSAGES.burst):
            await page.send("look", looking=False)
        assert await barred(page) == "Too many messages"
    await club.env.advance_time(15)
    async with page:
        assert await page.move()

    replies = [
        await club.force_click(ann, club.table_message(), f"web:{page.table_id}")
        for _ in range(limits.LINKS.burst + 1)
    ]
    assert "too many links" in text_of(replies[-1])


async def test_a_stalled_or_silent_socket_is_dropped(club, monkeypatch):
    ann, bob = people = club.people(2)
    await club.start(people, players=2)
    audience = club.bot.part(Audience)
    async with Page(await web.link(club, ann)) as page, Page(await web.link(club, bob)) as stalled:
        stalled.socket._conn.transport.pause_reading()
        (served,) = audience._by_person[bob.id]
        transport = served.writer._socket._req.transport
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        monkeypatch.setattr(limits, "PATIENCE", 0.5)
        held = 0
        async with asyncio.timeout(60):
            while audience.count == 2:
                served.writer.put({"type": "refused", "words": "x" * 20_000})
                held = max(held, transport.get_write_buffer_size())
                await asyncio.sleep(0.002)
        assert 0 < held < 500_000
        assert await page.ask("look", "here", looking=True)
        stalled.socket._conn.transport.abort()

    monkeypatch.setattr(limits, "HEARTBEAT", 0.1)
    async with stalled:
        stalled.socket._conn.transport.pause_reading()
        await until(lambda: audience.count == 0)
        stalled.socket._conn.transport.abort()

    await club.restart()
    reader, writer = await asyncio.open_connection("127.0.0.1", club.settings.web_port)
    writer.write(b"GET / HTTP/1.1\r\nHost:")
    assert await asyncio.wait_for(reader.read(), 30) == b""
    writer.close()


async def test_a_port_in_use_names_the_setting(club):
    with pytest.raises(SettingsError, match="Change EUCHRE_WEB_PORT"):
        async with club.new_bot().web.serving():
            pass


async def test_doctor_tries_the_settings(club):
    async def found(**changes):
        findings = card_table(replace(club.settings, **changes))
        return " | ".join([f"{verdict} {words}" async for verdict, _, words in findings])

    port, here = club.settings.web_port, club.settings.web_address
    assert await found(web_port=0) == ""
    assert "note The card table is off" in await found(web_port=0, web_url=here)
    assert "must differ" in await found(health_port=port)
    assert await found() == (
        f"note Links lead to {here}. Set EUCHRE_WEB_URL for other machines. | "
        f"ok The card table answers at {here}."
    )
    assert "is not https" in await found(web_url=here)
    assert "with status 404" in await found(web_url=f"{here}/elsewhere")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        closed = f"https://127.0.0.1:{deaf.getsockname()[1]}"
        assert "it does not answer" in await found(web_url=closed)
        assert (await found(web_port=free_port(), web_url=closed)).startswith("ok Port")


async def test_a_file_is_compressed_and_asked_about_again(club):
    reader, writer = await asyncio.open_connection("127.0.0.1", club.settings.web_port)

    async def head_of(method, *more):
        """All on one connection, where a stray byte after any answer would spoil the next."""
        lines = [f"{method} /main.js HTTP/1.1", "Host: x", "Accept-Encoding: gzip", *more]
        writer.write("\r\n".join([*lines, "", ""]).encode())
        status, *fields = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        return status, {k.lower(): v for k, v in (field.split(": ", 1) for field in fields)}

    _, fields = await head_of("HEAD")
    for _ in range(2):
        status, again = await head_of("GET", f"If-None-Match: {fields['etag']}")
        assert (status, again["cache-control"]) == ("HTTP/1.1 304 Not Modified", "no-cache")
    writer.close()

    async with aiohttp.ClientSession(club.settings.web_address) as http:
        for name, kind in ("main.js", "javascript"), ("page.css", "css"), ("art.svg", "svg"):
            answer = await http.get(f"/{name}", headers={"Accept-Encoding": "gzip"})
            assert await answer.read() == (PAGE / name).read_bytes()
            assert kind in answer.content_type
            assert answer.headers["Content-Encoding"] == "gzip"
            assert answer.headers["X-Content-Type-Options"] == "nosniff"
        # But for the art, which WebKit would ask about for every card.
        assert "max-age" in answer.headers["Cache-Control"]
