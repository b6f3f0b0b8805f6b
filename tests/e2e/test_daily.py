"""The daily deal, through the real bot."""

import json
import re
from dataclasses import replace
from zoneinfo import ZoneInfo

import pytest

from bot.core.retry import LONGEST_WAIT
from bot.thinking import warming
from db.preferences import Preference, set_preference
from db.settings import change_guild_settings
from euchre.ai import club as club_player
from euchre.ai import players
from euchre.ai.levels import Level
from tests.e2e.test_privacy import press, tables_with
from tests.support import web
from tests.support.club import buttons_of, choose, moves_of, parts_of, text_of
from tests.support.daily import attempt_of, bold, finish, finish_unseen, go_to, latest, play
from tests.support.looking_back import pictures_of, words_of
from tests.support.nights import Evening
from tests.support.results import exported, void
from tests.wire.pages import Page

CARD = re.compile(r"[♣♦♥♠]|:euchre_|\b[9TJQKA][CDHS]\b|attachment://")
CHICAGO = ZoneInfo("America/Chicago")


@pytest.fixture(autouse=True)
async def morning(club):
    warming.wait()
    await go_to(club, 9)


@pytest.fixture
def quick_expert(monkeypatch):
    """For tests that are not about the replies, which are most of a day's cost."""
    monkeypatch.setattr(players, "choose", lambda view, level, seed: club_player.choose(view))


async def attempts(club, person):
    """As their own download lists them."""
    file = (await press(club, person, "Export my data")).attachments[0]
    return json.loads(await file.read())["daily_deals"]


def hands_of(club, person):
    """For a count of the score that shares nothing with the bot's own."""
    rows = club.sql("SELECT game_id, hands FROM daily_attempts WHERE user_id = ?", person.id)
    return rows[-1][0], json.loads(rows[-1][1] or "null")


async def test_everyone_gets_the_same_hands_and_replies_and_is_scored_against_the_rest(
    club, monkeypatch
):
    ann, bob, cat = club.people(3)
    await club.start([cat])
    public = len(club.public())
    first = await ann.slash(club.channel, "euchre daily")
    assert first.response.ephemeral and "One attempt" in text_of(first)
    assert "pass" in moves_of(first) and "Hint" not in buttons_of(first)
    assert "Leave" not in buttons_of(await ann.click(first.response, label="More"))
    assert "the only player so far" in text_of(await finish(club, ann))

    # Bob puts it down, and comes back to an upgraded bot whose expert plays differently.
    await play(club, bob, moves=7)
    before = attempt_of(club, bob)
    await club.restart()
    with monkeypatch.context() as upgrade:
        upgrade.setattr(players, "choose", lambda view, level, seed: view.legal[-1])
        await bob.slash(club.channel, "euchre daily")
        assert attempt_of(club, bob).log == before.log
        await finish_unseen(club, bob)
    assert hands_of(club, bob)[1] == hands_of(club, ann)[1]

    # A bot too busy for any live table's expert lets no weaker level in here.
    monkeypatch.setattr("bot.thinking.MOST_WAITING", 0)
    await play(club, cat, bold, moves=3)
    assert {entry.by for entry in attempt_of(club, cat).log} <= {"", "person", "auto", Level.EXPERT}
    result = await finish_unseen(club, cat, bold)
    assert [m for m in club.public()[public:] if "Cat" not in text_of(m) + str(m.mentions)] == []

    ((expert,),) = club.sql("SELECT expert FROM daily_days")
    own, *rest = (hands_of(club, cat)[1], *[hands_of(club, ann)[1]] * 2, json.loads(expert))
    earned = [
        sum(2 * (own[n][0] > other[n][0]) + (own[n][0] == other[n][0]) for other in rest)
        for n in range(4)
    ]
    assert re.findall(r"(\d)/6", text_of(result)) == list(map(str, earned))
    assert f"## {100 * sum(earned) / 24:.0f}%" in text_of(result) and "of 3 so" in text_of(result)
    assert (await exported(club, club.person("Boss", manage_guild=True)))[0] == []

    again = await cat.slash(club.channel, "euchre daily")
    assert text_of(again) == text_of(result) and attempt_of(club, cat) is None
    await cat.click(latest(club, cat), label="Share")
    shared = club.public()[-1]
    assert "Cat" in text_of(shared) and "1-day streak" in text_of(shared)
    assert not CARD.search(str(parts_of(shared)))
    assert not re.search(r"alone|call|pass|[+−]\d", text_of(shared))

    dealers = []
    await cat.click(latest(club, cat), label="Compare hands")
    compared = words_of(latest(club, cat))
    assert re.search(r"Round 1\*\*, you: order up . \w+ alone\n↳ .*Ann and Bob: pass", compared)
    for _ in range(4):
        dealers += re.findall(r"(\w+) dealt", text_of(latest(club, cat)))
        if "▶" in buttons_of(latest(club, cat)):
            await cat.click(latest(club, cat), label="▶")
    assert dealers == ["Right", "You", "Left", "Partner"]
    await set_preference(club.bot.db, cat.id, Preference.WORDS_ONLY, True)
    replay = await choose(cat, latest(club, cat), "3", str(hands_of(club, ann)[0]))
    assert re.search(r"turns up \w+ of \w+", text_of(replay))
    assert "hand 4" in text_of(replay).lower() and "Ann" in pictures_of(replay)[0]


