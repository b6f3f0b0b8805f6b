"""How strong each player in a knockout is thought to be."""

from bot.features.nights.model import Night, Seeding
from bot.gathering.series import SeriesLink
from db.boards import Board
from db.connection import Reader
from db.standings import line_of
from euchre.scorebook.ladder import NEWCOMER


async def strengths(db: Reader, series: SeriesLink, night: Night) -> dict[int | None, float]:
    """By user, and higher is better."""
    users = [entrant.user_id for entrant in night.entrants if entrant.user_id]
    if night.seeding is Seeding.STANDINGS:
        places = await series.leagues.places_of_users(night.guild_id, night.channel_id)
        last = max(places.values(), default=0) + 1
        return {user: -places.get(user, last) for user in users}
    found: dict[int | None, float] = {}
    for user in users if night.seeding is Seeding.RATING else ():
        line, _ = await line_of(db, Board(night.guild_id, night.rules.game), user)
        found[user] = line.rating if line else NEWCOMER.rating
    return found
