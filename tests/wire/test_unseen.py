"""What Discord hides without a word: a dismissed panel, and a table that cannot be posted."""

import asyncio

from bot.features.play.screens.delivery.table_messages import RETRY_ON_REQUEST
from tests.wire.players import Party, Tally
from tests.wire.process import until
from tests.wire.rest import PRIVATE_THREAD

ANN = 10_000


async def test_the_panel_is_there_and_says_why_the_table_is_not(bot):
    discord = bot.discord
    plain, thread, outside = discord.add_channel(), discord.add_channel(), discord.add_channel(2)
    thread.kind, thread.parent_id, thread.has_bot = PRIVATE_THREAD, plain.id, False
    discord.commands_only.add(outside.guild_id)
    await bot.start()
    at = {channel: Party(discord, channel, [ANN], Tally()) for channel in (plain, thread, outside)}
    for party in at.values():
        await party.slash(ANN, "euchre start", level="club")

    await until(lambda: all("cannot post" in each.panels[ANN].text for each in (thread, outside)))
    assert "private thread. To add me, mention <@1001>" in thread.panels[ANN].text
    assert "not a member" in outside.panels[ANN].text and "scope=bot" in outside.panels[ANN].text
    assert "cannot post" not in plain.panels[ANN].text

    discord.dismiss(plain.panels[ANN])
    table = at[plain].offering("start:")
    await at[plain].click(table, ANN, table.labelled("Start"))
    await until(lambda: ANN in plain.panels and "Score" in plain.panels[ANN].text)

    thread.has_bot, panel = True, thread.panels[ANN]
    await asyncio.sleep(RETRY_ON_REQUEST)
    await at[thread].click(panel, ANN, panel.labelled("Refresh"))
    await until(lambda: thread.messages and "cannot post" not in panel.text)
