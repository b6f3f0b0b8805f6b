"""A loss cannot be escaped."""

from euchre.scorebook.results import Ending
from tests.support.club import buttons_of, hand_scored, text_of


async def under_way(club, count, **options):
    people = club.people(count)
    await club.start(people, **options)
    await club.play(people, until=hand_scored)
    return club.table().id, people


async def end(club, person, label):
    question = await person.slash(club.channel, "euchre end")
    return await person.click(question.response, label=label)


async def test_before_a_hand_is_scored_it_counts_for_nobody(club):
    ann = club.person("Ann")
    await club.start([ann])
    game_id = club.table().id
    await end(club, ann, "Keep playing")
    assert club.table()
    await end(club, ann, "End the game")
    assert not (await club.stored(game_id)).rated


async def test_against_computers_ending_concedes(club):
    game_id, (ann,) = await under_way(club, 1)
    assert "Call it off" not in buttons_of(await ann.slash(club.channel, "euchre end"))
    await end(club, ann, "Concede")
    result = await club.stored(game_id)
    assert (result.ending, result.ranks, result.rated) == (Ending.CONCEDED, (1, 0), True)


async def test_a_confirmation_from_before_the_first_score_does_not_escape(club):
    ann = club.person("Ann")
    await club.start([ann])
    stale = buttons_of(await ann.slash(club.channel, "euchre end"))["End the game"]
    await club.play([ann], until=hand_scored)
    assert "concede" in text_of(await club.force_click(ann, club.panel(ann), stale))
    assert club.table()


async def test_conceding_needs_everyone_on_the_side(club):
    game_id, (ann, _, cat, _) = await under_way(club, 4)
    await end(club, ann, "Concede")
    assert "Ann offers to concede" in text_of(club.table_message())
    await end(club, cat, "Concede")
    assert (await club.stored(game_id)).ranks == (1, 0)


async def test_both_sides_can_call_it_off(club):
    game_id, (ann, bob) = await under_way(club, 2)
    await end(club, ann, "Call it off")
    assert club.table()
    await end(club, bob, "Call it off")
    assert not (await club.stored(game_id)).rated
    assert "counts for nobody" in text_of(club.table_message())


async def test_only_a_moderator_who_has_not_played_can_void_it(club):
    boss, ann = club.person("Boss", manage_messages=True), club.person("Ann")
    await club.start([boss, ann])
    await club.play([boss, ann], until=hand_scored)
    game_id = club.table().id
    assert "Concede" in buttons_of(await boss.slash(club.channel, "euchre end"))
    await boss.slash(club.channel, "euchre leave")
    assert "You played" in text_of(await boss.slash(club.channel, "euchre end"))
    forced = await club.force_click(boss, club.table_message(), f"end:{game_id}:moderator")
    assert "You played" in text_of(forced)
    assert "Manage Messages" in text_of(await club.person("Zed").slash(club.channel, "euchre end"))
    await end(club, club.person("Mod", manage_messages=True), "End the game")
    assert (await club.stored(game_id)).ending is Ending.CALLED_OFF


async def test_leaving_is_a_loss_once_a_hand_is_scored_and_free_before(club):
    ann, bob, cat = people = club.people(3)
    await club.start(people, target=5)
    game_id = club.table().id
    assert "loss" not in text_of(await cat.slash(club.channel, "euchre leave"))
    await club.play(people, until=hand_scored)
    assert "counts as a loss" in text_of(await bob.slash(club.channel, "euchre leave"))
    await club.play(people)
    result = await club.stored(game_id)
    assert {p.user_id: p.left for p in result.participants if p.user_id} == {
        ann.id: False,
        bob.id: True,
    }


async def test_the_last_to_leave_closes_the_table_with_a_loss(club):
    game_id, (ann,) = await under_way(club, 1)
    await ann.slash(club.channel, "euchre leave")
    await club.env.advance_time(121)
    result = await club.stored(game_id)
    assert (result.ending, result.rated, result.participants[0].left) == (
        Ending.ABANDONED,
        True,
        True,
    )


async def test_a_game_to_fewer_than_five_is_unrated(club):
    game_id = await club.play_game(club.people(1), target=4)
    assert not (await club.stored(game_id)).rated
    assert "Unrated" in text_of(club.table_message())


async def test_a_game_that_one_hand_can_decide_counts_from_its_first_deal(club):
    ann = club.person("Ann")
    await club.start([ann], game="bid", target=5)
    assert "counts as a loss" in text_of(await ann.slash(club.channel, "euchre leave"))


async def test_a_friend_who_sits_in_cannot_end_the_game(club):
    _, (ann,) = await under_way(club, 1)
    bob, hands = club.person("Bob"), len(club.table().game.hands)
    chooser = await bob.click(club.table_message(), label="Sit in")
    await bob.click(chooser.response, label="🟠 Boltbot")
    await club.play([ann, bob], until=lambda table: len(table.game.hands) > hands)
    assert "began this game" in text_of(await bob.slash(club.channel, "euchre end"))
    assert "Call it off" not in buttons_of(await ann.slash(club.channel, "euchre end"))


async def test_two_offers_to_concede_do_not_call_a_game_off_and_they_lapse(club):
    _, people = await under_way(club, 4)
    for person in people[:2]:
        await end(club, person, "Concede")
    assert len(club.table().votes) == 2
    await club.play(people, until=lambda table: table.game.hands_scored == 2)
    assert club.table().votes == ()


async def test_a_leavers_loss_outlasts_an_agreement(club):
    game_id, (ann, bob, cat) = await under_way(club, 3)
    await cat.slash(club.channel, "euchre leave")
    for person in (ann, bob):
        await end(club, person, "Call it off")
    result = await club.stored(game_id)
    assert (result.rated, result.ranks) == (True, None)
    assert [p.user_id for p in result.participants if p.left] == [cat.id]


async def test_a_cutthroat_concession_leaves_the_others_playing(club):
    _, (ann, bob, cat) = await under_way(club, 3, players=3)
    assert "counts as a loss" in text_of(await end(club, cat, "Concede"))
    assert [person.id for person in club.table().people] == [ann.id, bob.id]


async def test_an_idle_pause_counts_only_against_whoever_paused(club):
    game_id, (ann, _) = await under_way(club, 2)
    await ann.slash(club.channel, "euchre pause")
    await ann.slash(club.channel, "euchre leave")
    await club.env.advance_time(86_401)
    assert [p.user_id for p in (await club.stored(game_id)).participants if p.left] == [ann.id]


async def test_a_deleted_channel_is_nobodys_loss(club):
    game_id, _ = await under_way(club, 2)
    club.env.backend.delete_channel(club.channel.id)
    await club.env.settle()
    assert (await club.stored(game_id)).ending is Ending.CALLED_OFF
