"""Open hands, take-backs and hints."""

from bot.thinking import warming
from tests.support.club import buttons_of, text_of

HANDS = ["JH JD AH KH AS", "9C TC QC KC AC", "9D TD QD KD AD", "9S TS JS QS KS"]


async def test_practice_shows_every_hand_explains_tricks_and_takes_moves_back(club):
    ann = club.person("Ann")
    club.rig(HANDS, "9H")
    await ann.slash(club.channel, "euchre practice")
    game_id = club.table().id
    assert all(
        f"euchre_{card}_" in text_of(club.table_message()) for card in " ".join(HANDS).split()
    )
    await club.move(ann, "call H")
    before = club.table()
    await club.move(ann, "play JD")
    assert "is the left bower: a trump" in text_of(club.panel(ann))

    panel = club.panel(ann)
    for _ in range(2):
        club.emit_click(ann, panel, buttons_of(panel)["Take back"])
    await club.env.settle()
    await club.restart()
    assert club.table().game == before.game
    assert club.table().decision > before.decision
    await club.play([ann])
    assert not (await club.stored(game_id)).rated


async def test_a_hint_warns_first_and_unrates_a_win(club):
    warming.wait()
    ann = club.person("Ann")
    club.rig(HANDS, "9H")
    await club.start([ann], target=5)
    assert "**unrated**" in text_of(await ann.click(club.panel(ann), label="Hint"))
    assert not club.table().participants[0].helped
    await ann.click(club.panel(ann), label="Show the hint")
    assert "order up" in text_of(club.panel(ann)).lower()
    game_id = club.table().id
    await club.play([ann])
    result = await club.stored(game_id)
    assert result.rated and result.participants[0].helped


async def test_there_are_no_hints_or_take_backs_among_people(club):
    ann, bob = people = club.people(2)
    club.rig(HANDS, "9H")
    await club.start(people)
    await bob.slash(club.channel, "euchre leave")
    table = club.table()
    assert "Hint" not in buttons_of(club.panel(ann))
    for custom_id, why in [("hint:{}:{}:1", "no hints"), ("undo:{}:{}", "only in a practice")]:
        reply = await club.force_click(
            ann, club.panel(ann), custom_id.format(table.id, table.decision)
        )
        assert why in text_of(reply)


async def test_practice_of_a_bidding_game_lasts_a_few_hands(club):
    ann = club.person("Ann")
    await ann.slash(club.channel, "euchre practice", game="bid")
    game_id = club.table().id
    await club.play([ann])
    assert (await club.stored(game_id)).game.hands_scored == 3


async def test_a_hint_in_practice_says_that_it_ignores_the_open_hands(club):
    warming.wait()
    ann = club.person("Ann")
    club.rig(HANDS, "9H")
    await ann.slash(club.channel, "euchre practice")
    await ann.click(club.panel(ann), label="Hint")
    assert "ignores the other players' open hands" in text_of(club.panel(ann))
