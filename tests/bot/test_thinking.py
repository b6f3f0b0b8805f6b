import asyncio
import os
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest

from bot.thinking import MOST_WAITING, Thinker, warming
from euchre.ai import cache, club
from euchre.ai.evaluation import evaluate
from euchre.ai.levels import Level
from euchre.views import view_of
from tests.support.games import position

VIEW = view_of(position(["JH AH 9C KS QD"], "9H"), 0)


@pytest.fixture
async def thinker():
    warming.wait()
    thinker = Thinker(patience=30)
    yield thinker
    await thinker.close()


@pytest.mark.parametrize("level", Level)
async def test_each_level_answers_for_itself(thinker, level):
    move, answered = await thinker.choose(VIEW, level)
    assert move in VIEW.legal and answered is level


async def test_club_answers_when_expert_is_late(thinker):
    hasty = Thinker(patience=0)
    assert await hasty.choose(VIEW, Level.EXPERT) == (club.choose(VIEW), Level.CLUB)
    await hasty.close()


async def test_club_answers_under_overload_and_expert_again_after_it(thinker):
    asked = [thinker.choose(VIEW, Level.EXPERT) for _ in range(MOST_WAITING + 5)]
    levels = [level for _, level in await asyncio.gather(*asked)]
    assert levels == [Level.EXPERT] * MOST_WAITING + [Level.CLUB] * 5
    assert (await thinker.choose(VIEW, Level.EXPERT))[1] is Level.EXPERT


async def test_club_answers_when_expert_fails_and_no_card_is_logged(thinker, caplog):
    broken = VIEW._replace(score=(0, 0, 0))
    assert (await thinker.choose(broken, Level.EXPERT))[1] is Level.CLUB
    assert caplog.messages == ["Expert failed with ValueError, so club made the move."]


async def test_a_step_in_the_background_gives_its_result(thinker):
    assert await thinker.in_background(partial(evaluate, VIEW, 3, 64)) == evaluate(VIEW, 3, 64)


async def test_a_live_move_does_not_queue_behind_a_review_which_closing_drops(thinker):
    step = partial(evaluate, VIEW, 0)
    review = [asyncio.create_task(thinker.in_background(step)) for _ in range(500)]
    await asyncio.sleep(0)
    assert (await thinker.choose(VIEW, Level.EXPERT))[1] is Level.EXPERT
    await thinker.close()
    await asyncio.wait(review)
    assert review[-1].cancelled()
    assert (await thinker.choose(VIEW, Level.EXPERT))[1] is Level.CLUB


COLD_START = """
import asyncio, sys
from bot.thinking import Thinker
from euchre.ai.levels import Level
from euchre.views import view_of
from tests.support.games import position

async def main():
    thinker, view = Thinker(), view_of(position(), 0)
    thinker.start()
    hint = asyncio.create_task(thinker.evaluate(view))
    print((await thinker.choose(view, Level.EXPERT))[1], flush=True)
    await asyncio.to_thread(sys.stdin.read)
    await thinker.close()

asyncio.run(main())
"""


def test_a_first_start_plays_club_at_once_and_leaves_no_compiler_behind(tmp_path):
    with subprocess.Popen(
        [sys.executable, "-c", COLD_START],
        env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as bot:
        assert bot.stdout.readline() == "club\n"
        while not (compilers := psutil.Process(bot.pid).children()):
            time.sleep(0.02)
    assert bot.returncode == 0
    assert not compilers[0].is_running()
    assert not list(tmp_path.glob("*/compiled"))


def test_the_cache_moves_on_from_places_that_cannot_be_written(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "file" / "cache"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(cache, "_IN_THE_INSTALL", tmp_path / "file" / "__pycache__")
    assert cache.cache_folder.__wrapped__().parent == tmp_path / "home" / "euchre-bot"
