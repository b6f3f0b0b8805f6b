"""The wall, checking in by its code, and a player's and the organiser's pages."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from bot.core.names import alphabetical
from bot.web import limits
from db.guests import guests_in
from tests.support import web
from tests.support.browser import CHROMIUM
from tests.support.club import text_of
from tests.support.guests import Phone
from tests.support.night_pages import (
    look,
    on_offer,
    organisers_link,
    phone_of,
    press,
    type_score,
    wall_links,
    wall_screen,
)
from tests.support.nights import Evening
from tests.support.real_cards import Bar, said

on_the_web = pytest.mark.web
in_a_browser = pytest.mark.skipif(CHROMIUM is None, reason="needs chromium")
NAMES = ["Ann", "Bob", "Cy", "Dee <b>"]
TELEVISION = {"width": 1920, "height": 1080}


async def with_names(club, names=NAMES, members=0, **options):
    """An evening with real cards, its wall's link and its code's."""
    evening = Bar(club)
    await evening.open([club.person("Member")] * members, where="in person", **options)
    await evening.paste(names)
    return evening, *await wall_links(evening)


async def organising(evening):
    """The organiser's phone, and its page."""
    phone = Phone(evening.club)
    return phone, (await phone.open(await organisers_link(evening))).to


async def scores(evening, number=-1):
    return [one.sheet.score for one in (await evening.night()).rounds[number].sittings]


def score_form(game_id, *points, was=""):
    typed = {f"points-{game_id}-{side}": one for side, one in enumerate(points)}
    return {"do": "score", f"was-{game_id}": was, **typed}


async def test_with_the_card_table_off_the_wall_says_how_to_turn_it_on(club):
    evening = Evening(club)
    await evening.open(1)
    assert "euchre-bot setup" in text_of(await wall_screen(evening))


@on_the_web
async def test_only_an_organiser_gives_and_withdraws_the_wall_and_its_code(club):
    evening, wall, door = await with_names(club, members=1)
    (member,), night, television = evening.people, await evening.night(), Phone(club)
    for button in ("night-wall", "night-wall-off", "night-desk"):
        refused = await club.force_click(member, evening.board(), f"{button}:{night.id}")
        assert "Manage Events" in text_of(refused)
    shown = await television.open(wall)
    assert "Cy Dee <b>" in shown.words and "<b>" not in shown.text and "<svg" in shown.text
    assert str(member.id) not in shown.text
    assert (await television.post(wall)).status == 405
    assert (await television.open(door.replace("here", "wall"))).status == 403
    assert (await television.open(wall.replace("wall", "here"))).status == 403
    ann, own = await phone_of(club, door, "Ann")

    await evening.organiser.click((await wall_screen(evening)).response, label="Withdraw")
    assert not {wall, door} & set(await wall_links(evening))
    assert [(await television.open(old)).status for old in (wall, door)] == [403, 403]
    assert "You are Ann" in (await ann.open(own)).words


@on_the_web
async def test_a_duplicate_nights_wall_has_no_score_until_the_round_is_over(club):
    evening = Evening(club)
    await evening.start(8, hands=1, format="duplicate")
    (wall,), television = await wall_links(evening), Phone(club)
    before = (await television.open(wall)).words
    assert before.endswith("Still playing 1 2")
    first, second = evening.tables()
    await evening.play_table(first, click=False)
    assert (await television.open(wall)).words[:-1] == before.removesuffix("1 2")
    await evening.play_table(second, click=False)
    assert "%" in (await television.open(wall)).words


