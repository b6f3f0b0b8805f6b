"""Between a league and its tables. Each function may be applied again, to no further effect."""

from dataclasses import replace

from bot.features.leagues.model import League
from bot.features.leagues.rules.fixtures import after_game
from bot.gathering.games import SPARE_LEVEL
from bot.gathering.model import Stage
from bot.tables import ending, lobby, seating
from bot.tables.attendance import absent_sides
from bot.tables.setup import Hints, Owner, Person, Policy, Seat, Setup, Status
from bot.tables.table import Table
from euchre.scorebook.results import Ending
from euchre.tournaments.matches import Leg

#: The kind of owner, and of deadline.
LEAGUE = "league"


def _owner(league: League, index: int) -> Owner:
    return Owner(LEAGUE, league.id, f"{index}/{league.fixtures[index].games}")


def index_of(league: League, table: Table) -> int | None:
    """The table's fixture, unless its result is already in."""
    playing = (index for index, one in enumerate(league.fixtures) if one.playing)
    return next((index for index in playing if _owner(league, index) == table.owner), None)


def new_table(league: League, index: int, thread_id: int) -> Table:
    one = league.fixtures[index]
    people = (Person(e.user_id, e.name) if e.user_id else None for e in league.seated(one))
    game = f", game {len(one.match.counted) + 1}" * (one.match.best_of > 1)
    setup = Setup(
        league.guild_id,
        thread_id,
        league.rules,
        tuple(Seat(person, SPARE_LEVEL) for person in people),
        timer=league.timer,
        pace=league.pace,
        policy=Policy(hints=Hints.NEVER, idles=False, run_by_players=False),
        owner=_owner(league, index),
        title=f"{league.title_of(one)}{game}",
    )
    return lobby.start(Table.new(setup))


def as_wanted(league: League, table: Table) -> Table:
    if table.status is not Status.PLAYING:
        return table
    index = index_of(league, table)
    if index is None or league.stage is Stage.OVER:
        return ending.close(table, Ending.CALLED_OFF, "The organiser called the game off.")
    thread_id = league.fixtures[index].thread_id
    if thread_id not in (None, table.channel_id):
        table = replace(table, channel_id=thread_id)
    # Nobody should lose a turn to the timer while their thread is being made again.
    paused = thread_id is None
    return table if paused == table.paused else seating.set_paused(table, paused)


def record(league: League, table: Table, now: float) -> League:
    """Take in the result of a table that has ended."""
    if (index := index_of(league, table)) is None:
        return league
    played = table.ending is Ending.PLAYED
    leg = Leg(table.game.score, table.id, absent_sides(table)) if played else None
    return after_game(league, index, leg, now)
