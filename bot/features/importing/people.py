"""Who the names in a file are. Only an exact match is taken for granted; a near one is offered."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from bot.core.names import spelling_of
from bot.features.importing.reading.model import PastGame, Tally
from bot.people.matching import TypedName
from db.connection import Reader
from db.imports import Named, matches_of, players_of
from db.people import names_in
from db.privacy import with_erased_seats


def people_in_tally(tally: Tally) -> dict[str, TypedName]:
    return {
        spelling_of(name): TypedName(name, sum(points is not None for points in line.points))
        for names, line in zip(tally.names, tally.lines, strict=True)
        for name in names
    }


def people_in(games: Iterable[PastGame]) -> dict[str, TypedName]:
    """By `Player.who`, those with the most games first. An export's ids need no matching."""
    written: dict[str, Counter[str]] = defaultdict(Counter)
    latest = {}
    for game in games:
        for player in game.players:
            if player.who:
                written[player.who][player.name] += 1
                latest[player.who] = player.name
    people = {}
    for who, names in sorted(written.items(), key=lambda item: -item[1].total()):
        people[who] = TypedName(names.most_common(1)[0][0], names.total())
        if who.startswith("#"):
            people[who] = TypedName(
                latest[who], names.total(), Named(int(who[1:]), latest[who]), True
            )
    return people


async def spellings_in(db: Reader, guild_id: int) -> set[str]:
    """Of everyone who has played in a server, or been named there."""
    names = [one.name for one in await names_in(db, guild_id)]
    names += [one.name for one in await players_of(db, guild_id)]
    return {*map(spelling_of, names), *await matches_of(db, guild_id)}


async def erased_since_export(db: Reader, games: Iterable[PastGame]) -> set[str]:
    """Those whose seat in one of its games is anonymous here. 1.0.0 kept no other sign."""
    rows = {int(game.game_id): game for game in games if game.game_id.isdecimal()}
    gone = set()
    for stored in await with_erased_seats(db, [(n, row.ended_at) for n, row in rows.items()]):
        for side in range(stored.rules.sides):
            written = (p for p in rows[stored.id].players if stored.rules.side(p.seat) == side)
            seated = (p for p in stored.participants if stored.rules.side(p.seat) == side)
            gone |= {one.who for one, seat in zip(written, seated, strict=False) if seat.erased}
    return gone - {""}
