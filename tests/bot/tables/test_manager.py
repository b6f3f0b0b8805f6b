"""The manager alone, on a real database, under seeded orders of commands and mishaps."""

import asyncio
import heapq
import itertools
import logging
from contextlib import asynccontextmanager
from dataclasses import fields
from functools import partial
from random import Random
from types import SimpleNamespace

import pytest

from bot.core.outages import Outages
from bot.core.refusal import Refusal
from bot.core.scheduler import Scheduler
from bot.core.tasks import Tasks
from bot.tables import commands
from bot.tables.commands import Actor, NewTable
from bot.tables.manager import IDLE_SECONDS, TableManager
from bot.tables.schedule import LOBBY_IDLE
from bot.tables.setup import Person, Status
from bot.tables.steps import Steps
from bot.tables.table import saved_values
from bot.thinking import Thinker
from db import deadlines
from db.connection import Database
from db.errors import StorageError
from db.preferences import conventions_of
from euchre.ai.levels import Level
from euchre.deals import shuffle_and_deal
from euchre.rules import Rules
from tests.support.club import saved_table

PAGE_BYTES = 4096


class ManualClock:
    def __init__(self):
        self.time, self.alarms, self._serial = 1.8e9, [], itertools.count()

    def now(self):
        return self.time

    def call_later(self, delay, callback):
        alarm = [self.time + max(delay, 0), next(self._serial), callback]
        heapq.heappush(self.alarms, alarm)
        return SimpleNamespace(cancel=partial(alarm.__setitem__, 2, None))


class Host:
    """A process with a manager in it, and a subscriber that checks whatever it is shown."""

    def __init__(self, db, seed):
        self.db, self.random, self.clock = db, Random(seed), ManualClock()
        self.shown, self.faults = {}, []

    async def start(self):
        self.tasks, self.outages = Tasks(), Outages(self.clock)
        self.scheduler = Scheduler(self.db, self.clock, self.tasks)
        deals = partial(shuffle_and_deal, source=Random(self.random.random()))
        steps = Steps(Thinker(), deals, partial(conventions_of, self.db))
        self.tables = TableManager(self.db, steps, self.clock, self.scheduler, self.outages)
        self.tables.subscribers.append(self)
        await self.tables.start()
        await self.scheduler.resume()

    async def restart(self, down_for):
        self.scheduler.stop()
        await self.tasks.close(5)
        self.clock.time += down_for
        await self.start()

    async def wait(self, seconds):
        clock, until = self.clock, self.clock.time + seconds
        while self.tasks._running or (clock.alarms and clock.alarms[0][0] <= until):
            if self.tasks._running:
                await asyncio.wait(self.tasks._running)
                continue
            at, _, callback = heapq.heappop(clock.alarms)
            if callback:
                clock.time = max(at, clock.time)
                callback()
        clock.time = until

    def show(self, snapshot):
        new, old = snapshot.public, self.shown.get(snapshot.id)
        if saved_table(self.db.path, new.id).revision != new.revision:
            self.faults.append("shown before it was committed")
        if old and (new.revision < old.revision or new.decision < old.decision):
            self.faults.append("shown out of order")
        if old and new.revision == old.revision and new.game != old.game:
            self.faults.append("changed without a new revision")
        self.shown[new.id] = new

    def needed_until(self, table_id):
        return 0

    def missed_end(self, table_id):
        return False

    def forget(self, table_id, *, for_good): ...

    async def open(self, people=2, timer=90, start=True, channel=1):
        wanted = NewTable(Rules.of({"target": 99}), (Level.CLUB,) * 4, timer, pace=1)
        table_id = (await self.tables.host(actor(1, channel), wanted)).id
        for user in range(2, people + 1):
            await self.tables.submit(table_id, actor(user, channel), commands.Join())
        if start:
            await self.tables.submit(table_id, actor(1, channel), commands.Start())
        await self.wait(0)
        return table_id

    def timed_out(self, table_id):
        return sum(entry.by == "timer" for entry in saved_table(self.db.path, table_id).log)


