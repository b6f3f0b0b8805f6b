"""The card table's real page, in chromium."""

import re

import pytest
from playwright.async_api import expect

from bot.web import limits
from bot.web.audience import Audience
from euchre.cards import card_name
from euchre.moves import parse_move
from euchre.rules import Rules
from tests.support import web
from tests.support.browser import CHROMIUM
from tests.support.club import text_of
from tests.support.games import written_deal
from tests.wire.pages import Page
from tests.wire.players import meanwhile
from tests.wire.process import until

pytestmark = [pytest.mark.web, pytest.mark.skipif(not CHROMIUM, reason="no chromium on the PATH")]

HOSTILE = "<img src=x onerror=alert(1)>"

#: Rules, the hands from seat 0, the up-card, and seat 0's first moves. The last seat deals.
KINDS = [
    ({"players": 2, "no_trump": True, "low_no_trump": True}, ["", "9C 9D 9S TC TD"], "9H",
     "pass, call L"),
    ({"players": 3}, [], "9H", "call H"),
    ({"players": 6}, [], "AS", "call S alone"),
    ({"going_under": True, "partners_best": True}, ["9C 9D TC TD JH"], "9H",
     "under 9C 9D TD, call H alone, discard TC"),
    ({"partners_best": True}, ["9C TC QC KC AC", "9S TS QS KS 9D", "JH JD AH KH AS"], "9H",
     "pass, give AC"),
    ({"game": "pepper"}, [], "", "bid big, call N"),
    ({"game": "bid", "deck": 48}, ["JH JH JD JD AH AH"], "", "bid moon, call H, play JH, play JH"),
]  # fmt: skip
#: What the page says once one of those moves is made.
SHOWN = {"call L": "Low cards win", "call N": "0 of 6 bid", "call S alone": "Hand 1 of 1"}
#: Notes that a tone was played, and plays none.
LISTEN = """() => Object.assign(OscillatorNode.prototype, {
  start: () => (window.rang = true), stop: () => {}}) && null"""


@pytest.fixture
async def browser():
    async with web.chromium() as browser:
        yield browser


async def make(page, move):
    """By tapping, as a player would."""
    cards, going_under = parse_move(move).cards, move.startswith("under")
    if not cards:
        await page.locator(f"[data-move='{move}']").click()
    if going_under:
        await page.get_by_role("button", name="Go under…").click()
    for card in cards:
        await web.tap(page.locator(f".hand [data-card='{card}'][aria-disabled=false]").first)
    if going_under:
        await page.get_by_role("button", name="Go under", exact=True).click()


async def test_each_kind_of_game_is_played_on_the_smallest_phone(club, browser):
    (ann,) = club.people(1)
    async with web.tab(browser, "about:blank", "small") as page:
        for options, hands, up, opening in KINDS:
            club.rig(hands, up, **options)
            table_id = await web.host(club, [ann], Rules.of(options | {"hands": 1}))
            link = await club.bot.web.link(web.actor(club, ann), table_id)
            await (web.open_seat(page, link) if page.url == "about:blank" else page.goto(link))
            for move in opening.split(", "):
                await web.turn_or_end(page)
                await make(page, move)
                if move in SHOWN:
                    await expect(page.locator("euchre-felt")).to_contain_text(SHOWN[move])
            while await web.turn_or_end(page):
                await web.tap(page.locator(web.MOVES).first)
            (hand,) = (await club.stored(table_id)).game.hands
            own = [
                str(m) for (seat, _), m in zip(hand.board.log, hand.moves, strict=True) if not seat
            ]
            assert ", ".join(own).startswith(opening)
            assert len(hand.board.tricks) == hand.board.rules.hand_size


async def test_a_whole_game_by_keyboard_is_announced_and_passes_axe(club, browser):
    ann, other = club.person("Ann"), club.person(HOSTILE)
    options = {"benny": True, "partners_best": True}
    club.deals.append(written_deal(Rules.of(options), 0, ["JH JD AH KH 9C"], "B"))
    table_id = await web.host(club, [ann, other], Rules.of(options | {"hands": 2}), timer=90)
    async with (
        web.tab(browser, await web.link(club, ann), "desktop", motion="no-preference") as page,
        Page(await web.link(club, other)) as opponent,
    ):
        with meanwhile([opponent.play()]):
            await web.turn_or_end(page)
            assert await page.locator(".hand .card").count() == 0
            await expect(page.locator(".seats")).to_contain_text(HOSTILE)
            assert await web.violations(page) == []
            await page.keyboard.press("ArrowRight")
            for _ in "CD":
                await page.keyboard.press("ArrowRight")
            await page.keyboard.press("Enter")
            await web.turn_or_end(page)
            for key in ("ArrowLeft", "Enter", "ArrowLeft", "ArrowLeft", "Enter"):
                await page.keyboard.press(key)
            await web.turn_or_end(page)
            assert [str(move) for move in club.table().game.hand.moves[:2]] == [
                "call H",
                "discard 9C alone",
            ]
            await expect(page.get_by_role("log")).to_contain_text("You called hearts.")
            await expect(page.get_by_role("log")).to_contain_text("Your turn.")
            while await web.turn_or_end(page):
                await page.keyboard.press("Enter")
            await expect(page.get_by_role("log")).to_contain_text("won the trick.")
            await expect(page.get_by_role("dialog")).to_contain_text(HOSTILE)
        assert (await club.stored(table_id)).game.hands_scored == 2
        assert await web.violations(page) == []
        assert await page.locator("img").count() == 0
        for key in (*["Tab"] * 5, "Enter"):  # Past three links and Close, to Rematch.
            await page.keyboard.press(key)
        await expect(page.get_by_role("button", name="Start", exact=True)).to_be_visible()


