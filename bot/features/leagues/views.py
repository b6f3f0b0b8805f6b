"""What a league tells people, as data with no markup."""

from typing import Any

from bot.features.leagues.model import Kind, League
from bot.gathering.views import Line
from bot.text.words import count


def standings(league: League) -> list[Line]:
    """The table, or the series."""
    if league.kind is Kind.SERIES:
        return [
            _line(league, place, r.player, count(r.total, "point"), r.total, len(r.nights))
            for place, r in league.series
        ]
    return [
        _line(league, place, r.team, f"{r.won}–{r.lost}", r.won, r.lost, f"{r.difference:+d}")
        for place, r in league.table
    ]


def _line(league: League, place: int, entrant: int, figure: str, *cells: int | str) -> Line:
    note = "withdrawn" * (entrant in league.withdrawn)
    return Line(place, entrant, (league.name_of(entrant),), figure, note, tuple(map(str, cells)))


def final_places(league: League) -> list[Line]:
    lines = {one.entrant: one for one in standings(league)}
    if bracket := league.bracket:
        # A runner-up's 2-3 above a 4-1 would look like a mistake.
        lines |= {n: lines[n]._replace(figure=bracket.reached(n)) for n in bracket.seeds}
    return [lines[entrant]._replace(place=place) for entrant, place in league.places().items()]


def data_of(league: League, user_id: int) -> dict[str, Any]:
    data: dict[str, Any] = {
        "league": league.id,
        "server": league.guild_id,
        "title": league.name,
        "organiser": league.organiser_id == user_id,
    }
    if (player := league.player(user_id)) is not None:
        data["name"] = league.entrants[player].name
        data["fixtures"] = [
            {"round": league.title_of(one), "games": [leg.game_id for leg in one.match.legs]}
            for one in league.fixtures
            if league.seat_of(one, user_id) is not None
        ]
    if (team := league.team_of(user_id)) is not None:
        data |= {"pair": league.team_names[team], "place": league.places()[team]}
    for place, row in league.series:
        if row.player == user_id:
            data |= {"name": league.name_of(user_id), "place": place, "nights": row.nights}
    return data