async def test_no_route_shows_a_card_to_someone_who_has_not_finished(club, quick_expert):
    ann, bob, cat = club.people(3)
    boss = club.person("Boss", administrator=True)
    result = await finish_unseen(club, ann)
    await ann.click(result, label="Share")
    await play(club, bob, moves=1)
    game, playing, post = hands_of(club, ann)[0], attempt_of(club, bob), club.public()[-1]
    clicks = [f"{way}:{game}" for way in ("review", "overview", "replay", "download", "last")]
    clicks += [f"step:{game}:1:0:a", f"mistake:{game}:0:0", f"hand:{game}"]
    clicks += ["daily-result:1", "daily-hand:1:2", "daily-share:1"]
    at_bobs = [f"{way}:{playing.id}" for way in ("hand", "panel", "last", "cheat", "seats", "join")]
    commands = {
        "euchre history": {"player": ann},
        "euchre review": {"game": game},
        "stats": {"player": ann},
        "leaderboard": {},
        "euchre status": {},
    }

    async def shown_to(person, ids):
        answers = [await club.force_click(person, post, one) for one in ids]
        answers += [await person.slash(club.channel, c, **given) for c, given in commands.items()]
        return [one for one in map(parts_of, answers) if CARD.search(str(one))]

    assert await shown_to(bob, clicks) == []
    assert await shown_to(boss, [*clicks, *at_bobs]) == []
    assert "no finished games" in text_of(
        await cat.slash(club.channel, "euchre history", player=ann)
    )
    assert "no finished games" in text_of(await ann.slash(club.channel, "stats"))
    await boss.slash(club.channel, "euchre-admin export")
    assert b"Ann" not in b"".join([await file.read() for file in latest(club, boss).attachments])
    for person in (ann, bob):
        data = await (await press(club, person, "Export my data")).attachments[0].read()
        assert b"daily_deals" in data and not CARD.search(data.decode())
    for refused in (f"hint:{playing.id}:{playing.decision}:1", f"end:{playing.id}:call off"):
        await club.force_click(bob, post, refused)
    assert attempt_of(club, bob).revision == playing.revision

    # The same routes do work: for whoever has finished, and for everyone once the day is over.
    await ann.click(result, label="Review")
    assert "Step through the game" in buttons_of(latest(club, ann))
    assert pictures_of(await club.force_click(ann, post, f"replay:{game}"))
    await go_to(club, 1, 1)
    assert pictures_of(await club.force_click(boss, post, f"replay:{game}"))
    assert f"#{game}" in text_of(await cat.slash(club.channel, "euchre history", player=ann))


