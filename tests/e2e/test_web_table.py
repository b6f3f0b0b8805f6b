"""One game with two faces: the card table's socket, and Discord."""

import asyncio
from dataclasses import replace

import pytest

from bot.features.play.screens.delivery.pings import DAWDLING
from bot.features.play.screens.delivery.table_messages import LINGERING
from bot.tables import commands
from bot.tables.setup import Status
from euchre.ai import club as club_player
from euchre.ai import players
from euchre.rules import Rules
from tests.e2e.test_panel import begin
from tests.support import web
from tests.support.club import buttons_of, hand_scored, moves_of, open_club, text_of
from tests.wire.pages import Page
from tests.wire.process import until

pytestmark = pytest.mark.web


def pings(club):
    return [message for message in club.public() if "your turn" in text_of(message)]


async def test_a_player_switches_at_any_move_and_none_is_made_twice(club):
    ann, bob = people = club.people(2)
    club.rig(["JH JD AH KH QH"], up="9H", players=2)
    await club.start(people, players=2)
    async with Page(await web.link(club, ann)) as page:
        stale = club.panel(ann)
        decision, stale_id = page.table["decision"], moves_of(stale)["call H"]
        await page.send("move", decision=decision, move="call H")
        refusal = await page.ask("move", "refused", decision=decision, move="call H")
        assert "already moved on" in refusal["words"]
        assert "already moved on" in text_of(await club.force_click(ann, stale, stale_id))
        out_of_turn = await page.ask("move", "refused", decision=decision + 1, move="discard 9H")
        assert out_of_turn["words"] == "It is not your turn."

        await club.move(bob)
        await page.until(lambda: page.moves)
        assert not await page.move("play 9C")
        await club.move(ann, "play JH")
        await page.until(lambda: page.table["hand"]["trick"] == [[0, "JH"]])
        assert [str(move) for move in club.table().game.hand.moves[::2]] == ["call H", "play JH"]


async def test_someone_who_is_looking_is_not_pinged_and_is_redrawn_only_if_they_linger(club):
    ann, bob, cat, dan = people = club.people(4)
    club.rig([], up="9H")
    await club.start(people)
    async with Page(await web.link(club, dan)) as page:
        await page.ask("look", "here", looking=True)
        before = text_of(club.panel(dan))
        for person in (ann, bob, cat):
            await club.move(person, "pass")
            assert text_of(club.panel(dan)) == before
        await club.env.advance_time(LINGERING + 1)
        assert "pass" in moves_of(club.panel(dan))
        await club.env.advance_time(DAWDLING + 1)
        assert pings(club) == []

        await page.ask("look", "here", looking=False)
        await until(lambda: pings(club))
        assert [str(dan.id) in text_of(ping) for ping in pings(club)] == [True]
        await page.ask("look", "here", looking=True)
        await page.move("pass")
    await until(lambda: not moves_of(club.panel(dan)))


async def test_the_public_table_is_a_scoreboard_only_while_everyone_is_on_the_page(club):
    ann, bob = people = await begin(club, 2, "call H")

    def public():
        return text_of(club.table_message())

    async with Page(await web.link(club, ann)) as hers, Page(await web.link(club, bob)) as his:
        await hers.ask("look", "here", looking=True)
        await club.move(club.whose_turn(people))
        assert "Hearts are trump" in public()
        await his.ask("look", "here", looking=True)
        await club.move(club.whose_turn(people))
        board = public()
        assert "**Watch** shows every card" in board and "Ann and " in board
        assert "trump" not in board and "Time runs out" not in board

        await his.ask("look", "here", looking=False)
        await until(lambda: "Hearts are trump" in public())
        await his.ask("look", "here", looking=True)
        while not hand_scored(club.table()):
            await until(lambda: hers.moves or his.moves)
            await (hers if hers.moves else his).move()
            await until(lambda: hers.table == his.table and (hers.moves or his.moves))
            await until(lambda: public() == board or hand_scored(club.table()))
        await until(lambda: "Last hand: Ann" in public())
        assert public().startswith("## 🟦 2")

        await ann.slash(club.channel, "euchre pause")
        assert "paused" in public().lower()


async def test_a_leaver_loses_the_cards_at_once_and_an_away_player_comes_back(club):
    ann, bob = people = club.people(2)
    await club.start(people, players=2)
    async with Page(await web.link(club, ann)) as page:
        while not club.table().seats[0].away:
            if club.table().game.turn == 1:
                await club.move(bob)
            else:
                await club.env.advance_time(91)
        await page.until(lambda: "back" in page.you["offers"])
        await page.send("back")
        await page.until(lambda: not page.table["seats"][0]["away"])

        await ann.slash(club.channel, "euchre leave")
        await page.until(lambda: page.you["seat"] is None)
        assert (page.you["cards"], page.moves) == ([], [])
        refusal = await page.ask("move", "refused", decision=page.table["decision"], move="pass")
        assert refusal["words"] == "You are not seated at this table."


