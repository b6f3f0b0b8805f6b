"""Restarts, and what Discord does to a table."""

import pytest

from bot.tables.table import saved_values
from tests.support.club import buttons_of, hand_scored, moves_of, text_of


@pytest.fixture
async def ann(club):
    ann = club.person("Ann")
    await club.start([ann], target=5)
    return ann


async def test_a_restart_keeps_games_lobbies_and_their_buttons(club, ann):
    other, bob = club.guild.create_text_channel("other"), club.person("Bob")
    await club.seat([ann], other)
    await club.play([ann], until=hand_scored)
    before, message = club.table(), club.table_message()
    await club.restart(down_for=3 * 86400)
    after = club.table()
    assert (saved_values(after), after.game, after.log) == (
        saved_values(before),
        before.game,
        before.log,
    )
    await club.move(ann)
    assert club.table().decision > before.decision
    await bob.click(club.table_message(other), label="Join")
    assert len(club.table(other).people) == 2
    await club.play([ann])
    await club.restart()
    assert len(club.public()) == 1 and club.table_message().id != message.id
    assert text_of(await ann.slash(club.channel, "euchre history")).count("game #") == 1


async def test_a_click_wakes_a_table_ahead_of_its_turn(club, ann):
    other = club.guild.create_text_channel("other")
    await club.start([ann], other)
    await club.bot.close()
    club.sql("DELETE FROM table_log WHERE table_id = 2")
    club.bot = club.new_bot()
    await club.env.restart_bot(club.bot)
    assert not club.table(other).game.hands
    await ann.slash(other, "euchre hand")
    assert moves_of(club.panel(ann, other))


@pytest.mark.logs_errors
async def test_a_damaged_game_is_set_aside_and_the_rest_resume(club, ann, caplog):
    other = club.guild.create_text_channel("other")
    await club.start([ann], other)
    await club.move(ann)
    await club.bot.close()
    club.sql("UPDATE table_log SET text = 'play 7C' WHERE table_id = 1 AND number = 1")
    await club.restart()
    assert club.table() is None and club.table(other)
    assert "Game 1 is damaged" in caplog.text and "7C" not in caplog.text
    assert club.sql("SELECT id FROM tables WHERE damaged") == [(1,)]


@pytest.mark.logs_errors
async def test_a_move_that_cannot_be_saved_is_refused_and_not_shown(club, ann):
    before = club.table()
    await club.bot.db.execute("PRAGMA query_only = ON")
    assert "could not save" in text_of(await club.move(ann))
    assert club.table() is before
    await club.bot.db.execute("PRAGMA query_only = OFF")
    await club.move(ann)
    assert club.table().decision > before.decision


async def test_a_deleted_table_is_posted_again(club, ann):
    old = club.table_message()
    await club.person("Mod", manage_messages=True).delete(old)
    assert text_of(club.table_message()) == text_of(old)


@pytest.mark.parametrize("code", [10008, 30046, 50083])
async def test_a_table_that_cannot_be_edited_is_posted_again(club, ann, code):
    old = club.table_message()
    club.env.inject_error("PATCH", "/channels/*", status=400, code=code)
    await club.move(ann)
    assert club.table_message().id != old.id


@pytest.mark.parametrize(("chat", "reposted"), [(2, False), (3, True)])
async def test_a_buried_table_comes_down_only_at_a_new_deal(club, ann, chat, reposted):
    old, hands = club.table_message(), len(club.table().game.hands)
    for _ in range(chat):
        await ann.send(club.channel, "hello")
    await club.move(ann, next(move for move in moves_of(club.panel(ann)) if "call" in move))
    assert club.table_message().id == old.id
    await club.play([ann], until=lambda table: len(table.game.hands) > hands)
    assert (club.table_message().id != old.id) == reposted
    assert len(club.public()) == chat + 1


async def test_play_goes_on_without_permissions_and_the_table_catches_up(club, ann):
    club.env.inject_error("PATCH", "/channels/*", status=403, code=50013, times=2)
    stale = text_of(club.table_message())
    await club.move(ann)
    await club.move(ann)
    assert text_of(club.table_message()) == stale
    await club.env.advance_time(61)
    await club.move(ann)
    status = await ann.slash(club.channel, "euchre status")
    assert text_of(club.table_message()) == text_of(status)


async def test_a_game_that_ended_without_permissions_is_shown_at_the_next_start(club, ann):
    club.env.inject_error("PATCH", "/channels/*", status=403, code=50013, times=2)
    old = club.table_message().id
    await club.play([ann])
    assert "My hand" in buttons_of(club.table_message())
    await club.env.advance_time(61)
    await ann.slash(club.channel, "euchre start")
    (ended,) = (message for message in club.public() if message.id == old)
    assert "Rematch" in buttons_of(ended)
    assert "Join" in buttons_of(club.table_message())


async def test_a_late_acknowledgement_keeps_the_move_and_redraws(club, ann):
    before = club.table().decision
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await club.move(ann)
    assert club.table().decision > before
    table = club.table()
    wanted = {f"m:{table.id}:{table.decision}:{move}" for move in table.game.legal()}
    offered = set(moves_of(club.panel(ann)).values())
    assert offered and offered <= wanted


async def test_emojis_are_uploaded_once_and_text_stands_in(club, ann):
    def uploads():
        return sum(
            r.method == "POST" and r.path.endswith("/emojis") for r in club.env.http_requests
        )

    first = uploads()
    assert first and "<:euchre_" in text_of(club.panel(ann))
    club.env.inject_error("GET", "/applications/*/emojis")
    await club.restart()
    await ann.slash(club.channel, "euchre hand")
    assert "<:" not in text_of(club.panel(ann)) and set("♣♦♥♠") & set(text_of(club.panel(ann)))
    await club.restart()
    assert uploads() == first and "<:euchre_" in text_of(club.table_message())


async def test_a_refused_payload_goes_again_as_plain_text(club, ann):
    club.env.inject_error("POST", "/interactions/*", status=400, code=50035)
    reply = await ann.slash(club.channel, "euchre hand")
    assert moves_of(reply) and "<:" not in text_of(reply)
