"""The rules that change the shape of a hand, from the editor to the replay."""

from tests.support.club import buttons_of, cards_in, choose, hand_scored, moves_of, text_of


async def start_with(club, people, form, *house):
    await club.seat(people, level="club")
    editor = (await people[0].click(club.table_message(), label="Rules")).response
    await choose(people[0], editor, "form", form)
    for number in range(len(house)):  # One at a time, since a rule may rest on the one before.
        await choose(people[0], editor, "house", *house[: number + 1])
    await people[0].click(club.table_message(), label="Start")


async def test_a_loner_calls_for_best_and_is_euchred_for_one_lost_trick(club):
    people = ann, bob, cat, _ = club.people(4)
    house = {"partners_best": True, "alone_must_take_five": True, "super_euchre": True}
    hands = ["JD AH KH QH 9C", "JH TC JC QC KC", "TH AS 9D TD QD", "9S TS JS QS KS"]
    club.rig(hands, "9H", **house)
    await start_with(club, people, "euchre 4", *house)
    for move in ("call H alone", "discard 9S", "discard 9C", "give AS"):
        mover = club.whose_turn(people)
        await mover.slash(club.channel, "euchre hand")
        await club.move(mover, move)
    for person in people:
        await person.slash(club.channel, "euchre hand")
        assert ("AS" in cards_in(club.panel(person))) == (person in (ann, cat))
    assert "AS" not in cards_in(club.table_message())
    await club.play(people, until=hand_scored)
    board = club.table().game.hands[0].board
    assert board.tricks_of_side(0) >= 3 and board.outcome.points == (0, 2)
    assert "Loner euchred" in text_of(club.panel(bob))


async def test_the_double_deck_is_played_low_and_twins_share_a_button(club):
    (ann,) = club.people(1)
    lows = "9C 9C 9D 9D 9H 9H 9S 9S TC TC TD TD"
    club.rig([lows], game="bid", deck=48, low_no_trump=True)
    await start_with(club, [ann], "bid double", "low_no_trump")
    await ann.slash(club.channel, "euchre hand")
    for move in ("bid moon", "call L"):
        await club.move(ann, move)
    assert len(moves_of(club.panel(ann))) == 6
    assert "low wins" in text_of(club.panel(ann))
    for card in lows.split()[:-1]:
        await club.move(ann, f"play {card}")
    assert club.table().game.score == (24, 0)
    assert "Last hand" in buttons_of(club.table_message())