async def test_practice_preferences_and_a_dropped_network(club, browser):
    (ann,) = club.people(1)
    club.rig(["JH JD AH KH 9C"], "9H")
    await web.host(club, [ann], Rules(), practice=True)
    async with web.tab(browser, await web.link(club, ann)) as page:
        await web.turn_or_end(page)
        assert "#" not in page.url
        assert await page.locator(".open-hand .chip").count() == 15
        await expect(page.get_by_text("would be the left bower")).to_be_visible()
        await until(lambda: club.bot.part(Audience).is_looking(club.table().id, ann.id))
        await make(page, "call H")
        for move in ("play JH", "play JD"):
            await web.turn_or_end(page)
            await make(page, move)
        await web.turn_or_end(page)
        await page.get_by_role("button", name="Take back").click()
        await expect(
            page.get_by_role("button", name="jack of diamonds, left bower")
        ).to_be_visible()
        await page.get_by_role("button", name="Hint").click()
        await expect(page.locator(".hand .hinted")).to_have_count(1, timeout=120_000)
        assert await web.violations(page) == []
        assert await page.evaluate("document.getAnimations().length") == 0

        await page.get_by_role("button", name="Last trick").click()
        last = page.get_by_role("dialog").get_by_role("img")
        played = [card_name(card) for _, card in club.table().game.hand.board.tricks[0].plays]
        assert [await card.get_attribute("aria-label") for card in await last.all()] == played
        await page.keyboard.press("Escape")

        diamond = page.locator(".hand .suit-D")
        await expect(diamond).to_have_css("color", "rgb(200, 16, 46)")
        await page.get_by_role("button", name="Options").click()
        await page.get_by_label("Four-colour deck").check()
        await page.get_by_label("Sound at my turn").check()
        await page.reload()
        await expect(diamond).to_have_css("color", "rgb(199, 80, 0)")

        await page.context.set_offline(True)
        await expect(page.locator(".offline")).to_contain_text("Reconnecting")
        decision = club.table().decision
        await make(page, "play JD")
        await page.context.set_offline(False)
        await expect(page.locator(".offline")).to_be_empty()
        assert club.table().decision == decision
        await page.evaluate(LISTEN)
        await make(page, "play JD")
        await page.wait_for_function("() => window.rang")


async def test_a_dimmed_card_says_why_and_the_timer_runs(club, browser):
    ann, bob = people = club.person("Ann of the Very Long Name"), club.person("Bob")
    club.rig(["JH AH KH QH TH", "JD 9C TC QC KC"], "9H", players=2)
    await club.start(people, players=2)
    await club.move(ann, "call H")
    async with web.tab(browser, await web.link(club, bob)) as page:
        await expect(page.locator(".kitty")).to_contain_text("You picked up")
        await club.move(bob, "discard 9H")
        await club.move(ann, "play AH")
        await expect(page.locator(".prompt")).to_contain_text("Follow hearts")
        await expect(page.get_by_role("timer")).to_have_text(re.compile(r"1:[0-2]\d"))
        await web.tap(page.locator(".hand [data-card='9C']"))
        await expect(page.locator(".notes")).to_contain_text(
            "You must follow hearts. The jack of diamonds is the left bower"
        )
        assert len(club.table().game.hand.board.trick) == 1


async def test_used_expired_and_other_peoples_links_get_a_clear_page(club, browser):
    ann, bob = people = club.people(2)
    await web.host(club, people, Rules())
    used, expired = await web.link(club, ann), await web.link(club, ann)
    await Page(used).sign_in()
    await club.env.advance_time(limits.LINK_LIFE + 1)
    async with web.tab(browser, used, confirm=False) as page:
        door = page.locator("#door")
        await expect(door).to_contain_text(re.compile("already been used.*Open table", re.S))
        await page.goto(expired)
        await expect(door).to_contain_text("This link has expired")
        await web.open_seat(page, await web.link(club, ann))
        await expect(page.locator(".seats")).to_contain_text("Bob")
        await page.goto(await web.link(club, bob))
        await expect(door).to_contain_text("This link is someone else's")
        assert await web.violations(page) == []
        await page.get_by_role("button", name="Sign out, and use this link").click()
        await expect(page.locator(".seats")).to_contain_text("Ann")
        await page.get_by_role("button", name="Options").click()
        await page.get_by_role("button", name="Sign out").click()
        await expect(door).to_contain_text("You are signed out")
        # The link that was spent is all that is left.
        assert "1 sign-in record" in text_of(await bob.slash(club.channel, "privacy"))


async def test_a_notice_stays_for_as_long_as_it_is_true(club, browser):
    ann, bob = people = club.people(2)
    club.rig(["JH JD AH KH QH"], up="9H", players=2)
    await club.start(people, players=2)
    await club.move(ann, "call H")
    await club.move(bob)
    async with web.tab(browser, await web.link(club, ann)) as page:
        await web.turn_or_end(page)
        await page.clock.install()
        await club.env.advance_time(90)
        asked = await bob.slash(club.channel, "euchre end")
        await bob.click(asked.response, label="Call it off")
        notes = page.locator(".notes")
        await expect(notes).to_contain_text("Bob offers")
        await page.clock.run_for(8000)
        await expect(notes).to_contain_text(re.compile("You ran out of time.*Bob offers"))

        await bob.click(club.panel(bob), label="Withdraw my offer")
        await club.play([bob], until=lambda table: table.game.turn == 0)
        await expect(notes).not_to_contain_text("Bob offers")
        await web.turn_or_end(page)
        await web.tap(page.locator(web.MOVES).first)
        await expect(notes).not_to_contain_text("You ran out of time")

        await ann.slash(club.channel, "euchre leave")
        await expect(notes).to_contain_text("You left the table")
        await expect(page.locator(".trump-by")).to_have_text("Ann called")
