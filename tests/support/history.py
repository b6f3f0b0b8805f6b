"""Finished games without a table, for filling a database."""

import json
from functools import cache
from random import Random

from db.results import save_result
from db.tables import new_game_id
from euchre.ai.levels import Level
from euchre.deals import shuffle_and_deal
from euchre.files.records import deal_to_record
from euchre.game import Game
from euchre.moves import PASS
from euchre.rules import Rules
from euchre.scorebook.results import Ending, Entry, Event, Participant, Result, rank_sides

GUILD = 7
#: 15 January 2026.
JANUARY = 1_768_435_200.0
DAY = 86_400


@cache
def random_game(seed=0, **options):
    """A whole game of legal moves. Passing often lets some hands reach round two."""
    rules, source = Rules.of(options), Random(seed)
    game = Game.new(rules)
    while not game.over:
        if game.turn is None:
            game = game.deal(shuffle_and_deal(rules, game.next_dealer, source))
        legal = game.legal()
        game = game.apply(PASS if PASS in legal and source.random() < 0.7 else source.choice(legal))
    return game


def log_of(game):
    """A log such as a table keeps, with uneven waits between the moves."""
    source, now, log = Random(0), JANUARY, []
    for hand in game.hands:
        deal = json.dumps(deal_to_record(hand.deal), separators=(",", ":"))
        log.append(Entry(Event.DEAL, hand.deal.dealer, deal, "", now))
        for (seat, _), move in zip(hand.board.log, hand.moves, strict=True):
            now = round(now + source.uniform(1, 9), 3)
            log.append(Entry(Event.MOVE, seat, str(move), "person", now))
    return tuple(log)


def seated(seat, who, **stay):
    """`who` is a user's id, or a computer's level."""
    if isinstance(who, Level):
        return Participant(seat, f"Bot {seat + 1}", level=who, **stay)
    return Participant(seat, f"Player {who}", who, **stay)


def result(*seats, ranks=(0, 1), played=None, **changes):
    """Seats are ids, levels or participants. `ranks` need not agree with the game's cards."""
    people = tuple(
        who if isinstance(who, Participant) else seated(seat, who) for seat, who in enumerate(seats)
    )
    played = played or random_game(players=len({p.seat for p in people}), target=5)
    fields = {"ending": Ending.PLAYED if ranks else Ending.ABANDONED, "rated": True} | changes
    return Result(played, ranks=ranks, participants=people, **fields)


FORMS = (
    {"target": 5},
    {"hands": 4},
    {"players": 2, "target": 5},
    {"players": 3, "hands": 4},
    {"players": 6, "target": 5},
    {"game": "bid", "hands": 4},
    {"game": "pepper", "hands": 4},
)


def random_result(source, people):
    """Any form of game, with computers, leavers, hints, substitutes and unrated games."""
    game = random_game(source.randrange(4), **source.choice(FORMS))
    players = game.rules.players
    users = source.sample(people, players + 1)
    with_computers = source.random() < 0.4
    seats = [
        seated(seat, source.choice(list(Level)))
        if with_computers and seat and source.random() < 0.6
        else seated(seat, user, left=source.random() < 0.07, helped=source.random() < 0.07)
        for seat, user in enumerate(users[:players])
    ]
    taken_over = source.random() < 0.1
    if taken_over:
        seats[-1] = seated(players - 1, users[players - 1], left=True, last_hand=0)
        seats.append(seated(players - 1, users[-1], first_hand=1))
    ranks = rank_sides(game) if source.random() < 0.92 else None
    return result(*seats, ranks=ranks, played=game, rated=source.random() < 0.9, no_gain=taken_over)


async def store(db, finished, *, guild_id=GUILD, ended_at=JANUARY, **how):
    """As a table does with its last move. Returns the game's id."""
    async with db.transaction(quick=True) as tx:
        game_id = await new_game_id(tx)
        await save_result(tx, game_id, guild_id, finished, ended_at=ended_at, **how)
    return game_id


async def derived(db):
    """Everything that derives from the games, in a form that does not depend on boards' ids."""
    board = "guild_id, game_type, period, people_only"
    found = {}
    for table in ("standings", "partnerships", "rivalries"):
        rows = await db.fetch(
            f"SELECT {board}, {table}.* FROM {table} LEFT JOIN boards ON id = board_id"
        )
        found[table] = sorted((*row[:4], *row[5:]) for row in rows)
    found["tallies"] = sorted(map(tuple, await db.fetch("SELECT * FROM tallies")))
    found["history"] = list(
        map(
            tuple,
            await db.fetch(
                """SELECT user_id, rating_before, rating_after FROM participants
                   WHERE counted AND user_id AND user_id NOT IN erased_people
                   ORDER BY rated_at, turn, place"""
            ),
        )
    )
    return found


async def played_by(club, *seats, stored=None, **how):
    """Store a game in the club's server. Seats are its people, or anything that `result` takes."""
    seats = [
        Participant(seat, who.name, who.id) if hasattr(who, "slash") else who
        for seat, who in enumerate(seats)
    ]
    where = {"guild_id": club.guild.id, "ended_at": club.clock.now()} | (stored or {})
    return await store(club.bot.db, result(*seats, **how), **where)
