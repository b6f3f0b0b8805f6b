"""`euchre-bot demo` as a newcomer meets it."""

import asyncio
import os
import re
import signal
import socket
import sys
from contextlib import asynccontextmanager
from subprocess import PIPE

import pytest
from playwright.async_api import expect

from bot.cli import main
from bot.demo.preview import SHOWN
from bot.demo.world import open_demo
from bot.settings import Settings
from tests.support import web
from tests.support.browser import CHROMIUM, MOVES, drawn, open_page, type_command


@asynccontextmanager
async def demo_process(folder, *arguments):
    """Run in `folder`, which is also where it keeps temporary files."""
    settings = {
        "EUCHRE_PACE": "0",
        "EUCHRE_DATABASE": str(folder / "real.db"),
        "TMPDIR": str(folder),
    }
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", "import sys, bot.cli; sys.exit(bot.cli.main())"),
        *("demo", "--no-browser", *arguments),
        cwd=folder,
        env=os.environ | settings | {"PYTHONPATH": os.pathsep.join(sys.path)},
        stdout=PIPE,
        stderr=PIPE,
    )
    try:
        async with asyncio.timeout(300):
            yield process
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()


async def address_of(process):
    async for line in process.stdout:
        if found := re.search(r"http://127\.0\.0\.1:\S+", line.decode()):
            return found[0]
    raise AssertionError(await process.stderr.read())


async def stop(process, number, folder):
    process.send_signal(number)
    _, errors = await process.communicate()
    assert (process.returncode, errors.decode()) == (0, "")
    assert list(folder.iterdir()) == []


@pytest.mark.skipif(not CHROMIUM, reason="no chromium on the PATH")
async def test_a_newcomer_plays_a_whole_game_in_a_browser(tmp_path):
    async with demo_process(tmp_path) as process, open_page(await address_of(process)) as page:
        await expect(page.get_by_text("Let's play Euchre").last).to_be_attached()
        await page.get_by_role("button", name="Deal me in").click()
        for _ in range(6):
            move = page.locator(MOVES).first
            await move.wait_for()
            await drawn(page)
            await expect(move).to_be_in_viewport()
            await move.click(force=True)
            await drawn(page)
            assert not await page.evaluate("simcordPreview.lastAction.rejected")
        await page.locator(MOVES).first.wait_for()
        await drawn(page)
        await page.get_by_role("button", name="Open table").click()
        await page.context.add_init_script(web.TAP_FREELY)
        async with page.expect_popup() as opened:
            await page.get_by_role("link", name="Go to the card table").click()
        card_table = await opened.value
        await card_table.get_by_role("button", name="Open my seat").click()
        await card_table.emulate_media(reduced_motion="reduce")
        while await web.turn_or_end(card_table):
            # The last choice is to go alone, which makes for a short game.
            await web.tap(card_table.locator(web.MOVES).last)
        await card_table.close()
        await expect_soon(page.get_by_role("button", name="Rematch"))
        await drawn(page)
        assert await page.locator(".emoji-unavailable").count() == 0
        await type_command(page, "/leaderboard")
        await expect(page.locator(".channel-message").last).to_contain_text("provisional")
        await stop(process, signal.SIGTERM, tmp_path)
        await page.locator("#toolbar.is-cut-off").wait_for()


@pytest.mark.skipif(not CHROMIUM, reason="no chromium on the PATH")
async def test_menus_follow_an_edit_and_a_reload_keeps_the_viewer(tmp_path):
    async with open_demo(Settings(tmp_path / "demo.db")) as demo, open_page(demo.url) as page:
        chat, viewer = page.locator("#channel-message-list"), page.locator("#viewer-picker")
        await viewer.select_option(label="Friend")
        await page.wait_for_function("simcordPreview.lastAction?.settlement == 'settled'")
        await drawn(page)
        await type_command(page, "/euchre start")
        await chat.get_by_role("button", name="Join").wait_for()
        await chat.get_by_role("button", name="Rules", exact=True).last.click()
        editor = chat.locator(".channel-message", has_text="Timer:").last
        presets, house = (editor.locator(".preview-select").nth(n) for n in (0, 3))
        await presets.locator(".select-trigger").click()
        await presets.get_by_role("option", name="British").click()
        await expect(house.locator(".select-trigger")).to_contain_text("Benny")
        await expect(presets.locator(".select-trigger")).to_contain_text("Start from a preset")
        await house.locator(".select-trigger").click()
        await house.get_by_role("option", name="Going under").click()
        await house.locator(".select-trigger").click()
        rules = editor.locator(".component-container strong").first
        await expect(rules).to_contain_text(re.compile("(?=.*benny)(?=.*going under)", re.I))

        await page.reload()
        await expect(viewer.locator("option:checked")).to_have_text("Friend")
        await expect(house.locator(".select-trigger")).to_contain_text("Benny")


