"""What a player chooses reaches their computer partner, their hints and their review."""

from bot.thinking import warming
from euchre.coach.judging import decisions_in
from euchre.coach.subject import Subject
from euchre.rules import Rules
from tests.support import daily
from tests.support.club import choose, menus_of, text_of
from tests.support.games import written_deal
from tests.support.looking_back import latest
from tests.support.nights import Evening

# With the nine of hearts up, nobody has a call. The first has just enough for "next".
WEAK = ["9D TD AC 9S TC", "KC QS AS TH QD", "9C QC TS JS QH", "JC KS KD KH AD"]


async def agree(club, person, *names):
    await person.slash(club.channel, "euchre help")
    await choose(person, latest(club, person), "0", *names)
    return [o["value"] for o in menus_of(latest(club, person))["0"]["options"] if o.get("default")]


async def test_a_partner_keeps_a_convention_only_while_it_is_chosen(club):
    (ann,) = club.people(1)
    said = []
    for names in ((), ("lead-trump", "next"), ("donate",)):
        club.channel = club.guild.create_text_channel("table")
        assert await agree(club, ann, *names) == list(names)
        club.deals.append(written_deal(Rules(), 1, WEAK[2:] + WEAK[:2], "9H"))
        await club.start([ann])
        if "next" in names:
            await club.restart()
            await ann.slash(club.channel, "euchre hand")
        await club.move(ann, "pass")
        seat, move = club.table().game.hand.board.log[4]
        said.append((seat, str(move)))
    assert said == [(2, "pass"), (2, "call D"), (2, "pass")]


async def test_a_hint_keeps_the_agreement(club):
    warming.wait()
    (ann,) = club.people(1)
    await agree(club, ann, "next")
    club.rig(WEAK, "9H")
    await ann.slash(club.channel, "euchre practice")
    await club.move(ann, "pass")
    await ann.click(club.panel(ann), label="Hint")
    hint = text_of(club.panel(ann))
    assert "You have agreed “next”" in hint and "pass · breaks your convention" in hint


async def test_a_review_knows_what_held_in_each_hand_and_for_whom(club):
    (ann,) = club.people(1)
    await agree(club, ann, "next")
    await club.start([ann], target=5)
    game_id = club.table().id
    await agree(club, ann, "donate")
    await club.play([ann])
    decisions = decisions_in(Subject.of_result(await club.stored(game_id)))
    held = {(d.hand > 0, d.view.seat % 2, *d.view.conventions) for d in decisions}
    assert held == {(False, 0, "next"), (False, 1), (True, 0, "donate"), (True, 1)}


async def test_nothing_is_agreed_with_a_beginner_or_a_person(club):
    ann, bob, cat = club.people(3)
    for person in (ann, cat):
        await agree(club, person, "next")
    for people, level in (([ann], "beginner"), ([ann, bob, cat], "club")):
        club.channel = club.guild.create_text_channel("table")
        await club.start(people, level=level)
        assert not club.table().view(0).conventions


async def test_nothing_is_agreed_in_the_daily_deal(club):
    warming.wait()
    (ann,) = club.people(1)
    await agree(club, ann, "lead-trump", "next", "donate")
    await daily.play(club, ann, moves=0)
    while len((table := daily.attempt_of(club, ann)).game.hands) < 2:
        await daily.play(club, ann, moves=3)
    assert not any(table.view(seat).conventions for seat in range(4))


async def test_the_manual_explains_them(club):
    (ann,) = club.people(1)
    for topic in ("conventions", "reverse next", "donate"):
        page = text_of(await ann.slash(club.channel, "euchre rules", topic=topic))
        assert all(f"**{one}.**" in page for one in ("Lead trump", "Donate", "Reverse next"))


async def test_nothing_is_agreed_in_duplicate_as_it_is_on_other_nights(club):
    people, agreed = club.people(6), {}
    for person in people:
        await agree(club, person, "lead-trump", "next", "donate")
    for format in ("progressive", "duplicate"):
        evening = Evening(club)
        await evening.start(people, format=format)
        views = [table.view(seat) for table in evening.tables() for seat in range(4)]
        agreed[format] = len(views), any(view.conventions for view in views)
        await evening.manage("End the night", "End the night")
    assert agreed == {"progressive": (8, True), "duplicate": (8, False)}
