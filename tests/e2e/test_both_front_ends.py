"""Discord and the page give one account of a table, and each control does what it promises."""

import pytest

from tests.e2e.test_panel import begin, tap
from tests.e2e.test_timers import configure
from tests.support import web
from tests.support.club import buttons_of, hand_scored, moves_of, text_of
from tests.support.leagues import Season
from tests.support.looking_back import latest
from tests.wire.pages import Page
from tests.wire.process import until

pytestmark = pytest.mark.web


async def page_of(club, person, table_id):
    return Page(await club.bot.web.link(web.actor(club, person), table_id))


async def test_whoever_left_and_sat_in_again_wins_nowhere(club):
    ann, bob = people = await begin(club, 2, target=20)
    await club.play(people, until=hand_scored)
    game_id = club.table().id
    await bob.slash(club.channel, "euchre leave")
    async with await page_of(club, bob, game_id) as page:
        assert "counts as a loss" in page.you["offers"]["leave"]["terms"]
    await club.play([ann], until=lambda table: table.game.hands_scored == 2)
    assert "Take my seat back" not in buttons_of(club.panel(bob))
    chooser = await bob.click(club.table_message(), label="Sit in")
    assert "stays a loss" in text_of(chooser)
    await bob.click(chooser.response, label="🟠 Boltbot")
    await club.play(people, until=lambda table: table.seat_of(bob.id) is not None)
    assert "Concede…" in buttons_of(await bob.click(club.panel(bob), label="More"))
    async with await page_of(club, bob, game_id) as page:
        await tap(club, ann, "More", "Concede…", "Concede")
        live = await page.until(lambda: page.table["result"])
        await until(lambda: not club.tables())
        await page.connect()
        assert page.latest["ended"]["result"] == live
    assert (live["title"], live["won"]) == ("Diskbot wins", False)
    assert live["note"] == "Ann conceded. Bob left, which is a loss."
    assert "Diskbot wins" in text_of(club.table_message())
    assert (await club.stored(game_id)).participants[1].left


async def test_a_league_game_never_has_a_rematch(club):
    season = Season(club)
    await season.create(weeks=1, playoffs=0)
    await season.enter(2)
    await season.organiser.click(season.board("league-"), label="Start")
    game_id, ann = await season.play_fixture(0), season.people[0]
    await until(lambda: not club.tables())
    async with await page_of(club, ann, game_id) as page:
        assert not page.latest["ended"]["rematch"]
        assert "no rematch" in (await page.ask("rematch", "refused"))["words"]
    forced = await club.force_click(ann, season.board("league-"), f"again:{game_id}:90")
    assert "no rematch" in text_of(forced) and not club.tables()


async def test_leaving_computers_can_be_undone_and_the_game_stays_yours(club):
    (ann,) = await begin(club, 1, "call H")
    game_id = club.table().id
    assert "take your seat back for 2 minutes" in await tap(club, ann, "More")
    await tap(club, ann, "Leave", "Take my seat back")
    assert moves_of(club.panel(ann))
    await tap(club, ann, "More", "Leave")
    await club.env.advance_time(121)
    card = club.table_message()
    assert "Table closed" in text_of(card)
    await club.force_click(ann, card, f"replay:{game_id}")
    assert "Ann: **order up" in text_of(latest(club, ann))
    await ann.click(card, label="Rematch")
    assert club.table().seat_of(ann.id) == 0


async def test_a_rematch_never_seats_anyone_in_another_lobby(club):
    ann, bob, cat = club.people(3)
    game_id = await club.play_game([ann, bob], target=1)
    card = club.table_message()
    await club.seat([cat], game="pepper")
    async with await page_of(club, bob, game_id) as page:
        await ann.click(card, label="Rematch")
        (thread,) = club.channel.threads
        assert (await page.ask("rematch", "next"))["table"] == club.table(thread).id
    assert "This game is in" in text_of(await bob.click(card, label="Rematch"))
    assert [p.name for p in club.table().people] == ["Cat"]
    assert [p.name for p in club.table(thread).people] == ["Ann", "Bob"]
    assert club.table(thread).rules.target == 1 and len(club.channel.threads) == 1


async def test_a_page_is_told_when_its_seat_in_a_rematch_is_no_longer_held(club):
    ann, bob = people = club.people(2)
    game_id = await club.play_game(people, target=1)
    async with await page_of(club, bob, game_id) as page:
        await ann.click(club.table_message(), label="Rematch")
        assert "is held" in (await page.until(lambda: page.latest.get("invited")))["words"]
        await club.env.advance_time(301)
        await page.until(lambda: not page.latest["invited"]["words"], 5)


async def test_a_panel_left_on_more_tells_of_a_timeout_until_the_next_move(club):
    ann, bob = await begin(club, 2)
    await tap(club, ann, "More")
    await club.env.advance_time(90)
    assert "You ran out of time" in text_of(club.panel(ann))
    while not club.table().seats[0].away:
        await club.play([bob], until=lambda table: table.game.turn == 0)
        await club.env.advance_time(90)
    assert "A computer is playing for you" in text_of(club.panel(ann))
    said = await tap(club, ann, "I'm back")
    assert "playing for you" not in said and "ran out" not in said


async def test_both_warn_of_a_table_that_will_close_for_as_long_as_it_will(club):
    ann, bob = people = await begin(club, 2)
    await club.play(people, until=hand_scored)
    async with await page_of(club, ann, club.table().id) as page:
        assert "as a loss for you." in await tap(club, ann, "More", "Pause")
        (warning,) = await page.until(lambda: page.you["notices"])
        assert warning == {
            "words": "The table closes after 24 hours without play, as a loss for you.",
            "lasting": True,
        }
        await club.env.advance_time(12 * 3600 + 1)
        reminder = club.public()[-1]
        assert "still paused" in text_of(reminder) and "a loss for Ann." in text_of(reminder)
        await bob.click(reminder, label="Resume")
        await page.until(lambda: warning not in page.you["notices"])
    assert not any("still paused" in text_of(message) for message in club.public())


async def test_a_move_takes_down_the_reminder_of_a_game_with_no_timer(club):
    await configure(club, timer=0)
    ann, _ = await begin(club, 2)
    await club.env.advance_time(12 * 3600 + 1)
    assert "this game is waiting" in text_of(club.public()[-1])
    await ann.slash(club.channel, "euchre hand")
    await club.move(ann, "pass")
    assert not any("this game is waiting" in text_of(message) for message in club.public())


async def test_a_hint_leaves_the_score_and_the_tricks(club):
    (ann,) = await begin(club, 1, "call H", "play JH", target=4)
    said = await tap(club, ann, "Hint")
    assert "Hint: play" in said
    assert "Tricks **Us 1 · Them 0**" in said and "Score **Us 0 · Them 0**" in said


async def test_a_refusal_names_the_host_as_text(club):
    host, bob = club.person("**Ann**"), club.person("Bob")
    await club.seat([host, bob])
    said = text_of(await bob.click(club.table_message(), label="Rules"))
    assert said == r"Only the host, \*\*Ann\*\*, can change the rules. `/euchre rules` shows them."
    async with await page_of(club, bob, club.table().id) as page:
        refusal = await page.ask("start", "refused")
        assert refusal["words"] == "Only the host, **Ann**, can start the game."
