"""Puzzles, one's own mistakes, a second go in a review, and insights."""

import json

import discord
import pytest

from bot.features.study.insights import REST
from bot.features.study.puzzles import Puzzles
from bot.thinking import warming
from db.people import named
from euchre.ai.levels import Level
from euchre.scorebook.results import Participant
from tests.e2e.test_erasure import delete, live_files, traces
from tests.e2e.test_linking import link
from tests.e2e.test_privacy import press as privacy
from tests.support.club import buttons_of, choose, text_of
from tests.support.history import DAY
from tests.support.looking_back import finished, latest, pictures_of, words_of
from tests.support.study import (
    BLUNDER,
    STRONG,
    blundered,
    picks_of,
    press,
    standing_in,
    study,
)


@pytest.fixture(scope="module", autouse=True)
def expert_is_ready():
    warming.wait()


@pytest.fixture(autouse=True)
def small_stock(monkeypatch):
    """Or each day that a test skips would fill every shelf."""
    monkeypatch.setattr("bot.features.study.stock.SPARE", 0)
    monkeypatch.setattr("bot.features.study.stock.MORE", 0)


async def test_the_first_answer_moves_the_rating_and_no_other_does(club):
    people = club.people(3)
    asked = [await study(club, person, "puzzle", theme="ordering up") for person in people]
    assert (
        len({words_of(one) for one in asked}) == 1 and "expected" not in text_of(asked[0]).lower()
    )
    assert words_of(await study(club, people[0], "puzzle")).count("dealt.") == 1
    assert [p.split(":")[1] for p in picks_of(latest(club, people[0]))] == ["1"] * 3
    await club.restart()
    verdicts = []
    for place, (person, message) in enumerate(zip(people, asked, strict=True)):
        picks = picks_of(message)
        await club.force_click(person, message, picks[place])
        answered = next(m for m in club.channel.history(viewer=person) if m.id == message.id)
        verdicts.append(right := "✅ Correct" in text_of(answered))
        rating, streak = standing_in(answered)
        assert (rating > 1300, rating < 1300, streak) == (right, not right, right)
        assert ("✓ · your pick" in text_of(answered)) == right and "\n> " in text_of(answered)
        await club.force_click(person, message, picks[place - 1])
        again = next(m for m in club.channel.history(viewer=person) if m.id == message.id)
        assert text_of(again) == text_of(answered)
    assert set(verdicts) == {True, False} and club.public() == []
    stolen = await club.force_click(people[1], asked[1], picks_of(asked[2])[0])
    assert "no longer have that puzzle" in text_of(stolen)


async def test_puzzles_never_repeat_and_the_theme_can_change(club):
    (ann,) = club.people(1)
    seen = [await study(club, ann, "puzzle", theme="the discard")]
    for _ in range(3):
        assert "What do you discard?" in text_of(seen[-1])
        await ann.click(seen[-1], custom_id=picks_of(seen[-1])[0])
        answered = latest(club, ann)
        seen.append(await press(club, ann, "Next"))
    assert len({pictures_of(one)[0] for one in seen}) == 4
    await ann.click(seen[-1], custom_id=picks_of(seen[-1])[0])
    await choose(ann, answered, "puzzle-theme", "5")
    assert "What do you lead?" in text_of(latest(club, ann))


async def test_the_stock_fills_in_the_background_and_then_rests(club, monkeypatch):
    monkeypatch.setattr("bot.features.study.stock.SPARE", 3)
    (ann,) = club.people(1)
    await study(club, ann, "puzzle", theme="the discard")
    await club.env.advance_time(60)
    assert club.sql("SELECT theme, count(*) FROM puzzles") == [("the discard", 3)]


async def test_a_mistake_returns_at_growing_intervals_until_it_is_solved(club):
    (ann,) = club.people(1)
    game_id = await blundered(club, ann)
    await ann.slash(club.channel, "euchre review")

    async def is_asked():
        for _ in range(2):
            message = await study(club, ann, "puzzle")
            if f"From your game {game_id}, hand 1" in text_of(message):
                return True
            await ann.click(message, custom_id=picks_of(message)[0])
        return False

    for days, said in ((1, "in 1 day."), (3, "in 3 days.")):
        assert await is_asked()
        before = standing_in(latest(club, ann))[0]
        missed = await press(club, ann, "Pass")
        assert f"it comes back {said}" in text_of(missed) and standing_in(missed) == (before, 0)
        await club.env.advance_time(days * DAY - 60)
        assert not await is_asked()
        await club.env.advance_time(60)
    assert await is_asked()
    assert "will not come back" in text_of(await press(club, ann, "Go alone"))
    assert not await is_asked()


