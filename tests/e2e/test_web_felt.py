"""The felt by itself, fed the frames of a table."""

from itertools import islice
from random import Random

import pytest
from playwright.async_api import expect

from euchre.rules import Rules
from tests.support import web
from tests.support.browser import CHROMIUM
from tests.support.felt import fed_page, feed, frame_of
from tests.support.tables import tables_of

pytestmark = [pytest.mark.web, pytest.mark.skipif(not CHROMIUM, reason="no chromium on the PATH")]

NAMES = ["Ann", "Dad", "Cat", "Dan"]
#: With nothing of the live table round it.
ALONE = """async (position) => {
  const { Felt } = await import("./felt.js");
  const felt = new Felt();
  felt.toggleAttribute("still");
  felt.addEventListener("move", (event) => sent.push(event.detail));
  document.querySelector("main").replaceChildren(felt);
  felt.show(position);
}"""


def turns(wanted, **options):
    """The movers' frames of a game, where `wanted` holds of them."""
    for table in [*tables_of(Rules.of(options), Random(1), NAMES)][1:]:
        if (seat := table.game.turn) is not None and wanted(frame := frame_of(table, seat + 1)):
            yield frame


def leading(frame):
    hand = frame["table"]["hand"]
    return hand["tricksDone"] and not hand["trick"] and frame["you"]["choices"]


def following(frame):
    return frame["table"]["hand"]["trick"] and len(frame["you"]["choices"]) > 1


@pytest.fixture
async def page(club):
    async with web.chromium() as browser, fed_page(club, browser, tap_freely=False) as page:
        await page.clock.install(time=0)
        await page.clock.pause_at(3600)
        yield page


async def sent(page):
    return await page.evaluate("sent.splice(0)")


async def test_the_felt_draws_a_position_and_a_second_tap_plays_nothing(page):
    first, second = islice(turns(leading), 2)
    for frame, wait in (first, 500), (second, 500), (second, 1000):
        await feed(page, frame)
        await web.tap(page.locator(web.MOVES).first)
        await page.clock.run_for(wait)
    start, late = await sent(page)
    assert (late["decision"], late["at"] - start["at"]) == (second["table"]["decision"], 1000)

    leads = turns(leading, players=3)
    frame = next(each for each in leads if each["table"]["hand"]["maker"] != each["you"]["seat"])
    await page.evaluate(ALONE, frame)
    await page.clock.run_for(10_000)
    await expect(page.locator(".trick .card")).to_have_count(3)
    ally = NAMES[3 - frame["table"]["hand"]["maker"] - frame["you"]["seat"]]
    await expect(page.locator(".seat", has_text="Your ally")).to_contain_text(ally)
    card = page.locator(web.MOVES).first
    await web.tap(card)
    assert await sent(page) == [f"play {await card.get_attribute('data-card')}"]


async def test_the_page_checks_in_only_after_a_silence_or_when_its_viewer_has_gone(page):
    frame = next(turns(leading))

    async def looks_during(*pauses):
        await page.evaluate("looks = []")
        for seconds in pauses:
            await feed(page, frame)
            await page.clock.run_for(1000 * seconds)
        return await page.evaluate("looks")

    await page.evaluate("dispatchEvent(new Event('focus'))")
    assert await looks_during(14, 14) == []
    assert await looks_during(16) == [True]
    assert await looks_during(*[14] * 8) == [False]


async def test_an_only_card_is_played_after_the_players_own_kind_of_pause(page):
    game = turns(lambda frame: True, target=30)
    forced, free = filter(lambda frame: frame["you"]["onlyCard"], game), filter(following, game)

    async def wait_through(frame, milliseconds=15_000):
        began = await page.evaluate("Date.now()")
        await feed(page, frame)
        await page.clock.run_for(milliseconds)
        return [(move["move"], move["at"] - began) for move in await sent(page)]

    async def think(frame, milliseconds):
        assert await wait_through(frame, milliseconds) == []
        await web.tap(page.locator(web.MOVES).first)
        assert len(await sent(page)) == 1

    await think(next(forced), 15_000)
    await page.get_by_role("button", name="Options").click()
    await page.get_by_label("Play my only legal card").check()
    await page.get_by_role("button", name="Done").click()
    ((move, quick),) = await wait_through(frame := next(forced))
    assert (move, 1000 < quick < 9000) == (frame["you"]["choices"][0]["move"], True)

    await page.evaluate("socket.readyState = 0")
    assert await wait_through(next(forced), 9000) == []
    await page.evaluate("socket.readyState = 1")
    await page.clock.run_for(10_000)
    assert len(await sent(page)) == 1

    for frame in islice(free, 8):
        await think(frame, 12_000)
    ((_, slow),) = await wait_through(next(forced))
    assert 10_000 < slow < 14_000

    # Of someone who lets a turn go by, any card that came in time would be known as forced.
    assert await wait_through(next(free)) == await wait_through(next(forced)) == []
