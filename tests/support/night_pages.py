"""A night's pages: their links from Discord, and the pages in a browser."""

import html
import re

from bot.features.nights.in_person.scores import Asker
from bot.features.nights.manager import NightManager
from bot.features.nights.room import InPerson
from bot.tables.setup import Person
from db.people import named
from tests.support.club import text_of
from tests.support.guests import Phone
from tests.support.web import url_in


async def wall_screen(evening):
    night = await evening.night()
    return await evening.club.force_click(
        evening.organiser, evening.board(), f"night-wall:{night.id}"
    )


async def wall_links(evening):
    """The wall's, and then its QR code's if it has one."""
    return re.findall(r"<(http\S+)>", text_of(await wall_screen(evening)))


async def organisers_link(evening):
    screen = await wall_screen(evening)
    return url_in(await evening.organiser.click(screen.response, label="Organiser's page"))


async def add_names(evening, names):
    """As the organiser would by pasting them."""
    club, night = evening.club, await evening.night()
    room = InPerson(club.bot.db, club.clock, club.bot.part(NightManager))
    with club.env._bot_scope():
        async with club.bot.db.transaction() as tx:
            people = [Person(await named(tx, club.guild.id, name), name) for name in names]
        await room.add(night.id, Asker(evening.organiser.id, "Organiser", organiser=True), people)
    await club.env.settle()


def on_offer(answer):
    """The names that can be picked, each with its value."""
    found = re.findall(r'<option value="(\d+)">(.*?)</option>', answer.text)
    return {html.unescape(name): value for value, name in found}


async def phone_of(club, door, name):
    """One that has picked the name, and the address of its page."""
    phone = Phone(club)
    answer = await phone.post(door, person=on_offer(await phone.open(door))[name])
    assert answer.to, answer.words
    return phone, answer.to


async def look(page):
    """Without waiting for the page's next look."""
    await page.evaluate("dispatchEvent(new Event('online'))")


async def type_score(within, *points):
    for field, number in zip(await within.locator("[name^=points]").all(), points, strict=True):
        await field.fill(str(number))


async def press(page, label):
    """And wait for its answer."""
    async with page.expect_response(lambda response: response.request.method == "POST"):
        await page.get_by_role("button", name=label, exact=True).click()
