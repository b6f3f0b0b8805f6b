"""What a league tells people, as data with no markup."""

from typing import Any

from bot.features.leagues.model import League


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
