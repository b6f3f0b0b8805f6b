"""A made-up game that nobody plays, for trying out screens."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from bot.tables import ending, lobby, play
from bot.tables.projection import Snapshot
from bot.tables.setup import Person, Seat, Setup, Status
from bot.tables.table import Table
from euchre.deals import shuffle_and_deal
from euchre.rules import Rules
from euchre.scorebook.results import Result
from euchre.state import Phase

#: By seat. Their ids are 1 to 4.
NAMES = ("North", "East", "South", "West")


class SampleGame(NamedTuple):
    lobby: Snapshot
    calling: Snapshot
    playing: Snapshot
    over: Snapshot
    result: Result


def _positions(table: Table) -> Iterator[Table]:
    source = Random(1)
    while table.status is Status.PLAYING:
        if table.game.turn is None:
            table = play.deal(table, shuffle_and_deal(table.rules, table.game.next_dealer, source))
        else:
            table = play.make_move(table, source.choice(table.game.legal()), play.PERSON)
        yield table


def sample_game(rules: Rules) -> SampleGame:
    seats = tuple(Seat(Person(*who)) for who in enumerate(NAMES, 1))
    seating = Table.new(Setup(0, 0, rules, seats, host_id=1, timer=0))
    calling, *between, over = _positions(lobby.start(seating))
    playing = next(table for table in between if table.game.hand.board.phase is Phase.PLAY)
    return SampleGame(
        Snapshot(seating),
        Snapshot(calling),
        Snapshot(playing),
        Snapshot(over),
        ending.result_of(over),
    )
