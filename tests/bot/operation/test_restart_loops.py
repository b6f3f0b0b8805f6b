from dataclasses import replace

import pytest

from bot.operation.contact import Gateway
from bot.operation.restart_loops import Starts, wait_for_allowance
from bot.settings import Settings

DAY = 86400


@pytest.fixture
def settings(tmp_path):
    return Settings(database=tmp_path / "euchre.db", token="secret")


def test_each_failed_start_waits_longer(settings):
    waits = []
    for _ in range(11):
        starts = Starts(settings)
        waits.append(starts.wait(0))
        starts.begin(0)
    assert waits == [0, 0, 0, 4, 8, 16, 32, 64, 128, 256, 300]
    starts = Starts(settings)
    assert [starts.wait(now) for now in (-DAY, 100, DAY)] == [300, 200, 0]
    assert Starts(replace(settings, token="mended")).wait(0) == 0
    starts.succeed()
    assert Starts(settings).wait(0) == 0


@pytest.mark.parametrize("rubbish", ["", "[1]", "null", "\xff"])
def test_a_damaged_count_stops_nothing(settings, rubbish):
    settings.database.with_name("euchre.db.starts").write_bytes(rubbish.encode("latin-1"))
    assert Starts(settings).wait(0) == 0


@pytest.mark.parametrize("shards", [1, 3, 16])
def test_a_bot_that_dies_on_connecting_never_uses_up_the_day(shards):
    left, now = 1000, 0
    while True:
        now += 1 + wait_for_allowance(Gateway("", shards, left, DAY - now))
        if now >= DAY:
            break
        left -= shards
        assert left >= 0
    assert left < 50
