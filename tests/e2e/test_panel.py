"""The panel is all that a player needs, and nothing happens to them silently."""

import pytest

from db.preferences import GAMES_TO_LEARN, chosen_preferences, preferences_of
from euchre.scorebook.results import Ending
from tests.e2e.test_timers import configure
from tests.support.club import (
    buttons_of,
    card_buttons,
    cards_in,
    hand_scored,
    moves_of,
    text_of,
)
from tests.support.games import random_game
from tests.support.looking_back import finished

HANDS = ["JH JD AH KH QH", "9D KD TC TS QS", "JC TD QC JS AS", "9C TH AC 9S KS"]


async def begin(club, count, *moves, **options):
    people = club.people(count)
    club.rig(HANDS, "9H")
    await club.start(people, **options)
    for move in moves:
        await club.move(club.whose_turn(people), move)
    return people


async def tap(club, person, *labels):
    for label in labels:
        await person.click(club.panel(person), label=label)
    return text_of(club.panel(person))


def private(club, person):
    return [m for m in club.channel.history(viewer=person) if m.flags.ephemeral]


def mentions(club):
    return [(text_of(m), [user.id for user in m.mentions]) for m in club.public() if m.mentions]


async def test_everything_is_two_taps_away_and_no_reply_piles_up(club):
    ann, bob = await begin(club, 2, "call H")
    await tap(club, bob, "More")
    assert "Pause" not in buttons_of(club.panel(bob))
    assert "Only the host" in text_of(await bob.slash(club.channel, "euchre pause"))
    assert "not your turn" in text_of(
        await bob.click(club.panel(bob), custom_id=card_buttons(club.panel(bob))["KD"])
    )
    await tap(club, bob, "More")
    await club.move(ann, "play JH")
    assert "It is your turn" in text_of(club.panel(bob))
    assert {"Cheat sheet", "Leave", "Concede…", "Tips: on"} <= set(buttons_of(club.panel(bob)))

    await tap(club, bob, "Cheat sheet")
    for command in ("status", "help", "status"):
        await bob.slash(club.channel, f"euchre {command}")
    assert len(private(club, bob)) == 2
    await club.move(bob)
    assert len(private(club, bob)) == 1
    await tap(club, bob, "More", "Cheat sheet")
    await bob.click(private(club, bob)[-1], label="Back to my hand")
    (panel,) = private(club, bob)
    assert "Hearts are trump" in text_of(panel) and not panel.attachments

    assert "Paused" in await tap(club, ann, "More", "Pause")
    await tap(club, ann, "Resume")
    assert moves_of(club.panel(ann)) and len(private(club, ann)) == 1


async def test_words_only_is_remembered_exported_and_erased(club):
    (ann,) = await begin(club, 1, "call H")
    await tap(club, ann, "More", "Words only: off")
    await club.restart()
    panel = await ann.slash(club.channel, "euchre hand")
    assert "Jack of diamonds" in buttons_of(panel) and "euchre_" not in text_of(panel)
    assert "Blue 0 · Orange 0" in text_of(await ann.slash(club.channel, "euchre status"))
    page = text_of(await ann.slash(club.channel, "euchre rules", topic="bower"))
    assert "jack of" in page and "euchre_" not in page
    assert (await club.bot.erasure.data_of(ann.id))["preferences"] == [{"words_only": True}]
    await ann.slash(club.channel, "euchre leave")
    await club.bot.erasure.erase_user(ann.id)
    assert await chosen_preferences(club.bot.db, ann.id) == {}


async def test_tips_stop_after_a_few_games_unless_asked_for(club):
    ann = club.person("Ann")
    for _ in range(GAMES_TO_LEARN):
        assert (await preferences_of(club.bot.db, ann.id)).tips
        await finished(club, [ann, *club.people(3)], random_game(0, target=1))
    club.rig(HANDS, "9H")
    await club.start([ann])
    assert "bower" not in text_of(club.panel(ann))
    assert "would be the left bower" in await tap(club, ann, "More", "Tips: off", "Back")


async def test_cards_keep_their_names_when_discord_refuses_the_emojis(club):
    (ann,) = await begin(club, 1, "call H")
    club.env.inject_error("POST", "/interactions/*", status=400, code=50035)
    await tap(club, ann, "Refresh")
    assert {"J♥", "J♦", "A♥"} <= set(buttons_of(club.panel(ann)))


@pytest.mark.parametrize(("pace", "drawings"), [(1.2, 1), (8, 4)])
async def test_the_last_trick_is_drawn_once_unless_it_is_slow(club, pace, drawings):
    await configure(club, pace=pace)
    people = await begin(club, 4, "call H")
    await club.play(people, until=lambda table: len(table.game.hand.board.tricks) == 4)
    seen = [(text_of(club.panel(people[1])), text_of(club.table_message()))]
    while not hand_scored(club.table()):
        await club.env.advance_time(pace / 20)
        seen.append((text_of(club.panel(people[1])), text_of(club.table_message())))
    for texts in zip(*seen, strict=True):
        assert len(set(texts)) == 1 + drawings and "March!" in texts[-1]


