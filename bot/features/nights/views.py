"""What a night tells people, as data with no markup."""

from typing import Any

from bot.features.nights.model import Night


def data_of(night: Night, user_id: int) -> dict[str, Any]:
    data: dict[str, Any] = {
        "night": night.id,
        "server": night.guild_id,
        "opened_at": night.opened_at,
        "format": night.format.value,
        "organiser": night.organiser_id == user_id,
    }
    player = night.player(user_id)
    if player is not None:
        entrant = night.entrants[player]
        data |= {"name": entrant.name, "status": entrant.presence.value}
    for row in night.standings():
        if row.entrant == night.entry_of(player):
            by_round = {number + 1: points for number, points in row.by_round.items()}
            data |= {"place": row.place, "points_by_round": by_round}
            data |= {"lone_marches": row.loners}
    return data
