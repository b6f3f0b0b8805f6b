"""People without Discord, from the invitation to the end of their data."""

import asyncio
import json

import pytest

from bot.features.guests.personal import FORGOTTEN_DAYS, SWEEP
from bot.tables.schedule import LOBBY_IDLE
from tests.e2e.test_import import attach, press
from tests.support import web
from tests.support.club import buttons_of, choose, menus_of, text_of
from tests.support.guests import Phone, guest, invite, link_in, pick
from tests.support.nights import Evening
from tests.support.results import all_text, exported, records
from tests.wire.pages import Page
from tests.wire.process import until

on_the_web = pytest.mark.web
DAY = 86_400


async def lobby(club, host, **options):
    """Its link."""
    await club.seat([host], **{"target": 5, "level": "club"} | options)
    return link_in(await invite(club, host))


async def barred(page):
    await until(lambda: not page.connected)
    return page.latest["barred"]["title"]


async def concede_to(club, host, phone):
    """In a game for two: one hand, and then the host gives up. Returns its id."""
    club.rig(["JH JD AH KH QH"], up="9H", players=2)
    table_id = club.table().id
    async with Page(await club.bot.web.link(web.actor(club, host), table_id)) as own:
        await own.send("start")
        async with phone.page(table_id) as other:
            await own.until(lambda: own.moves)
            await own.move("call H")
            while not any(own.table["score"]):
                await until(lambda: own.moves or other.moves or any(own.table["score"]))
                for page in (own, other):
                    if page.moves and page.table["decision"] == club.table().decision:
                        await page.move()
                await asyncio.sleep(0)
            await own.send("concede")
            await other.until(lambda: other.is_over)
    await club.env.advance_time(10)
    return table_id


async def guest_screen(organiser, club, name):
    settings = await organiser.slash(club.channel, "euchre-admin settings")
    listed = await organiser.click(settings.response, label="Admit guests")
    return await pick(organiser, listed, name)


async def admit(organiser, screen, name):
    form = await organiser.click(screen.response, label="Admit as a new name")
    return await organiser.submit_modal(form, {"name": name})


async def test_with_the_card_table_off_invite_says_how_to_turn_it_on(club):
    ann, bob = club.people(2)
    await club.seat([ann, bob])
    assert "euchre-bot setup" in text_of(await invite(club, ann))
    assert "Only the host" in text_of(await invite(club, bob))


@on_the_web
async def test_a_preview_uses_nothing_up_and_one_link_seats_several_for_a_day(club):
    (ann,) = club.people(1)
    link = await lobby(club, ann)
    assert "No guest" not in text_of(panel := await invite(club, ann))  # It would stay.
    assert "No guest" in text_of(await ann.click(panel.response, label="Who came?"))
    assert not any(link in str(message.components) for message in club.public())
    for method in ("GET", "HEAD") * 7:
        assert (await Phone(club).ask(method, link)).status == 200
    assert "Euchre with Ann" in (await Phone(club).open(link)).words
    assert (await Phone(club).open(f"{link}/qr.svg")).text.startswith("<svg")
    assert (await Phone(club).ask("POST", link, {"name": "Eve"}, "http://other.test")).status == 403
    assert len(club.table().people) == 1

    await club.env.advance_time(DAY - 2 * LOBBY_IDLE)
    await club.restart()
    # Two taps, of which the second is sent before the first is answered.
    first, gran = Phone(club), Phone(club)
    await first.tap_twice(link, gran, name="Gran", form="same")
    await guest(club, link, "José")
    said = all_text(club.table_message())
    assert (said.count("Gran (guest)"), said.count("José (guest)")) == (1, 1)
    assert "unrated" in said
    assert (await gran.open(link)).to == f"/?table={club.table().id}"
    panel = await invite(club, ann)
    assert link_in(panel) == link
    assert "Guests: **Gran** and **José**" in text_of(panel)

    await club.env.advance_time(2 * LOBBY_IDLE + 60)
    assert "no longer works" in (await Phone(club).post(link, name="Late")).words
    assert club.table() is None