async def test_midnight_in_mid_attempt_and_the_days_after(club, quick_expert):
    ann, bob, cat = club.people(3)
    boss, news = club.person("Boss", administrator=True), club.guild.create_text_channel("news")
    settings = await boss.slash(club.channel, "euchre-admin settings", time_zone="Chicago")
    await choose(boss, settings, "daily", news)
    await go_to(club, 23, 58, CHICAGO)
    await play(club, ann, moves=2)
    await play(club, bob, moves=2)
    yesterday = attempt_of(club, ann)

    await go_to(club, 0, 5, CHICAGO)
    await play(club, cat, moves=0)
    assert attempt_of(club, cat).deals != yesterday.deals == attempt_of(club, bob).deals
    result = await finish(club, ann)
    assert yesterday.title in text_of(result) and hands_of(club, ann)[0] == yesterday.id
    # Bob is still playing those cards.
    assert not pictures_of(await club.force_click(ann, result, "daily-hand:2:0"))
    assert "not a finished" in text_of(
        await bob.slash(club.channel, "euchre review", game=yesterday.id)
    )
    await ann.click(result, label="Play today's deal")
    assert attempt_of(club, ann).deals == attempt_of(club, cat).deals
    assert "2-day streak" in text_of(await finish_unseen(club, ann))
    assert club.public(news) == []

    club.env.inject_error("POST", f"/channels/{news.id}/messages", status=503)
    await club.restart(down_for=3600)
    await go_to(club, 2, 0, CHICAGO)
    await club.env.advance_time(LONGEST_WAIT + 1)
    (post,) = club.public(news)
    assert "**Ann** won" in text_of(post) and f"{yesterday.title} · 1 player" in text_of(post)
    assert attempt_of(club, bob) is None and hands_of(club, bob)[1] is None
    await bob.click(post, label="Play today's deal")
    assert attempt_of(club, bob).deals == attempt_of(club, cat).deals

    # Nobody finishes the third day's, and nobody asks for the fourth's.
    await go_to(club, 1, 1, CHICAGO)
    await play(club, cat, moves=1)
    await club.env.advance_time(3 * 86_400)
    assert len(club.public(news)) == 2 and club.tables() == []
    assert club.sql("SELECT count(*) FROM daily_replies") == [(0,)]
    assert club.sql("SELECT count(*) FROM deadlines WHERE kind = 'daily'") == [(0,)]
    today = await ann.slash(club.channel, "euchre daily", standings="day")
    assert "Nobody has finished" in text_of(today) and "streak" not in text_of(today)
    total = sum(one["percent"] or 0 for one in await attempts(club, ann))
    month = await ann.click(today.response, label="Month")
    assert f"` 1` Ann · **{total:.0f}** in 2 days 👈" in text_of(month)
    # 1 January 2026 was a Thursday, and it is now the Tuesday after.
    assert "since 5 January" in (week := text_of(await ann.click(month.response, label="Week")))
    assert "Nobody has finished" in week


async def test_a_change_of_time_zone_neither_cuts_a_day_short_nor_repeats_it(club, quick_expert):
    ann, bob, cat = club.people(3)
    boss = club.person("Boss", administrator=True)
    await boss.slash(club.channel, "euchre-admin settings", time_zone="Auckland")
    await play(club, ann, moves=0)
    await boss.slash(club.channel, "euchre-admin settings", time_zone="Honolulu")
    await play(club, bob, moves=0)
    assert attempt_of(club, bob).deals == attempt_of(club, ann).deals
    await go_to(club, 11, 1)
    await play(club, cat, moves=0)
    assert "1 Jan" in attempt_of(club, ann).title and "2 Jan" in attempt_of(club, cat).title


async def test_a_double_click_starts_one_attempt_and_deleting_ones_data_ends_it(club, quick_expert):
    zelda, bob, cat = club.person("Zelda Quux"), club.person("Bob"), club.person("Cat Quux")
    await zelda.click(await finish_unseen(club, zelda, bold), label="Share")
    for person in (bob, bob, cat, cat):
        club.emit_click(person, club.public()[-1], "daily")
    await club.env.settle()
    assert sorted(table.people[0].id for table in club.tables()) == sorted([bob.id, cat.id])
    result = await finish_unseen(club, bob)
    week = text_of(await bob.slash(club.channel, "euchre daily", standings="week"))
    assert re.search(r"Zelda Quux · .* in 1 day\n", week) and re.search("Bob · .* 👈", week)

    assert "1 daily deal" in text_of(await press(club, zelda))
    for person in (zelda, cat):
        await press(club, person, "Delete my data", "Delete everything")
        assert await tables_with(club.bot.db, person.id) == set()
    assert await tables_with(club.bot.db, "Quux") == set() and club.tables() == []
    assert text_of(await bob.slash(club.channel, "euchre daily")) == text_of(result)

    await club.bot.erasure.erase_guild(club.guild.id)
    assert await tables_with(club.bot.db, club.guild.id) <= {"guilds"}
    assert not await tables_with(club.bot.db, bob.id)


