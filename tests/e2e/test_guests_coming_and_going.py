"""A guest who comes late, leaves, or is one too many."""

import html
import re
from dataclasses import replace

import discord
import pytest

from bot.features.guests.arriving import NEW_GUESTS
from bot.web import limits
from db.settings import change_guild_settings
from tests.e2e.test_erasure import copy_of, restore
from tests.e2e.test_guests import concede_to, lobby
from tests.e2e.test_site import signed_in
from tests.support.club import hand_scored, text_of
from tests.support.guests import Phone, guest, invite, link_in, pick
from tests.support.nights import Evening
from tests.support.results import all_text

pytestmark = pytest.mark.web


async def at_a_night(club, **options):
    """The evening, a guest's phone, and their page."""
    evening = Evening(club)
    await evening.open(3, hands=1, **options)
    link = link_in(await invite(club, evening.organiser, evening.board()))
    return evening, await guest(club, link, "Gran"), f"night/{(await evening.night()).id}"


async def test_a_guest_chooses_a_partner_checks_in_and_leaves_a_sign_up(club):
    await change_guild_settings(club.bot.db, club.guild.id, lambda s: replace(s, time_zone="UTC"))
    evening, gran, own = await at_a_night(club, format="teams", when="in 20 minutes")
    page = await gran.open(own)
    assert "Come back a few minutes before" in page.words
    bob = html.unescape(re.search(r'value="(\d+ Bob)"', page.text)[1])
    assert "has changed" in (await gran.post(own, do="partner", partner="0 Bob")).words
    await gran.post(own, do="partner", partner=bob)
    assert f'value="{bob}" selected' in (await gran.open(own)).text

    await evening.wait(6 * 60)
    assert "Check in now" in (await gran.open(own)).words
    await gran.post(own, do="join")
    assert "You are in" in (await gran.open(own)).words
    assert "1 checked in" in text_of(evening.board("night-leave"))

    assert (await gran.post(own, do="leave")).to == "/me"
    assert "Gran" not in all_text(evening.board("night-leave"))
    assert "not in this night" in (await gran.open(own)).words


async def test_a_guest_who_leaves_a_nights_table_is_shown_the_way_back(club):
    evening, gran, own = await at_a_night(club, rounds=3)
    await evening.organiser.click(evening.board(), label="Start")
    (first,) = evening.tables()
    async with gran.page(first.id) as page:
        assert "leave the night too" in page.you["offers"]["leave"]["terms"]
        await page.send("leave", lobby=False)
        await page.until(lambda: page.you["seat"] is None)
        assert "under Options and Standings" in page.you["notices"][-1]["words"]
        assert {"label": "Standings", "href": own} in page.you["links"]
    await club.env.settle()
    assert "Join again" in (await gran.open(own)).words
    await gran.post(own, do="join")
    await evening.play_table(first, click=False)
    await club.env.advance_time(60)
    (second,) = evening.tables()
    assert (await gran.open(own)).to == f"/?table={second.id}"


async def test_a_guest_whose_seat_has_lapsed_sits_in_from_the_page(club):
    (ann,) = club.people(1)
    gran = await guest(club, await lobby(club, ann, players=2, target=10), "Gran")
    await ann.click(club.table_message(), label="Start")
    async with gran.page(club.table().id) as page:
        await page.send("leave", lobby=False)
        await page.until(lambda: "back" in page.you["offers"])
        await club.env.settle()
        await club.play([ann], until=hand_scored)
        await page.until(lambda: "sit-in" in page.you["offers"])
        assert page.you["cards"] == []
        await page.send("sit-in")
        await page.until(lambda: "next deal" in str(page.you["notices"]))
        await club.env.settle()
        await club.play([ann], until=lambda table: len(table.people) == 2)
        await page.until(lambda: page.you["cards"])
        assert page.you["seat"] == 1


async def test_a_seat_held_in_a_rematch_is_reached_from_the_front_page_and_by_a_new_link(club):
    (ann,) = club.people(1)
    gran = await guest(club, await lobby(club, ann, players=2), "Gran")
    own = await signed_in(club, ann, await concede_to(club, ann, gran))
    await ann.click(club.table_message(), label="Rematch")
    assert "Your seat is held" in (await gran.open("games")).words
    link = link_in(await invite(club, ann))
    assert "Every seat" in (await Phone(club).open(link)).words
    assert "Sit down as Gran" in (await gran.open(link)).words
    assert (await gran.post(link)).to == "/?table=2"

    async with gran.page(await concede_to(club, ann, gran)) as page:
        await page.ask("rematch", "next")
    assert "Your seat is held" in (await own.open("games")).words
    async with own.page(3) as page:
        assert "join" in page.you["offers"]


async def test_a_host_who_is_put_out_of_the_server_has_no_say_over_its_guests(club):
    (ann,) = club.people(1)
    await guest(club, link := await lobby(club, ann), "Gran")
    phone = await signed_in(club, ann, 1)
    assert "Gran" in (await phone.post("invite/1")).text
    await club.bot.get_guild(club.guild.id).kick(discord.Object(ann.id))
    await club.env.advance_time(limits.CHECK_EVERY)
    assert (await phone.post("invite/1", do="invite")).status == 403
    assert "withdrawn" in (await Phone(club).post(link, name="Nan")).words
    assert "Nan" not in all_text(club.table_message())


async def test_a_restore_leaves_a_guest_the_phone_that_they_have_now(club):
    (ann,) = club.people(1)
    link = await lobby(club, ann)
    old, new, own = await guest(club, link, "Gran"), Phone(club), await signed_in(club, ann)
    copy, later = copy_of(club), await guest(club, link, "Pop")
    asked = await pick(ann, await invite(club, ann), "Gran")
    await new.post(link_in(await ann.click(asked.response, label="Give their seat back")))
    await restore(club, copy)
    assert "Hello, Gran" in (await new.open("me")).words
    for phone in old, own, later:
        assert "signed out" in (await phone.open("me")).words


async def test_a_server_gets_only_so_many_new_guests_a_day(club):
    link = await lobby(club, club.person("Ann"))
    for _ in range(NEW_GUESTS.burst - 1):
        club.bot.throttle.spend(NEW_GUESTS, club.guild.id)
    await guest(club, link, "Gran")
    late = Phone(club)
    assert "new guests in this server" in (await late.post(link, name="Pop")).words
    assert (late.cookie, len(club.table().people)) == ("", 2)
    await club.env.advance_time(NEW_GUESTS.every)
    assert (await late.post(link, name="Pop")).to


async def test_returning_guests_of_one_name_are_told_apart(club):
    evening, first, _ = await at_a_night(club)
    host = club.person("Host")
    night_link = link_in(await invite(club, evening.organiser, evening.board()))
    link = await lobby(club, host)
    second = await guest(club, link, "gran")
    assert (await first.post(link)).to and (await second.post(night_link)).to
    assert [one.name for one in club.table().people[1:]] == ["gran (guest)", "Gran 2 (guest)"]
    assert "gran 2 (guest)" in all_text(evening.board("night-leave"))