@on_the_web
async def test_picking_a_name_gives_that_nights_page_and_nothing_else(club):
    evening, _, door = await with_names(club, members=1)
    (member,), stranger = evening.people, Phone(club)
    offered = on_offer(await stranger.open(door))
    assert list(offered) == NAMES
    assert (await stranger.post(door, person=member.id)).status == 400
    assert (await stranger.open(door.replace("here", "join"))).to.endswith(door[-30:])

    taps = await Phone(club).tap_twice(door, person=offered["Bob"], form="same")
    assert all(answer.to for answer in taps)
    ann, own = await phone_of(club, door, "Ann")
    assert not ann.cookie and (await ann.open("me")).status == 403
    ann.passes |= {name.replace("player", "organiser"): one for name, one in ann.passes.items()}
    assert (await ann.post(f"{own}/organiser", do="seat", round=0)).status == 403
    assert (await ann.post(door, person=offered["Cy"])).to == own
    assert "You are Ann" in (await ann.open(own)).words
    assert "Another phone" in (await stranger.post(door, person=offered["Ann"])).words

    organiser, desk = await organising(evening)
    people = await organiser.open(desk)
    assert str(member.id) not in people.text
    await organiser.post(desk, do="free", who=re.search(r'value="(\d+ Ann)"', people.text)[1])
    assert (await ann.open(own)).status == 403
    assert (await ann.post(door, person=offered["Cy"])).to
    assert (await stranger.post(door, person=offered["Ann"])).to

    await club.force_click(evening.organiser, evening.board(), "web-sign-out")
    assert (await organiser.open(desk)).status == 403


@on_the_web
async def test_a_stranger_with_the_code_cannot_bring_in_send_home_or_take_over_anyone(club):
    evening, _, door = await with_names(club, [*NAMES, "Eve"])
    stranger, ruth = Phone(club), Phone(club)
    eve = on_offer(await stranger.open(door))["Eve"]
    await evening.press(await evening.player("Eve"), "Not here")
    assert "Eve" not in (await stranger.open(door)).text
    assert (await stranger.post(door, person=eve)).status == 400

    await ruth.post(door.replace("here", "join"), name="Ruth")
    (guest,) = await guests_in(club.bot.db, club.guild.id)
    admin = club.person("Admin", manage_guild=True)
    await club.force_click(admin, evening.board(), f"admit-as:{guest.id}:{eve}")
    taken = await stranger.post(door, person=on_offer(await stranger.open(door))["Eve"])
    assert "has a phone of their own" in taken.words

    stranger, own = await phone_of(club, door, "Ann")
    assert "Leave the night" not in (await stranger.open(own)).words
    assert "ask the organiser" in (await stranger.post(own, do="leave")).words
    assert "📱 Ann, Bob" in said(await evening.manage("Players"))
    await evening.press(await evening.player("Eve"), "Not here")
    await evening.manage("Start")
    await evening.paste(["Zed"])
    game = (await evening.night()).sittings[0].table_id
    await stranger.post(own, **score_form(game, 7, 5))
    await evening.press(await evening.player("Ann"), "Gone home")
    assert "ask the organiser" in (await stranger.post(own, do="join")).words
    freed = await evening.press(await evening.player("Ann"), "Free name")
    assert "Check the score that it entered: round 1, table 1" in said(freed)
    assert (await stranger.open(own)).status == 403


@on_the_web
async def test_a_score_sent_late_or_twice_changes_nothing_that_came_after(club):
    evening, _, door = await with_names(club, [*NAMES, "Eve"])
    organiser, desk = await organising(evening)
    await organiser.post(desk, do="seat", round=0)
    assert (await organiser.post(desk, do="seat", round=0)).status == 403
    night = await evening.night()
    (table,), (bye,) = night.sittings, night.rounds[0].byes
    player, own = await phone_of(club, door, night.entrants[table.seated[0]].name)
    resting, _ = await phone_of(club, door, night.entrants[bye].name)
    game, first = table.table_id, score_form(table.table_id, 7, 5)
    assert "You sit this round out" in (await resting.open(own)).words
    assert "Only the four" in (await resting.post(own, **first)).words
    for bad in (("7", ""), ("-1", "5"), ("7.5", "5"), ("9" * 400, "5"), ("²", "5")):
        assert "whole number" in (await player.post(own, **score_form(game, *bad))).words

    assert all(one.to for one in await player.tap_twice(own, **first))
    assert "has already entered 7–5" in (await organiser.post(desk, **score_form(game, 6, 5))).words
    assert (await organiser.post(desk, **score_form(game, 6, 5), sure="")).status == 409
    odd = await organiser.post(desk, **score_form(game, 1, 1))
    assert "has already entered 7–5" in odd.words and "No 8 hands" in odd.words
    await organiser.post(desk, **score_form(game, 8, 5, was="7,5,0,0,0,0"), sure="")
    await organiser.post(desk, do="seat", round=1)
    assert (await player.post(own, **first, sure="")).status == 409
    assert (await scores(evening, 0), await scores(evening)) == ([(8, 5)], [None])
    assert len(await evening.exported_games()) == 1


