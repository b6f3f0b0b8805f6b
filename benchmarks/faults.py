"""Discord misbehaves while people play. Afterwards, does every message show the true state?"""

import asyncio
import re
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from copy import copy

from benchmarks import report
from benchmarks.load import sit_down
from tests.wire import ratings, saved
from tests.wire.faults import REFUSED_CONTENT, Fault, Mishap
from tests.wire.players import Party, Tally, meanwhile, parties
from tests.wire.process import Bot, hosted, until
from tests.wire.server import Discord
from tests.wire.world import Message

PUBLIC = ("send", "edit", "delete")
ALL = ("callback", "edit_reply", *PUBLIC)
_TIME = re.compile(r"<t:\d+:\w>")

#: Each storm is faults, or something that is done to the gateway again and again.
STORMS: dict[str, list[Fault] | Callable[[Discord], None]] = {
    "500": [Fault(500, ALL, 0.4)],
    "503": [Fault(503, ALL, 0.4)],
    "outage": [Fault(502, ALL)],
    "429": [Fault(429, ALL, 0.3), Fault(Mishap.OVERALL_LIMIT, PUBLIC, 0.1)],
    "long-429": [Fault(Mishap.OVERALL_LIMIT, PUBLIC, times=1, wait=65)],
    "overtaken": [Fault(Mishap.OVERTAKEN, ("edit_reply", "edit"), 0.1)],
    "hung": [Fault(Mishap.HANG, ALL, 0.2)],
    "cut": [Fault(m, ALL, 0.12) for m in (Mishap.CUT, Mishap.LOSE_ANSWER, Mishap.FAIL_AFTER)],
    "late": [Fault(code, ["callback"], 0.2) for code in (10062, 40060)],
    "dead-token": [Fault(code, ["edit_reply"], 0.1) for code in (10015, 50027)],
    "repost": [Fault(code, ["edit"], 0.2) for code in (10008, 30046, 50083)],
    # Not 10003: a deleted channel never comes back, so a game that ends there is not shown again.
    "shut-out": [Fault(code, PUBLIC, 0.13) for code in (50001, 50013, 160005)],
    "refused": [Fault(code, ALL, 0.2) for code in REFUSED_CONTENT],
    "dropped": lambda discord: discord.gateway.drop(),
    "reconnect": lambda discord: discord.gateway.ask_to_reconnect(),
    "new-session": lambda discord: discord.gateway.forget_sessions(),
    "duplicates": lambda discord: setattr(discord, "deliveries", 2),
}

TARGETS = {
    "every message converges": lambda f: not f["wrong"],
    "no acknowledged move is lost": lambda f: f["moves"] and not (f["lost"] or f["misrated"]),
    "no fault is logged": lambda f: not f["faults_logged"],
    "every storm struck": lambda f: not f["calm"],
}


def _gist(message: Message) -> tuple:
    """Without what may rightly differ: a deadline, a warning, and cards as text or as emojis."""
    lines = [line for line in message.text.splitlines() if not line.startswith("⚠️")]
    text = re.sub(r"<:euchre_\w+:\d+>|(10|[9JQKA])?[♣♦♥♠]\ufe0e|[▯–#]|\s", "", "".join(lines))
    return _TIME.sub("", text), message.buttons()


def tables_of(party: Party) -> list[Message]:
    boxed = (m for m in party.channel.messages.values() if m.components[0]["type"] == 17)
    return [message for message in boxed if message.buttons("hand:") or message.buttons("join:")]


async def wrong_messages(party: Party) -> list[str]:
    """The truth is what the bot draws afresh: after Refresh, and after the table is deleted."""
    wrong, discord = [], party.world
    unreachable = {each.original for each in discord.interactions.values() if each.dead}
    shown = {user: copy(panel) for user, panel in party.channel.panels.items()}
    tables = [copy(table) for table in tables_of(party)]
    for user, panel in list(party.channel.panels.items()):
        if refresh := panel.labelled("Refresh"):
            fresh = await party.click(panel, user, refresh)
            if panel not in unreachable and (not fresh or _gist(fresh) != _gist(shown[user])):
                wrong.append("panel")
    if any(panel.labelled("Refresh") for panel in party.channel.panels.values()):
        for table in tables_of(party):
            discord.delete(table)
        fresh = await party.wait_for(lambda: tables_of(party))
        if len(tables) != 1 or not fresh or _gist(fresh[0]) != _gist(tables[0]):
            wrong.append("table" if len(tables) == 1 else f"{len(tables)} tables")
    return wrong


async def caught_up(bot: Bot) -> None:
    """Until the bot has nothing on its way, and nothing left to try again."""
    await until(lambda: bot.discord.gateway.connected, 120, "the gateway")
    deadline = time.monotonic() + 150
    while (await bot.health())["behind"] and time.monotonic() < deadline:  # noqa: ASYNC110
        await asyncio.sleep(0.2)


async def _storm(discord: Discord, names: list[str], seated: list[Party], seconds: float) -> bool:
    """False if nothing was struck."""
    blows = [STORMS[name] for name in names if callable(STORMS[name])]
    discord.faults = [copy(f) for name in names if not callable(STORMS[name]) for f in STORMS[name]]
    with meanwhile(party.play(every=0.7, chat=0.3) for party in seated):
        for beat in range(4):
            await asyncio.sleep(seconds / 4)
            if blows and beat < 3:
                blows[beat % len(blows)](discord)
        # A rare fault gets few turns behind the others, so in the end they make way for it.
        for patience in (20, 40, 20):
            with suppress(TimeoutError):
                await until(lambda: all(fault.struck for fault in discord.faults), patience)
            discord.faults = [fault for fault in discord.faults if not fault.struck]
    struck = not discord.faults
    await seated[0].tally.finish()
    discord.faults, discord.deliveries = [], 1
    return struck


async def measure(
    storms: str = " ".join(STORMS), tables: int = 20, seconds: float = 12, seed: int = 1
) -> dict:
    """`storms` are apart by spaces. Those joined by + come together."""
    discord, tally = Discord(seed=seed), Tally()
    seated = parties(discord, tables, tally, target=10)
    wrong, calm, recovery = {}, [], {}
    async with hosted(discord) as bot:
        await saved.seed_games(bot.database, seated, pace=0, timer=0)
        await bot.start()
        await sit_down(seated)
        for name in storms.split():
            if not await _storm(discord, name.split("+"), seated, seconds):
                calm.append(name)
            ended = time.monotonic()
            await caught_up(bot)
            if "shut-out" in name:
                # The bot rightly stops trying, until somebody there uses the table a while later.
                await asyncio.sleep(61)
                await asyncio.gather(*(party.catch_up() for party in seated))
                await caught_up(bot)
            recovery[name] = round(time.monotonic() - ended)
            found = await asyncio.gather(*map(wrong_messages, seated))
            if any(found):
                wrong[name] = [what for each in found for what in each]
            if not all(await asyncio.gather(*(party.can_move() for party in seated))):
                wrong.setdefault(name, []).append("a table that cannot be played")
            print(name, wrong.get(name, "ok"), file=sys.stderr)
        await bot.stop()
        return {
            "moves": len(tally.moves),
            "wrong": wrong,
            "calm": calm,
            "recovery_s": recovery,
            "struck": discord.errors.total(),
            "resumes": discord.gateway.resumes,
            "lost": len(await saved.lost_moves(bot.database, tally.moves)),
            **ratings.check(bot.database),
            "faults_logged": sorted(set(bot.faults_logged())),
        }


if __name__ == "__main__":
    report.main(measure, TARGETS)
