"""The pages in WebKit and Firefox. Skipped unless asked for: docs/architecture.md says how."""

import json
import os

import pytest

from tests.e2e.test_night_pages import organising, scores, with_names
from tests.e2e.test_web_layout import FAULTS, SIZES, all_scenes
from tests.support import web
from tests.support.felt import SOCKET
from tests.support.guests import invite, link_in
from tests.wire.process import until

pytestmark = [
    pytest.mark.web,
    pytest.mark.skipif(not os.environ.get("OTHER_BROWSERS"), reason="set OTHER_BROWSERS=1"),
]
DRAWN = """!document.getAnimations().some((one) => one.effect.target.matches(".card"))
  && [...document.querySelectorAll(".hand use")].every((part) => part.getBBox().width)"""


@pytest.fixture
def still():
    return False


@pytest.fixture(params=["webkit", "firefox"])
async def phone(club, request, still, tmp_path):
    from tests.support.other_browsers import window_of

    async with window_of(request.param, tmp_path, still=still) as window:
        await window.resize(320, 568)
        yield window


async def sit_down(club, phone):
    (ann,) = club.people(1)
    await club.seat([ann], players=2, target=1)
    link = link_in(await invite(club, ann))
    await phone.open(link)
    await phone.type("[name=name]", "Gran")
    await phone.press("Sit down")
    await phone.sees("Waiting for Ann")
    return ann, link


async def test_a_guests_game_across_a_restart(club, phone, tmp_path):
    """It leaves screenshots, to be looked at."""
    ann, link = await sit_down(club, phone)
    await phone.open(link)  # The cookie leads back to the seat.
    await phone.press("React", "Hello!")
    await phone.sees("You: Hello!")
    await phone.screenshot(tmp_path / "lobby.png")
    await phone.run(web.TAP_FREELY)
    club.rig(["9S TS 9C TC QC", "JH JD AH KH QH"], up="9H", players=2)
    await ann.click(club.table_message(), label="Start")

    taps = 0
    while True:
        await club.play([ann], until=lambda table: table.game.turn == 1)
        if (table := club.table()) is None:
            break
        await phone.wait_for("document.title.startsWith('Your turn')")
        await phone.wait_for(DRAWN)
        await phone.screenshot(tmp_path / f"turn-{taps}.png")
        await phone.tap(web.MOVES)
        await until(lambda t=table: not club.table() or club.table().decision > t.decision)
        await club.env.settle()
        if (taps := taps + 1) == 2:
            await club.bot.close()
            await phone.sees("Reconnecting")
            # A card is drawn without asking the server.
            await phone.run("const u = document.querySelector('.hand use'); u.after(u.cloneNode())")
            await phone.wait_for(DRAWN)
            await club.restart()
            await phone.wait_for("!document.querySelector('.offline').textContent")
    assert taps > 2
    await phone.sees("Unrated")
    await phone.screenshot(tmp_path / "result.png")
    await phone.press("Rematch")
    await phone.sees("Held for Ann")
    await phone.press("Leave…", "Leave", "Your games", "Your data", "Delete my data")
    await phone.press("Delete everything")
    await phone.sees("has been deleted")


async def test_a_nights_score_is_entered(club, phone):
    evening, _, door = await with_names(club)
    organiser, desk = await organising(evening)
    await phone.open(door)
    await phone.press("Ann", "That is me")
    await phone.sees("Your table will show here")
    await organiser.post(desk, do="seat", round=0)
    await phone.type("[name^=points][name$='-0']", "70")
    await phone.type("[name^=points][name$='-1']", "5")
    await phone.open(await phone.run("return location.href"))
    await phone.press("Send the score")
    await phone.sees("Is table 1 right?")
    await phone.press("Change it")
    await phone.type("[name^=points][name$='-0']", "7")
    await club.bot.close()
    await phone.press("Send the score")
    await phone.sees("kept on this phone")
    await evening.restart()
    await phone.sees("Entered by Ann")
    assert await scores(evening) == [(7, 5)]


@pytest.mark.parametrize("still", [True])
async def test_nothing_covers_anything(club, phone):
    await sit_down(club, phone)
    # It reconnects, now to a socket that the test feeds.
    await phone.run(f"{SOCKET}; dispatchEvent(new Event('offline'))")
    await phone.wait_for("!!window.feed")
    scenes, faults = json.dumps(all_scenes()), []
    for width, height in SIZES:
        await phone.resize(width, height)
        found = await phone.run(f"return ({FAULTS})(arguments[0])", scenes)
        faults += [f"{width}x{height} {fault}" for fault in dict.fromkeys(found)]
    assert not faults, "\n".join(faults)
