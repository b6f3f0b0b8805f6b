import pytest

from bot.core.clock import LoopClock
from bot.core.outages import BEAT, Outages
from db.connection import Database

GUILD, OTHER, HOUR = 7 << 22, 8 << 22, 3600


class Host:
    def __init__(self, db):
        self.db, self.now = db, 1e9

    async def start(self, shards=1, connect=True):
        outages = Outages(LoopClock(lambda: self.now))
        outages.shard_count = shards
        await outages.load(self.db)
        for shard in range(shards * connect):
            outages.end(shard)
        return outages


@pytest.fixture
async def host(tmp_path):
    await (db := Database(tmp_path / "euchre.db")).open()
    yield Host(db)
    await db.close()


async def test_a_kill_counts_from_the_last_beat_however_many_starts_then_fail(host):
    await (await host.start()).save(host.db, beating=True)
    for _ in range(120):
        failing = await host.start(connect=False)
        host.now += 30
        await failing.save(host.db)
    outages = await host.start(shards=2)
    assert outages.missed(GUILD, 0) == outages.missed(OTHER, 0) == HOUR
    await outages.save(host.db)
    assert (await host.start()).missed(GUILD, 0) == HOUR


async def test_a_stop_while_cut_off_counts_from_the_cut(host):
    outages = await host.start()
    outages.begin(0)
    host.now += HOUR
    await outages.save(host.db)
    host.now += HOUR
    assert (await host.start()).missed(GUILD, 0) == 2 * HOUR


async def test_a_machine_that_slept_was_away(host):
    outages = await host.start()
    await outages.save(host.db, beating=True)
    host.now += BEAT
    assert outages.missed(GUILD, 0) == 0
    host.now += HOUR
    assert outages.missed(GUILD, 0) == outages.missed(GUILD, 0) == HOUR + BEAT


async def test_a_server_that_discord_lost_is_cut_off_alone_and_no_second_counts_twice(host):
    outages = await host.start()
    for step in (lambda: outages.begin(GUILD), lambda: outages.begin(0), lambda: outages.end(0)):
        step()
        host.now += HOUR
    assert (outages.cuts_off(GUILD), outages.cuts_off(OTHER)) == (True, False)
    outages.end(GUILD)
    assert (outages.missed(GUILD, 0), outages.missed(OTHER, 0)) == (3 * HOUR, HOUR)