@pytest.mark.skipif(not CHROMIUM, reason="no chromium on the PATH")
async def test_one_click_shows_a_night_with_real_cards(tmp_path):
    async with open_demo(Settings(tmp_path / "demo.db")) as demo, open_page(demo.url) as page:
        await page.get_by_role("button", name="A night with real cards").click()
        links = [page.get_by_role("link", name=name) for name in ("The wall", "Your phone")]
        wall, phone = [await link.get_attribute("href") for link in links]
        await page.goto(wall)
        await expect(page.locator("h1")).to_have_text("Round 3 of 4")
        await expect(page.locator(".seating li")).to_have_count(24)
        await page.goto(phone)
        await expect(page.get_by_role("button", name="Send the score")).to_be_visible()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send the signal")
async def test_ctrl_c_ends_it_quietly_and_leaves_no_file(tmp_path):
    async with demo_process(tmp_path) as process:
        await address_of(process)
        await stop(process, signal.SIGINT, tmp_path)


async def test_a_port_in_use_is_one_clear_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        async with demo_process(tmp_path, "--port", str(port)) as process:
            _, errors = await process.communicate()
    assert process.returncode == 1
    assert errors.decode().splitlines() == [
        f"The demo could not start: preview could not bind port {port}"
    ]


def test_without_the_extra_it_says_how_to_install_it(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "simcord", None)
    assert main(["demo"]) == 1
    assert '".[demo]"' in capsys.readouterr().err


@pytest.mark.skipif(not CHROMIUM, reason="no chromium on the PATH")
async def test_a_visitor_plays_in_a_night_with_simulated_members(tmp_path):
    async with open_demo(Settings(tmp_path / "demo.db", 0)) as demo, open_page(demo.url) as page:

        async def press(name, role="button"):
            await page.get_by_role(role, name=name, exact=True).last.click()

        await type_command(page, "/night start")
        await expect_soon(page.get_by_text("7 players"))
        await press("Join")
        await expect_soon(page.get_by_text("8 players"))
        await press("Start")
        await press("My table")
        await press("Go to the table", "link")
        await expect_soon(page.get_by_text("Round 1 of 7, table"))
        await press("My hand")
        await expect_soon(page.locator(MOVES))
        await press("← #euchre")
        await expect_soon(page.get_by_text("Progressive night"))


@pytest.mark.skipif(not CHROMIUM, reason="no chromium on the PATH")
async def test_a_visitor_invites_a_guest(tmp_path):
    async with open_demo(Settings(tmp_path / "demo.db")) as demo, open_page(demo.url) as page:
        await page.get_by_role("button", name="Invite a guest").click()
        async with page.expect_popup() as opened:
            await page.get_by_role("link", name="/join/").click()
        phone = await opened.value
        await phone.get_by_label("Your name").fill("Gran")
        await phone.get_by_role("button", name="Sit down").click()
        await expect(page.get_by_text("Gran (guest)").last).to_be_attached()


async def expect_soon(locator):
    await expect(locator.last).to_be_visible(timeout=60_000)


@pytest.mark.skipif(not CHROMIUM, reason="no chromium on the PATH")
async def test_older_messages_are_a_button_away(tmp_path):
    async with open_demo(Settings(tmp_path / "demo.db")) as demo:
        (channel,) = demo.bot.guilds[0].text_channels
        for number in range(SHOWN):
            await channel.send(f"Message {number}")
        async with open_page(demo.url) as page:
            await expect(page.locator(".channel-message")).to_have_count(SHOWN)
            await page.locator(".history-button:visible").first.click()
            await expect(page.get_by_role("button", name="Deal me in")).to_be_attached()
