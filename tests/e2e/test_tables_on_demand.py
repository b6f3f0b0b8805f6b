"""A second game in a channel, the list of tables, and finding one's own."""

import re

from bot.chat.table_threads import LINGER
from tests.support.club import buttons_of, moves_of, text_of
from tests.support.daily import latest
from tests.support.places import channel_without


async def test_a_second_game_gets_a_thread_which_is_archived_when_its_games_are_done(club):
    ann, bob, cat, dan = club.people(4)
    await club.start([ann])
    await bob.slash(club.channel, "euchre start", target=1, level="club")
    (thread,) = club.channel.threads
    assert f"<#{thread.id}>" in text_of(latest(club, bob)) and thread.name == "Bob's table"
    assert bob.id in club.in_discord(thread).thread_members
    link = club.public()[-1]
    assert f"**Bob** opened Euchre to 1 in <#{thread.id}>" in text_of(link)
    assert "You are seated" in text_of(await cat.click(link, label="Join"))
    assert [person.name for person in club.table(thread).people] == ["Bob", "Cat"]

    # From a thread that is busy, the next goes beside it.
    await dan.slash(thread, "euchre practice")
    practice = club.channel.threads[1]
    assert club.table(practice).policy.practice and club.table(practice).game.hands
    await bob.click(club.table_message(thread), label="Start")
    await club.restart()
    await club.play([bob, cat], thread)
    await club.env.advance_time(LINGER - 5)
    assert not club.in_discord(thread).thread_metadata.archived
    await bob.click(club.table_message(thread), label="Rematch")
    await club.env.advance_time(10)
    assert not club.in_discord(thread).thread_metadata.archived
    await bob.slash(thread, "euchre leave")
    await club.restart()
    await club.env.advance_time(4000)
    assert club.in_discord(thread).thread_metadata.archived
    assert club.sql("SELECT subject FROM deadlines WHERE subject = ?", thread.id) == []


async def test_without_a_thread_it_says_why_and_offers_a_seat(club):
    ann, bob, cat = club.people(3)
    channel = channel_without(club, "no-threads", "create_public_threads")
    await club.start([ann], channel)
    refused = await bob.slash(channel, "euchre start")
    assert "**Create Public Threads**" in text_of(refused) and refused.response.ephemeral
    assert "next deal" in text_of(await bob.click(refused.response, label="Sit in"))

    await club.seat([ann])
    club.env.inject_error("POST", "/channels/*/threads", status=400, code=160006)
    await cat.slash(club.channel, "euchre practice")
    assert "160006" in text_of(latest(club, cat)) and "Join" in buttons_of(latest(club, cat))
    for _ in range(3):
        answer = await cat.slash(club.channel, "euchre start")
    assert "too many new threads" in text_of(answer) and len(club.channel.threads) == 2


async def test_two_presses_of_rematch_at_once_open_one_table(club):
    people = club.people(2)
    await club.play_game(people, target=1)
    result = club.table_message()
    for person in people:
        club.emit_click(person, result, buttons_of(result)["Rematch"])
    await club.env.settle()
    assert club.channel.threads == [] and len(club.table().people) == 2


async def test_the_list_has_what_the_caller_may_see_and_hand_finds_their_game(club):
    ann, bob, cat = club.people(3)
    boss, staff = (
        club.person("Boss", administrator=True),
        channel_without(club, "staff", "view_channel"),
    )
    lounge = club.guild.create_text_channel("lounge")
    assert "No game is open" in text_of(await cat.slash(lounge, "euchre tables"))
    await club.seat([boss], staff)
    await club.start([ann])
    secret = club.table(staff)

    listed = await cat.slash(lounge, "euchre tables")
    assert re.findall(r"<#(\d+)>", text_of(listed)) == [str(club.channel.id)]
    assert "3 open seats" in text_of(listed) and {"Sit in", "Watch"} <= set(buttons_of(listed))
    for channel in (staff, lounge):
        await club.force_click(cat, listed.response, f"table-join:{secret.id}:{channel.id}")
    assert club.table(staff).people == secret.people
    await cat.click(listed.response, label="Sit in")
    assert cat.id in club.table().user_ids

    panel = await ann.slash(lounge, "euchre hand")
    assert f"<#{club.channel.id}>" in text_of(panel)
    before = club.table().decision
    await ann.click(panel.response, custom_id=next(iter(moves_of(panel).values())))
    assert club.table().decision > before
    assert "no game" in text_of(await bob.slash(lounge, "euchre hand"))

    for number in range(6):
        await club.seat([bob], club.guild.create_text_channel(f"room{number}"))
    first = await boss.slash(lounge, "euchre tables")
    shown = re.findall(r"<#(\d+)>", text_of(first))
    shown += re.findall(r"<#(\d+)>", text_of(await boss.click(first.response, label="Older ▶")))
    assert shown[0] == str(staff.id)
    assert sorted(map(int, shown)) == sorted(table.channel_id for table in club.tables())
