"""Whatever fails or is cut short, the night goes on, and seats nobody twice."""

import pytest

from bot.core.retry import LONGEST_WAIT
from db.errors import StorageError
from db.gatherings import GatheringRows
from tests.support.club import hand_scored, text_of
from tests.support.nights import Evening, places, tally


@pytest.fixture
def evening(club):
    return Evening(club)


@pytest.mark.logs_errors
async def test_a_restart_just_before_every_save(club, evening, monkeypatch):
    """Each save of the night fails once, after its work is done, and then the bot restarts."""
    await evening.open(5, hands=1, format="duplicate", rounds=3)
    save, allowed, failures = GatheringRows.update, [None], []

    async def one_save_a_run(*arguments):
        if not allowed:
            failures.append(None)
            raise StorageError("the power went")
        allowed.pop()
        await save(*arguments)

    async def restart_until_quiet():
        restarts = 0
        while failures:
            failures.clear()
            allowed[:] = [None]
            await evening.restart()
            restarts += 1
        allowed[:] = [None]
        return restarts

    monkeypatch.setattr(GatheringRows, "update", one_save_a_run)
    await evening.organiser.click(evening.board(), label="Start")
    assert await restart_until_quiet() >= 8
    seated = sorted(person.id for table in evening.tables() for person in table.people)
    assert seated == [person.id for person in evening.people]
    assert len(club.channel.threads) == 2
    # SimCord keeps a repeated nonce, which Discord drops.
    sent = [r.json for r in club.env.http_requests if r.path.endswith("/messages")]
    pings = [message for message in sent if message["allowed_mentions"].get("users")]
    assert len({(ping["nonce"], ping["enforce_nonce"]) for ping in pings}) == 1

    await evening.manage("Pause")
    allowed[:] = [None]
    await evening.force_round()
    assert await restart_until_quiet() >= 2
    await evening.manage("End the night", "End the night")
    assert await restart_until_quiet() >= 2

    games = await evening.games()
    assert len(games) == 2
    expected = places(tally(games, duplicate=True))
    assert {row["Player"]: int(row["Place"]) for row in await evening.sheet()} == expected
    assert all(await evening.archived())
    assert (await evening.night()).closed


@pytest.mark.parametrize("format", ["progressive", "duplicate"])
async def test_a_deleted_thread_is_made_again(club, evening, format):
    await evening.start(8, hands=2, format=format)
    table = evening.tables()[0]
    await evening.play_table(table, until=hand_scored)
    game = evening.tables()[0].game

    club.env.backend.delete_channel(table.channel_id)
    await club.env.settle()
    assert evening.calls()[1:] == [sorted(person.id for person in table.people)]
    await club.bot.close()
    club.env.backend.delete_channel(evening.tables()[0].channel_id)
    await evening.restart()

    assert evening.tables()[0].game == game
    assert len(club.channel.threads) == 2
    await evening.play_round()
    assert len(await evening.games()) == 2


async def test_a_refused_thread_is_explained_and_tried_again(club, evening):
    await evening.start(8, hands=1)
    club.env.inject_error("POST", "/channels/*/threads", status=403, code=50013, times=None)
    club.env.backend.delete_channel(evening.tables()[1].channel_id)
    await club.env.settle()
    assert "**Create Public Threads**" in text_of(evening.board())
    assert [table.paused for table in evening.tables()] == [False, True]

    club.env.backend.faults.clear()
    club.env.inject_error("POST", "/channels/*/threads", status=503)
    await club.env.advance_time(LONGEST_WAIT + 2)
    assert "Create Public Threads" not in text_of(evening.board())
    await evening.play_round()
    assert len(await evening.games()) == 2


async def test_another_game_in_a_thread_gets_the_table_a_new_one(club, evening):
    await evening.start(8, hands=1)
    first, second = evening.tables()
    await evening.play_table(first)
    await evening.people[0].slash(evening.thread(first), "euchre start")
    await evening.play_table(second)
    assert sorted((table.owner.tag if table.owner else "") for table in evening.tables()) == [
        "",
        "2/1",
        "2/2",
    ]
    assert len(evening.calls()[1]) == 8


async def test_deleting_the_channel_ends_the_night(club, evening):
    await evening.start(4, hands=1)
    club.env.backend.delete_channel(club.channel.id)
    await club.env.settle()
    assert club.bot.tables.open_count == 0
    assert (await evening.night()).closed


@pytest.mark.logs_errors
async def test_a_damaged_game_or_night_does_not_stop_the_rest(club, evening):
    await evening.start(8, hands=1)
    await club.bot.db.execute("UPDATE tables SET state = '{' WHERE id = 1")
    await evening.restart()
    assert "no result" in text_of(evening.board())
    await evening.play_round()
    assert "Round 2 of" in text_of(evening.board())

    await club.bot.db.execute("UPDATE nights SET state = '[1'")
    await evening.restart()
    assert "Sign-up is open" in text_of(await evening.organiser.slash(club.channel, "night start"))


async def test_a_round_does_not_begin_while_nobody_can_reach_the_bot(club, evening):
    await evening.open(4, hands=1)
    await club.dispatch("shard_disconnect", 0)
    await evening.organiser.click(evening.board(), label="Start")
    assert evening.tables() == []
    await club.dispatch("shard_resumed", 0)
    assert len(evening.tables()) == 1


async def test_a_thread_that_holds_another_game_is_not_taken_up_again(club, evening):
    """Left open, it still has the table's name, like a thread made just before a crash."""
    await evening.start(8, hands=1)
    first, second = evening.tables()
    await evening.play_table(first)
    await evening.people[0].slash(evening.thread(first), "euchre start")
    archiving = f"/channels/{first.channel_id}"
    club.env.inject_error("PATCH", archiving, status=403, code=50013, times=5)
    await evening.play_table(second)
    assert sorted((table.owner.tag if table.owner else "") for table in evening.tables()) == [
        "",
        "2/1",
        "2/2",
    ]
    assert [r.method for r in club.env.http_requests if r.path == archiving].count("PATCH") == 1


async def test_a_night_finishes_although_discord_refuses_to_admit_and_to_archive(club, evening):
    club.env.inject_error("PUT", "/channels/*/thread-members/*", status=403, code=50001, times=None)
    await evening.start(4, hands=1, format="duplicate")
    (table,) = evening.tables()
    club.env.inject_error(
        "PATCH", f"/channels/{table.channel_id}", status=403, code=50013, times=None
    )
    (call,) = [m for m in club.public() if "Open your table" in text_of(m)]
    assert "will not open" in text_of(call)
    for person in evening.people:
        directions = await person.click(call, label="My table")
        await person.click(directions.response, label="My hand")
    by_id = {person.id: person for person in evening.people}
    while now := club.table_by_id(table.id):
        await club.move(by_id[now.seats[now.game.turn].person.id])
    assert len(await evening.games()) == 2
    await evening.manage("End the night", "End the night")
    assert (await evening.night()).closed
