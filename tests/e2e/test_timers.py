"""No frozen tables."""

from dataclasses import replace

import pytest

from db.settings import change_guild_settings
from euchre.scorebook.results import Ending
from tests.support.club import buttons_of, hand_scored, moves_of, text_of

HANDS = ["AH KH AC KC AS", "JD KD TC TS QS", "JC TD QC JS JH", "9C TH QH 9S KS"]


def pings(club):
    return [text_of(m) for m in club.public() if "your turn" in text_of(m)]


def made_by(club):
    return [entry.by for entry in club.table().log if entry.event == "move"]


async def configure(club, **changes):
    await change_guild_settings(club.bot.db, club.guild.id, lambda s: replace(s, **changes))


async def time_out(club, sleeper, others):
    """Play on until a computer has the sleeper's seat."""
    seat = club.table().seat_of(sleeper.id)
    while not club.table().seats[seat].away:
        await club.play(others, until=lambda table: table.game.turn == seat)
        await club.env.advance_time(90)


@pytest.fixture
async def two(club):
    people = club.people(2)
    club.rig(HANDS, "9H")
    await club.start(people)
    return people


async def test_a_dawdler_gets_one_ping_and_then_a_computer_moves(club, two):
    assert f"<t:{round(club.clock.now() + 90)}:R>" in text_of(club.table_message())
    await club.env.advance_time(44)
    assert pings(club) == []
    await club.env.advance_time(45)
    assert pings(club) == [f"<@{two[0].id}>, it's your turn."]
    assert [user.id for user in club.public()[-1].mentions] == [two[0].id]
    await club.env.advance_time(1)
    assert pings(club) == []
    assert made_by(club)[0] == "timer"


async def test_without_a_timer_there_is_still_a_ping_and_it_can_be_turned_off(club):
    await configure(club, timer=0)
    ann = club.person("Ann")
    await club.start([ann])
    await club.env.advance_time(3600)
    assert len(pings(club)) == 1
    await ann.click(club.public()[-1], label="Turn pings off")
    await club.move(ann)
    await club.env.advance_time(22 * 3600)
    assert pings(club) == []
    assert "timer" not in made_by(club)
    await club.env.advance_time(2 * 3600)
    assert club.table() is None


async def test_an_old_panel_works_and_its_player_is_pinged_at_once(club):
    await configure(club, timer=0)
    ann, bob = people = club.people(2)
    club.rig(HANDS, "9H")
    await club.start(people)
    await club.env.advance_time(35 * 60)
    await club.move(ann, "pass")
    assert pings(club) == [f"<@{bob.id}>, it's your turn."]
    await bob.click(club.panel(bob), label="Refresh")
    await club.move(bob, "pass")
    assert made_by(club)[:2] == ["person", "person"]


async def test_a_click_that_races_the_timer_makes_one_move(club, two):
    panel = club.panel(two[0])
    custom_id = moves_of(panel)["pass"]
    club.clock.call_later(90, lambda: club.emit_click(two[0], panel, custom_id))
    await club.env.advance_time(90)
    assert [entry.seat for entry in club.table().log if entry.event == "move"].count(0) == 1


async def test_two_misses_lose_the_seat_until_it_is_reclaimed(club, two):
    ann, bob = two
    await time_out(club, ann, [bob])
    assert made_by(club).count("timer") == 2
    await club.play([bob], until=lambda table: table.game.hands_scored == 2)
    await ann.click(club.table_message(), label="I'm back")
    await club.play(two, until=lambda table: table.game.turn == 0)
    assert moves_of(club.panel(ann))


async def test_a_win_made_by_a_computer_gains_nothing(club, two):
    ann, bob = two
    game_id = club.table().id
    club.guild.remove_member(ann)
    await time_out(club, ann, [bob])
    await club.play([bob])
    assert [p.helped for p in (await club.stored(game_id)).participants[:2]] == [True, False]


async def test_play_stops_without_people_and_the_table_closes_as_their_loss(club):
    ann = club.person("Ann")
    await club.start([ann])
    await club.play([ann], until=hand_scored)
    game_id = club.table().id
    await club.env.advance_time(180)
    stopped_at = club.table().decision
    assert "Everyone is away" in text_of(club.table_message())
    await club.env.advance_time(26 * 60)
    assert club.table().decision == stopped_at
    await club.env.advance_time(61)
    result = await club.stored(game_id)
    assert (result.ending, result.participants[0].left) == (Ending.ABANDONED, True)
    assert club.table() is None


