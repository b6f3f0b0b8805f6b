"""A guest's phone, without a browser: it follows links, posts forms, and keeps its cookie."""

import asyncio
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
        #: Its other cookies.
        self.passes = {}
        self.home = URL(club.settings.web_address)

    async def ask(self, *request, **options):
        answer = await self._send(*request, **options)
        await self.club.env.settle()
        return answer

    async def tap_twice(self, address, second=None, **form):
        """The second is sent before the first is answered. `second` gets its answer, if given."""
        phones = (self, second or self)
        answers = await asyncio.gather(*(one._send("POST", address, form) for one in phones))
        await self.club.env.settle()
        return answers

    async def _send(self, method, address, form=None, origin=None):
        cookies = "; ".join(map("=".join, (self.passes | {COOKIE: self.cookie}).items()))
        headers = {"Cookie": cookies, "Origin": origin or str(self.home.origin())}
        url = self.home.join(URL(address))
        async with aiohttp.request(
            method, url, data=form, headers=headers, allow_redirects=False
        ) as got:
            self.passes |= {name: one.value for name, one in got.cookies.items()}
            self.cookie = self.passes.pop(COOKIE, self.cookie)
            return Answer(got.status, await got.text(), got.headers.get("Location"))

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
