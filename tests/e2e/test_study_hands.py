"""Any hand analysed, shared, and refused to whoever it could help."""

import re

import pytest

from bot.thinking import warming
from tests.support import daily
from tests.support.club import buttons_of, parts_of, text_of
from tests.support.looking_back import latest, words_of
from tests.support.nights import Evening
from tests.support.study import STRONG, blundered, press, study


@pytest.fixture(scope="module", autouse=True)
def expert_is_ready():
    warming.wait()


async def test_each_choice_has_its_points_range_and_chances(club):
    (ann,) = club.people(1)
    said = words_of(await study(club, ann, "hand", **STRONG, score="3-5"))
    assert "You trail 3–5. Right dealt." in said and "### Best: Go alone" in said
    assert "`+4.00` ±0.00 **Go alone** ✓\n-# made 100%, march 100%, euchred 0%" in said
    assert re.search(r"±0\.\d\d Pass\n-# Us: made .*\n-# Them: made", said)
    near_the_end = words_of(await study(club, ann, "hand", **STRONG, score="6-7"))
    assert "**Go alone** · wins 100.0% ✓" in near_the_end
    later = {"seat": "third", "so_far": "partner ordered it up, AS 9S JD TS, JH 9D QC TH"}
    hand = await study(club, ann, "hand", cards="JH JD AC KC 9C", up_card="9H", **later)
    assert "Partner ordered up the 9 of hearts." in text_of(hand)
    assert "Trick 1: Partner A♠, Right 9♠, **You** J♦, Left 10♠" in words_of(hand)
    assert club.public() == []


async def test_what_cannot_be_gets_its_cause_as_text(club):
    (ann,) = club.people(1)
    for change, cause in [
        ({"up_card": "JH"}, "both the up"),
        ({"up_card": "9H 9S"}, "Only one card"),
        ({"cards": "JH JD"}, "you gave 2"),
        ({"score": "10-2"}, "already over"),
        ({"seat": "fifth"}, "only 4 seats"),
        ({"cards": "**<@1>**"}, r"\*\*\<@1\>\*\*"),
    ]:
        assert cause in text_of(await study(club, ann, "hand", **STRONG | change))


async def test_a_shared_hand_takes_votes_and_hides_its_answer(club):
    ann, bob, cat = club.people(3)
    private = await study(club, ann, "hand", **STRONG)
    theirs = await study(club, bob, "insights")
    share = buttons_of(private)["Share"]
    assert "no longer have" in text_of(await club.force_click(bob, theirs, share))
    await club.force_click(bob, theirs, "study-answer:1")
    assert "deleted" in text_of(latest(club, bob))
    await ann.click(private, label="Share")
    await club.restart()
    for person, label in ((bob, "Order it up"), (bob, "Pass"), (cat, "Pass · 1")):
        await person.click(club.public()[-1], label=label)
    assert "Your vote: **Pass**" in text_of(latest(club, cat))
    (post,) = club.public()
    assert list(buttons_of(post)) == ["Pass · 2", "Order it up", "Go alone", "Show the answer"]
    assert (
        len({part["style"] for part in parts_of(post) if "vote" in part.get("custom_id", "")}) == 1
    )
    assert "Best" not in text_of(post) and "2 votes" in text_of(post) and post.attachments
    await bob.click(post, label="Show the answer")
    answer = latest(club, bob)
    assert answer.flags.ephemeral and "Best: Go alone" in text_of(answer)
    assert re.search("Pass . your vote", text_of(answer)) and "Share" not in buttons_of(answer)
    await club.start([cat])
    await cat.click(post, label="Show the answer")
    assert "while you are in a rated game" in text_of(latest(club, cat))


async def test_it_is_refused_during_a_rated_game_or_a_daily_deal_in_any_server(club):
    (ann,) = club.people(1)
    other = club.env.create_guild("Other")
    there, channel = other.add_member(ann.user), other.create_text_channel("euchre")

    async def asked():
        return text_of(await study(club, there, "hand", channel, **STRONG))

    await club.seat([ann])
    assert "Best" in await asked()
    await ann.click(club.table_message(), label="Start")
    assert "in a rated game" in await asked()
    await ann.slash(club.channel, "euchre leave")
    assert "in a rated game" in await asked()
    await club.env.advance_time(300)
    await ann.slash(club.channel, "euchre practice")
    assert "Best" in await asked()
    await daily.play(club, ann, moves=0)
    assert "in an unfinished daily deal" in await asked()


async def test_it_is_refused_during_a_night(club):
    evening = Evening(club)
    await evening.open(5)
    assert "Best" in text_of(await study(club, evening.people[0], "hand", **STRONG))
    await evening.organiser.click(evening.board(), label="Start")
    for person in evening.people:
        assert "in a night," in text_of(await study(club, person, "hand", **STRONG))


async def test_a_sealed_hand_cannot_be_shared_by_one_who_has_played_it(club):
    ann, bob = club.people(2)
    await blundered(club, ann, sealed=True, guild_id=99)
    for change in ({}, {"cards": "JH JD AH KH TH"}, {"up_card": "9S"}):
        await study(club, ann, "hand", **STRONG | change)
        assert "others may still play" in text_of(await press(club, ann, "Share"))
    assert club.public() == []
    await study(club, bob, "hand", **STRONG)
    await press(club, bob, "Share")
    assert len(club.public()) == 1


async def test_a_finished_daily_deal_is_reviewed_but_not_kept_while_it_is_sealed(club):
    (ann,) = club.people(1)
    await ann.click(await daily.finish_unseen(club, ann, daily.bold), label="Review")
    assert "Try it again" in buttons_of(latest(club, ann))
    await study(club, ann, "insights")
    listed = text_of(await ann.slash(club.channel, "privacy"))
    assert "notes on" not in listed and "mistake" not in listed
