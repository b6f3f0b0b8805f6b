"""A family's game: Discord's buttons, the card table, and two guests, in a real browser."""

import json
from contextlib import AsyncExitStack

import pytest
from playwright.async_api import expect

from tests.e2e.test_web_secrecy import Truth, cards_in, known_to
from tests.support import web
from tests.support.browser import CHROMIUM
from tests.support.club import moves_of
from tests.support.guests import Phone, guest, invite, link_in
from tests.support.night_pages import look
from tests.support.nights import Evening
from tests.support.results import all_text
from tests.wire.process import until

pytestmark = [pytest.mark.web, pytest.mark.skipif(not CHROMIUM, reason="no chromium on the PATH")]


def record(page, texts):
    page.on("websocket", lambda socket: socket.on("framereceived", lambda text: texts.append(text)))


async def sit_down(page, link, name):
    """The second of a guest's two taps. The first was on the link."""
    await page.goto(link)
    await expect(page.get_by_role("textbox")).to_be_focused()
    await page.keyboard.type(name)
    await page.get_by_role("button", name="Sit down").click()


async def test_two_members_and_two_guests_finish_a_game_across_a_restart(club):
    ann, bob = club.people(2)
    truth, sent = Truth(club), {seat: [] for seat in (0, 2, 3)}
    club.bot.tables.subscribers.append(truth)
    await club.seat([ann, bob], target=2)
    table_id = club.table().id

    async with web.chromium() as browser, AsyncExitStack() as stack:
        pages = {}
        for seat, frames in sent.items():
            pages[seat] = await stack.enter_async_context(web.tab(browser, "about:blank"))
            record(pages[seat], frames)
        host = pages[0]
        await host.goto(await club.bot.web.link(web.actor(club, ann), table_id))
        await expect(host.get_by_text("This link opens Ann’s seat")).to_be_visible()
        await host.get_by_role("button", name="Open my seat").click()
        await host.get_by_role("button", name="Invite").click()
        link = await host.get_by_role("textbox", name="The link").input_value()
        for seat, name in (2, "Gran"), (3, "Pop"):
            await sit_down(pages[seat], link, name)
            await expect(host.get_by_role("dialog").get_by_text(name)).to_be_visible()
        assert await host.get_by_role("img", name="QR code").evaluate("i => i.complete")
        await host.get_by_role("button", name="Done").click()
        await host.get_by_role("button", name="Start").click()
        await until(lambda: club.table().game.hands)

        moves, panel = 0, None
        while club.table():
            await club.env.settle()
            if (table := club.table()) is None or (seat := table.game.turn) is None:
                continue
            if seat in pages:
                await until(lambda s=seat, t=table: latest(sent[s]) == t.decision)
                assert await web.turn_or_end(pages[seat])
                await web.tap(pages[seat].locator(web.MOVES).first)
                await until(lambda t=table: not club.table() or club.table().decision > t.decision)
            else:
                panel = panel or (await bob.click(club.table_message(), label="My hand")).response
                await club.move(bob, next(iter(moves_of(club.panel(bob)))))
            if (moves := moves + 1) == 6:
                await club.restart()
                panel = None
                club.bot.tables.subscribers.append(truth)
                for frames in sent.values():
                    frames.append('{"type": "cut"}')
                await pages[3].reload()
        for page in pages.values():
            assert not await web.turn_or_end(page)
        await expect(pages[2].get_by_role("dialog")).to_contain_text("Unrated")

    assert moves > 6
    assert "Gran (guest)" in all_text(club.table_message())
    ids = [str(one.id) for one in (ann, bob, club.guild, club.channel)]
    for seat, texts in sent.items():
        assert not any(one in text for one in ids for text in texts)
        for frame in (json.loads(text) for text in texts):
            if frame["type"] != "table":
                assert not cards_in({"table": {}, "other": frame})
                continue
            game, shown = truth.games[table_id, frame["table"]["decision"]], frame["table"]
            if game.hands and (last := shown["hand"].pop("lastTrick")):
                board = game.hand.board if game.hand.board.tricks else game.hands[-2].board
                assert last["plays"] == [list(play) for play in board.tricks[-1].plays]
            if not game.hands:
                frame["you"].pop("lobby")  # It offers the rule named Benny.
            assert cards_in(frame) <= (known_to(seat, game.hand) if game.hands else set())
        assert sum('"cards":[{' in text for text in texts) > 6