@on_the_web
async def test_a_guest_cannot_pass_for_a_member_or_a_computer(club):
    link, phone = await lobby(club, club.person("Ann <b>")), Phone(club)
    for name, why in {
        "ann b": "already here",
        "Ａｎｎ Ｂ": "already here",
        "Boltbot": "game itself",
        "Bob (host)": "only letters",
        "Bob\u200b": "only letters",
        "<script>": "only letters",
        " . ": "Type the name",
        "N" * 21: "20 letters",
        "N" * 2000: "too long",
    }.items():
        answer = await phone.post(link, name=name)
        assert why in answer.words
        assert "<script>" not in answer.text and "<b>" not in answer.text
    assert (phone.cookie, len(club.table().people)) == ("", 1)


@on_the_web
async def test_the_host_removes_a_guest_gives_a_seat_back_and_withdraws_the_link(club):
    (ann,) = club.people(1)
    link = await lobby(club, ann)
    gran, rude, table_id = await guest(club, link, "Gran"), await guest(club, link, "Rude"), 1
    async with rude.page(table_id) as page:
        asked = await pick(ann, await invite(club, ann), "Rude")
        await ann.click(asked.response, label="Remove")
        assert "removed you" in await barred(page)
    assert "You were removed" in (await rude.post(link)).words
    async with rude.page(table_id) as page:
        assert await barred(page) == "You have no seat at this table"

    asked = await pick(ann, await invite(club, ann), "Gran")
    back, new = link_in(await ann.click(asked.response, label="Give their seat back")), Phone(club)
    async with gran.page(table_id) as old:
        assert "I am Gran" in (await Phone(club).open(back)).words
        assert old.connected
        answers = await Phone(club).tap_twice(back, new, form="same")
        assert {one.to for one in answers} == {f"/?table={table_id}"}
        assert await barred(old) == "You are signed out"
        assert "ask the host" in old.latest["barred"]["advice"]
    assert "no longer works" in (await Phone(club).post(back, form="other")).words

    await ann.click((await invite(club, ann)).response, label="Withdraw the link")
    assert "no longer works" in (await Phone(club).open(link)).words
    assert "Go to Euchre with Ann" in (await new.open(link)).words
    async with new.page(table_id) as page:
        assert page.table["seats"][page.you["seat"]]["name"] == "Gran"
    await club.env.advance_time(LOBBY_IDLE + 1)
    assert club.table() is None


@on_the_web
async def test_a_guest_sees_no_other_game_and_is_timed_out_but_never_pinged(club):
    ann, bob = club.people(2)
    elsewhere = club.guild.create_text_channel("elsewhere")
    await club.start([bob], elsewhere)
    gran = await guest(club, await lobby(club, ann, players=2), "Gran")
    async with gran.page(club.table(elsewhere).id) as page:
        assert (await barred(page), len(page.latest)) == ("You have no seat at this table", 1)
    async with gran.page(club.table().id) as page:
        for do in ("presets", "end"):
            words = (await page.ask(do, "refused"))["words"]
            assert "Only the host" in words and "/euchre" not in words
    assert (await gran.post(f"invite/{club.table().id}", do="invite")).status == 403

    club.rig(["JH JD AH KH QH"], up="9H", players=2)
    await ann.click(club.table_message(), label="Start")
    await club.move(ann, "call H")
    await club.env.advance_time(80)
    assert not any("your turn" in text_of(message) for message in club.public())
    await club.env.advance_time(11)
    assert "Gran (guest) ran out of time" in all_text(club.table_message())


@on_the_web
async def test_games_are_unrated_until_an_organiser_admits_the_guest(club):
    ann, admin = club.person("Ann", manage_events=True), club.person("Admin", manage_guild=True)
    gran = await guest(club, await lobby(club, ann, players=2), "Gran")
    own = await pick(ann, await invite(club, ann), "Gran")
    own = await ann.click(own.response, label="Admit…")
    assert "of their own" in text_of(await ann.click(own.response, label="Admit as a new name"))
    await concede_to(club, ann, gran)
    assert await records(club, ann) == {}

    link = await lobby(club, ann, players=2)
    assert "Sit down as Gran" in (await gran.open(link)).words
    await gran.post(link)
    await admit(admin, await guest_screen(admin, club, "Gran"), "Mabel")
    await concede_to(club, ann, gran)
    found = await records(club, ann)
    assert (found["Mabel"][1], found["Ann"][1]) == ("1–0", "0–1")


