"""`euchre-bot`, with known deals or with a fault put in, so that a check can be seen to fail.

`SEEDED_DEALS` is a seed. `BROKEN_BOT` is a name from `FAULTS`.
"""

import os
import sys
import time
from collections import Counter
from functools import partial
from itertools import count
from random import Random

from bot.app import EuchreBot
from bot.cli import main, run
from bot.core.refusal import Refusal
from bot.core.throttle import Throttle
from bot.features.daily.replies import FixedReplies
from bot.features.play.screens.delivery.panels import Panel
from bot.tables import applying, commands
from bot.tables.store import TableStore
from db import results, tables
from euchre.deals import shuffle_and_deal
from euchre.scorebook import ratings


def refuse_moves():
    apply = applying.apply

    def refusing(table, actor, command):
        if isinstance(command, commands.MakeMove):
            raise Refusal("No.")
        return apply(table, actor, command)

    applying.apply = refusing


def forget_moves():
    append, calls = tables.append_log, count()

    async def forgetful(*arguments):
        if next(calls) % 5 < 4:
            await append(*arguments)

    tables.append_log = forgetful


def rate_nothing():
    insert = results.insert_game

    async def unrated(tx, game_id, guild_id, result, *rest, **options):
        object.__setattr__(result, "rated", False)
        return await insert(tx, game_id, guild_id, result, *rest, **options)

    results.insert_game = unrated


def rate_wrongly():
    ratings.SCALE *= 1.01


def skip_redraws():
    redraw, calls = Panel.redraw, count()
    Panel.redraw = lambda panel: next(calls) % 7 and redraw(panel)


def dawdle():
    commit = TableStore.commit

    async def slow(*arguments):
        time.sleep(0.05)  # noqa: ASYNC251
        await commit(*arguments)

    TableStore.commit = slow


def hoard():
    commit, kept = TableStore.commit, Counter()

    async def hoarding(*arguments):
        kept[os.urandom(200_000)] += 1
        await commit(*arguments)

    TableStore.commit = hoarding


def throttle_nobody():
    Throttle.spend = lambda *_: None


def change_replies():
    async def careless(_replies, _day_id, view):
        return Random().choice(view.legal)

    FixedReplies._reply = careless


FAULTS = {
    "changes-replies": change_replies,
    "refuses-moves": refuse_moves,
    "forgets-moves": forget_moves,
    "rates-nothing": rate_nothing,
    "rates-wrongly": rate_wrongly,
    "skips-redraws": skip_redraws,
    "dawdles": dawdle,
    "hoards": hoard,
    "throttles-nobody": throttle_nobody,
}


def _deal(seed, rules, dealer):
    # From nothing that depends on which table asks first.
    return shuffle_and_deal(rules, dealer, Random(f"{seed} {dealer}"))


if __name__ == "__main__":
    if fault := os.environ.get("BROKEN_BOT"):
        FAULTS[fault]()
    if seed := os.environ.get("SEEDED_DEALS"):
        run.EuchreBot = partial(EuchreBot, deals=partial(_deal, seed))
    sys.exit(main())
