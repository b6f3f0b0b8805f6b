"""/privacy, and what becomes of a server's data when the bot is removed."""

import json

import pytest
from simcord.backend import serializers

from bot.operation.retention import SWEEP_EVERY
from bot.people.erasure import KEPT_DAYS
from bot.tables.ending import leave
from db.results import load_game
from db.seasons import start_season
from db.settings import change_guild_settings, save_preset, set_pings, wants_pings
from euchre.ai.levels import Level
from euchre.files.records import from_record
from euchre.rules import Rules
from tests.support import web
from tests.support.club import buttons_of, text_of
from tests.support.history import DAY, played_by, random_game


async def press(club, person, *labels):
    await person.slash(club.channel, "privacy")
    for label in labels:
        await person.click(latest(club, person), label=label)
    return latest(club, person)


def latest(club, person):
    return club.channel.history(viewer=person)[-1]


async def tables_with(db, needle):
    """Every table of the database in which any value holds this text."""
    names = [
        name for (name,) in await db.fetch("SELECT name FROM sqlite_master WHERE type='table'")
    ]
    return {
        name
        for name in names
        for row in await db.fetch(f"SELECT * FROM {name}")
        if str(needle) in repr(tuple(row))
    }


async def test_a_stranger_is_told_that_nothing_is_stored(club):
    message = await press(club, club.person("Ann"))
    assert message.flags.ephemeral and "Nothing." in text_of(message) and not buttons_of(message)


@pytest.mark.web
async def test_the_overview_has_a_line_for_whatever_is_kept(club):
    (ann,) = people = club.people(1)
    await club.start(people, level="club")
    await web.link(club, ann)
    assert "1 sign-in record" in text_of(await press(club, ann))


async def test_the_export_has_ones_own_games_but_no_sealed_card_and_nobody_else(club):
    ann, bob = club.people(2)
    await played_by(club, ann, bob, stored={"guild_id": 1})
    await played_by(club, ann, bob, stored={"sealed": True}, played=random_game(5, players=2))
    await played_by(club, 9, bob)
    assert "2 finished games in 2 servers, 1 here" in text_of(await press(club, ann))
    raw = await (await press(club, ann, "Export my data")).attachments[0].read()
    data = json.loads(raw)
    sealed, open_game = data["games"]
    assert set(sealed) == {"server", "game", "ended", "name", "withheld"}
    assert from_record(open_game["record"]) == random_game(players=2, target=5)
    assert (open_game["result"], open_game["rating"]["before"]) == ("won", 1500)
    assert [tally["server"] for tally in data["tallies"]] == ["1"]
    assert {row["server"] for row in data["standings"]} == {"1"}
    assert b"Bob" not in raw and str(bob.id).encode() not in raw


async def test_deletion_leaves_no_trace_and_the_others_results(club):
    zelda, bob, cat = club.person("Zelda Quux"), club.person("Bob"), club.person("Cat")
    game_id = await played_by(club, zelda, bob, cat, Level.CLUB)
    await played_by(club, zelda, bob, stored={"guild_id": 1})
    await club.start([bob, zelda], target=5)
    await club.play([bob, zelda], until=lambda table: table.game.hands_scored)
    db = club.bot.db
    await set_pings(db, zelda.id, False)

    before = await tables_with(db, zelda.id)
    assert before >= {"participants", "standings", "partnerships", "rivalries", "tables"}
    assert "You are seated" in text_of(
        await press(club, zelda, "Delete my data", "Delete everything")
    )
    await club.bot.tables.change(club.table().id, lambda table: leave(table, zelda.id))
    await press(club, zelda, "Delete my data", "Keep it")
    assert await tables_with(db, zelda.id) == before
    ratings = (await load_game(db, club.guild.id, game_id)).rating_changes

    assert "deleted" in text_of(await press(club, zelda, "Delete my data", "Delete everything"))
    assert await wants_pings(db, zelda.id)
    for file in db.path.parent.glob("euchre.db*"):
        for trace in (b"Zelda", str(zelda.id).encode(), zelda.id.to_bytes(8)):
            assert trace not in file.read_bytes()
    stored = await load_game(db, club.guild.id, game_id)
    assert [p.name for p in stored.result.participants[:3]] == ["Anonymous", "Bob", "Cat"]
    assert stored.rating_changes == ratings[1:]

    await club.play([bob])
    assert await tables_with(db, zelda.id) == await tables_with(db, "Zelda") == set()
    assert "2 players" in text_of(await bob.slash(club.channel, "leaderboard"))
    assert "Nothing." in text_of(await press(club, zelda))


