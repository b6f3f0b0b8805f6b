"""A night's pages: their links from Discord, and the pages in a browser."""

import html
import re

from tests.support.club import buttons_of, text_of
from tests.support.guests import Phone
from tests.support.web import url_in


async def wall_screen(evening):
    screen = await evening.manage()
    if "Wall and phones" not in buttons_of(screen):
        screen = await evening.organiser.click(screen.response, label="More")
    return await evening.organiser.click(screen.response, label="Wall and phones")


async def wall_links(evening):
    """The wall's, and then its QR code's if it has one."""
    return re.findall(r"<(http\S+)>", text_of(await wall_screen(evening)))


async def organisers_link(evening):
    screen = await wall_screen(evening)
    return url_in(await evening.organiser.click(screen.response, label="Organiser's page"))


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
