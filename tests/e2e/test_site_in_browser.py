"""The pages round the live table, in chromium."""

import pytest
from playwright.async_api import expect

from bot.thinking import warming
from euchre.cards import card_name
from euchre.rules import Rules
from tests.support import web
from tests.support.browser import CHROMIUM
from tests.support.study import blundered

pytestmark = [pytest.mark.web, pytest.mark.skipif(not CHROMIUM, reason="no chromium on the PATH")]

#: The page does not scroll sideways, the felt holds all of itself, and every picture has loaded.
FITS = """() => document.documentElement.scrollWidth <= innerWidth
  && [...document.querySelectorAll(".room")].every((it) => it.scrollHeight <= it.clientHeight + 1)
  && [...document.images].every((image) => image.naturalWidth)"""

#: The second tap overtakes the first, which is no failure. Returns what the felt then says.
TWICE = """(link) => {
  link.click(), link.click();
  return document.querySelector(".refusal")?.textContent;
}"""


async def sound(page):
    assert await page.evaluate(FITS), page.url
    assert await web.violations(page) == []


async def follow(page, name):
    await page.get_by_role("link", name=name, exact=True).first.click()


async def test_a_member_studies_and_looks_back_on_the_smallest_phone(club):
    warming.wait()
    ann = club.person("Ann" + "W" * 29)
    for _ in range(5):
        await blundered(club, ann)
    link = await club.bot.web.link(
        web.actor(club, ann), await web.host(club, [ann], Rules.of({"target": 1}))
    )
    async with web.chromium() as browser, web.tab(browser, link, "small") as page:
        main, home = page.locator("main"), club.settings.web_address
        await expect(page.locator(".hand")).to_be_visible()
        await page.goto(home)
        await expect(page.get_by_role("link", name="Open table")).to_be_visible()
        await sound(page)
        devtools = await page.context.new_cdp_session(page)
        manifest = await devtools.send("Page.getAppManifest")
        assert not manifest["errors"] and manifest["manifest"]["startUrl"] == f"{home}/games"
        for icon in manifest["manifest"]["icons"]:
            assert (await page.request.get(icon["url"])).headers["content-type"] == "image/png"

        await follow(page, "Review")
        await follow(page, "Try it again")
        await expect(page.locator(".choices")).to_be_visible()
        assert "five trumps" not in await page.content()
        await sound(page)
        await page.set_viewport_size({"width": 667, "height": 320})
        for part in (".story", ".choices", ".hand"):
            await expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        await page.set_viewport_size({"width": 320, "height": 568})
        await page.get_by_role("button", name="Go alone").click()
        await expect(main).to_contain_text("Go alone: right.")
        await follow(page, "See all the cards")
        await expect(page.locator(".open-hand .chip")).to_have_count(15)
        await expect(page.locator(".avatar svg")).to_have_count(3)
        assert await page.get_by_role("link", name="Next", exact=True).evaluate(TWICE) is None
        await expect(page.locator(".trick .card")).to_have_count(1)
        await sound(page)

        await page.goto(f"{home}/study/insights")
        await expect(page.locator(".chart")).to_be_visible()
        await page.wait_for_load_state()
        await sound(page)
        await follow(page, "Puzzles for it")
        await page.get_by_role("button", name="Pass").click()
        await expect(main).to_contain_text("Not quite")
        await sound(page)
        await follow(page, "Next")
        await expect(page.locator(web.MOVES).first).to_be_visible()

        await page.goto(f"{home}/study/hand")
        for card in ("JH", "9C", "9C", "JD", "AH", "KH", "QH", "9H"):  # The second 9C is put back.
            await page.get_by_role("button", name=card_name(card)).click()
        await page.get_by_label("Your seat").select_option("Second seat")
        await page.get_by_text("Tap each move in turn").click()
        for key in ("Pass", "Order up", "Take back"):
            await page.get_by_role("button", name=key).click()
        await sound(page)
        await page.get_by_role("button", name="What should I do?").click()
        await expect(main).to_contain_text("Best: Go alone")
        await expect(main).to_contain_text("Right passed.")
        await sound(page)