@on_the_web
async def test_a_host_can_neither_unrate_a_game_nor_take_over_an_admitted_guest(club):
    ann, admin = club.person("Ann"), club.person("Admin", manage_guild=True)
    link = await lobby(club, ann)
    await guest(club, link, "Gran")
    await admit(admin, await guest_screen(admin, club, "Gran"), "Gran")
    panel = await invite(club, ann)
    await ann.click(club.table_message(), label="Start")
    assert "is rated" in (await Phone(club).post(link, name="Spoiler")).words
    asked = await pick(ann, panel, "Gran")
    assert "rated game" in text_of(await ann.click(asked.response, label="Remove"))

    new = Phone(club)
    given = await ann.click(asked.response, label="Give their seat back")
    assert "for this game alone" in text_of(given)
    await new.post(link_in(given))
    assert (await new.open(link_in(given))).to == f"/?table={club.table().id}"
    async with new.page(club.table().id) as page:
        assert page.you["cards"]
        assert "Ask the host" in (await page.ask("rematch", "refused"))["words"]
    assert (await new.post("me/export")).status == 403
    other = club.guild.create_text_channel("other")
    await club.seat([admin], other)
    second = link_in(await invite(club, admin, club.table_message(other)))
    assert "Sit down as" not in (await new.open(second)).words


@on_the_web
async def test_a_guest_takes_over_an_imported_name_and_later_becomes_a_member(club):
    admin, mabel = club.person("Admin", manage_guild=True), club.person("Mabel")
    await attach(club, admin, "Date,Winners,Losers,Score\n2024-03-14,Zelda Smith & Yu,Xi & Wu,10-7")
    await press(club, admin, "Import")
    gran = await guest(club, await lobby(club, admin, players=2), "Gran")
    asked = await pick(admin, await guest_screen(admin, club, "Gran"), "Zelda Smith")
    await admin.click(asked.response, label="The same person")
    await concede_to(club, admin, gran)
    assert (await records(club, admin))["Zelda Smith"][1] == "2–0"

    await club.start([mabel])
    secret = Page(await web.link(club, mabel)).secret
    asked = json.loads((await gran.ask("POST", "sign-in?ask", secret)).text)
    assert asked["kind"] == "guest" and "If Zelda Smith and Mabel are one" in asked["advice"]
    assert (await gran.post("me/member", secret="made-up")).status == 403
    assert (await gran.post("me/member", secret=secret)).to == f"/#{secret}"
    found = await records(club, admin)
    assert (found["Mabel"][1], "Zelda Smith" in found) == ("2–0", False)


@on_the_web
async def test_an_organiser_links_a_guest_to_a_member(club):
    admin, mabel = club.person("Admin", manage_guild=True), club.person("Mabel")
    gran = await guest(club, await lobby(club, admin, players=2), "Gran")
    await concede_to(club, admin, gran)
    screen = await guest_screen(admin, club, "Gran")
    asked = await choose(admin, screen, next(iter(menus_of(screen))), mabel)
    await admin.click(asked.response, label="The same person")
    assert "1 finished game" in text_of(await mabel.slash(club.channel, "privacy"))
    assert "signed out" in (await gran.open("me")).words


@on_the_web
@pytest.mark.parametrize("how", ["deleted", "forgotten"])
async def test_a_guests_data_is_exported_and_goes(club, how):
    admin = club.person("Admin", manage_guild=True)
    gran = await guest(club, await lobby(club, admin, players=2), "Gran")
    assert "still playing" in (await gran.post("me/delete")).words
    await concede_to(club, admin, gran)
    data = (await gran.post("me/export")).text
    assert [game["name"] for game in json.loads(data)["games"]] == ["Gran (guest)"]
    assert not any(str(one.id) in data for one in (admin, club.guild, club.channel))

    async def sweep_after(days):
        club.env.backend.advance_clock(days * DAY)
        with club.as_bot():
            await club.bot.scheduler.run(SWEEP, 0)

    if how == "deleted":
        assert "has been deleted" in (await gran.post("me/delete")).words
    else:
        for _ in range(2):
            await sweep_after(FORGOTTEN_DAYS - 1)
            assert "Hello, Gran" in (await gran.open("me")).words
        await sweep_after(FORGOTTEN_DAYS + 1)
    assert "signed out" in (await gran.open("me")).words
    games = str((await exported(club, admin))[1])
    assert "Anonymous" in games and "Gran" not in games


