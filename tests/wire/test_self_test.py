"""`euchre-bot doctor --channel`, as a process."""

import re

from bot.operation.exits import Exit
from tests.wire.faults import Fault
from tests.wire.world import TOKEN


def said(report, verdict):
    return [line[15:] for line in report.splitlines() if line.startswith(verdict)]


async def test_it_tries_every_call_and_leaves_nothing_behind(bot):
    discord, channel = bot.discord, bot.discord.add_channel()
    discord.emojis.clear()
    discord.closed_threads_refuse_the_bot = True
    status, report = await bot.cli("doctor", "--channel", str(channel.id))
    assert (status, said(report, "FAIL")) == (Exit.OK, []), report
    for route in ("add_emoji", "add_thread_member", "edit_channel", "edit_event"):
        assert discord.requests[route]
    assert discord.requests["open_thread"] == 2
    assert discord.requests["edit"] >= 20
    assert "PATCH /channels/ID/messages/ID: 1000000 in 1.0 s" in report
    assert list(discord.channels.values()) == [channel]
    assert channel.messages == discord.emojis == discord.events == {}
    assert not re.search(r"\d{8}|player1", report)
    assert TOKEN not in report and str(bot.folder) not in report
    assert not bot.database.exists()


async def test_each_failure_says_how_to_mend_it_and_the_rest_goes_on(bot):
    discord, channel = bot.discord, bot.discord.add_channel()
    discord.faults = [
        Fault(50013, ["open_thread"], times=1),
        Fault(50013, ["add_event", "delete_channel"]),
        Fault(50035, ["edit"], times=1),
    ]
    status, report = await bot.cli("doctor", "--channel", str(channel.id))
    screen, thread, event = said(report, "FAIL")
    assert status == Exit.FAILED
    assert "error 50035" in screen and "Please report it" in screen
    assert thread.endswith("Allow the bot Create Public Threads there.")
    assert event.endswith("Allow the bot Create Events there.")
    assert "stays, empty" in said(report, "note")[0]
    _, left = discord.channels.values()
    assert (left.archived, left.messages, channel.messages) == (True, {}, {})

    status, report = await bot.cli("doctor", "--channel", "7")
    assert (status, "Copy Channel ID" in said(report, "FAIL")[0]) == (Exit.FAILED, True)
