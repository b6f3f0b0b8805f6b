"""The card table in chromium, against the real process."""

import re
import signal

import pytest
from playwright.async_api import expect

from tests.support import web
from tests.support.browser import CHROMIUM
from tests.wire import saved
from tests.wire.pages import link_for, web_settings
from tests.wire.players import Made, Tally, parties
from tests.wire.process import until

#: Another player's turn is headed by their name alone.
TURN_OR_END = re.compile(r"^(?!Shuffling|Your last card|Waiting)\S")


@pytest.mark.skipif(not CHROMIUM, reason="no chromium on the PATH")
async def test_one_on_the_page_and_one_in_discord_play_a_game_through_a_kill(bot):
    bot.settings |= web_settings() | {"EUCHRE_LOG_LEVEL": "DEBUG"}
    (party,) = parties(bot.discord, 1, Tally(), size=2, players=2, target=3)
    ann, bob = party.people
    await bot.start()
    while not party.turn():
        await party.catch_up()
    link, panels, taps = await link_for(party, ann), party.channel.panels, []
    party.people, party.options = [bob], {}

    def bobs_moves():
        return panels[bob].buttons("m:")

    async with web.chromium() as browser, web.tab(browser, link) as page:
        room, killed = page.locator("euchre-felt"), False
        while True:
            await page.locator("euchre-table:not(.waiting) .lead", has_text=TURN_OR_END).wait_for()
            said = await page.locator(".lead").inner_text()
            decision = int(await room.get_attribute("data-decision"))
            if said == "Game over":
                break
            if said != "Your turn":
                await until(lambda at=decision: f":{at}:" in "".join(bobs_moves()))
                await party.click(panels[bob], bob, bobs_moves()[-1])
            elif not killed and await page.locator(".hand .card").count() == 3:
                # The tap is on its way to a process that will never read it.
                bot.process.send_signal(signal.SIGSTOP)
                await web.tap(page.locator(web.MOVES).first)
                killed = await bot.stop(signal.SIGKILL)
                await expect(page.locator(".offline")).to_contain_text("Reconnecting")
                await bot.start()
                await expect(page.locator(".offline")).to_be_empty()
                await expect(room).to_have_attribute("data-decision", str(decision))
                await party.catch_up()
                continue
            else:
                move = page.locator(web.MOVES).last
                card = await move.get_attribute("data-card")
                verb = card and (await move.get_attribute("aria-label")).split(":")[0].lower()
                taps.append(
                    Made(
                        1,
                        decision,
                        f"{verb} {card}" if card else await move.get_attribute("data-move"),
                    )
                )
                await web.tap(move)
            await expect(room).not_to_have_attribute("data-decision", str(decision))
        await expect(page.get_by_role("dialog")).to_contain_text("win")
        (cookie,) = await page.context.cookies()

    assert killed
    assert min(len(taps), len(party.tally.moves)) >= 8
    assert await saved.lost_moves(bot.database, taps + party.tally.moves) == []
    assert saved.count(bot.database, "games") == 1
    assert bot.faults_logged() == []
    assert link.partition("#")[2] not in bot.log
    assert cookie["value"] not in bot.log
