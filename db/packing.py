"""A game's record and log as one small blob."""

import json
import zlib
from itertools import accumulate, pairwise
from typing import Any

from euchre.files.records import to_record
from euchre.game import Game
from euchre.scorebook.results import Entry, Event

_TIGHT = (",", ":")


def _steps(record: dict[str, Any]) -> list[str]:
    """Each deal and move as the log writes it, the last first."""
    steps: list[str] = []
    for hand in record["hands"]:
        deal = {key: value for key, value in hand.items() if key != "moves"}
        steps += [json.dumps(deal, separators=_TIGHT), *hand["moves"]]
    return steps[::-1]


def pack(game: Game, log: tuple[Entry, ...]) -> bytes:
    """The log goes by columns, without the text that the record has, and to the millisecond."""
    record = to_record(game)
    steps = _steps(record)
    texts: list[str | int] = []
    for entry in log:
        repeats = steps[-1:] == [entry.text]
        texts.append(0 if repeats else entry.text)
        if repeats:
            steps.pop()
    times = [0, *(round(entry.at * 1000) for entry in log)]
    columns = (
        [entry.event for entry in log],
        [entry.seat for entry in log],
        texts,
        [entry.by for entry in log],
        [later - earlier for earlier, later in pairwise(times)],
    )
    return zlib.compress(json.dumps([record, *columns], separators=_TIGHT).encode())


def unpack(packed: bytes) -> tuple[dict[str, Any], tuple[Entry, ...]]:
    record, events, seats, texts, makers, waits = json.loads(zlib.decompress(packed))
    steps = _steps(record)
    return record, tuple(
        Entry(Event(event), seat, steps.pop() if text == 0 else text, by, at / 1000)
        for event, seat, text, by, at in zip(
            events, seats, texts, makers, accumulate(waits), strict=True
        )
    )
