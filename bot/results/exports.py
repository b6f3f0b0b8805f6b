"""A server's standings and games, and one person's data, as files.

They are built a little at a time, between reads, so that no table waits for one.
"""

import asyncio
import io
import json
import zipfile
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, tzinfo
from typing import Any

from bot.core.refusal import Refusal
from bot.core.spreadsheet import csv_bytes, csv_rows
from bot.results.periods import period_title
from db import privacy
from db.boards import Board, season_period
from db.connection import Reader
from db.games import options_of
from db.people import account_of
from db.results import GameSummary, every_game
from db.seasons import Season, seasons_of
from db.settings import wants_pings, zone_of
from db.standings import game_types, whole_board
from euchre.forms import GAME_TYPES
from euchre.scorebook.ladder import SETTLED_GAMES, finish_of
from euchre.scorebook.results import Ending, Participant

#: Discord takes 10 MiB. A larger file is zipped.
LARGEST_FILE = 9_500_000
#: The cards of more games than this would not fit in one upload.
RECORDS_EXPORTED = 2000

STANDINGS_HEADER = (
    *("game", "period", "rank", "name", "user id", "rating", "provisional", "peak", "games"),
    *("won", "lost", "tied", "win rate", "streak", "best streak", "loners made", "euchres given"),
)
GAMES_HEADER = (
    *("game id", "ended (UTC)", "game", "players", "season", "night", "ending", "status", "hands"),
    *(f"side {n} {what}" for n in (1, 2, 3) for what in ("players", "score", "result")),
    *("rules", "user ids"),
)
#: Stands for "&" within a name, because that separates partners.
AMPERSAND = "＆"


def _moment(at: float, zone: tzinfo = UTC) -> str:
    return f"{datetime.fromtimestamp(at, zone):%Y-%m-%d %H:%M:%S}"


def _status(game: GameSummary) -> str:
    if game.voided or game.practice:
        return "void" if game.voided else "practice"
    return "rated" if game.rated else "unrated"


def _zipped(name: str, data: bytes) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return out.getvalue()


async def fitted(name: str, data: bytes, advice: str) -> tuple[str, bytes]:
    """The file, zipped if need be. `advice` says what to do about one that is still too large."""
    if len(data) > LARGEST_FILE:
        name, data = f"{name}.zip", await asyncio.to_thread(_zipped, name, data)
    if len(data) > LARGEST_FILE:
        raise Refusal(f"That file is too large for Discord. {advice}")
    return name, data


async def standings_csv(db: Reader, guild_id: int, periods: Sequence[str]) -> bytes:
    seasons, out = await seasons_of(db, guild_id), [csv_bytes(STANDINGS_HEADER, ())]
    for game_type in sorted(await game_types(db, guild_id), key=[*GAME_TYPES].index):
        for period in periods:
            board = (GAME_TYPES[game_type].title, period_title(period, seasons))
            async for lines in whole_board(db, Board(guild_id, game_type, period)):
                rows = (
                    (
                        *(*board, one.rank, *one.names, *map(account_of, one.users), one.rating),
                        *("yes" if one.games < SETTLED_GAMES else "no", one.peak, one.games),
                        *(one.won, one.lost, one.tied, round(one.won / one.games, 3)),
                        *(one.streak, one.best_streak, one.loners, one.euchres),
                    )
                    for one in lines
                )
                out.append(csv_rows(rows))
    return b"".join(out)


def _player(person: Participant) -> str:
    marks = (person.level, person.left and "left", person.helped and "helped")
    name = person.name.replace(" & ", f" {AMPERSAND} ")
    return " ".join([name, *(f"({mark})" for mark in marks if mark)])


def _game_row(game: GameSummary, seasons: Sequence[Season]) -> Iterator[object]:
    rules = game.rules
    season = game.season and period_title(season_period(game.season), seasons)
    yield from (game.id, _moment(game.ended_at), rules.type.title, rules.players, season)
    ending = "imported" if game.imported else "in person"
    is_plain = game.hands or game.ending is not Ending.PLAYED
    yield from (game.night_id, game.ending if is_plain else ending, _status(game))
    yield game.hands or None
    people = sorted(game.participants, key=lambda p: rules.side(p.seat))
    for side, points in enumerate(game.score):
        yield " & ".join(_player(p) for p in people if rules.side(p.seat) == side)
        yield from (points, None if game.voided else finish_of(game.ranks, side, left=False))
    yield from (None,) * 3 * (3 - rules.sides)
    yield " ".join(f"{key}={value}" for key, value in options_of(rules, game.minutes).items())
    yield " ".join(str(account_of(p.user_id) or "none") for p in people)


async def games_csv(db: Reader, guild_id: int, season: int | None) -> bytes:
    """Its columns are fixed, so the server's own time is one more at the end."""
    seasons, zone = await seasons_of(db, guild_id), await zone_of(db, guild_id)
    local = [zone] * (zone.key != "UTC")
    out = [csv_bytes((*GAMES_HEADER, *(f"ended ({one})" for one in local)), ())]
    async for games in every_game(db, guild_id, season):
        out.append(
            csv_rows(
                [*_game_row(game, seasons), *(_moment(game.ended_at, one) for one in local)]
                for game in games
            )
        )
    return b"".join(out)


def _own_game(own: privacy.OwnGame, user_id: int, zone: tzinfo) -> dict[str, Any]:
    game, person = own.summary, own.summary.participant(user_id)
    told: dict[str, Any] = {
        "server": str(own.guild_id),
        "game": game.id,
        "ended": datetime.fromtimestamp(game.ended_at, zone).isoformat(" ", "seconds"),
        "name": person.name,
    }
    if own.sealed:
        return told | {"withheld": "while others may still play these deals"}
    told |= {"seat": person.seat, "left": person.left, "helped": person.helped}
    rules = options_of(game.rules, game.minutes)
    told |= {"status": _status(game), "rules": rules, "score": game.score}
    told["result"] = game.finish(user_id)
    for change in game.rating_changes:
        if change.user_id == user_id:
            told["rating"] = {"before": change.before, "after": change.after}
    if own.record:
        told |= {"record": own.record, "log": [e for e in own.log if e.seat == person.seat]}
    return told


async def personal_json(db: Reader, user_id: int, **more: object) -> bytes:
    """One JSON object, with a game to a line. It names nobody else."""
    about = {"user_id": str(user_id), "pings": await wants_pings(db, user_id), **more}
    about |= await privacy.standings_of(db, user_id)
    games, zones = [], dict[int, tzinfo]()
    async for own in privacy.own_games(db, user_id, RECORDS_EXPORTED):
        # They may have deleted their data while this was being read.
        if any(person.user_id == user_id for person in own.summary.participants):
            zones[own.guild_id] = zone = zones.get(own.guild_id) or await zone_of(db, own.guild_id)
            games.append(json.dumps(_own_game(own, user_id, zone), separators=(",", ":")).encode())
    opening = json.dumps(about).removesuffix("}").encode()
    return b'%s, "games": [\n%s\n]}\n' % (opening, b",\n".join(games))
