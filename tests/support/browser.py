"""A channel in a real browser: for screenshots, and for playing the demo."""

import shutil
from contextlib import asynccontextmanager
from unittest.mock import patch

from playwright.async_api import async_playwright

from bot.chat.delivery.payloads import deliver
from bot.demo.preview import LivePreview

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
#: The first two draw an address bar for each window, which costs as much as the page. The rest
#: are from Playwright's own list, which this one replaces: most would go to the network.
_UNWANTED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,AimEnabled,DestroyProfileOnBrowserClose,HttpsUpgrades,"
    "HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,"
    "OptimizationHints,PaintHolding,PreconnectToSearch,SkipListAccountsWithoutGaiaCookies,Translate"
)
PHONE = 390
#: The moves on offer: a panel's last row is its tools.
MOVES = (
    ".channel-message:has(strong:has-text('Your turn')) "
    ".component-row:not(:last-child) button:enabled"
)
ONLY_THE_CHAT = """
#toolbar, #channel-composer, .timeline-day-divider, .history-button
  { display: none !important }
#channel-message-list { padding: 12px 0 }
"""
_DRAWN = """() => window.simcordPreview?.ready
  && [...document.querySelectorAll('#channel-message-list img')].every(image => image.complete)"""


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        flags = [f"--disable-features={_UNWANTED}"]
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
        try:
            yield browser
        finally:
            await browser.close()


@asynccontextmanager
async def open_page(url, width=PHONE, height=844, scale=1):
    async with chromium() as browser:
        page = await browser.new_page(
            viewport={"width": width, "height": height}, device_scale_factor=scale, bypass_csp=True
        )
        await page.goto(url)
        await drawn(page)
        yield page


async def drawn(page):
    await page.wait_for_function(_DRAWN, timeout=120_000)


async def type_command(page, command):
    """As a person does: the first Enter picks the command, and the second sends it."""
    await page.locator("#channel-composer-input").click()
    await page.keyboard.type(command)
    await page.locator(".command-entry.is-active").wait_for()
    await page.keyboard.press("Enter")
    await page.keyboard.press("Enter")


async def capture(page, path=None, last=None):
    """A PNG of the chat alone: all of it, or its `last` few messages."""
    older = f".channel-message:nth-last-child(n+{last + 1}) {{ display: none }}" if last else ""
    await page.add_style_tag(content=ONLY_THE_CHAT + older)
    chat = page.locator("#channel-message-list")
    height = round((await chat.bounding_box())["height"]) + 400
    await page.set_viewport_size({"width": page.viewport_size["width"], "height": height})
    await page.wait_for_function(f"window.simcordPreview.geometry.app.height == {height}")
    await drawn(page)
    return await chat.screenshot(path=path)


@asynccontextmanager
async def showing(club, screens):
    """A phone's page with these screens on it, a message each."""
    viewer, channel = club.person("Viewer"), club.guild.create_text_channel("screens")
    for screen in screens:
        with club.as_bot():
            await deliver(club.bot.get_partial_messageable(channel.id).send, screen, editing=False)
        # Far enough apart for each to have its own heading, as a panel has.
        club.env.backend.advance_clock(3600)
    with patch("simcord.preview._snapshot.HISTORY_WINDOW_SIZE", len(screens)):
        async with (
            LivePreview(club.env, channel, [viewer], club.bot.faces) as preview,
            open_page(preview.url) as page,
        ):
            yield page


async def screenshot(env, channel, viewer, path=None, *, last=None, width=PHONE, scale=2):
    """The channel as `viewer` sees it on a phone, private messages and card emojis included."""
    async with (
        LivePreview(env, channel, [viewer], env.bot.faces) as preview,
        open_page(preview.url, width, scale=scale) as page,
    ):
        return await capture(page, path, last)
