"""A night, said in words."""

from bot.chat.widgets.parts import Upload
from bot.features.nights import views
from bot.features.nights.model import Night
from bot.gathering.screens.bracket import bracket_picture
from bot.gathering.screens.words import best_of, shown, some
from euchre.tournaments.formats import Format
from euchre.tournaments.mixing import Seats

ABOUT = {
    Format.PROGRESSIVE: "A new partner every round. You score your side's points.",
    Format.DUPLICATE: "A new partner every round, and the same deals at every table.",
    Format.TEAMS: "Fixed partners, and new opponents every round.",
    Format.DUPLICATE_PAIRS: "Fixed partners, and the same deals at every table.",
    Format.KNOCKOUT: "Fixed partners. Lose a match and you are out.",
}


def title(night: Night) -> str:
    return f"{night.format.capitalize()} night" + " in person" * night.in_person


def team_names(night: Night) -> dict[int, str]:
    return {team: night.name_of(team) for team in range(len(night.teams))}


def names(night: Night, players: Seats) -> list[str]:
    return list(map(shown, views.names(night, players)))


def why_resting(night: Night) -> str:
    return "Still in, and waiting" if night.knockout else "Sitting out"


def byes_line(night: Night) -> str | None:
    resting = views.resting(night) if night.unfinished else ()
    return f"{why_resting(night)}: {some(names(night, resting))}" if resting else None


def bracket_uploads(night: Night) -> tuple[Upload, ...]:
    """None, unless it is a knockout."""
    bracket = night.bracket
    return (bracket_picture(title(night), bracket, team_names(night)),) if bracket else ()


def fairness_rule(night: Night) -> str:
    if night.knockout:
        return f"-# {best_of(night.best_of)}. Pairs that get as far share a place."
    if night.tally is not None:
        return (
            "-# From a tally, so nobody is rated. Ranked by points per round played, then loners."
        )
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