@on_the_web
@in_a_browser
async def test_the_wall_fits_64_long_names_and_outlasts_a_restart(club):
    first = ["Zoë", "Émile", "Bartholomew", "Jo", "Katarzyna", "Ned", "Olu", "Christopher"]
    last = ["Ng", "Montgomery-Smythe", "W.", "Vanderheyden", "Li", "Roy", "Kowalski", "O'Day"]
    names = [f"{one} {other}" for one in first for other in last]
    evening, wall, _ = await with_names(club, names, rounds=3)
    organiser, desk = await organising(evening)
    async with web.chromium() as browser, web.tab(browser, wall) as page:
        await page.set_viewport_size(TELEVISION)
        await expect(page.locator(".name:visible")).to_have_count(64)
        await club.bot.close()
        await look(page)
        await expect(page.get_by_text("Reconnecting")).to_be_visible()
        await evening.restart()
        await organiser.post(desk, do="seat", round=0)
        game = (await evening.night()).sittings[0].table_id
        await organiser.post(desk, **score_form(game, 7, 5))
        seats = page.locator(".seating .name:visible")
        await expect(seats).to_have_text(sorted(names, key=alphabetical))
        await expect(page.get_by_text("Reconnecting")).to_be_hidden()
        await expect(page.locator("footer li")).to_have_text([str(n) for n in range(2, 17)])
        measured = await seats.evaluate_all("""names => names.map(name => {
          const words = name.firstChild.getBoundingClientRect();
          const row = name.parentNode.getBoundingClientRect();
          const inside = words.top > row.top - 4 && words.bottom < row.bottom + 4
            && name.scrollWidth <= name.clientWidth && row.bottom < innerHeight;
          return inside ? parseFloat(getComputedStyle(name).fontSize) : 0;
        })""")
        assert min(measured) >= 19 and max(measured) >= 30
        assert await web.violations(page) == []
        await evening.organiser.click((await wall_screen(evening)).response, label="Withdraw")
        await look(page)
        await expect(page.locator("h1")).to_have_text("This wall is closed")


@on_the_web
@in_a_browser
async def test_an_idle_wall_waits_on_one_request_for_a_change(club, monkeypatch):
    monkeypatch.setattr(limits, "LOOK_EVERY", 0.05)
    monkeypatch.setattr(limits, "LOOKS", 1000)
    evening, wall, _ = await with_names(club)
    async with web.chromium() as browser, web.tab(browser, wall) as page:
        held = await page.wait_for_event("request", lambda one: "prefer" in one.headers)
        answer = asyncio.create_task(held.response())
        await asyncio.sleep(0.3)
        assert not answer.done()
        await evening.paste(["Eve"])
        assert (await answer).status == 200
        await expect(page.locator(".name:visible")).to_have_count(5)

        await page.wait_for_event("request", lambda one: "prefer" in one.headers)
        await evening.organiser.click((await wall_screen(evening)).response, label="Withdraw")
        await expect(page.locator("h1")).to_have_text("This wall is closed")


@on_the_web
@in_a_browser
async def test_a_pairs_standing_is_as_large_as_a_name_on_the_wall(club):
    names = [f"{name} {letter}." for name in ("Dorothy", "Hal") for letter in "ABCDEFGHIJKLMN"]
    evening, wall, _ = await with_names(club, names, format="knockout")
    organiser, desk = await organising(evening)
    await organiser.post(desk, do="seat", round=0)
    await organiser.post(desk, **score_form((await evening.night()).sittings[0].table_id, 10, 5))
    async with web.chromium() as browser, web.tab(browser, wall) as page:
        await page.set_viewport_size(TELEVISION)
        await page.wait_for_function(
            """() => [...document.querySelectorAll("li:not([hidden]) > .pair")].every((it) =>
              parseFloat(getComputedStyle(it).fontSize) >= 30 && it.scrollWidth <= it.clientWidth
              && it.offsetHeight <= it.parentNode.offsetHeight)"""
        )
        await expect(page.locator(".pair:visible").first).to_be_visible()