def actor(user, channel=1, guild=1):
    return Actor(Person(user, f"P{user}"), guild, channel)


@asynccontextmanager
async def hosting(path, seed=0):
    db = Database(path / "euchre.db")
    await db.open()
    host = Host(db, seed)
    try:
        await host.start()
        yield host
    finally:
        await host.tasks.close(5)
        await db.close()
    assert host.faults == []


@pytest.fixture
async def host(tmp_path):
    async with hosting(tmp_path) as host:
        yield host


@pytest.mark.parametrize("seed", range(8))
async def test_whatever_the_order_what_was_accepted_is_saved_once(tmp_path, seed, caplog):
    async with hosting(tmp_path, seed) as host:
        random, accepted = host.random, []
        table_id = await host.open(people=3, timer=300)

        async def click(user, delay):
            table = await host.tables.view(table_id, actor(user))
            command = random.choice(
                [commands.ComeBack(), commands.SetPaused(False), commands.Join()]
            )
            if table.legal and random.random() < 0.9:
                command = commands.MakeMove(table.decision, random.choice(table.legal))
            for _ in range(delay):
                await asyncio.sleep(0)
            await host.tables.submit(table_id, actor(user), command)
            if isinstance(command, commands.MakeMove):
                accepted.append((command.decision, str(command.move)))

        for _ in range(60):
            mishap = random.choice([None] * 6 + ["disk", "outage", "restart", "cancel"])
            if mishap == "disk":
                await host.db.execute("PRAGMA query_only = ON")
            elif mishap == "outage":
                host.outages.begin(0)
            elif mishap == "restart":
                await host.restart(random.choice([1, 10**6]))
            clicks = [asyncio.create_task(click(1 + n % 3, random.randrange(4))) for n in range(6)]
            if mishap == "cancel":
                asyncio.get_running_loop().call_later(0.001, random.choice(clicks).cancel)
            for result in await asyncio.gather(*clicks, return_exceptions=True):
                assert isinstance(result, Refusal | StorageError | asyncio.CancelledError | None)
            await host.wait(random.choice([0, 1, 3, 20]))
            await host.db.execute("PRAGMA query_only = OFF")
            host.outages.end(0)

        await host.wait(0)
        live, saved = await host.tables.get(table_id), saved_table(host.db.path, table_id)
        assert (saved_values(live), live.game) == (saved_values(saved), saved.game)
        decisions = [entry.text for entry in saved.log if entry.event in ("deal", "move")]
        assert len({decision for decision, _ in accepted}) == len(accepted) > 10
        assert all(decisions[decision] == move for decision, move in accepted)
        assert host.shown[table_id].revision == saved.revision
    errors = [r.getMessage() for r in caplog.records if r.levelno >= logging.ERROR]
    assert [message for message in errors if "could not be saved" not in message] == []


async def test_on_a_crowded_bot_moves_that_come_apart_share_a_commit(host, monkeypatch):
    tables = [await host.open(people=4, channel=channel) for channel in (1, 2, 3)]
    monkeypatch.setattr("bot.tables.manager.CROWD", len(tables))
    log, moves = host.db.path.with_name(f"{host.db.path.name}-wal"), []
    for table in map(host.shown.get, tables):
        mover = actor(table.awaited.id, table.channel_id)
        move = (await host.tables.view(table.id, mover)).legal[0]
        moves.append(host.tables.submit(table.id, mover, commands.MakeMove(table.decision, move)))
    await host.db.empty_log()

    with monkeypatch.context() as patch:
        beats = []
        patch.setattr(asyncio.get_running_loop(), "call_later", lambda _, beat: beats.append(beat))
        for index, move in enumerate(moves):
            moves[index] = asyncio.create_task(move)
            await deadlines.in_order(host.db)
    (beat,) = beats
    beat()
    assert [table.decision for table in await asyncio.gather(*moves)] == [2, 2, 2]
    assert log.stat().st_size < len(tables) * PAGE_BYTES


