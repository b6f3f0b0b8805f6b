"""The pages round the live table, and who may see each."""

import asyncio
import html
import re
from dataclasses import replace

import discord
import pytest

from bot.features.learning.views.manual import PAGES
from bot.thinking import warming
from bot.web import limits
from db.preferences import conventions_of
from db.settings import GuildSettings, change_guild_settings
from euchre.ai import club as club_player
from euchre.ai import players
from euchre.ai.levels import Level
from euchre.conventions import Convention
from euchre.rules import Rules
from tests.e2e.test_guests import admit, guest_screen
from tests.support import daily, web
from tests.support.club import text_of
from tests.support.guests import Phone, guest, invite, link_in
from tests.support.looking_back import finished
from tests.support.study import BLUNDER, STRONG, blundered
from tests.wire.pages import Page

pytestmark = pytest.mark.web

HOSTILE = "<img src=x onerror=alert(1)>"
ASKED = STRONG | {"seat": "0"}
EVERY_PAGE = [
    "leaderboard",
    "history",
    "daily",
    "daily/1",
    "review/1",
    "replay/1",
    "study/puzzle",
    "study/hand",
    "study/insights",
    "study/share",
    "study/accuracy.png",
]


@pytest.fixture(scope="module", autouse=True)
def expert_is_ready():
    warming.wait()


async def signed_in(club, person, table_id=1):
    page, phone = Page(await club.bot.web.link(web.actor(club, person), table_id)), Phone(club)
    await page.sign_in()
    phone.cookie = page.cookie
    return phone


def links(answer):
    found = re.findall(r'<a [^>]*href="([^"]*)"[^>]*>([^<]*)', answer.text)
    return {label: html.unescape(href) for href, label in reversed(found)}


async def settled(phone, address):
    """Past the page that shows how far a review is."""
    while "<progress" in (answer := await phone.open(address)).text:
        pass
    return answer


async def test_the_front_page_leads_to_a_members_games_and_the_clubs_pages(club):
    ann, bob = club.person("Ann"), club.person(HOSTILE)
    await finished(club, [bob, *[Level.CLUB] * 3], BLUNDER)
    await club.play_game([ann, bob], players=2)
    table_id = await web.host(club, [ann], Rules.of({"stick_the_dealer": True, "target": 7}))
    phone = await signed_in(club, ann, table_id)
    front = await phone.open("games")
    assert links(front)["Open table"].endswith(f"?table={table_id}")
    assert front.words.count("against") == 1 and f"against {HOSTILE}" in front.words
    board = await phone.open(links(front)["Leaderboard"])
    assert "Ann ◂ you" in board.words and HOSTILE in board.words and "2 players" in board.words
    replay = await phone.open(links(front)["Replay"])
    assert "Hand 1 of" in replay.words and "Kitty" in replay.words
    for answer in (front, board, replay):
        assert "<img" not in answer.text and not re.search(r"\d{17}", answer.text)
    async with phone.page(table_id) as page:
        offered = {one["label"]: one["href"] for one in page.you["links"]}
    assert set(offered) == {"How to play", "Conventions", "Your games"}
    rules = await Phone(club).open(offered["How to play"])
    assert "First to 7 wins" in rules.words and "The dealer must." in rules.words
    for topic in PAGES:
        words = (await phone.open(f"{offered['How to play']}&topic={topic}")).words
        assert "House rules" in words and not re.search(r"\*\*|-#|[`{]", words), topic


async def test_a_member_of_two_servers_has_each_ones_pages(club):
    ann, other = club.person("Ann"), club.env.create_guild("Other")
    other.add_member(ann.user)
    there = await blundered(club, ann, guild_id=other.id)
    actor = replace(web.actor(club, ann), guild_id=other.id)
    await Page(await club.bot.web.link(actor, there)).sign_in()
    await club.env.advance_time(1)
    phone = await signed_in(club, ann)
    front = await phone.open("games")
    assert front.words.index("Club") < front.words.index("Other")
    assert (await phone.open(links(front)["Replay"])).status == 200
    assert (await phone.open(f"replay/{there}")).status == 403


async def test_a_bad_address_is_refused_in_words(club):
    phone = await signed_in(club, club.person("Ann"))
    for address in (
        "rules?target=0", "rules?game=7", "rules?benny=x", "rules?topic=x",
        "leaderboard?period=x", "leaderboard?order=x", "history?page=x", "replay/7", "daily/7",
        f"history?page={'9' * 19}", "leaderboard?club=5",
    ):  # fmt: skip
        answer = await phone.open(address)
        assert answer.status == 403 and 'role="alert"' in answer.text, address
    home = str(phone.home)
    assert (await Phone(club).post("games", link=f"{home}/#a-b_c")).to == "/#a-b_c"
    for elsewhere in ("https://example.org/", f"{home}//example.org", f"{home}/\\example.org"):
        assert "not a link to this card table" in (await phone.post("games", link=elsewhere)).words


async def test_a_stranger_and_a_member_who_has_left_see_nothing(club):
    (ann,) = club.people(1)
    await blundered(club, ann)
    phone = await signed_in(club, ann)
    assert (await phone.open("replay/1")).status == 200
    await club.bot.get_guild(club.guild.id).kick(discord.Object(ann.id))
    await club.env.advance_time(limits.CHECK_EVERY)
    for visitor in (phone, Phone(club)):
        assert {(await visitor.open(page)).status for page in EVERY_PAGE} == {403}
        assert "Replay" not in (await visitor.open("games")).words