async def test_a_march_stays_until_the_next_play_but_its_last_trick_goes(club):
    _, bob = people = await begin(club, 2, "call H alone")
    assert "Ann went alone!" in text_of(club.panel(bob))
    await club.play(people, until=hand_scored)
    said = text_of(club.panel(bob))
    assert "Lone march!** Ann called alone and took 5 tricks. **Them +4" in said
    assert "Last trick" not in said and "Lone march!" in text_of(club.table_message())


async def test_the_timers_moves_are_told_and_its_discard_only_to_its_owner(club):
    ann, _, _, dan = people = await begin(club, 4, "call H")
    await club.env.advance_time(90)
    discard = club.table().game.hand.discard
    assert f"You ran out of time: the timer discarded {discard}." in cards_in(club.panel(dan))
    for message in (club.panel(ann), club.table_message()):
        assert "Dan ran out of time: the timer discarded a card." in text_of(message)
    await club.play(people, until=lambda table: table.game.turn == 3)
    await club.env.advance_time(90)
    await club.play(people, until=hand_scored)
    await club.restart()
    away = (f"<@{dan.id}>, you were away, so a computer is playing for you.", [dan.id])
    assert [each for each in mentions(club) if "your turn" not in each[0]] == [away]


async def test_a_player_who_may_have_dismissed_the_lobbys_panel_is_pinged_soon(club):
    _, bob = await begin(club, 2, "pass")
    await club.env.advance_time(15)
    assert mentions(club) == [(f"<@{bob.id}>, it's your turn.", [bob.id])]


async def test_a_leaver_keeps_their_call_and_their_seat_until_the_hand_ends(club):
    ann, bob = people = await begin(club, 2, target=5)
    game_id = club.table().id
    await club.move(ann, "call H alone")
    await tap(club, ann, "More", "Leave")
    assert "Ann left. Ampbot plays on. You are the host now." in text_of(club.panel(bob))
    assert "on Ann's call" in text_of(club.panel(bob))
    await tap(club, ann, "Take my seat back")
    await club.play(people, until=hand_scored)

    assert "Leaving is a loss" in await tap(club, bob, "More")
    assert "at no cost until this hand ends" in await tap(club, bob, "Leave")
    await tap(club, bob, "Take my seat back")
    await club.play(people)
    assert not any(p.left for p in (await club.stored(game_id)).participants)


async def test_someone_who_sits_in_stops_nobodys_rating_from_rising(club):
    ann, bob = people = await begin(club, 2)
    cat = club.person("Cat")
    chooser = await cat.click(club.table_message(), label="Sit in")
    await cat.click(chooser.response, label="🟦 Cogbot")
    await club.play(people, until=lambda table: hand_scored(table) and len(table.people) == 3)
    await tap(club, bob, "More", "Concede…", "Concede")
    said = text_of(club.panel(ann))
    assert "(+" in said.split("Ann 1")[1][:8] and "Cat sat in, so the win is unrated" in said


async def test_once_trump_is_made_calling_off_takes_both_sides_and_can_be_withdrawn(club):
    ann, bob = await begin(club, 2, "call H alone")
    game_id = club.table().id
    await tap(club, bob, "More", "Concede…", "Call it off")
    assert "Bob offers to call the game off" in text_of(club.panel(ann))
    await tap(club, bob, "Withdraw my offer")
    assert "Bob withdrew" in text_of(club.panel(ann)) and club.table().votes == ()
    await tap(club, bob, "More", "Concede…", "Call it off")
    await tap(club, ann, "Call it off")
    assert (await club.stored(game_id)).ending is Ending.CALLED_OFF


async def test_a_long_pause_warns_its_players_and_any_of_them_may_resume(club):
    ann, bob = people = await begin(club, 2)
    await club.play(people, until=hand_scored)
    await ann.slash(club.channel, "euchre pause")
    assert "Only the host" in text_of(await bob.click(club.table_message(), label="Resume"))
    await club.env.advance_time(12 * 3600 + 1)
    ((said, pinged),) = mentions(club)
    assert "as a loss for Ann" in said and sorted(pinged) == [ann.id, bob.id]
    await bob.click(club.public()[-1], label="Resume")
    assert not club.table().paused


async def test_a_host_who_leaves_the_server_passes_hosting_on(club):
    ann, bob = club.people(2)
    await club.seat([ann, bob], level="club")
    club.guild.remove_member(ann)
    await bob.click(club.table_message(), label="Start")
    assert club.table().game.hands and club.table().host_id == bob.id
