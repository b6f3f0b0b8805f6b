"""A gathering's games: the table that each should have, and the result of one that was typed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple

from bot.gathering.model import Change, Entrant, G
from bot.tables import ending, lobby, seating
from bot.tables.setup import Hints, Owner, Person, Policy, Seat, Setup, Status
from bot.tables.table import Table
from euchre.ai.levels import Level
from euchre.deals import Deal
from euchre.rules import Rules
from euchre.scorebook.in_person import typed_result
from euchre.scorebook.results import Ending, Result

#: Like an ordinary member, so that a computer partner is neither a prize nor a penalty.
SPARE_LEVEL = Level.CLUB
CALLED_OFF = "The organiser called the game off."


class Scored(NamedTuple):
    """One game, as its gathering has it."""

    #: By the gathering's sides. None if it was called off.
    score: tuple[int, ...] | None
    corrected: bool
    void: bool
    #: With real cards: the seat that made each lone march, and any time limit.
    loners: tuple[int, ...] = ()
    minutes: int = 0
    #: One of its players typed the score, and the gathering tells the others.
    by_player: bool = False


@dataclass(frozen=True, kw_only=True)
class HostedGame(Generic[G]):
    """One that is being dealt, or should be, until its result is in."""

    #: Of its sitting or its fixture.
    index: int
    title: str
    #: None is a computer.
    seated: Sequence[Entrant | None]
    thread_id: int | None
    table_id: int | None
    deals: tuple[Deal, ...] = ()
    sealed: bool = False
    paused: bool = False
    #: Computers are to finish it.
    hurried: bool = False
    #: Why, if it is.
    called_off: str = ""
    #: Brings the table's seats into line with `seated`.
    reseat: Callable[[Table], Table] = lambda table: table

    #: Each of these notes in the gathering what has happened: its table has this id,
    opened: Callable[[G, int], G]
    #: it has changed,
    changed: Callable[[G, Table], G] = lambda gathering, _: gathering
    #: it ended at this time, or with None was lost,
    ended: Callable[[G, Table | None, float], G]
    #: or another game has its thread. Without this, it is then lost.
    displaced: Change[G] | None = None


def person(entrant: Entrant | None) -> Person | None:
    return Person(entrant.user_id, entrant.name) if entrant else None


def new_table(gathering: G, tag: str, game: HostedGame[G]) -> Table:
    assert game.thread_id is not None
    setup = Setup(
        gathering.guild_id,
        game.thread_id,
        gathering.rules,
        tuple(Seat(person(entrant), SPARE_LEVEL) for entrant in game.seated),
        timer=gathering.timer,
        pace=gathering.pace,
        paused=game.paused,
        policy=Policy(hints=Hints.NEVER, sealed=game.sealed, idles=False, run_by_players=False),
        owner=Owner(gathering.noun, gathering.id, tag),
        title=game.title,
        deals=game.deals,
    )
    return lobby.start(Table.new(setup))


def as_wanted(game: HostedGame[G] | None, table: Table) -> Table:
    """It may be applied again, to no further effect."""
    if table.status is not Status.PLAYING:
        return table
    if game is None or game.called_off:
        return ending.close(table, Ending.CALLED_OFF, game.called_off if game else CALLED_OFF)
    if game.thread_id not in (None, table.channel_id):
        table = replace(table, channel_id=game.thread_id)
    if table.hurried:
        return table
    table = game.reseat(table)
    if game.hurried:
        return seating.hurry(table)
    # Nobody should lose a turn to the timer while their thread is being made again.
    paused = game.paused or game.thread_id is None
    return table if paused == table.paused else seating.set_paused(table, paused)


def typed(rules: Rules, seated: Sequence[Entrant | None], score: tuple[int, ...]) -> Result:
    people = [lobby.participant(n, Seat(person(one), SPARE_LEVEL)) for n, one in enumerate(seated)]
    return typed_result(rules, people, score)
