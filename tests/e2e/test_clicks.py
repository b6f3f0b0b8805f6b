"""Every click gets an answer, and a wrong one changes nothing."""

import json
import re

import pytest

from bot.core.throttle import CLICKS
from tests.support.club import (
    buttons_of,
    card_buttons,
    cards_in,
    choose,
    hand_scored,
    moves_of,
    text_of,
)

HANDS = ["AH KH AC KC AS", "JD KD TC TS QS", "JC TD QC JS JH", "9C TH QH 9S KS"]


@pytest.fixture
async def four(club):
    people = club.people(4)
    club.rig(HANDS, "9H")
    await club.start(people)
    return people


async def moves(club, people, *written):
    for move in written:
        await club.move(club.whose_turn(people), move)


async def test_a_double_click_moves_once(club, four):
    ann = four[0]
    panel = club.panel(ann)
    clicks = [club.emit_click(ann, panel, moves_of(panel)["pass"]) for _ in range(2)]
    await club.env.settle()
    assert all(click.acknowledged for click in clicks)
    assert len(club.table().game.hand.moves) == 1
    assert "out of date" in text_of(club.panel(ann))


async def test_wrong_clicks_explain_themselves_privately(club, four):
    ann, bob, *_ = four
    stranger, before = club.person("Zed"), club.table()
    pass_id = moves_of(club.panel(ann))["pass"]
    attempts = [
        (bob, club.panel(bob), pass_id, "not your turn"),
        (stranger, club.table_message(), pass_id, "not seated"),
        (stranger, club.table_message(), f"hand:{before.id}", "not seated"),
        (ann, club.panel(ann), pass_id.replace("pass", "play AH"), "Trump has not been made"),
        (stranger, club.table_message(), f"join:{before.id}", "already started"),
        (ann, club.table_message(), f"leave:{before.id}", "already started"),
        (ann, club.table_message(), "m:999:1:pass", "is over"),
        (ann, club.table_message(), "m:one", "no longer know"),
    ]
    for person, message, custom_id, why in attempts:
        reply = await club.force_click(person, message, custom_id)
        assert why in text_of(reply)
        assert reply.response.ephemeral
    assert club.table() is before


async def test_the_panel_marks_the_left_bower_and_says_when_it_forces_a_card(club, four):
    await moves(club, four, "call H", "discard 9C", "play AH")
    panel = club.panel(four[1])
    assert list(moves_of(panel)) == ["play JD"]
    assert len(buttons_of(panel, enabled=False)) == 4
    assert "jack of diamonds is the left bower: it is trump, so it follows hearts" in text_of(panel)


async def test_a_move_costs_one_acknowledgement_and_one_edit_a_message(club, four):
    for move in ("call H", "discard 9C", "play AH", "play JD", "play JH", "play 9H"):
        before = len(club.env.http_requests)
        await moves(club, four, move)
        paths = [request.path.split("/")[1] for request in club.env.http_requests[before:]]
        assert sorted(paths) == ["channels", "interactions", *["webhooks"] * 3]


async def test_no_public_message_holds_an_unplayed_card(club, four):
    await moves(club, four, "call H", "discard 9C", "play AC")
    sent = json.dumps([r.json for r in club.env.http_requests if r.path.startswith("/channels")])
    assert set(re.findall(r"euchre_([9TJQKA][CDHS])_", sent)) == {"9H", "AC"}
    assert not re.search(r'"m:', sent)


async def test_a_finished_trick_stays_and_the_hand_is_told_in_the_games_words(club, four):
    await moves(club, four, "pass", "call H alone", "play AH", "play JD", "play JH")
    assert "JH **Cat** ⭐ (partner)" in cards_in(club.panel(four[0]))
    assert not moves_of(club.panel(four[3])) and "sit this hand out" in text_of(club.panel(four[3]))
    await club.play(four, until=hand_scored)
    assert "Loner euchred!** Bob called alone" in text_of(club.table_message())
    recap = await four[3].click(club.table_message(), label="Last hand")
    assert [file.filename for file in recap.response.attachments] == ["last-hand.png"]
    assert [e.by for e in club.table().log[-4:-1]] == ["auto"] * 3


async def test_a_fresh_panel_replaces_the_old(club, four):
    ann = four[0]
    await ann.click(club.table_message(), label="My hand")
    await ann.slash(club.channel, "euchre hand")
    assert sum(m.flags.ephemeral for m in club.channel.history(viewer=ann)) == 1
    assert "**Ann** to order up or pass" in text_of(await ann.slash(club.channel, "euchre status"))


async def test_going_under_is_picked_card_by_card(club):
    ann = club.person("Ann")
    club.rig(["9C TC 9D TD AS"], "9H JH JD AH")
    await club.seat([ann], level="club")

    editor = await ann.click(club.table_message(), label="Rules")
    await choose(ann, editor, "house", "going_under")
    await ann.click(club.table_message(), label="Start")
    await ann.click(club.panel(ann), label="Go under…")
    assert "## Go under" in text_of(club.panel(ann))
    for card in ("TD", "9C", "TD", "TC", "9D"):
        assert not moves_of(club.panel(ann)) and "AS" not in card_buttons(club.panel(ann))
        await ann.click(club.panel(ann), custom_id=card_buttons(club.panel(ann))[card])
    assert set(card_buttons(club.panel(ann))) == {"9C", "9D", "TC"}
    await club.move(ann, "under 9C 9D TC")
    assert "Ann went under" in text_of(club.table_message())
    assert set(moves_of(club.panel(ann))) == {"pass", "call H", "call H alone"}


async def test_a_spammer_is_slowed_and_nobody_else(club, four):
    ann, bob, *_ = four
    for _ in range(CLICKS.burst):
        reply = await bob.slash(club.channel, "euchre help")
    assert "Slow down" in text_of(reply)
    await club.move(ann, "pass")
    await club.env.advance_time(1)
    await club.move(bob, "pass")
    assert club.table().game.turn == 2


async def test_names_stay_text(club):
    rogue = club.guild.add_member(club.env.create_user("x"), nick="**<@1> @everyone [a](b.co)")
    await club.start([rogue])
    for request in club.env.http_requests:
        sent = json.dumps(request.json or {})
        assert not any(live in sent for live in ("<@1>", "@everyone", "[a](", "b.co"))
    assert r"\*\*\<@1\>" in text_of(club.table_message())