@pytest.fixture
async def lived_in(club):
    """A server with something of everything, beside another that the bot stays in."""
    db, guild_id, (ann, bob) = club.bot.db, club.guild.id, club.people(2)
    await start_season(db, guild_id, None, 0)
    await save_preset(db, guild_id, "Ours", Rules())
    await change_guild_settings(db, guild_id, lambda settings: settings)
    await played_by(club, ann, bob, 3, 4)
    await played_by(club, 1, 2, 3, 4, stored={"guild_id": club.env.create_guild("Other").id})
    await club.env.settle()
    return ann


def skip(club, seconds):
    now = club.clock.now
    club.clock.now = lambda: now() + seconds


async def is_kept_after(club, days):
    """Skips to the last sweep of that time, as simulating a month of alarms is slow."""
    skip(club, days * DAY - SWEEP_EVERY)
    await club.env.advance_time(SWEEP_EVERY)
    return bool(await load_game(club.bot.db, club.guild.id, 1))


async def announce(club, event, **payload):
    guild = club.env.backend.get_guild(club.guild.id)
    created = serializers.guild_create_payload(club.env.backend, guild)
    created.pop("unavailable", None)
    data = created if event == "GUILD_CREATE" else {"id": str(guild.id)}
    club.env.backend.emit(event, data | payload)
    await club.env.settle()


async def test_a_servers_data_goes_thirty_days_after_a_removal(club, lived_in):
    await announce(club, "GUILD_DELETE")
    assert await is_kept_after(club, KEPT_DAYS - 0.5)
    assert not await is_kept_after(club, 1)
    db = club.bot.db
    assert await tables_with(db, club.guild.id) == await tables_with(db, lived_in.id) == set()
    for table, others in (("game_records", 1), ("standings", 16), ("partnerships", 8)):
        assert len(await db.fetch(f"SELECT 1 FROM {table}")) == others


async def test_an_outage_is_not_a_removal(club, lived_in):
    await announce(club, "GUILD_DELETE", unavailable=True)
    assert await is_kept_after(club, 1)
    assert await is_kept_after(club, KEPT_DAYS + 1)


async def test_adding_the_bot_again_cancels_it_and_the_next_removal_counts_afresh(club, lived_in):
    await announce(club, "GUILD_DELETE")
    assert await is_kept_after(club, KEPT_DAYS - 1)
    await announce(club, "GUILD_CREATE")
    await announce(club, "GUILD_DELETE")
    assert await is_kept_after(club, 2)


async def test_a_removal_while_the_bot_was_down_is_noticed_once(club, lived_in):
    await club.bot.close()
    del club.env.backend.guilds[club.guild.id]
    skip(club, 90 * DAY)
    await club.restart()
    assert await is_kept_after(club, 1)
    skip(club, (KEPT_DAYS - 1) * DAY)
    await club.restart()
    assert not await load_game(club.bot.db, club.guild.id, 1)


async def test_being_added_again_while_the_bot_was_down_cancels_it(club, lived_in):
    await announce(club, "GUILD_DELETE")
    skip(club, 90 * DAY)
    await club.restart()
    assert await is_kept_after(club, 1)


@pytest.mark.parametrize(("event", "kept"), [("shard_resumed", True), ("shard_connect", False)])
async def test_a_server_missing_from_a_new_session_was_left(club, lived_in, event, kept):
    for name in ("shard_disconnect", event):
        await club.dispatch(name, 0)
    assert await is_kept_after(club, 1)
    assert await is_kept_after(club, KEPT_DAYS + 1) is kept
