"""A night, said in words."""

from bot.features.nights.model import COMPUTER, Night
from bot.gathering.model import Presence
from bot.gathering.screens.words import best_of, shown, some
from bot.text.words import count
from euchre.tournaments.formats import Format
from euchre.tournaments.mixing import Seats
from euchre.tournaments.standings import Standing

ABOUT = {
    Format.PROGRESSIVE: "A new partner every round. You score your side's points.",
    Format.DUPLICATE: "A new partner every round, and the same deals at every table.",
    Format.TEAMS: "Fixed partners, and new opponents every round.",
    Format.DUPLICATE_PAIRS: "Fixed partners, and the same deals at every table.",
    Format.KNOCKOUT: "Fixed partners. Lose a match and you are out.",
}


def title(night: Night) -> str:
    return f"{night.format.capitalize()} night"


def team_names(night: Night) -> dict[int, str]:
    return {team: night.name_of(team) for team in range(len(night.teams))}


def raw_names(night: Night, players: Seats) -> list[str]:
    return [COMPUTER if player is None else night.entrants[player].name for player in players]


def names(night: Night, players: Seats) -> list[str]:
    return list(map(shown, raw_names(night, players)))


def pair(night: Night, players: Seats) -> str:
    return " & ".join(names(night, players)) if any(p is not None for p in players) else "computers"


def is_uneven(rows: list[Standing]) -> bool:
    return len({row.played for row in rows if row.played}) > 1


def figure(night: Night, row: Standing, uneven: bool) -> str:
    """What the row is ranked by."""
    if bracket := night.bracket:
        return bracket.reached(row.entrant)
    if night.secret:
        return f"{float(row.percent):.1f}%"
    return f"{float(row.average):.2f} a round" if uneven else count(row.points, "point")


def standing_line(night: Night, row: Standing, uneven: bool) -> str:
    players = night.members(row.entrant)
    gone = all(p is None or night.entrants[p].presence is not Presence.HERE for p in players)
    score = f"**{figure(night, row, uneven)}**" if row.played or night.seeds else "yet to score"
    return f"`{row.place or '–':>2}` {score} · {pair(night, players)}{' (left)' * gone}"


def fairness_rule(night: Night) -> str:
    if night.knockout:
        return f"-# {best_of(night.best_of)}. Pairs that get as far share a place."
    basis = "share of matchpoints" if night.secret else "points per round played"
    return (
        f"-# Ranked by {basis}, so byes and late starts cost nothing. "
        "Attend half the rounds to be placed. Ties: rounds won, lone marches, fewest conceded."
    )


def moderator_warning(night: Night) -> str | None:
    moderators = tuple(player for player in night.present if night.entrants[player].moderator)
    if not (night.secret and moderators):
        return None
    who = some(names(night, moderators))
    return f"-# As a moderator, {who} could read your thread, so do not talk about the cards there."