async def test_a_newcomer_takes_over_from_the_next_deal_and_only_ever_one_seat(club, two):
    cat, game_id = club.person("Cat"), club.table().id
    chooser = await cat.click(club.table_message(), label="Sit in")
    await cat.click(chooser.response, label="🟦 Cogbot")
    assert "next deal" in text_of(club.panel(cat)) and "euchre_" not in text_of(club.panel(cat))
    await club.play(two, until=lambda table: len(table.game.hands) == 2)
    assert "**Ann** (partner" in text_of(club.panel(cat))
    await cat.slash(club.channel, "euchre leave")
    await club.play(two, until=lambda table: len(table.game.hands) == 3)
    chooser = await cat.click(club.table_message(), label="Sit in")
    assert "another seat" in text_of(await cat.click(chooser.response, label="🟠 Diskbot"))
    await club.play(two)
    assert not (await club.stored(game_id)).no_gain


async def test_the_host_pauses_the_clock_and_the_moves(club, two):
    ann, bob = two
    pass_id = moves_of(club.panel(ann))["pass"]
    assert "Only the host" in text_of(await bob.slash(club.channel, "euchre pause"))
    await ann.slash(club.channel, "euchre pause")
    await club.env.advance_time(5 * 3600)
    assert "paused" in text_of(await club.force_click(ann, club.panel(ann), pass_id))
    await ann.slash(club.channel, "euchre resume")
    await club.env.advance_time(89)
    assert made_by(club) == []


async def test_time_off_the_gateway_counts_against_nobody(club, two):
    await club.env.advance_time(80)
    await club.dispatch("shard_disconnect", 0)
    await club.env.advance_time(3600)
    await club.dispatch("shard_resumed", 0)
    await club.env.advance_time(9)
    assert made_by(club) == []
    await club.env.advance_time(1)
    assert made_by(club)[0] == "timer"


@pytest.mark.parametrize(("call", "gap"), [("call H", 2.0), ("call H alone", 0.7)])
async def test_computers_keep_the_pace_and_hurry_when_the_only_person_sits_out(club, call, gap):
    await configure(club, pace=2.0)
    ann = club.person("Ann")
    partner = "JH JD AH KH AS" if "alone" in call else "JH QH TH 9S 9D"
    club.rig(["9C TC QC TS QS", "KC AC TD QD KS", partner], "9H")
    await club.start([ann])
    await club.move(ann, "pass" if "alone" in call else call)
    await club.env.advance_time(20)
    log = club.table().log
    at = next(index for index, entry in enumerate(log) if entry.text == call)
    assert log[at + 1].at - log[at].at == pytest.approx(gap, abs=0.01)
    assert "Refresh" in buttons_of(club.panel(ann))


async def test_someone_waiting_for_a_seat_gets_it_when_the_last_player_drifts_off(club):
    ann, bob = club.people(2)
    club.rig(["JH JD AH KH AS"], "9H")
    await club.start([ann])
    chooser = await bob.click(club.table_message(), label="Sit in")
    await bob.click(chooser.response, label="🟠 Boltbot")
    await club.env.advance_time(180)
    assert club.table().seats[0].away and moves_of(club.panel(bob))
    zed = club.person("Zed")
    assert set(buttons_of(await zed.click(club.table_message(), label="Sit in"))) == {
        "🟦 Cogbot",
        "🟠 Diskbot",
    }


async def test_whoever_is_replaced_while_away_cannot_win_and_has_not_left(club):
    ann, bob, cat = club.people(3)
    await club.start([ann, bob], players=2)
    await time_out(club, ann, [bob])
    hands = len(club.table().game.hands)
    chooser = await cat.click(club.table_message(), label="Sit in")
    await cat.click(chooser.response, label="🟦 Ann")
    await club.play([bob], until=lambda table: len(table.game.hands) > hands)
    setup = club.table()
    assert (setup.participants[0].helped, setup.participants[0].left) == (True, False)
    assert (setup.seats[0].person.id, setup.host_id) == (cat.id, bob.id)
