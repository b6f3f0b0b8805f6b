"""The floor for `load`: a bare discord.py bot that makes a move's calls, with fixed payloads.

A click gets its panel edited, the table's other panels are edited through their tokens, and the
table's message is edited as often as the overall limit allows. There is no game and no database.
It runs on the same tuned Python as the bot, so that the comparison is of the bots alone.
"""

import asyncio
import json
import os
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import discord
import yarl

from bot.operation.runtime import run_tuned


class Fixed(discord.ui.LayoutView):
    def __init__(self, components: list[dict]) -> None:
        super().__init__(timeout=None)
        self.components = components
        self.stop()

    def to_components(self) -> list[dict]:
        return self.components

    def has_components_v2(self) -> bool:
        return True

    def is_finished(self) -> bool:
        return True


class Floor(discord.Client):
    async def setup_hook(self) -> None:
        payloads = json.loads(Path("payloads.json").read_text())  # noqa: ASYNC240
        self.panel, self.table = Fixed(payloads["panel"]), Fixed(payloads["table"])
        self.tokens: dict[int, dict[int, discord.Interaction]] = defaultdict(dict)
        self.messages: dict[int, discord.Message] = {}
        self.waiting: set[int] = set()
        self.next_slot = 0.0

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        tokens = self.tokens[interaction.channel_id]
        with suppress(discord.HTTPException):
            if interaction.message is None:
                await interaction.response.send_message(view=self.panel, ephemeral=True)
                calls = []
            else:
                others = [each for user, each in tokens.items() if user != interaction.user.id]
                calls = [interaction.response.edit_message(view=self.panel)]
                calls += [each.edit_original_response(view=self.panel) for each in others]
            await asyncio.gather(*calls)
            tokens[interaction.user.id] = interaction
            await self.redraw(interaction.channel)

    async def redraw(self, channel: discord.TextChannel) -> None:
        if channel.id in self.waiting:
            return
        self.waiting.add(channel.id)
        self.next_slot = max(self.next_slot + 1 / 43, self.loop.time())
        await asyncio.sleep(self.next_slot - self.loop.time())
        if message := self.messages.get(channel.id):
            self.waiting.remove(channel.id)
            await message.edit(view=self.table)
        else:
            self.messages[channel.id] = await channel.send(view=self.table)
            self.waiting.remove(channel.id)


def main() -> None:
    discord.http.Route.BASE = os.environ["EUCHRE_API_URL"]
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["EUCHRE_GATEWAY_URL"])
    floor = Floor(intents=discord.Intents(guilds=True, guild_messages=True), max_messages=None)
    run_tuned(floor.start(os.environ["DISCORD_TOKEN"]))
