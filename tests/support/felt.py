"""The real page with no table behind it: a test feeds it the frames that a table would send."""

from contextlib import asynccontextmanager

import msgspec

from bot.features.play.pages.table import public_part, table_frame
from bot.tables.projection import project
from bot.web.socket_writer import encode
from tests.support import web

#: `feed(frame)` plays the server, and `sent` is all that the page has asked for.
SOCKET = """
window.sent = [];
window.looks = [];
window.WebSocket = class {
  static OPEN = 1;
  readyState = 1;
  constructor() {
    window.socket = this;
    window.feed = (frame) => this.onmessage?.({data: JSON.stringify(frame)});
    queueMicrotask(() => this.onopen?.());
  }
  send(text) {
    const message = JSON.parse(text);
    if (message.do !== "look") return sent.push({...message, at: Date.now()});
    looks.push(message.looking);
    queueMicrotask(() => feed({type: "here"}));
  }
  close() {}
}"""


def frame_of(table, viewer_id):
    seen = project(table, viewer_id)
    return msgspec.json.decode(encode(table_frame(seen, public_part(seen), table.waiting_since)))


@asynccontextmanager
async def fed_page(club, browser, size="phone", **options):
    async with web.tab(browser, "about:blank", size, **options) as page:
        await page.add_init_script(SOCKET)
        await page.goto(f"{club.bot.settings.web_address}/?table=1")
        await page.wait_for_function("() => window.feed")
        yield page


async def feed(page, *frames):
    await page.evaluate("(frames) => frames.forEach((frame) => feed(frame))", frames)