def latest(texts):
    """The decision that a page has been shown, on its present connection."""
    frames = (json.loads(text) for text in reversed(texts))
    last = next(frame for frame in frames if frame["type"] in ("table", "cut"))
    return last.get("table", {}).get("decision")


async def test_the_host_looks_after_guests_on_a_small_phone(club):
    ann, namesake = club.person("Ann"), club.person("Ray")
    await club.seat([ann])
    link, table_id = link_in(await invite(club, ann)), club.table().id
    gran = await guest(club, link, "Grandma Wilhelmina")
    ray = await guest(club, link, "ray")
    await namesake.click(club.table_message(), label="Join")
    own = await club.bot.web.link(web.actor(club, ann), table_id)
    async with web.chromium() as browser, web.tab(browser, own, "small") as page:
        dialog = page.get_by_role("dialog")
        page.on("dialog", lambda question: question.accept())
        await page.get_by_role("button", name="Invite").click()
        await expect(dialog.get_by_role("listitem")).to_have_count(2)
        async with ray.page(table_id) as theirs:
            await theirs.ask("react", "heard", reaction="Hello!")
        await expect(dialog).to_contain_text("ray (guest): Hello!")
        assert (await dialog.get_by_text("Grandma").bounding_box())["height"] < 40
        await dialog.get_by_role("button", name="Remove").last.click()
        await expect(dialog.get_by_role("listitem")).to_have_count(1)
        left = ["Ann", "Grandma Wilhelmina (guest)", "Ray"]
        assert [one.name for one in club.table().people] == left

        await dialog.get_by_role("button", name="Withdraw the link").click()
        await expect(dialog).to_contain_text("No link is open")
        assert "no longer works" in (await Phone(club).open(link)).words

        await dialog.get_by_role("button", name="New phone").click()
        await page.goto(await dialog.get_by_role("textbox", name="The link").input_value())
        await page.get_by_role("button", name="I am Grandma").click()
        await expect(page.get_by_text("You are in. Waiting for Ann to start.")).to_be_visible()
        assert "signed out" in (await gran.open("me")).words
        link_to_table = page.url

        await page.goto(await club.bot.web.link(web.actor(club, namesake), table_id))
        await expect(page.locator("#door .gold")).to_have_text("Stay a guest")
        await page.get_by_role("button", name="We are the same person").click()
        await expect(page.get_by_text("is still playing")).to_be_visible()
        await page.goto(link_to_table)

        await page.get_by_role("button", name="Leave…").click()
        await dialog.get_by_role("button", name="Leave").click()
        await page.get_by_role("link", name="Your games").click()
        await expect(page.get_by_role("heading", name="Your games")).to_be_visible()


async def test_a_nights_page_takes_its_guest_to_the_table(club):
    evening = Evening(club)
    await evening.open(3, hands=1)
    link = link_in(await invite(club, evening.organiser, evening.board()))
    async with web.chromium() as browser, web.tab(browser, link, "small") as page:
        assert await web.violations(page) == []
        await sit_down(page, link, "Gran")
        await expect(page.get_by_role("status")).to_contain_text("You are in")
        assert await web.violations(page) == []
        await evening.organiser.click(evening.board(), label="Start")
        await look(page)
        await page.get_by_role("button", name="Options").click()
        await page.get_by_role("link", name="Your data").click()
        await expect(page.get_by_role("heading", name="Hello, Gran")).to_be_visible()
