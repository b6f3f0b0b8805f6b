"""Deleted stays deleted, and changes nobody else's result."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.core.refusal import Refusal
from bot.operation.backups import BACKUP_RETRY
from bot.people.erasure import AGAIN_IN
from bot.people.personal import StoredPreferences
from bot.tables.ending import leave
from db import backup
from db.corrections import rebuild
from db.results import load_game
from tests.e2e.test_privacy import press
from tests.support import web
from tests.support.club import hand_scored, text_of
from tests.support.history import DAY, played_by
from tests.support.leagues import Season
from tests.wire.pages import Page


async def delete(club, person):
    assert "deleted" in text_of(await press(club, person, "Delete my data", "Delete everything"))


def traces(files, person):
    kept = b"".join(file.read_bytes() for file in files)
    marks = person.name.encode(), str(person.id).encode(), person.id.to_bytes(8)
    return [mark for mark in marks if mark in kept]


def live_files(club):
    return club.settings.database.parent.glob("euchre.db*")


def copy_of(club):
    path = club.settings.database
    return backup.back_up(path, backup.name_for(path, backup.Kind.MANUAL, club.clock.now()))


async def restore(club, copy):
    await club.bot.close()
    backup.restore(copy, club.settings.database)
    await club.restart()


async def board(club, person):
    return text_of(await person.slash(club.channel, "leaderboard"))


@pytest.fixture
async def played(club):
    zelda, bob = club.person("Zelda Quux"), club.person("Bob")
    await played_by(club, zelda, bob)
    assert "Zelda" in await board(club, bob)
    return zelda, bob


@pytest.mark.parametrize("live", ["whole", "damaged", "gone", "a later backup", "nothing else"])
async def test_a_restore_brings_back_nobody_who_was_erased(club, played, tmp_path, live):
    (zelda, bob), path = played, club.settings.database
    await club.start([bob, zelda], target=5)
    copy = copy_of(club)
    as_made = copy.read_bytes()
    with club.as_bot():
        await club.bot.tables.change(club.table().id, lambda table: leave(table, zelda.id))
    await delete(club, zelda)
    before = await board(club, bob)
    if "later" in live:
        copy_of(club)
    await club.bot.close()
    if live != "nothing else":
        copy.write_bytes(as_made)  # It was kept on another machine meanwhile.
    if live not in ("damaged", "gone"):
        (copy.parent / "euchre-erased.json").unlink()
    if live == "damaged":
        path.write_bytes(b"rubbish" * 1000)
    elif live != "whole":
        path.unlink()
        copy = copy.parent.rename(tmp_path / "from the old machine") / copy.name
    await restore(club, copy)
    assert await board(club, bob) == before and "Zelda" not in before
    assert [person.name for person in club.table().people] == ["Bob"]
    assert traces(live_files(club), zelda) == []


async def test_a_restore_brings_back_nobody_whom_an_earlier_release_erased(club, played):
    zelda, bob = played
    copy = copy_of(club)
    # It kept no hash, and gave their seats an id below zero.
    club.sql("UPDATE participants SET user_id = -5, name = 'Anonymous' WHERE user_id = ?", zelda.id)
    club.sql("INSERT INTO people (id, kind, guild_id, name) VALUES (-5, 'erased', 0, 'Anonymous')")
    for _ in range(2):
        await restore(club, copy)
        assert "Zelda" not in (said := await board(club, bob)) and "Bob" in said
        assert traces(live_files(club), zelda) == []
        for kept in {*copy.parent.iterdir()} - {copy}:
            kept.unlink()


async def test_a_fresh_start_outlives_a_restore_until_it_is_deleted_too(club, played):
    zelda, bob = played
    await delete(club, zelda)
    await played_by(club, zelda, bob)
    copy = copy_of(club)
    await restore(club, copy)
    assert "Zelda" in await board(club, bob)
    await club.env.advance_time(1)
    await delete(club, zelda)
    await restore(club, copy)
    assert "Zelda" not in await board(club, bob)


@pytest.mark.web
async def test_a_restore_revives_no_cookie(club):
    (ann,) = people = club.people(1)
    await club.start(people, level="club")
    async with Page(await web.link(club, ann)) as page:
        assert page.you["cards"]
    copy = copy_of(club)
    await club.bot.sign_ins.sign_out(page.cookie)
    await restore(club, copy)
    assert await club.bot.sign_ins.visitor(page.cookie) is None


async def test_they_leave_the_backups_of_a_bot_that_runs_once_a_week(club, played):
    zelda, _ = played

    async def evening():
        await club.restart(down_for=7 * DAY - BACKUP_RETRY)
        await club.env.advance_time(BACKUP_RETRY + 1)
        return [one.path for one in backup.backups_of(club.settings.database)]

    await evening()
    before = await evening()
    assert len(before) == 2 and traces(before, zelda)
    await delete(club, zelda)
    after = await evening()
    assert len(after) == 1 and traces(after[0].parent.iterdir(), zelda) == []


async def test_an_erasure_that_is_cut_short_is_finished_at_the_next_start(club, played, tmp_path):
    (zelda, bob), path = played, club.settings.database
    killed = tmp_path / "killed"
    killed.mkdir()

    class Kill(StoredPreferences):
        async def forget(self, user_id):
            for file in (path, path.with_name("euchre.db-wal")):
                shutil.copy(file, killed)

    club.bot.erasure.add("kill", Kill(club.bot.db), "{}", "kill")
    await delete(club, zelda)
    await club.bot.close()
    shutil.rmtree(backup.folder_of(path))
    shutil.copytree(killed, path.parent, dirs_exist_ok=True)
    assert traces(live_files(club), zelda)
    await club.restart()
    assert "Zelda" not in await board(club, bob)
    assert traces(live_files(club), zelda) == []


async def test_the_bytes_go_once_a_backup_has_stopped_reading(club, played):
    zelda, _ = played
    with closing(sqlite3.connect(club.settings.database)) as reader:
        reader.executescript("BEGIN; SELECT * FROM games;")
        await delete(club, zelda)
        assert traces(live_files(club), zelda)
    await club.env.advance_time(AGAIN_IN + 1)
    assert traces(live_files(club), zelda) == []


async def test_a_game_that_they_had_left_is_rated_as_a_recount_rates_it(club, played):
    zelda, bob = played
    for _ in range(3):
        await played_by(club, zelda, bob)
    await club.start([bob, zelda], target=5, level="club")
    await club.play([bob, zelda], until=hand_scored)
    game_id = club.table().id
    with club.as_bot():
        await club.bot.tables.change(game_id, lambda table: leave(table, zelda.id))
    await delete(club, zelda)
    await club.play([bob])
    game = await load_game(club.bot.db, club.guild.id, game_id)
    assert [p.name for p in game.result.participants if p.erased] == ["Anonymous"]
    assert "Anonymous" not in await board(club, bob)
    await rebuild(club.bot.db)
    await club.bot.replayer.catch_up(club.guild.id)
    again = await load_game(club.bot.db, club.guild.id, game_id)
    assert game.rating_changes == again.rating_changes != ()


async def test_their_name_leaves_the_title_of_their_tables_thread(club):
    ann, bob = club.people(2)
    await club.start([ann])
    await bob.slash(club.channel, "euchre start")
    (thread,) = club.channel.threads
    await bob.slash(thread, "euchre leave")
    assert thread.name == "Bob's table"
    await delete(club, bob)
    assert thread.name == "Euchre table"


async def test_a_fixture_loses_their_name_and_asks_for_a_substitute(club):
    season = Season(club)
    await season.create()
    season.people = people = [club.person("Zelda Quux"), *club.people(5)]
    for one, other in zip(people[::2], people[1::2], strict=True):
        await one.slash(club.channel, "league join", partner=other)
    await season.organiser.click(season.board("league-"), label="Start")
    (index,) = await season.open_fixtures()
    leaver, _, partner, _ = await season.four(index)
    thread = await season.thread_of(index)
    assert leaver.name in thread.name
    await delete(club, leaver)
    assert leaver.name not in thread.name and "Anonymous" in thread.name
    assert "needs a substitute" in text_of(await season.card(index))
    told = text_of(thread.history()[-1])
    assert "substitute" in told and told.count("<@") == 1 and f"<@{partner.id}>" in told


async def test_a_series_keeps_their_place_and_everyone_elses(club):
    season, people = Season(club), club.people(4)
    await season.organiser.slash(club.channel, "league create", name="Ours", kind="series")
    for _ in range(2):
        await season.start(people, hands=1)
        await season.play_table(*season.tables(), click=False)
        await season.manage("End the night", "End the night")
    await club.force_click(season.organiser, season.board(), "league-end:1:1")

    async def table():
        return text_of(await season.organiser.slash(club.channel, "league standings"))

    before, league = await table(), await season.league()
    winner = next(one for one in people if one.id == league.series[0][1].player)
    await delete(club, winner)
    await club.restart()
    assert await table() == (after := before.replace(winner.name, "Anonymous")) != before

    # 1.0.0 dropped their places, and the upgrade gives them another id in each night.
    club.sql("UPDATE leagues SET state = json_remove(state, '$.state.nights')")
    ((stand_in,),) = club.sql("SELECT id FROM erased_people")
    club.sql("UPDATE nights SET state = replace(state, ?, ? + id)", stand_in, stand_in)
    club.sql("DELETE FROM notes WHERE key LIKE 'erased %'")
    await club.restart()
    assert await table() == after


async def test_nobody_in_a_running_night_is_erased_unless_by_a_restore(club):
    season = Season(club)
    await season.start(4, hands=1)
    ann, copy = season.people[0], copy_of(club)
    with pytest.raises(Refusal):
        await club.bot.erasure.erase_user(ann.id)
    await season.force_to_the_end()
    await delete(club, ann)
    await restore(club, copy)
    assert len((await season.night()).present) == 3
    await season.force_to_the_end()
    assert "Ann" not in await season.standings()