async def test_deleting_ones_data_buys_no_second_try_and_moves_nobody_up(club, quick_expert):
    await go_to(club, 12)
    await change_guild_settings(
        club.bot.db, club.guild.id, lambda old: replace(old, daily_channel=club.channel.id)
    )
    ann, bob, cat, dan = club.people(4)
    await finish_unseen(club, ann)
    await finish_unseen(club, bob, bold)
    await play(club, cat, moves=1)
    await set_preference(club.bot.db, dan.id, Preference.TIPS, False)

    async def week():
        return text_of(await dan.slash(club.channel, "euchre daily", standings="week"))

    before = await week()
    (winner,) = [one for one in (ann, bob) if f"` 1` {one.name}" in before]
    for person in (winner, cat, dan):
        await press(club, person, "Delete my data", "Delete everything")
    await club.restart()
    for person in (winner, cat):
        assert "Come back tomorrow" in text_of(await person.slash(club.channel, "euchre daily"))
    assert await week() == before.replace(winner.name, "Anonymous")
    assert moves_of(await play(club, dan, moves=0))

    await go_to(club, 1, 5)
    assert "**Anonymous** won" in text_of(club.public()[-1])
    assert moves_of(await play(club, winner, moves=0))


async def test_a_void_attempt_leaves_its_day_and_the_winner_is_named_again(club, quick_expert):
    await change_guild_settings(
        club.bot.db, club.guild.id, lambda old: replace(old, daily_channel=club.channel.id)
    )
    ann, bob = club.people(2)
    await finish_unseen(club, ann)
    await finish_unseen(club, bob, bold)
    await go_to(club, 1, 5)
    post = club.public()[-1]
    winner, other = (ann, bob) if "**Ann** won" in text_of(post) else (bob, ann)

    async def told(person):
        week = await person.slash(club.channel, "euchre daily", standings="week")
        return text_of(await club.force_click(person, post, "daily-result:1")), text_of(week)

    before, game_id = await told(other), hands_of(club, winner)[0]
    await Evening(club).void(game_id)
    result, week = await told(other)
    alone = re.search(r"## (\d+)% · the only player", result)[1]
    assert f"` 1` {other.name} · **{alone}**" in week and winner.name not in week
    assert f"**{other.name}** won with **{alone}%**" in text_of(club.public()[-1])
    assert "Corrected" in text_of(club.public()[-1]) and "void" in (await told(winner))[0]
    await Evening(club).void(game_id)
    assert await told(other) == before and f"**{winner.name}** won" in text_of(club.public()[-1])

    # As 1.0.0 did it, which changed nobody else's score.
    await void(club.bot.db, club.guild.id, game_id)
    await club.restart()
    assert await told(other) == (result, week)


@pytest.mark.web
async def test_it_plays_on_the_page_and_nobody_else_can_look(club, quick_expert):
    ann, bob = club.people(2)
    panel = await play(club, ann, moves=0)
    await play(club, bob, moves=0)
    game, own = attempt_of(club, ann), attempt_of(club, bob)
    watch = await club.force_click(bob, latest(club, bob), f"web:{game.id}")
    assert [part["type"] for part in parts_of(watch)] == [10]

    sent = []
    async with Page(web.url_in(await ann.click(panel, label="Open table"))) as page:
        assert {held["card"] for held in page.you["cards"]} == set(game.deals[0].cards[0])
        assert "hint" not in page.you["offers"]
        await page.ask("hint", "refused", decision=page.table["decision"], warned=True)

        # Bob tries her link, her address with his own sign-in, and a link that names her game.
        assert (await Page(f"{page.url}#{page.secret}").sign_in())["type"] == "barred"
        his = Page(await club.bot.web.link(web.actor(club, bob), own.id))
        await his.sign_in()
        his.table_id, his.on_frame = game.id, lambda frame, text: sent.append(frame["type"])
        async with his, Page(await club.bot.web.link(web.actor(club, bob), game.id)) as named:
            assert set(named.latest) == {"barred"}
            await page.play()
        assert [link["label"] for link in page.table["result"]["links"]].count("Your score") == 1
        await club.env.settle()
        async with his:
            assert sent == ["barred", "barred"]
    assert "the only player" in text_of(await ann.slash(club.channel, "euchre daily"))
