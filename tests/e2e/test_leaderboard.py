"""/leaderboard and /stats."""

import re

import discord
import pytest

from bot.chat.widgets.parts import GALLERY, MENU, USER_MENU
from db.results import load_game
from euchre.ai.levels import Level
from euchre.scorebook.results import Participant
from tests.support.club import buttons_of, parts_of, text_of
from tests.support.history import DAY, played_by, random_game


async def pick(person, reply, prefix, value):
    menus = (p["custom_id"] for p in parts_of(reply) if p["type"] in (MENU, USER_MENU))
    custom_id = next(one for one in menus if one.startswith(prefix))
    return await person.select(reply.response.message, [value], custom_id=custom_id)


@pytest.mark.parametrize(
    ("options", "title"),
    [({}, "Euchre"), ({"game": "bid"}, "Bid Euchre"), ({"game": "pepper"}, "Pepper")],
)
async def test_a_first_game_shows_at_once(club, options, title):
    ann, bob = club.people(2)
    assert "No rated games yet" in text_of(await ann.slash(club.channel, "leaderboard"))
    game_id = await club.play_game([ann], **options)
    ((_, before, after),) = (await load_game(club.bot.db, club.guild.id, game_id)).rating_changes
    record = "1–0 · 100% won · streak W1" if after > before else "0–1 · 0% won · streak L1"
    place = "🥇" if after > before else "` 1`"
    for reader in (ann, bob):
        reply = await reader.slash(club.channel, "leaderboard")
        said = text_of(reply)
        assert not reply.ephemeral
        assert f"### {title} leaderboard" in said and "provisional" in said
        assert f"{place} **{after}?** Ann{' ◂ you' * (reader is ann)}\n-# {record}" in said
    assert f"Rating **{after}** (provisional)" in text_of(await ann.slash(club.channel, "stats"))


async def test_a_result_card_opens_the_leaderboard_privately(club):
    ann, bob = club.people(2)
    await played_by(club, ann, bob)
    public = await ann.slash(club.channel, "leaderboard")
    reply = await club.force_click(bob, public.response, "board-open")
    assert reply.ephemeral and "Bob ◂ you" in text_of(reply)
    assert "people only" in text_of(await bob.click(reply.response.message, label="People only"))
    assert len(club.channel.history(viewer=bob)) == 2


async def test_the_default_is_the_readers_own_game_and_never_an_empty_one(club):
    ann, bob, cat, dan = club.people(4)
    await played_by(club, cat, 2, dan, 4, played=random_game(game="pepper", hands=4))
    await played_by(club, ann, Level.CLUB, bob, Level.CLUB)
    assert "Pepper leaderboard" in text_of(await cat.slash(club.channel, "leaderboard"))
    assert "Cat" in text_of(await ann.slash(club.channel, "leaderboard", people_only=True))
    reply = await ann.slash(club.channel, "leaderboard")
    assert "Cat" not in text_of(reply)
    filtered = await ann.click(reply.response.message, label="People only")
    assert "No rated games among people only" in text_of(filtered)
    assert "Cat" in text_of(await ann.click(filtered.response.message, label="Pepper"))


async def test_pages_and_the_readers_own_row(club):
    ann, bob = club.people(2)
    for winner in range(1, 25):
        await played_by(club, winner, ann)
    reply = await ann.slash(club.channel, "leaderboard")
    assert "Page 1 of 3 · 25 players" in text_of(reply)
    assert re.search(
        r"`25` \*\*1\d\d\d\*\* Ann ◂ you\n-# 0–24 · 0% won · streak L24", text_of(reply)
    )
    assert "Previous" in buttons_of(reply, enabled=False)

    his = await bob.click(reply.response.message, label="Next")
    assert his.ephemeral and "Page 2 of 3" in text_of(his) and "Ann" not in text_of(his)
    assert "Page 1 of 3" in text_of(club.public()[-1])
    await club.restart()
    await ann.click(club.public()[-1], label="My rank")
    assert "Page 3 of 3" in text_of(club.public()[-1])
    assert text_of(club.public()[-1]).count("Ann") == 1
    assert "Page 3 of 3" in text_of(await ann.slash(club.channel, "leaderboard", page=999))


async def test_orders_partnerships_and_periods(club):
    ann, bob, cat, dan = club.people(4)
    long_ago = {"ended_at": club.clock.now() - 70 * DAY}
    for _ in range(9):
        await played_by(club, ann, bob, cat, dan, stored=long_ago)
    await played_by(club, bob, 9, cat, dan)
    reply = await ann.slash(club.channel, "leaderboard", order="rate")
    assert "🥇 **100%** Cat" in text_of(reply)
    assert "1 more game to be ranked here" in text_of(reply)
    reply = await pick(ann, reply, "board:order", "pairs")
    assert "🥇 **9 wins** Ann & Cat ◂ you" in text_of(reply)
    reply = await pick(ann, reply, "board:order", "euchres")
    assert re.search(r"🥇 \*\*\d+ euchres", text_of(reply))
    month = text_of(await ann.slash(club.channel, "leaderboard", period="month", order="wins"))
    assert "**1 win** Cat" in month and "Ann" not in month
    refusal = await ann.slash(club.channel, "leaderboard", period="season")
    assert refusal.ephemeral and "no season" in text_of(refusal)


