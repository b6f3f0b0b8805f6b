"""A knockout's draw, and the byes that latecomers can take."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random

from bot.core.refusal import Refusal
from bot.features.nights.model import Night
from bot.text.words import listed
from euchre.tournaments.teams import form_teams


def seeded(night: Night, strengths: Mapping[int | None, float], source: Random) -> Night:
    """Pairs that are as strong as each other come in a random order."""
    teams = night.teams_now()

    def strength(team: int) -> float:
        users = [night.entrants[player].user_id for player in teams[team] if player is not None]
        return sum(strengths.get(user, 0) for user in users) / len(users)

    seeds = sorted(source.sample(range(len(teams)), len(teams)), key=strength, reverse=True)
    return replace(night, teams=teams, seeds=tuple(seeds))


def latecomers(night: Night) -> list[int]:
    return [player for player in night.present if night.seeds and night.entry_of(player) is None]


def _open_byes(night: Night) -> list[int]:
    """The teams that had a bye and still wait for their first game, the worst seed first."""
    if (bracket := night.bracket) is None:
        return []
    seated = {team for one in night.rounds for s in one.sittings for team in s.sheet.teams}
    byes = {slot.through for slot in bracket.rounds[0] if slot.bye} & {*night.field} - seated
    return [team for team in night.seeds[::-1] if team in byes and bracket.rounds_won(team) == 1]


def _may_draw_again(night: Night) -> bool:
    return night.in_person and len(night.rounds) == 1 and night.may_unseat


def require_room(night: Night, player: int | None) -> None:
    """For someone with no team, once it is drawn."""
    if any(player in dict(sitting.held) for one in night.rounds for sitting in one.sittings):
        raise Refusal("Nobody enters a knockout twice. The organiser can name a stand-in.")
    if 2 * len(_open_byes(night)) <= len(latecomers(night)) and not _may_draw_again(night):
        raise Refusal(
            "The knockout has been drawn, and no bye is left for a latecomer to take. "
            "The organiser can still name one as someone's stand-in."
        )


def with_latecomers(night: Night) -> Night:
    """Each new pair plays one that had a bye. Online, an odd one partners a computer."""
    wishes = {player: night.player(night.entrants[player].wish) for player in latecomers(night)}
    pairs = [pair for pair in form_teams((), wishes) if not (night.in_person and None in pair)]
    for pair, rival in zip(pairs, _open_byes(night), strict=False):
        late = (*night.late, (len(night.teams), rival))
        night = replace(night, teams=(*night.teams, pair), late=late)
    return night


def about_latecomers(night: Night) -> list[str]:
    """At real tables, in sentences with no markup."""
    after = with_latecomers(night)
    left = latecomers(after)
    placed, others = (
        listed([night.entrants[player].name for player in players]) if players else ""
        for players in ([one for one in latecomers(night) if one not in left], left)
    )
    said = [f"{placed} will play a pair that had a bye, in the next round."] * bool(placed)
    if left and _open_byes(after):
        said.append(f"{others} needs a partner before the next round, to take a bye.")
    elif left:
        way = "seat this round again" if _may_draw_again(night) else "name them as a stand-in"
        said.append(f"No bye is left for {others}. Under Players, the organiser can {way}.")
    return said