async def test_a_hint_warns_first_and_only_practice_has_take_back(club):
    (ann,) = club.people(1)
    await club.start([ann])
    async with Page(await web.link(club, ann)) as page:
        decision = page.table["decision"]
        await page.ask("hint", "warning", decision=decision)
        assert not club.table().participants[0].helped
        assert (await page.ask("hint", "hint", decision=decision, warned=True))[
            "move"
        ] in page.moves
        assert club.table().participants[0].helped
        assert "only in a practice" in (await page.ask("undo", "refused", decision=0))["words"]
        assert {place["open"] for place in page.table["hand"]["places"]} == {None}


async def test_the_result_says_whose_rating_does_not_follow_the_score(club):
    ann, bob = people = club.people(2)
    await web.host(club, people, Rules.of({"players": 2, "target": 5}))
    await club.play(people, until=hand_scored)
    await club.bot.tables.submit(club.table().id, web.actor(club, bob), commands.Leave())
    async with Page(await web.link(club, ann)) as page:
        await page.play()
        assert "Bob left, which is a loss." in page.table["result"]["note"]


async def test_a_result_outlasts_its_table_and_a_rematch_seats_both(club):
    ann, bob = people = club.people(2)
    await web.host(club, people, Rules.of({"players": 2, "target": 5}), timer=30)
    async with Page(await web.link(club, ann)) as first, Page(await web.link(club, bob)) as second:
        await asyncio.gather(first.play(), second.play())
        result = second.table["result"]
        assert [side["names"] for side in result["sides"]] == [["Ann"], ["Bob"]]
        assert len(result["ratings"]) == 2
        await until(lambda: not club.tables())
        await second.connect()
        assert second.latest["ended"]["result"] == result

        for page in (first, second):
            await page.until(lambda page=page: page is first or "invited" in page.latest)
            page.table_id = (await page.ask("rematch", "next"))["table"]
            await page.connect()
        assert ["start" in page.you["offers"] for page in (first, second)] == [True, False]
        await first.send("start")
        await second.until(lambda: second.you["cards"])
        table = club.table()
        assert (table.status, table.timer, second.you["seat"]) == (Status.PLAYING, 30, 1)
    await club.play(people, until=hand_scored)


async def test_a_sealed_game_is_played_on_the_page_but_never_watched(club):
    ann, bob = club.people(2)
    reply = await ann.slash(club.channel, "euchre daily")
    (table,) = club.tables()
    opened = await ann.click(reply.response, label="Open table")
    async with Page(web.url_in(opened)) as page:
        assert (len(page.you["cards"]), page.you["offers"]) == (5, {})
    async with Page(await club.bot.web.link(web.actor(club, bob), table.id)) as page:
        assert list(page.latest) == ["barred"]

    await club.start([ann])
    async with Page(await web.link(club, bob)) as page:
        sealed = replace(club.table().policy, sealed=True)
        with club.as_bot():
            await club.bot.tables.change(page.table_id, lambda t: replace(t, policy=sealed))
        await until(lambda: not page.connected)
        assert page.latest["barred"]["title"] == "This game cannot be watched"
    await club.env.advance_time(5)
    assert "Watch" not in buttons_of(club.table_message())
    refused = await club.force_click(bob, club.table_message(), f"web:{page.table_id}")
    assert "cannot be watched" in text_of(refused)


async def test_a_daily_deal_has_no_winner_and_no_rematch(club, monkeypatch):
    monkeypatch.setattr(players, "choose", lambda view, level, seed: club_player.choose(view))
    pages = []
    for person in club.people(2):
        reply = await person.slash(club.channel, "euchre daily")
        pages.append(Page(web.url_in(await person.click(reply.response, label="Open table"))))

    async def assert_ends_as(page, title):
        async with page:
            ended = page.latest["ended"]
            assert (ended["result"]["title"], ended["result"]["winners"]) == (title, [])
            assert not ended["rematch"]
            assert "no rematch" in (await page.ask("rematch", "refused"))["words"]

    async with pages[0] as finished, pages[1] as unfinished:
        await finished.play()
        assert (finished.table["result"]["title"], finished.you["offers"]) == (
            "All hands played",
            {},
        )
    await until(lambda: len(club.tables()) == 1)
    await assert_ends_as(finished, "All hands played")
    await club.env.advance_time(26 * 3600)
    await until(lambda: not club.tables())
    await assert_ends_as(finished, "All hands played")
    await assert_ends_as(unfinished, "Table closed")


async def test_with_the_card_table_off_there_are_no_buttons(tmp_path):
    async with open_club(tmp_path / "off.db") as club:
        (ann,) = club.people(1)
        await club.start([ann])
        shown = {*buttons_of(club.table_message()), *buttons_of(club.panel(ann))}
        assert not shown & {"Watch", "Open table"}
        assert "turned the card table off" in text_of(
            await club.force_click(ann, club.panel(ann), f"web:{club.table().id}")
        )