async def test_names_stay_text_and_the_longest_fit(club):
    (ann,) = club.people(1)
    names = ["<@1> @everyone **x** `y` a.com", "<" * 32, "\u202eمرحبا" + "<" * 26, "👩‍👩‍👧" * 6]
    for first in range(1, 60, 4):
        await played_by(club, *(Participant(n, names[n], first + n) for n in range(4)))
    for order in ("rating", "pairs"):
        reply = await ann.slash(club.channel, "leaderboard", order=order)
        raw = "".join(part.get("content", "") for part in parts_of(reply))
        assert len(raw) < 4000 and "everyone" in raw
        assert not re.search(r"<@|@everyone|\*\*x|a\.com|\u202e", raw)


@pytest.mark.parametrize(
    "custom_id",
    ["board:next:whist:all:0:rating:1", "board:next:euchre:2026-13:0:rating:1", "stats:euchre:5"],
)
async def test_an_outdated_button_explains_itself(club, custom_id):
    (ann,) = club.people(1)
    board = await ann.slash(club.channel, "leaderboard")
    reply = await club.force_click(ann, board.response, custom_id)
    assert reply.ephemeral and re.search("no longer know|no finished games", text_of(reply))


async def test_stats_in_full(club):
    ann, bob, cat, dan, eve = club.people(5)
    assert "You have no finished games" in text_of(await ann.slash(club.channel, "stats"))
    for seed, ranks in enumerate([(0, 1), (0, 1), (1, 0)]):
        await played_by(club, ann, bob, cat, dan, ranks=ranks, played=random_game(seed))
    await played_by(club, ann, bob, cat, dan, played=random_game(game="bid", hands=4))

    reply = await bob.slash(club.channel, "stats", player=ann, game="euchre")
    said = text_of(reply)
    hands = sum(len(random_game(seed).hands) for seed in range(3))
    for expected in (
        "3 rated games: **2–1** · 67% won",
        "Streak **L1** · best W2",
        "Best partner: **Cat** · 2–1",
        "Against: **2–1** · as partners: never",
        f"of {hands} hands",
        *(
            "Loners:",
            "Marches:",
            "suffered",
            "by seat",
            "Dealer: ",
            "in round 1",
            "bowers",
            "aces",
            "normal range",
        ),
    ):
        assert expected in said
    assert "Nemesis" not in said
    his = await bob.slash(club.channel, "stats", game="euchre")
    assert "Nemesis: **Ann** · 1–2" in text_of(his)
    assert (await reply.response.attachments[0].read()).startswith(b"\x89PNG")

    reply = await pick(bob, reply, "stats-versus", cat)
    assert "Against: never · as partners: **2–1**" in text_of(reply)
    assert "no finished games" in text_of(await pick(bob, reply, "stats-versus", eve))
    said = text_of(await bob.click(reply.response.message, label="Bid Euchre"))
    assert "Won the bid" in said and "Sets:" in said and "bowers" not in said


async def test_stats_without_attach_files_and_without_a_rated_game(club):
    ann, bob = club.people(2)
    await played_by(club, ann, bob, rated=False)
    assert "1 game, none of them rated" in text_of(await ann.slash(club.channel, "stats"))
    await played_by(club, ann, bob)
    no_files = {club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    reply = await ann.slash(club.guild.create_text_channel("plain", overwrites=no_files), "stats")
    assert "rating over time, from 1500" in text_of(reply)
    assert GALLERY not in [part["type"] for part in parts_of(reply)]


async def test_one_loss_earns_no_medal_and_leaves_the_peak_at_the_start(club):
    ann, bob = club.people(2)
    one_ace = next(
        game
        for game in (random_game(seed, players=2, hands=1) for seed in range(50))
        if sum(card[0] == "A" for hand in game.hands for card in hand.deal.cards[1]) == 1
    )
    await played_by(club, ann, bob, played=one_ace)
    said = text_of(await bob.slash(club.channel, "stats"))
    assert "peak rating 1500" in said and "**1** ace\n" in said
    board = text_of(await bob.slash(club.channel, "leaderboard"))
    assert "🥇" in board and "🥈" not in board
    assert "🥇" not in text_of(await bob.slash(club.channel, "leaderboard", order="loners"))