@on_the_web
async def test_a_guest_has_a_rematch_until_the_server_switches_guests_off(club):
    admin = club.person("Admin", manage_guild=True)
    gran = await guest(club, await lobby(club, admin, players=2), "Gran")
    async with gran.page(await concede_to(club, admin, gran)) as page:
        await page.ask("rematch", "next")
        await club.env.settle()
        # The guest is its host, whom Discord does not know and must not unseat.
        await admin.click(club.table_message(), label="Join")
        assert "Only the host" in text_of(await admin.click(club.table_message(), label="Start"))
        link = link_in(await invite(club, admin))

        settings = await admin.slash(club.channel, "euchre-admin settings")
        await admin.click(settings.response, label="Switch guests off")
        assert "switched guests off" in (await page.ask("rematch", "refused"))["words"]
    assert "switched guests off" in text_of(await invite(club, admin))
    assert "switched guests off" in (await Phone(club).post(link, name="Pop")).words


@on_the_web
async def test_a_browser_is_remembered_in_each_server_apart(club):
    first = await lobby(club, club.person("Ann"))
    gran = await guest(club, first, "Gran")
    club.guild = club.env.create_guild("Another")
    club.channel = club.guild.create_text_channel("cards")
    second = await lobby(club, club.person("Bob"))
    assert "Gran" not in (await gran.open(second)).words
    assert (await gran.post(second, name="Mabel")).to == "/?table=2"
    assert "Sit down as Gran" in (await gran.open(first)).words
    await gran.post(first)
    async with gran.page(1) as page:
        assert page.you["seat"] == 1


@on_the_web
async def test_one_link_makes_only_so_many_guests(club):
    link = await lobby(club, club.person("Ann"))
    for number in range(12):
        async with (await guest(club, link, f"Guest {number}")).page(1) as page:
            await page.send("leave", lobby=True)
            assert await barred(page) == "You have no seat at this table"
    assert "12 new guests" in (await Phone(club).post(link, name="One more")).words


@on_the_web
async def test_the_owner_of_a_seat_signs_its_browser_out_from_discord(club):
    (ann,) = club.people(1)
    await club.start([ann])
    reply = await ann.click(club.table_message(), label="Watch")
    page = Page(web.url_in(reply))
    asked = json.loads((await Phone(club).ask("POST", "sign-in?ask", page.secret)).text)
    assert asked["title"] == "This link opens Ann’s seat"
    async with page:
        assert "Sign out my browsers" in buttons_of(await ann.slash(club.channel, "privacy"))
        await ann.click(reply.response, label="Sign out my browsers")
        assert await barred(page) == "You are signed out"


@on_the_web
async def test_a_guest_plays_a_night_from_round_to_round(club):
    evening = Evening(club)
    await evening.open(3, hands=1, rounds=3)
    assert "Only an organiser" in text_of(await invite(club, evening.people[0], evening.board()))
    link = link_in(await invite(club, evening.organiser, evening.board()))
    gran, own = await guest(club, link, "Gran"), f"night/{(await evening.night()).id}"
    assert "Gran (guest)" in all_text(evening.board())
    assert "You are in" in (await gran.open(own)).words
    assert (await Phone(club).open(own)).status == 403

    await evening.organiser.click(evening.board(), label="Start")
    assert "Invite" in buttons_of(evening.board())
    (first,) = evening.tables()
    assert (await gran.open(own)).to == f"/?table={first.id}"
    async with gran.page(first.id) as page:
        await evening.play_table(first, click=False)
        await club.env.advance_time(10)
        (second,) = evening.tables()
        onward = await page.until(lambda: page.latest.get("next"))
        assert {"label": "Standings", "href": own} in page.table["result"]["links"]
        assert (onward["table"], onward["now"]) == (second.id, True)
    for _ in range(2):
        await evening.play_table(*evening.tables(), click=False)
        await club.env.advance_time(10)

    standings = await gran.open(own)
    assert "The night is over" in standings.words and "Gran (guest) you" in standings.words
    told = standings.text + (await gran.post("me/export")).text
    known = club.guild, club.channel, *club.channel.threads, *evening.people, evening.organiser
    assert not any(str(one.id) in told for one in known)
    assert await records(club, evening.organiser) == {}
