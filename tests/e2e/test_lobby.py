import discord
import pytest

from tests.support.club import buttons_of, choose, menus_of, moves_of, text_of


async def test_start_seats_the_caller_with_a_panel_under_the_table(club):
    ann = club.person("Ann")
    reply = await ann.slash(club.channel, "euchre start", target=7, stick_the_dealer=True)
    table, panel = club.channel.history(viewer=ann)
    assert reply.ephemeral and panel.id == reply.response.id
    assert "**Ann** (host)" in text_of(table)
    assert "Euchre to 7\n-# Stick the dealer" in text_of(table)
    assert {"Join", "Leave", "Start", "Rules"} <= set(buttons_of(table))


async def test_people_pick_sides_until_they_are_full(club):
    ann, bob, cat, dan, eve = club.people(5)
    await club.seat([ann])
    await bob.click(club.table_message(), label="🟦 Blue")
    assert "side is full" in text_of(await cat.click(club.table_message(), label="🟦 Blue"))
    for person in (cat, dan, dan):
        await person.click(club.table_message(), label="Join")
    assert [p.name for p in club.table().people] == ["Ann", "Cat", "Bob", "Dan"]
    assert "table is full" in text_of(await eve.click(club.table_message(), label="Join"))


async def test_only_the_host_starts_and_hosting_passes_on(club):
    ann, bob = club.people(2)
    club.rig([], "9H")
    await club.seat([ann, bob], level="club")
    assert "Only the host" in text_of(await bob.click(club.table_message(), label="Start"))
    await ann.click(club.table_message(), label="Leave")
    assert "Ann left. Bob is the host now." in text_of(club.table_message())
    assert moves_of(await bob.click(club.table_message(), label="Start"))
    assert not moves_of(club.panel(ann))


async def test_the_lobby_closes_when_empty_or_idle(club):
    ann = club.person("Ann")
    await club.seat([ann])
    await ann.slash(club.channel, "euchre leave")
    assert club.table() is None
    await club.seat([ann])
    await club.env.advance_time(14 * 60)
    assert club.table() is not None
    await club.env.advance_time(61)
    assert club.table() is None
    assert "Nobody started" in text_of(club.table_message())


async def test_one_person_plays_in_a_thread_and_a_voice_chat_at_once(club):
    ann = club.person("Ann")
    with club.env.time_context():
        await club.bot.get_channel(club.channel.id).create_thread(
            name="side table", type=discord.ChannelType.public_thread
        )
    channels = [club.channel.threads[0], club.guild.create_voice_channel("voice")]
    for channel in channels:
        await club.start([ann], channel, target=1)
    for channel in channels:
        await club.play([ann], channel)
        assert "Game over" in text_of(club.table_message(channel))


async def test_a_missing_permission_is_named(club):
    denied = {club.bot.user: discord.PermissionOverwrite(send_messages=False)}
    channel = club.guild.create_text_channel("quiet", overwrites=denied)
    reply = await club.person("Ann").slash(channel, "euchre start")
    assert "**Send Messages**" in text_of(reply)
    assert club.table(channel) is None


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"game": "bid", "players": 3}, ["Bid Euchre", "3 players"]),
        ({"preset": "Ontario", "players": 6}, ["Canadian loner", "6 players"]),
        ({"preset": "Atlantis"}, ["no preset"]),
    ],
)
async def test_forbidden_options_are_refused_by_name(club, options, named):
    said = text_of(await club.person("Ann").slash(club.channel, "euchre start", **options))
    assert all(name in said for name in named)
    assert club.table() is None


async def test_the_editor_offers_only_what_is_allowed_until_play_starts(club):
    ann, bob, cat = club.people(3)
    await club.seat([ann, bob, cat])
    assert "Only the host" in text_of(await bob.click(club.table_message(), label="Rules"))
    editor = (await ann.click(club.table_message(), label="Rules")).response

    def offered():
        return {option["value"] for option in menus_of(editor)["house"]["options"]}

    assert "not allowed with" in text_of(await choose(ann, editor, "house", "benny", "no_trump"))
    await choose(ann, editor, "house", "benny", "canadian_loner", "deck")
    assert "no_trump" not in offered()
    assert "too many" in text_of(await choose(ann, editor, "form", "euchre 2"))
    await choose(ann, editor, "form", "euchre 3")
    assert not offered() & {"canadian_loner", "defend_alone", "loner_lead"}
    assert "3 players · 32 cards · Benny" in text_of(club.table_message())
    await choose(ann, editor, "form", "pepper 4")
    assert offered() == {"mercy", "low_no_trump"}
    await choose(ann, editor, "length", "hands 8")
    await ann.click(club.table_message(), label="Start")
    assert editor.id not in [message.id for message in club.channel.history(viewer=ann)]
    assert club.table().rules.changes() == {"game": "pepper", "hands": 8}


async def test_the_host_mixes_levels_by_seat(club):
    ann = club.person("Ann")
    await club.seat([ann])
    assert [seat.level for seat in club.table().seats[1:]] == ["expert"] * 3
    for choice in ("all club", "2 beginner"):
        await choose(ann, club.panel(ann), str(club.table().id), choice)
    assert [seat.level for seat in club.table().seats[1:]] == ["club", "beginner", "club"]


async def test_a_rematch_keeps_rules_and_seats(club):
    ann, bob, cat = club.people(3)
    await club.play_game([ann, bob], target=1, stick_the_dealer=True)
    card = club.table_message()
    assert "for those who played" in text_of(await cat.click(card, label="Rematch"))
    await bob.click(card, label="Rematch")
    invitation = club.public()[-1]
    assert [user.id for user in invitation.mentions] == [ann.id]
    assert "held for Ann" in text_of(club.table_message())
    await cat.click(club.table_message(), label="Join")
    club.rig([], "9H")
    await bob.click(club.table_message(), label="Start")
    assert "Score" in text_of(await ann.click(invitation, label="Join"))
    table = club.table()
    assert table.rules.changes() == {"target": 1, "stick_the_dealer": True}
    assert (table.seat_of(ann.id), table.seat_of(bob.id), table.seats[2].level) == (0, 1, "club")