@on_the_web
@in_a_browser
async def test_a_phone_with_no_signal_keeps_the_score_and_an_odd_one_is_questioned(club):
    evening, _, door = await with_names(club)
    organiser, desk = await organising(evening)
    await organiser.post(desk, do="seat", round=0)
    async with web.chromium() as browser, web.tab(browser, door, "small") as page:
        assert await web.violations(page) == []
        await page.get_by_label("Pick your name").select_option(label="Ann")
        await press(page, "That is me")
        await expect(page.locator(".seat h2")).to_contain_text("Table 1")
        await type_score(page, 70, 5)
        await page.reload()
        await press(page, "Send the score")
        await expect(page.locator(".answer")).to_contain_text("Is table 1 right?")
        assert await web.violations(page) == []
        await page.get_by_role("button", name="Change it").click()
        assert await scores(evening) == [None]

        await type_score(page, 7, 5)
        await page.context.set_offline(True)
        await page.get_by_role("button", name="Send the score").click()
        await expect(page.locator(".answer")).to_contain_text("kept on this phone")
        own = page.url
        await page.goto("about:blank")
        await page.context.set_offline(False)
        assert await scores(evening) == [None]
        await page.goto(own)
        await expect(page.locator(".points")).to_have_text(["7", "5"])
        await expect(page.locator(".answer")).to_be_empty()
    assert len(await evening.exported_games()) == 1


@on_the_web
async def test_a_page_closes_for_an_organiser_who_loses_the_role_and_a_member_who_leaves(club):
    evening, *_ = await with_names(club, members=1)
    (member,), own = evening.people, Phone(club)
    night = await evening.night()
    link = web.url_in(await club.force_click(member, evening.board(), f"night-page:{night.id}"))
    page = (await own.open(link)).to
    opener, desk = await organising(evening)
    evening.organiser = club.person("Deputy", manage_events=True)
    deputy, _ = await organising(evening)
    assert (await deputy.post(desk, do="seat", round=0)).to
    assert (await own.open(page)).status == 200

    club.env.backend.get_member(club.guild.id, evening.organiser.id).role_ids.clear()
    club.guild.remove_member(member)
    assert (await deputy.post(desk, do="extend", round=1)).status == 403
    assert (await deputy.open(desk)).status == 403
    await evening.wait(limits.CHECK_EVERY)
    assert "no longer in its server" in (await own.open(page)).words
    assert (await opener.post(desk, do="extend", round=1)).to


@on_the_web
async def test_the_organisers_page_adds_names_and_asks_about_one_that_is_nearly_a_members(club):
    johnny = club.person("Johnny")
    evening, *_ = await with_names(club)
    organiser, desk = await organising(evening)
    asked = await organiser.post(desk, do="add", names="Zed, John")
    assert "Who is John ? Johnny Someone new" in asked.words and str(johnny.id) not in asked.text
    assert "Who is John?" in (await organiser.open(desk)).words
    assert (await organiser.post(desk, do="who", name="John", **{"is": "0 Other"})).status == 409
    assert (await organiser.post(desk, do="who", name="John", **{"is": "0 Johnny"})).to
    assert "Johnny Take out Zed" in (await organiser.open(desk)).words
    assert "more than once" in (await organiser.post(desk, do="add", names="Yul, yul")).words


@on_the_web
async def test_the_organiser_is_told_that_a_guests_games_are_not_rated(club):
    evening, _, door = await with_names(club)
    assert "not rated" not in text_of(await evening.manage())
    await Phone(club).post(door.replace("here", "join"), name="Ruth")
    assert "Games with Ruth (guest) are not rated" in said(await evening.manage())
