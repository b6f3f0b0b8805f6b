"""The games, threads and messages that a league should have now, and the pings of a change."""

from collections.abc import Iterator
from functools import partial
from zlib import crc32

from bot.chat.delivery.threads import ThreadWanted
from bot.chat.outbox import Message
from bot.features.leagues.model import Fixture, League
from bot.features.leagues.rules.fixtures import READY_SECONDS, after_game
from bot.features.leagues.rules.schedule import next_at
from bot.features.leagues.screens import board, fixture
from bot.gathering.games import CALLED_OFF, HostedGame
from bot.gathering.model import Stage
from bot.gathering.wanted import Card, Thread, Wanted
from bot.tables.attendance import absent_sides
from bot.tables.table import Table
from euchre.scorebook.results import Ending
from euchre.tournaments.matches import Leg


def games(league: League) -> dict[str, HostedGame[League]]:
    playing = ((index, one) for index, one in enumerate(league.fixtures) if one.playing)
    return {f"{index}/{one.games}": _game(league, index, one) for index, one in playing}


def _game(league: League, index: int, one: Fixture) -> HostedGame[League]:
    def ended(now: League, table: Table | None, at: float) -> League:
        if table is None or table.ending is not Ending.PLAYED:
            return after_game(now, index, None, at)
        return after_game(now, index, Leg(table.game.score, table.id, absent_sides(table)), at)

    game = f", game {len(one.match.counted) + 1}" * (one.match.best_of > 1)
    return HostedGame[League](
        index=index,
        title=league.title_of(one) + game,
        seated=league.seated(one),
        thread_id=one.thread_id,
        table_id=one.table_id,
        called_off=CALLED_OFF * (league.stage is Stage.OVER),
        opened=lambda now, table_id: now.amended(index, table_id=table_id),
        ended=ended,
    )


def wanted(league: League) -> Wanted[League]:
    fixtures = list(enumerate(league.fixtures))
    shown = [(one.thread_id, i, one) for i, one in fixtures if one.thread_id and not one.archived]
    return Wanted(
        board=lambda _, refused: board.league_screen(league, refused),
        edition=(league.stage, league.week, league.seeds),
        threads={i: _thread(league, i, one) for i, one in fixtures if one.open or one.thread_id},
        cards={thread_id: _card(league, index, one) for thread_id, index, one in shown},
        spent={
            thread_id: partial(_archived, index, one)
            for thread_id, index, one in shown
            if not (one.open or one.playing)
        },
        wake_at=next_at(league),
        ended_at=league.ended_at or 0,
    )


def _thread(league: League, index: int, one: Fixture) -> Thread[League]:
    def made(now: League, thread_id: int | None) -> League:
        return now.amended(index, thread_id=thread_id, titled=titled, message_id=None, called=False)

    teams = " v ".join(name[:38] for name in fixture.side_names(league, one))
    like = ThreadWanted(
        league.guild_id,
        league.channel_id,
        f"{league.title_of(one)} · {teams}",
        f"Fixture {index + 1} · league {league.id}",
        False,
        one.opens_at,
        lambda thread: any(other.thread_id == thread for other in league.fixtures),
        for_a_week=True,
    )
    titled = crc32(like.name.encode())
    renamed = None if titled == one.titled else lambda now: now.amended(index, titled=titled)
    return Thread(one.thread_id, like, made, one.open, renamed)


def _card(league: League, index: int, one: Fixture) -> Card[League]:
    return Card(
        partial(fixture.card_screen, league, index),
        one.games - one.playing,  # It goes under each game that ends.
        one.message_id,
        lambda now, message_id: now.amended(index, message_id=message_id),
    )


def _archived(index: int, shown: Fixture, league: League) -> League:
    return league.amended(index, archived=league.fixtures[index] == shown)


def news(old: League, new: League) -> Iterator[Message]:
    if screen := board.news(old, new):
        yield Message(new.guild_id, new.channel_id, screen)
    for index, (was, one) in enumerate(zip(old.fixtures, new.fixtures, strict=False)):
        if one.thread_id and not one.archived:
            until = one.due_at if one.open and not (one.playing or was.playing) else None
            if one.nudged_at > was.nudged_at:
                until = one.nudged_at + READY_SECONDS
            pairs = [new.entrants[p or 0] for team in one.match.sides for p in new.teams[team or 0]]
            naming = [entrant.user_id for entrant in (*pairs, *new.seated(one))]
            for screen in fixture.news(old, new, index):
                yield Message(new.guild_id, one.thread_id, screen, naming, until)
