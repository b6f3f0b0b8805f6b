"""The card table in the browser: links from a club, and the real page in chromium."""

from contextlib import asynccontextmanager

from axe_playwright_python.async_playwright import Axe
from playwright.async_api import expect

from bot.tables.commands import Actor, Join, NewTable, Start
from bot.tables.setup import Person
from euchre.ai.levels import Level
from tests.support.browser import chromium as chromium
from tests.support.club import open_club, parts_of
from tests.wire.process import free_port

expect.set_options(timeout=30_000)

SIZES = {
    "small": (320, 568),
    "phone": (390, 844),
    "small on its side": (568, 320),
    "phone on its side": (844, 390),
    "tablet": (820, 1180),
    "desktop": (1366, 768),
}
#: A card or a button that makes a move at one tap.
MOVES = ".hand [aria-disabled=false], .choices [data-move]"
_TURN_OR_END = """() => document.querySelector('euchre-table:not(.waiting) .lead')
  ?.textContent.match(/^(Your turn|Game over)$/)?.[0]"""
#: The page ignores a move that comes hard on another. With this, any two are far enough apart.
TAP_FREELY = """{
  const { get } = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
  const stretched = { get() { return get.call(this) * 1e4 } };
  Object.defineProperty(CustomEvent.prototype, "timeStamp", stretched);
}"""


def open_web_club(path, **options):
    return open_club(path, **{"web_port": free_port()} | options)


def url_in(reply):
    return next(part["url"] for part in parts_of(reply) if "url" in part)


async def link(club, person, channel=None):
    """**Watch** is on the public table. A player who presses it gets their own seat."""
    return url_in(await person.click(club.table_message(channel), label="Watch"))


def actor(club, person, channel=None):
    return Actor(Person(person.id, person.name), club.guild.id, (channel or club.channel).id)


async def host(club, people, rules, channel=None, *, timer=0, practice=False):
    """Straight through the manager, with club computers in the other seats. Returns its id."""
    tables, first = club.bot.tables, actor(club, people[0], channel)
    wanted = NewTable(rules, (Level.CLUB,) * rules.players, timer, 0, practice)
    with club.as_bot():
        table_id = (await tables.host(first, wanted)).id
        for person in people[1:]:
            await tables.submit(table_id, actor(club, person, channel), Join())
        await tables.submit(table_id, first, Start())
    await club.env.settle()
    return table_id


@asynccontextmanager
async def tab(
    browser, url, size="phone", *, motion="reduce", tap_freely=True, confirm=True, **options
):
    """In a browser profile of its own. An error in the page, such as a breach of its
    Content-Security-Policy, fails the test."""
    width, height = SIZES[size]
    viewport = {"width": width, "height": height}
    context = await browser.new_context(viewport=viewport, reduced_motion=motion, **options)
    if tap_freely:
        await context.add_init_script(TAP_FREELY)
    page, errors = await context.new_page(), []
    page.on("pageerror", lambda error: errors.append(error.stack))
    page.on("console", lambda said: "Policy" in said.text and errors.append(said.text))
    try:
        await (open_seat(page, url) if confirm and "#" in url else page.goto(url))
        yield page
    finally:
        await context.close()
        assert errors == []


async def open_seat(page, link):
    """In a browser that is not yet signed in."""
    await page.goto(link)
    await page.get_by_role("button", name="Open my seat").click()


async def resize(page, size):
    width, height = SIZES[size]
    await page.set_viewport_size({"width": width, "height": height})


async def tap(target):
    """Near its corner, which is all that shows of a card in a full hand."""
    await target.click(position={"x": 12, "y": 18}, force=True)


async def turn_or_end(page):
    """Wait for the viewer's turn. False if the game ends first."""
    # By default it would look at each frame, and so keep the browser drawing them.
    found = await page.wait_for_function(_TURN_OR_END, polling=20)
    return await found.json_value() == "Your turn"


async def violations(page):
    """What axe finds, with every rule on."""
    found = (await Axe().run(page)).response["violations"]
    return [(each["id"], node["html"]) for each in found for node in each["nodes"]]