async def test_an_idle_table_leaves_memory_and_still_keeps_its_time(host):
    table_id = await host.open(people=4)
    deadline = host.shown[table_id].deadline
    await host.wait(IDLE_SECONDS + 1)
    assert host.tables.loaded_count == 0
    assert [*map(tuple, await deadlines.in_order(host.db))] == [("game", table_id, deadline)]
    assert (await host.tables.view(table_id, actor(1))).deadline == deadline
    await host.wait(deadline - host.clock.time - 1)
    assert host.timed_out(table_id) == 0
    await host.wait(1)
    assert host.timed_out(table_id) == 1


@pytest.mark.parametrize("used_for", [1, 80])
async def test_a_restart_times_nobody_out(host, used_for):
    table_id, lobby_id = await host.open(people=4), await host.open(start=False, channel=2)
    await host.wait(used_for)
    await host.restart(down_for=86_400)
    assert host.tables.loaded_count == 0 and host.tables.id_in_channel(2) == lobby_id
    await host.wait(89)
    assert host.timed_out(table_id) == 0
    await host.wait(2)
    assert host.timed_out(table_id) == 1
    await host.wait(LOBBY_IDLE - 93)
    assert host.shown[lobby_id].status is Status.LOBBY
    await host.wait(3)
    assert host.shown[lobby_id].status is Status.OVER


@pytest.mark.parametrize("restarted", [False, True])
async def test_a_table_woken_during_an_outage_keeps_its_timer_stopped(host, restarted):
    table_id = await host.open(people=4)
    await host.wait(60)
    if restarted:
        await host.restart(down_for=100)
    host.outages.begin(0)
    await host.wait(3600)
    before = host.shown[table_id].revision
    host.outages.end(0)
    await host.wait(89 if restarted else 29)
    assert host.timed_out(table_id) == 0 and host.shown[table_id].revision > before
    await host.wait(2)
    assert host.timed_out(table_id) == 1


async def test_a_move_that_is_being_saved_survives_the_end_of_an_outage(host):
    table_id = await host.open(people=4)
    mover = actor(host.shown[table_id].awaited.id)
    table = await host.tables.view(table_id, mover)
    host.outages.begin(0)
    await host.wait(5)
    async with host.db.transaction():
        command = commands.MakeMove(table.decision, table.legal[-1])
        move = asyncio.create_task(host.tables.submit(table_id, mover, command))
        await asyncio.sleep(0.01)
        host.outages.end(0)
    await move
    await host.wait(0)
    after = host.shown[table_id]
    assert (after.decision, after.deadline) == (table.decision + 1, host.clock.time + 90)


async def test_a_table_is_reached_only_from_its_channel_or_by_its_players(host):
    table_id = await host.open(people=2, start=False)
    assert (await host.tables.view(table_id, actor(2, channel=9))).seat == 1
    for outsider in (actor(3, channel=9), actor(1, guild=9)):
        with pytest.raises(Refusal):
            await host.tables.view(table_id, outsider)
        with pytest.raises(Refusal):
            await host.tables.submit(table_id, outsider, commands.Join())


async def test_a_projection_holds_no_card_of_another_seat(host):
    table_id = await host.open(people=4)
    hand = (await host.tables.get(table_id)).game.hand
    for user in (1, 2, 9):
        seen = await host.tables.view(table_id, actor(user))
        everything = repr([getattr(seen, field.name) for field in fields(seen)])
        dealt = [card for cards in (*hand.cards, hand.kitty) for card in cards]
        own = hand.cards[user - 1] if user < 9 else ()
        assert {card for card in dealt if f"'{card}'" in everything} == {*own, hand.kitty[0]}


async def test_tables_are_found_by_player_without_loading_the_others(host):
    mine, _ = await host.open(people=3), await host.open(people=2, channel=2)
    await host.restart(down_for=0)
    assert [table.id for table in await host.tables.views_of(3)] == [mine]
    assert host.tables.loaded_count == 1