async def test_a_review_asks_again_before_it_answers(club):
    ann, bob = club.people(2)
    game_id = await blundered(club, ann)
    said = {}
    for label in ("Pass", "Order it up", "Go alone"):
        await ann.slash(club.channel, "euchre review")
        asked = await press(club, ann, "Try it again")
        assert "Better" not in text_of(asked) and "Show the answer" in buttons_of(asked)
        said[label] = words_of(await press(club, ann, label))
        assert "Better: **order up ♥ hearts alone**" in said[label]
    assert "❌ **Pass:** the same as in the game" in said["Pass"]
    assert "❌ **Order it up:** not the best" in said["Order it up"]
    assert "✅ **Go alone:** right" in said["Go alone"]
    await bob.slash(club.channel, "euchre review", game=game_id)
    assert "Try it again" not in buttons_of(latest(club, bob))


async def test_insights_wait_for_five_open_games_of_this_server(club):
    (ann,) = club.people(1)
    assert "Finish 5 more games" in text_of(await study(club, ann, "insights"))
    for how in ({"sealed": True}, {"guild_id": 99}, {"practice": True}, {}, {}, {}, {}):
        await blundered(club, ann, **how)
    assert "Finish 1 more game " in text_of(await study(club, ann, "insights"))
    last = await blundered(club, ann)
    told = await study(club, ann, "insights")
    assert "50% accuracy in your last 5 games" in text_of(told) and "in 5 mistakes" in text_of(told)
    assert f"Game {last}, hand 1: Pass. Better: Go alone." in text_of(told)
    assert "from 50% to 50%" in pictures_of(told)[0]
    assert "five trumps" in text_of(await press(club, ann, "Example"))
    assert f"From your game {last}" in text_of(await press(club, ann, "Puzzles for it"))
    elsewhere = club.env.create_guild("Other")
    there, channel = elsewhere.add_member(ann.user), elsewhere.create_text_channel("euchre")
    assert "too few" in text_of(await study(club, there, "insights", channel))
    assert "From your game" not in text_of(await study(club, there, "puzzle", channel))


async def test_only_those_who_study_have_their_games_reviewed_unasked(club):
    ann, bob = club.people(2)
    await finished(club, [ann, Level.CLUB, Level.CLUB, Level.CLUB], BLUNDER)
    await study(club, ann, "insights")
    await club.play_game([ann, bob], target=1)
    await club.env.advance_time(3 * REST)
    assert "notes on 2 games" in text_of(await ann.slash(club.channel, "privacy"))
    assert "notes on" not in text_of(await bob.slash(club.channel, "privacy"))


async def test_privacy_lists_exports_and_erases_it_all(club):
    zelda, bob = club.person("Zelda Quux"), club.person("Bob")
    await blundered(club, zelda)
    await study(club, zelda, "insights")
    await study(club, zelda, "puzzle")
    await press(club, zelda, "Pass")
    await study(club, zelda, "hand", **STRONG)
    shared = await press(club, zelda, "Share")
    await zelda.click(shared, label="Pass")
    listed = text_of(await zelda.slash(club.channel, "privacy"))
    for kept in ("1 puzzle rating", "at 1 puzzle", "on 1 game", "1 mistake", "1 hand that", "vote"):
        assert kept in listed
    await privacy(club, zelda, "Export my data")
    data = json.loads(club.env.backend.cdn.get(latest(club, zelda).attachments[0].url))
    assert data["puzzle_rating"][0]["solver"]["tried"] == 1 and data["votes"][0]["pick"] == "pass"
    assert data["mistakes"][0]["misses"] == 1
    await delete(club, zelda)
    assert traces(live_files(club), zelda) == []
    assert "deleted" in text_of(await bob.click(club.public()[-1], label="Go alone"))


async def test_a_link_hands_on_a_rating_and_a_mistake(club):
    mabel, puzzles = club.person("Mabel"), club.bot.part(Puzzles)
    async with club.bot.db.transaction() as tx:
        gran = await named(tx, club.guild.id, "Gran")
    game_id = await blundered(club, Participant(0, "Gran", gran))
    with club.as_bot():
        asked = await puzzles.next(club.guild.id, gran, None)
        rating = (await puzzles.answer(club.guild.id, gran, asked.try_id, 0, None)).rating
    await club.env.advance_time(2 * REST)
    await link(club, gran, mabel)
    theirs = await study(club, mabel, "puzzle")
    assert (
        f"From your game {game_id}" in text_of(theirs) and standing_in(theirs)[0] == rating != 1300
    )
    assert not any((await club.bot.erasure.data_of(gran)).values())


async def test_a_puzzle_can_be_solved_without_attach_files(club):
    (ann,) = club.people(1)
    no_files = {club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    club.channel = club.guild.create_text_channel("plain", overwrites=no_files)
    await blundered(club, ann)
    await study(club, ann, "insights")
    asked = await study(club, ann, "puzzle")
    assert not asked.attachments and "card: 9♥. You hold J♥ J♦ A♥ K♥ Q♥." in text_of(asked)
    assert "✅ Correct" in text_of(await press(club, ann, "Go alone"))
