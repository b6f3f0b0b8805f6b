"""Who is in a league: signing up, withdrawing, and changing a pair for good."""

from dataclasses import replace

from bot.core.names import one_line
from bot.core.refusal import Refusal
from bot.features.leagues.model import LONGEST_NAME, Kind, League, Placing
from bot.gathering.model import Entrant, Stage, as_pair, name_of_pair, with_item
from bot.tables.setup import Person
from euchre.tournaments.league import MOST_TEAMS

#: Counting substitutes, so that a league stays a bounded size.
MOST_ENTRANTS = 8 * MOST_TEAMS


def clean_name(typed: str) -> str:
    name = one_line(typed).strip()
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(f"A name needs 1 to {LONGEST_NAME} characters.")
    return name


def admit(league: League, entrant: Entrant) -> tuple[League, int]:
    """With their number."""
    most = 2 * MOST_TEAMS if league.stage is Stage.SIGN_UP else MOST_ENTRANTS
    player = league.player(entrant.user_id)
    if player is None and len(league.entrants) >= most:
        raise Refusal(f"This league is full: it takes {most} players.")
    return league.with_entrant(entrant), len(league.entrants) if player is None else player


def _require_sign_up(league: League) -> None:
    if league.kind is Kind.SERIES:
        raise Refusal("A series has no sign-up: play in its nights, with /night join.")
    league.require(Stage.SIGN_UP)


def join(league: League, entrant: Entrant) -> League:
    _require_sign_up(league)
    return admit(league, entrant)[0] if league.player(entrant.user_id) is None else league


def _chosen_partner(league: League, user_id: int | None) -> int | None:
    player = league.player(user_id)
    return None if player is None else league.entrants[player].wish


def join_as_pair(
    league: League, one: Entrant, other: Entrant, name: str = "", *, by_organiser: bool = False
) -> League:
    """Nobody but the organiser can part two who have chosen each other."""
    _require_sign_up(league)
    theirs = _chosen_partner(league, other.user_id)
    taken = theirs not in (None, one.user_id) and _chosen_partner(league, theirs) == other.user_id
    if taken and not by_organiser:
        raise Refusal("They already have a partner in this league.")
    users = (one.user_id, other.user_id)
    if name and any(
        e.pair_name.casefold() == name.casefold() and not {e.user_id, e.wish} & set(users)
        for e in league.entrants
    ):
        raise Refusal("Another pair has that name.")
    parted = (
        replace(e, wish=None, pair_name="") if e.wish in users else e for e in league.entrants
    )
    league = replace(league, entrants=tuple(parted))
    for entrant in as_pair(one, other, name):
        league, _ = admit(league, entrant)
    return league


def name_pair(league: League, user_id: int, name: str) -> League:
    """During the sign-up the name goes with them, whoever their partner turns out to be."""
    league.require(Stage.SIGN_UP, Stage.PLAYING)
    player, team = league.player(user_id), league.team_of(user_id)
    if player is None or (league.teams and team is None):
        raise Refusal("You are not in this league. /league join signs you up.")
    teams = league.teams or league.teams_now()
    names = league.team_names or tuple(name_of_pair(league.entrants, one) for one in teams)
    own = next(number for number, one in enumerate(teams) if player in one)
    if name.casefold() in (other.casefold() for n, other in enumerate(names) if n != own):
        raise Refusal("Another pair has that name.")
    entrants = (
        replace(e, pair_name=name) if n in teams[own] else e for n, e in enumerate(league.entrants)
    )
    team_names = with_item(names, own, name) if league.teams else ()
    return replace(league, entrants=tuple(entrants), team_names=team_names)


def leave(league: League, user_id: int) -> League:
    _require_sign_up(league)
    if league.player(user_id) is None:
        raise Refusal("That person is not signed up for this league.")
    return league.without_entrant(user_id)


def set_withdrawn(league: League, team: int, withdrawn: bool) -> League:
    """Results so far stand, and the rest are forfeited for as long as the pair stays out."""
    league.require(Stage.PLAYING)
    if not 0 <= team < len(league.teams):
        raise Refusal("This league has no such pair.")
    out = {*league.withdrawn, team} if withdrawn else set(league.withdrawn) - {team}
    return replace(league, withdrawn=tuple(sorted(out)))


def replace_member(league: League, team: int, member: int, newcomer: Entrant) -> League:
    """For the rest of the season. The pair keeps its results."""
    league.require(Stage.PLAYING)
    if league.team_of(newcomer.user_id) is not None:
        raise Refusal("They are already in a pair in this league.")
    if any(one.playing and team in one.match.sides for one in league.fixtures):
        raise Refusal("That pair is playing a game. Try again when it is over.")
    league, player = admit(league, newcomer)
    for index, one in enumerate(league.fixtures):
        if team in one.match.sides and not one.match.settled:
            others = tuple(each for each in one.substitutes if each[1] != player)
            league = league.amended(index, substitutes=others, ready=())
    players = with_item(league.teams[team], member, player)
    return replace(league, teams=with_item(league.teams, team, players))


def _without_pair_name(league: League, name: str) -> League:
    entrants = (replace(e, pair_name="") if e.pair_name == name else e for e in league.entrants)
    names = ("" if other == name else other for other in league.team_names)
    return replace(league, entrants=tuple(entrants), team_names=tuple(names))


def _with_placings_of(league: League, user_id: int, new: Person) -> League:
    def moved(placing: Placing) -> Placing:
        return Placing(*new, placing.points) if placing.user_id == user_id else placing

    nights = (night._replace(placings=tuple(map(moved, night.placings))) for night in league.nights)
    return replace(league, nights=tuple(nights))


def link(league: League, user_id: int, new: Person) -> League:
    return _with_placings_of(league, user_id, new).linked(user_id, new)


def forget(league: League, user_id: int, stand_in: Person) -> League:
    """A pair's name may well be made of its players' names, so that goes too, even if they have
    since been replaced."""
    team, player = league.team_of(user_id), league.player(user_id)
    if player is not None:
        league = _without_pair_name(league, league.entrants[player].pair_name)
    if league.stage is Stage.SIGN_UP and player is not None:
        league = leave(league, user_id)
    elif team is not None:
        league = _without_pair_name(league, league.team_names[team])
    for index, one in enumerate(league.fixtures):
        if not one.match.settled and league.seat_of(one, user_id) is not None:
            others = tuple(each for each in one.substitutes if each[1] != player)
            league = league.amended(index, substitutes=others, ready=())
    return _with_placings_of(league, user_id, stand_in).anonymised(user_id, stand_in).reopened()


def sign_up(league: League, entrant: Entrant, partner: Entrant | None, name: str | None) -> League:
    """Alone or with a partner. Someone who is already in a pair only names it."""
    if partner:
        usual = entrant.pair_name if entrant.wish == partner.user_id else ""
        return join_as_pair(league, entrant, partner, name or usual)
    league = join(league, entrant) if league.team_of(entrant.user_id) is None else league
    return name_pair(league, entrant.user_id, name) if name else league