async def test_while_discord_is_silent_a_member_has_only_their_own_games(club):
    (ann,) = club.people(1)
    phone = await signed_in(club, ann, await web.host(club, [ann], Rules()))
    club.env.inject_error("GET", "/guilds/*/members/*", status=503, times=None)
    front = links(await phone.open("games"))
    assert "Open table" in front and "Leaderboard" not in front
    assert "cannot check with Discord" in (await phone.open("leaderboard")).words


async def test_a_guest_sees_only_their_own_games_and_no_discord_id(club):
    (ann,) = club.people(1)
    anns = await blundered(club, ann)
    await club.seat([ann], players=2, target=1)
    phone = await guest(club, link_in(await invite(club, ann)), "Gran")
    table_id, host = club.table().id, await signed_in(club, ann, club.table().id)
    await ann.click(club.table_message(), label="Start")
    async with phone.page(table_id) as page, host.page(table_id) as hosts:
        await asyncio.gather(page.play(), hosts.play())
        offered = {one["label"]: one["href"] for one in page.table["result"]["links"]}
    front = await phone.open("games")
    assert "Leaderboard" not in links(front) and "Daily deal" not in links(front)
    seen = [front, await phone.open(offered["Replay"]), await settled(phone, offered["Review"])]
    seen.append(await phone.post("study/hand", **ASKED))
    assert {one.status for one in seen} == {200} and "Share" not in links(seen[-1])
    for secret in (club.guild.id, club.channel.id, ann.id):
        assert str(secret) not in str([seen, offered])
    barred = ["leaderboard", f"leaderboard?club={club.guild.id}", "daily", "study/share"]
    assert {(await phone.open(page)).status for page in barred} == {403}
    others = [await phone.open(f"{p}/{n}") for p in ("review", "replay") for n in (anns, 99)]
    assert len(set(others)) == 1 and others[0].status == 403

    admin = club.person("Admin", manage_guild=True)
    await admit(admin, await guest_screen(admin, club, "Gran"), "Gran")
    board = await phone.open(links(await phone.open("games"))["Leaderboard"])
    assert board.status == 200 and str(club.guild.id) not in board.text


async def test_a_daily_deal_opens_only_to_those_who_have_finished_it(club, monkeypatch):
    monkeypatch.setattr(players, "choose", lambda view, level, seed: club_player.choose(view))
    ann, bob = club.people(2)
    await daily.go_to(club, 9)
    told = text_of(await daily.finish(club, ann))
    anns, bobs = await signed_in(club, ann), await signed_in(club, bob)
    mine = links(await anns.open("daily"))["Your latest score"]
    score = await anns.open(mine)
    assert re.search(r"\d+% · the only player so far", told)[0] in score.words
    assert (await anns.open(links(score)["Replay"])).status == 200
    standings = await bobs.open("daily")
    assert "Ann" in standings.words and "Your latest score" not in links(standings)
    for sealed in (mine, links(score)["Replay"], links(score)["Review"]):
        assert (await bobs.open(sealed)).status == 403


async def test_a_hand_is_shared_only_where_the_member_may_post(club):
    (ann,) = club.people(1)
    quiet = {club.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    news = club.guild.create_text_channel("news", overwrites=quiet)
    general = club.guild.create_text_channel("general")
    await change_guild_settings(
        club.bot.db, club.guild.id, lambda _: GuildSettings(channels=(club.channel.id, news.id))
    )
    phone = await signed_in(club, ann)
    wrong = await phone.post("study/hand", **ASKED | {"up_card": "JH"})
    assert "cannot be both" in wrong.words and f'value="{STRONG["cards"]}"' in wrong.text
    share = links(await phone.post("study/hand", **ASKED))["Share"]
    assert re.findall(r"#\w+", (await phone.open(share)).words) == ["#euchre"]
    for channel in (news, general):
        assert "cannot post" in (await phone.post(share, channel=channel.id)).words
        assert club.public(channel) == []
    assert "#euchre" in (await phone.post(share, channel=club.channel.id)).words
    assert f"<@{ann.id}> asks" in text_of(club.public()[0])


async def test_no_hand_is_analysed_during_a_rated_game(club):
    ann, bob = club.people(2)
    await club.start([ann, bob])
    phone = await signed_in(club, ann)
    for answer in (await phone.open("study/hand"), await phone.post("study/hand", **ASKED)):
        assert "while you are in a rated game" in answer.words and "Best" not in answer.words


async def test_insights_have_their_chart_and_lead_to_puzzles(club):
    (ann,) = club.people(1)
    for _ in range(5):
        await blundered(club, ann)
    phone = await signed_in(club, ann)
    told = await settled(phone, "study/insights")
    assert "50% accuracy in your last 5 games" in told.words and "from 50% to 50%" in told.text
    assert "five trumps" in (await phone.open(links(told)["Example"])).words
    assert "From your game" in (await phone.open(links(told)["Puzzles for it"])).words


async def test_conventions_are_chosen_on_the_page(club):
    (ann,) = club.people(1)
    phone = await signed_in(club, ann)
    saved = await phone.open((await phone.post("preferences", next="on", other="on")).to)
    assert re.findall(r'name="([\w-]+)" checked', saved.text) == ["next"]
    assert await conventions_of(club.bot.db, ann.id) == {Convention.NEXT}
    await phone.post("preferences")
    assert not await conventions_of(club.bot.db, ann.id)
