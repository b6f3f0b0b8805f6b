"""One person floods the bot with clicks, pictures and reviews while other tables play."""

import asyncio
from itertools import cycle

from benchmarks import report
from benchmarks.load import CHAT, MOVE_EVERY, sit_down
from bot.settings import Settings
from tests.wire import saved
from tests.wire.players import Party, Tally, meanwhile, parties, percentile_ms
from tests.wire.process import hosted, until
from tests.wire.server import Discord
from tests.wire.world import Interaction

#: Each kind of flood, and the start of its button's id.
FLOODS = {"clicks": "panel:", "pictures": "last:", "reviews": "review:"}
#: More than any allowance holds, however slowly the machine sends them.
FEWEST_SENT = 150

TARGETS = {
    "told to slow down": lambda f: all(f[f"{kind}_told"] for kind in FLOODS),
    "the others are never late": lambda f: not f["late"],
    "their p99 stays within 20 ms": lambda f: all(
        f[f"{kind}_p99_ms"] <= f["quiet_p99_ms"] + 20 for kind in FLOODS
    ),
}


async def _flood(party: Party, prefix: str, rate: float, sent: list[Interaction]) -> None:
    # Anyone may press a result card's buttons, so each flood has an allowance of its own.
    user, message = party.world.new_id(), party.offering("review:")
    if prefix == "panel:":
        user, message = next(iter(party.channel.panels.items()))
    for custom_id in cycle(message.buttons(prefix)):
        sent.append(party.world.click(message, user, custom_id))
        await asyncio.sleep(1 / rate)


def _was_told(interaction: Interaction, kind: str) -> bool:
    replies = (interaction.answer, interaction.original, interaction.followup)
    return any(reply and f"too many {kind}" in reply.text for reply in replies)


async def measure(tables: int = 100, seconds: float = 20, rate: float = 30) -> dict:
    discord = Discord()
    *others, pests = parties(discord, tables + 1, Tally(), target=10)
    figures = {"late": 0}
    async with hosted(discord) as bot:
        await saved.seed_games(bot.database, others, Settings().pace)
        await bot.start()
        # A finished game to review, and another whose panel can be refreshed.
        pests.people, pests.options = pests.people[:1], {"target": 5, "level": "club"}
        while not pests.offering("review:"):
            await pests.move()
        await sit_down([*others, pests])
        await bot.settle()
        for kind in ("quiet", *FLOODS):
            tally, sent = Tally(), []
            for party in others:
                party.tally = tally
            work = [party.play(MOVE_EVERY, CHAT) for party in others]
            if kind in FLOODS:
                work.append(_flood(pests, FLOODS[kind], rate, sent))
            with meanwhile(work):
                await asyncio.sleep(seconds)
                await until(lambda k=kind, s=sent: k == "quiet" or len(s) >= FEWEST_SENT)
            await asyncio.gather(*(each.answered() for each in sent))
            await tally.finish()
            figures["late"] += tally.late
            figures[f"{kind}_p99_ms"] = percentile_ms(tally.waits, 0.99)
            if sent:
                figures[f"{kind}_sent"] = len(sent)
                figures[f"{kind}_told"] = sum(_was_told(each, kind) for each in sent)
        return figures | {"faults_logged": len(bot.faults_logged())}


if __name__ == "__main__":
    report.main(measure, TARGETS)
