"""Saved tables and nights across releases, and in and out of memory."""

import gc
import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from bot.chat.delivery.posts import Post
from bot.chat.delivery.replies import TOKEN_LIFE
from bot.features.nights.manager import NightManager
from bot.features.nights.saving import NIGHTS
from bot.features.play.screens.delivery.panels import Panel
from bot.features.play.screens.delivery.table_messages import TableMessages
from bot.tables.saving import SETUPS
from bot.tables.setup import PRACTICE, Hints, Owner, Person, Policy
from db.migrate import upgrade
from tests.support.club import buttons_of, moves_of, text_of
from tests.support.nights import Evening

RELEASED = Path(__file__).parents[1] / "fixtures" / "database-3.sqlite"


@pytest.fixture
def released(tmp_path):
    with closing(sqlite3.connect(shutil.copy(RELEASED, tmp_path / "old.db"))) as connection:
        yield connection


def test_version_1_tables_keep_every_fact(released):
    states = {n: json.loads(text) for n, text in released.execute("SELECT id, state FROM tables")}
    states[2]["seats"][2]["heir"], states[3]["practice"] = [7, "Zoë"], True
    game, practice, in_night = (SETUPS.decode(json.dumps(states[n])) for n in (2, 3, 6))
    assert (game.seats[2].next_person, game.policy) == (Person(7, "Zoë"), Policy())
    assert (practice.policy, practice.rules.game, practice.rules.target) == (PRACTICE, "pepper", 30)
    assert in_night.owner == Owner("night", 1, "2/1")
    assert in_night.policy == Policy(Hints.NEVER, sealed=True, idles=False, run_by_players=False)
    assert [list(deal.kitty) for deal in in_night.deals] == [d["kitty"] for d in states[6]["deals"]]
    assert all(SETUPS.decode(SETUPS.encode(one)) == one for one in (game, practice, in_night))


def test_a_version_1_night_keeps_every_fact(released):
    ((state,),) = released.execute("SELECT state FROM nights")
    night = NIGHTS.decode(state)
    assert (night.stage, night.length, night.entrants[7].name) == ("playing", 3, "player500107")
    assert [(s.table_id, s.done) for s in night.sittings] == [(6, False), (7, False)]
    assert (night.rounds[0].sittings[0].sheet.score, len(night.rounds[1].deals)) == ((4, 6), 8)
    assert NIGHTS.decode(NIGHTS.encode(night)) == night


def test_the_upgrade_indexes_released_tables_and_passes_over_a_broken_one(released, tmp_path):
    with released:
        released.execute("UPDATE tables SET state = '{' WHERE id = 3")
    upgrade(tmp_path / "old.db")
    users = released.execute("SELECT user_id FROM table_users WHERE table_id = 2").fetchall()
    assert users == [(10010,), (10011,)]
    found = released.execute("SELECT id, damaged, owner_id FROM tables ORDER BY id").fetchall()
    assert found == [(2, 0, None), (3, 1, None), (6, 0, 1), (7, 0, 1)]


async def edit_saved(club, *changes):
    await club.bot.close()
    for rows in ("tables", "nights"):
        club.sql(
            f"UPDATE {rows} SET state = json_set(state, {', '.join('?' * len(changes))})", *changes
        )
    club.bot = club.new_bot()
    await club.env.restart_bot(club.bot)
    await club.env.advance_time(1)


@pytest.fixture
async def busy(club):
    """Zelda has signed up for a night, and is playing a game meanwhile."""
    zelda, evening = club.person("Zelda"), Evening(club)
    await evening.open([zelda])
    other = club.guild.create_text_channel("other")
    await club.start([zelda], other)
    return zelda, other


async def test_a_field_from_a_later_release_is_passed_over(club, busy):
    zelda, other = busy
    await edit_saved(club, "$.state.later", 1, "$.state.seats[0].later", 1, "$.later", 1)
    assert moves_of(await zelda.slash(other, "euchre hand"))
    assert len(club.bot.part(NightManager).running()) == 1


@pytest.mark.logs_errors
async def test_what_a_rollback_set_aside_comes_back_after_the_upgrade(club, busy):
    zelda, other = busy
    version = SETUPS.version
    await edit_saved(club, "$.version", 99)
    assert (club.table(other), club.bot.part(NightManager).running()) == (None, [])
    club.sql("UPDATE nights SET state = json_set(state, '$.version', ?)", NIGHTS.version)
    club.sql("UPDATE tables SET state = json_set(state, '$.version', ?)", version)
    await club.restart()
    assert moves_of(await zelda.slash(other, "euchre hand"))
    assert len(club.bot.part(NightManager).running()) == 1


@pytest.mark.logs_errors
async def test_deleting_ones_data_reaches_what_was_set_aside(club, busy):
    zelda, _ = busy
    await edit_saved(club, "$.version", 99)
    screen = await zelda.slash(club.channel, "privacy")
    assert "1 open table" in text_of(screen) and "1 Euchre night" in text_of(screen)
    for label in ("Delete my data", "Delete everything"):
        await zelda.click(club.channel.history(viewer=zelda)[-1], label=label)
    assert "deleted" in text_of(club.channel.history(viewer=zelda)[-1])
    for file in club.settings.database.parent.glob("euchre.db*"):
        for trace in (b"Zelda", str(zelda.id).encode(), zelda.id.to_bytes(8)):
            assert trace not in file.read_bytes()


async def test_a_result_missed_while_shut_out_is_shown_after_a_restart(club):
    ann = club.person("Ann")
    await club.start([ann], target=1)
    club.env.inject_error("PATCH", "/channels/*", status=403, code=50013, times=None)
    await club.play([ann])
    assert "Rematch" not in buttons_of(club.table_message())
    club.env.backend.faults.clear()
    await club.restart()
    assert "Rematch" in buttons_of(club.table_message()) and club.tables() == []


async def test_a_podium_missed_while_shut_out_is_shown_after_a_restart(club):
    evening = Evening(club)
    await evening.start(4, hands=1)
    await evening.force_round()
    messages = f"/channels/{club.channel.id}/messages*"
    club.env.inject_error("*", messages, status=403, code=50013, times=None)
    await evening.manage("End the night", "End the night")
    assert "Manage" in buttons_of(evening.board()) and not (await evening.night()).closed
    club.env.backend.faults.clear()
    await club.restart()
    assert await evening.sheet() and (await evening.night()).closed


async def test_a_table_out_of_memory_is_posted_again_and_pings_no_second_time(club):
    ann, _ = people = club.people(2)
    await club.seat(people, players=2)
    await club.bot.tables.change(club.table().id, lambda table: replace(table, timer=0))
    await ann.click(club.table_message(), label="Start")
    await club.env.advance_time(TOKEN_LIFE + 60)
    assert club.bot.tables.loaded_count == 0
    table, ping = club.public()
    await club.person("Mod", manage_messages=True).delete(table)
    await club.env.advance_time(1)
    assert club.public()[0].id == ping.id
    assert text_of(club.table_message()) == text_of(table)


async def test_a_finished_game_leaves_no_message_object_for_the_collector(club):
    def alive():
        return sum(isinstance(each, Panel | Post | TableMessages) for each in gc.get_objects())

    gc.collect()
    before = alive()
    gc.disable()
    try:
        await club.play_game(club.people(2), target=1)
        await club.env.advance_time(60)
        assert alive() == before
    finally:
        gc.enable()
