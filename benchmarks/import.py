"""Importing a spreadsheet, linking a name and undoing it all, while a table plays.

The file has ten years of games among 60 people, newest first. It goes in as CSV and as xlsx.
Last comes a workbook of a few kilobytes that would take a gigabyte to open.
"""

import csv
import gc
import io
import tempfile
import time
from collections import Counter
from contextlib import suppress
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from random import Random

import openpyxl

from benchmarks.report import main
from benchmarks.standings import HEAVY, beside_play, results
from bot.core.clock import LoopClock
from bot.core.refusal import Refusal
from bot.features.importing.importer import Importer
from bot.gathering.series import SeriesLink
from db.connection import Database
from db.departures import hand_over
from db.imports import imports_of
from db.people import names_in
from db.replaying import Replayer
from tests.support.history import GUILD
from tests.support.sheets import sparse_workbook

NAMES = [f"Player {number}" for number in range(100, 160)]


def table(rows):
    source = Random(1)
    yield ["Date", "Winners", "Losers", "Winning score", "Losing score"]
    for number in range(rows):
        a, b, c, d = source.sample(NAMES, 4)
        day = date(2025, 6, 1) - timedelta(weeks=520 * number // rows)
        yield [day, f"{a} & {b}", f"{c} & {d}", 10, source.randrange(10)]


def files(rows):
    text, packed, book = io.StringIO(), io.BytesIO(), openpyxl.Workbook(write_only=True)
    csv.writer(text).writerows(table(rows))
    sheet = book.create_sheet()
    for row in table(rows):
        sheet.append(row)
    book.save(packed)
    return {"csv": text.getvalue().encode(), "xlsx": packed.getvalue()}


async def nobody(*_):
    return []


async def measure(rows: int = 10_000):
    wins = Counter(name for row in [*table(rows)][1:] for name in row[1].split(" & "))
    figures, waits, finished, right = {}, [], results(100), []
    with tempfile.TemporaryDirectory() as scratch:
        db = Database(Path(scratch, "euchre.db"))
        await db.open()
        importer, made = Importer(db, Replayer(db), LoopClock(time.time), SeriesLink()), files(rows)
        next(finished)  # The first takes a while to make.
        gc.freeze()  # As the bot does once it has started.

        async def guests_wins():
            won = """SELECT name, won FROM imported_names JOIN standings USING (user_id)
                JOIN boards ON id = board_id
                WHERE period = 'all' AND NOT people_only AND NOT stale"""
            return dict(map(tuple, await db.fetch(won)))

        async def preview(data):
            return await importer.read(GUILD, 0, data, {}, nobody)

        async def bring(data):
            await importer.commit(GUILD, (await preview(data)).draft.key, nobody)
            await importer.catch_up(GUILD)
            right.append(await guests_wins() == wins)

        async def again(data):
            right.append(not (await preview(data)).games)

        async def link():
            guest = (await names_in(db, GUILD))[0]
            await hand_over(db, GUILD, guest.id, HEAVY - 1, guest.name)
            await importer.catch_up(GUILD)
            right.append(await guests_wins() == wins)

        async def undo():
            await importer.undo(GUILD, (await imports_of(db, GUILD))[0], nobody)
            await importer.catch_up(GUILD)
            left = "SELECT 1 FROM standings WHERE user_id = ? OR user_id IN (SELECT id FROM people)"
            right.append(not await db.fetch(left, (HEAVY - 1,)))

        async def refuse(data):
            with suppress(Refusal):
                await preview(data)
                right.append(False)

        try:
            for name, work in {
                "csv": partial(bring, made["csv"]),
                "same_again": partial(again, made["csv"]),
                "link": link,
                "undo": undo,
                "xlsx": partial(bring, made["xlsx"]),
                "sparse": partial(refuse, sparse_workbook()),
            }.items():
                began = time.process_time()
                took, waited = await beside_play(db, work, finished)
                figures[f"{name}_s"] = round(took / 1000, 1)
                figures[f"{name}_cpu_s"] = round(time.process_time() - began, 1)
                figures[f"{name}_wait_ms"] = round(waited)
                waits.append(waited)
        finally:
            await db.close()
    return figures | {"longest_wait_ms": round(max(waits)), "wrong_steps": right.count(False)}


if __name__ == "__main__":
    main(
        measure,
        {
            "an import takes under 30 s": lambda f: max(f["csv_s"], f["xlsx_s"]) < 30,
            "a costly file is refused within 10 s": lambda f: f["sparse_s"] < 10,
            "no move waits over 100 ms": lambda f: f["longest_wait_ms"] <= 100,
            "the standings match a count of the file": lambda f: not f["wrong_steps"],
        },
    )
