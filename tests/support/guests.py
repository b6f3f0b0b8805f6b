"""A guest's phone, without a browser: it follows links, posts forms, and keeps its cookie."""

import html
import re
from typing import NamedTuple

import aiohttp
from yarl import URL

from tests.support.club import parts_of, text_of
from tests.wire.pages import COOKIE, Page


def link_in(reply):
    return re.search(r"<(http\S+)>", text_of(reply))[1]


async def invite(club, host, message=None):
    """The host's private answer."""
    return await host.click(message or club.table_message(), label="Invite")


async def pick(person, screen, label):
    """Choose an option by its label, in whichever menu has it."""
    for menu in parts_of(screen):
        for option in menu.get("options", ()):
            if option["label"] == label:
                values, menu_id = [option["value"]], menu["custom_id"]
                return await person.select(screen.response, values, custom_id=menu_id)
    raise AssertionError(f"No menu offers {label}")


class Answer(NamedTuple):
    status: int
    text: str
    #: Where it leads, if anywhere.
    to: str | None

    @property
    def words(self):
        return html.unescape(" ".join(re.sub(r"<[^>]*>", " ", self.text).split()))


class Phone:
    def __init__(self, club):
        self.club, self.cookie = club, ""
        self.home = URL(club.settings.web_address)

    async def ask(self, method, address, form=None, origin=None):
        headers = {"Cookie": f"{COOKIE}={self.cookie}", "Origin": origin or str(self.home.origin())}
        url = self.home.join(URL(address))
        async with aiohttp.request(
            method, url, data=form, headers=headers, allow_redirects=False
        ) as got:
            if COOKIE in got.cookies:
                self.cookie = got.cookies[COOKIE].value
            answer = Answer(got.status, await got.text(), got.headers.get("Location"))
        await self.club.env.settle()
        return answer

    async def open(self, address):
        return await self.ask("GET", address)

    async def post(self, address, **form):
        return await self.ask("POST", address, form)

    def page(self, table_id):
        page = Page(str(self.home), cookie=self.cookie)
        page.table_id = table_id
        return page


async def guest(club, link, name):
    phone = Phone(club)
    answer = await phone.post(link, name=name)
    assert answer.to, answer.words
    return phone
