"""With no Discord at hand: the lobby, the ways out of a game, a rematch, and reactions."""

import pytest
from playwright.async_api import expect

from bot.features.play.reactions import REACTIONS
from bot.features.play.screens.delivery.panels import READING_TIME
from bot.tables.setup import Status
from euchre.ai.levels import Level
from euchre.rules import Rules
from tests.support import web
from tests.support.browser import CHROMIUM
from tests.support.club import hand_scored, text_of
from tests.wire.pages import Page
from tests.wire.process import until

pytestmark = pytest.mark.web


async def link(club, person):
    return await club.bot.web.link(web.actor(club, person), club.table().id)


@pytest.mark.skipif(not CHROMIUM, reason="no chromium on the PATH")
async def test_from_the_lobby_to_a_rematch_on_one_page(club):
    ann, bob = people = club.people(2)
    await club.seat(people)
    async with (
        web.chromium() as browser,
        web.tab(browser, await link(club, ann), "small") as page,
        Page(await link(club, bob)) as other,
    ):
        dialog = page.get_by_role("dialog")

        async def press(*names):
            for name in names:
                await page.get_by_role("button", name=name, exact=True).last.click()

        await expect(page.get_by_role("listitem").first).to_contain_text("AnnYou · Host")
        await page.evaluate("window.neverReloaded = true")
        await page.get_by_label("Computer in seat 3").select_option("beginner")
        await press("Sit here", "Change the rules")
        await dialog.get_by_label("Start from a preset").select_option("Michigan")
        await expect(dialog.get_by_label("Stick the dealer")).to_be_checked()
        await dialog.get_by_label("Benny").check()
        await other.until(lambda: "Benny" in other.table["rules"])
        await dialog.get_by_label("Timer").select_option("0")
        assert await web.violations(page) == []
        await press("Done")
        await expect(page.get_by_label("Rules").first).to_contain_text("A joker is the highest")
        assert await web.violations(page) == []
        await press("Start")
        await other.until(lambda: other.table["hand"])
        table = club.table()
        assert (table.seat_of(ann.id), table.seats[2].level, table.timer) == (3, Level.BEGINNER, 0)
        assert table.rules == Rules.of({"stick_the_dealer": True, "benny": True})

        await other.ask("react", "heard", reaction="Nice!")
        await expect(page.locator(".notes")).to_contain_text("Bob: Nice!")
        await press("React", "Thanks!")
        await other.until(lambda: other.latest["heard"]["words"] == "Thanks!")
        await press("Options")
        assert "Discord" not in await page.locator("body").text_content()
        await dialog.get_by_label("Mute reactions").check()
        await press("Pause")
        await other.until(lambda: other.table["stopped"])
        await other.ask("react", "heard", reaction="Hello!")
        await press("Resume")
        await other.until(lambda: not other.table["stopped"])
        assert "Hello!" not in await page.locator("euchre-felt").text_content()

        for person in people:
            await person.slash(club.channel, "euchre hand")
        await club.play(people, until=hand_scored)
        await other.send("concede")
        await expect(page.locator(".notes")).to_contain_text("Bob offers to concede")
        await press("Concede…")
        await expect(dialog).to_contain_text("A loss for your side")
        assert club.table().status is Status.PLAYING
        await press("Concede")
        await expect(dialog).to_contain_text("You and Bob conceded")

        await other.ask("rematch", "next")
        await expect(dialog).to_contain_text("A rematch is waiting")
        await press("Close", "Join the rematch")
        await expect(page.get_by_role("listitem").filter(has_text="Host")).to_contain_text("Bob")
        assert page.url.endswith(f"?table={club.table().id}")
        await press("Leave…", "Leave")
        await expect(page.get_by_role("button", name="Join")).to_be_visible()
        assert club.table().seat_of(ann.id) is None
        assert await page.evaluate("window.neverReloaded")


async def test_the_lobby_refuses_what_it_does_not_offer(club):
    ann, bob = people = club.people(2)
    await club.seat(people)
    async with Page(await link(club, ann)) as host, Page(await link(club, bob)) as other:
        assert other.you["lobby"]["menus"] == []
        before = club.table()
        for page, do, fields, why in [
            (other, "edit", {"field": "form", "values": ["pepper 4"]}, "host"),
            (other, "level", {"seat": 2, "level": "club"}, "host"),
            (other, "sit", {"seat": 0}, "not free"),
            (other, "sit", {"seat": -1}, "not free"),
            (host, "edit", {"field": "timer", "values": ["1"]}, "not offered"),
            (host, "edit", {"field": "length", "values": []}, "not offered"),
            (host, "edit", {"field": "house", "values": ["benny", "no_trump"]}, "not allowed with"),
        ]:
            assert why in (await page.ask(do, "refused", **fields))["words"]
        assert club.table().revision == before.revision

        await host.ask("start", "table")
        assert "already started" in (await other.ask("leave", "refused", lobby=True))["words"]


async def test_a_reaction_reaches_panels_that_want_it_and_not_the_channel(club):
    ann, bob, cat, onlooker = club.people(4)
    await club.start([ann, bob, cat])
    await cat.click(club.panel(cat), label="More")
    await cat.click(club.panel(cat), label="Reactions: on")
    await cat.click(club.panel(cat), label="Back")
    async with Page(await link(club, ann)) as page, Page(await link(club, onlooker)) as watching:
        public = [text_of(message) for message in club.public()]
        await page.ask("react", "heard", reaction="Sorry, partner")
        await until(lambda: "**Ann:** Sorry, partner" in text_of(club.panel(bob)))
        await club.env.settle()
        assert "Sorry" not in text_of(club.panel(cat))
        assert [text_of(message) for message in club.public()] == public
        assert "who sit" in (await watching.ask("react", "refused", reaction="Nice!"))["words"]

        for _ in range(REACTIONS.burst - 1):
            await page.ask("react", "heard", reaction="Nice!")
        assert "Slow down" in (await page.ask("react", "refused", reaction="Nice!"))["words"]
        await club.env.advance_time(READING_TIME + 1)
        await page.move()
        await until(lambda: "Nice!" not in text_of(club.panel(bob)))
        assert "out of date" in (await page.ask("react", "barred", reaction="Lead trump"))["title"]


async def test_bids_are_offered_lowest_first(club):
    (ann,) = club.people(1)
    await web.host(club, [ann], Rules.of({"game": "bid", "deck": 48}))
    async with Page(await link(club, ann)) as page:
        await page.until(lambda: page.moves)
        assert page.moves == ["pass", *(f"bid {n}" for n in range(3, 13)), "bid moon"]
