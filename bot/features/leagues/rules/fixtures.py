"""What can be done to one fixture: getting ready, substitutes, postponing, and its result."""

from collections.abc import Collection
from dataclasses import replace
from zoneinfo import ZoneInfo

from bot.core.refusal import Refusal
from bot.core.times import weeks_later
from bot.core.wording import Moment
from bot.features.leagues.model import Fixture, Kind, League
from bot.features.leagues.rules.entering import admit
from bot.features.leagues.rules.schedule import LEAST_NOTICE, is_wanted
from bot.gathering.games import Scored
from bot.gathering.model import Entrant, Stage, with_item
from bot.results import consequences
from bot.results.proposals import Proposal, require_answerable
from bot.text.words import score_words
from euchre.tournaments.matches import Leg

#: For how long someone who pressed Ready is taken to be there.
READY_SECONDS = 30 * 60
NOT_YOURS = "This is not your fixture. /league fixtures shows yours."


def _to_play(league: League, index: int, *, early: bool = False) -> Fixture:
    """A fixture between games. `early` allows one whose week has yet to come."""
    league.require(Stage.PLAYING)
    one = league.fixture(index)
    if one.playing:
        raise Refusal("This fixture's game is being played now.")
    if not one.open:
        if league.result(one).settled or one.week is None or league.playoffs_begun:
            raise Refusal("This fixture is over.")
        if not early:
            raise Refusal("This fixture opens ", Moment(one.opens_at), ".")
    return one


def own_side(league: League, index: int, user_id: int) -> int:
    side = league.side_of(league.fixture(index), user_id)
    if side is None:
        raise Refusal(NOT_YOURS)
    return side


def set_ready(league: League, index: int, user_id: int, now: float | None) -> League:
    """`now` is None to take it back. The fourth to be ready starts the game."""
    one = _to_play(league, index)
    seat = league.seat_of(one, user_id)
    if seat is None:
        own_side(league, index, user_id)
        raise Refusal(
            "A substitute has your seat. Choose yourself as the substitute to take it back."
        )
    ready = {other: until for other, until in one.ready if other != seat and until > (now or 0)}
    if now is not None:
        if any(f.playing and league.seat_of(f, user_id) is not None for f in league.fixtures):
            raise Refusal("Finish your other league game first.")
        if not ready and now >= one.nudged_at + READY_SECONDS:
            one = replace(one, nudged_at=now)
        ready[seat] = now + READY_SECONDS
    here = {side for side in (0, 1) if side in ready and side + 2 in ready}
    one = replace(one, ready=tuple(ready.items()), turned_up=tuple(sorted({*one.turned_up, *here})))
    if len(ready) < 4:
        return league.with_fixture(index, one)
    # Nobody can sit at two tables.
    users = {entrant.user_id for entrant in league.seated(one)}
    for at, other in enumerate(league.fixtures):
        still = tuple(e for e in other.ready if league.seated(other)[e[0]].user_id not in users)
        if still != other.ready:
            league = league.amended(at, ready=still)
    begun = replace(one, ready=(), proposal=None, playing=True, games=one.games + 1)
    return league.with_fixture(index, begun)


def substitute(league: League, index: int, seat: int, newcomer: Entrant) -> League:
    """For this fixture alone. Naming the seat's own player undoes it."""
    one = _to_play(league, index, early=True)
    others = tuple(each for each in one.substitutes if each[0] != seat)
    usual = league.seat_of(replace(one, substitutes=()), newcomer.user_id)
    if usual not in (None, seat) or league.seat_of(one, newcomer.user_id) not in (None, seat):
        raise Refusal("They are already in this fixture.")
    if usual is None:
        player = league.player(newcomer.user_id)
        if player is None:
            league, player = admit(league, newcomer)
        others = (*others, (seat, player))
    ready = tuple(each for each in one.ready if each[0] != seat)
    return league.amended(index, substitutes=others, ready=ready)


def postpone(league: League, index: int, now: float) -> League:
    """Another week. A fixture that was forfeited, or ran out of time, is on again."""
    league.require(Stage.PLAYING)
    one = league.fixture(index)
    one = replace(one, match=one.match._replace(forfeited=()))
    league = league.with_fixture(index, one)
    if one.week is not None or not is_wanted(league, one):
        _to_play(league, index, early=True)
    due_at = weeks_later(max(one.due_at, now), 1, ZoneInfo(league.zone))
    return league.with_fixture(index, replace(one, due_at=due_at, reminded=False, proposal=None))


def forfeit(league: League, index: int, side: int) -> League:
    one = _to_play(league, index, early=True)
    return league.amended(index, match=one.match._replace(forfeited=(side,)), by_lead=False)


def _require_winner(score: tuple[int, ...]) -> None:
    if score[0] == score[1]:
        raise Refusal("A league game needs a winner. Nothing was changed.")


def propose(league: League, index: int, proposal: Proposal) -> League:
    _to_play(league, index)
    if proposal.score:
        _require_winner(proposal.score)
    return league.amended(index, proposal=proposal)


def agree(
    league: League, index: int, asked: Proposal, user_id: int, now: float, game_id: int
) -> League:
    require_answerable(_to_play(league, index).proposal, asked, own_side(league, index, user_id))
    if asked.score is None:
        return postpone(league, index, now)
    return enter_score(league, index, asked.score, game_id)


def dispute(league: League, index: int, asked: Proposal, user_id: int, now: float) -> League:
    """The score does not count, and there is time to settle it."""
    one = _to_play(league, index)
    require_answerable(one.proposal, asked, own_side(league, index, user_id))
    due_at = max(one.due_at, now + LEAST_NOTICE)
    disputed = replace(one, proposal=asked._replace(disputed=True), due_at=due_at)
    return league.with_fixture(index, disputed)


def require_games(league: League, index: int, games: int) -> None:
    """The count of games makes a second press of the same button out of date."""
    if len(league.fixture(index).match.legs) != games:
        raise Refusal("That button was out of date: the fixture had already moved on.")


def deciding_game(one: Fixture) -> int | None:
    so_far = (one.match._replace(legs=one.match.legs[: n + 1]) for n in range(len(one.match.legs)))
    return next((n for n, match in enumerate(so_far) if match.played_out), None)


def _require_met(league: League, one: Fixture) -> None:
    if one.week is None and league.round_of(one) is None:
        raise Refusal("These two pairs no longer meet in the play-offs.")


def require_met(league: League, game_id: int) -> None:
    _require_met(league, league.fixtures[place_of(league, game_id)[0]])


def enter_score(league: League, index: int, score: tuple[int, ...], game_id: int) -> League:
    """A game played in person, which the manager records under `game_id`."""
    _require_winner(score)
    one = league.fixture(index)
    if one.playing:
        raise Refusal("This fixture's game is being played now.")
    _require_met(league, one)
    if deciding_game(one) is not None:
        raise Refusal("This fixture is over.")
    match = one.match._replace(legs=(*one.match.legs, Leg(score, game_id)), forfeited=())
    entered = replace(one, match=match, proposal=None, last_call=None, ready=(), archived=False)
    return league.with_fixture(index, entered).reopened()


def correct_score(
    league: League, index: int, game: int, score: tuple[int, ...], was: str = ""
) -> League:
    """`game` is its place among the fixture's, from 0. `was` is the score that was shown."""
    _require_winner(score)
    one = league.fixture(index)
    legs = one.match.legs
    if not 0 <= game < len(legs) or legs[game].void:
        raise Refusal("That game is void, so it has no score to correct.")
    if legs[game].score == score and not legs[game].absent:
        raise Refusal("That game already has that score. Nothing was changed.")
    if was not in ("", now := score_words(legs[game].score)):
        raise Refusal(f"Someone has since made it {now}. Nothing was changed.")
    legs = with_item(legs, game, Leg(score, legs[game].game_id, corrected=True))
    return league.with_fixture(index, one.with_legs(legs)).reopened()


def place_of(league: League, game_id: int) -> tuple[int, int]:
    """A game's fixture, and its place among that fixture's games."""
    return next(
        (index, game)
        for index, one in enumerate(league.fixtures)
        for game, leg in enumerate(one.match.legs)
        if leg.game_id == game_id
    )


def scores(league: League) -> dict[int, Scored]:
    legs = (leg for one in league.fixtures for leg in one.match.legs)
    return {leg.game_id: Scored(leg.score, leg.corrected, leg.void) for leg in legs if leg.game_id}


def players_of(league: League, game_id: int) -> list[Entrant]:
    return league.seated(league.fixtures[place_of(league, game_id)[0]])


def with_score(league: League, game_id: int, score: tuple[int, ...]) -> League:
    return correct_score(league, *place_of(league, game_id), score)


def after_game(league: League, index: int, leg: Leg | None, now: float) -> League:
    """Without `leg` it came to no result. If the match goes on, there is time to go on with it."""
    one = league.fixtures[index]
    match = one.match._replace(legs=(*one.match.legs, leg)) if leg else one.match
    due_at = max(one.due_at, now + LEAST_NOTICE)
    return league.amended(index, match=match, playing=False, table_id=None, due_at=due_at)


def call_off(league: League, index: int, now: float) -> League:
    """The game that is on. The reconciler then closes the table."""
    if not league.fixture(index).playing:
        raise Refusal("This fixture has no game on.")
    return after_game(league, index, None, now)


def with_voids(league: League, voided: Collection[int]) -> League:
    for index, one in enumerate(league.fixtures):
        legs = tuple(leg._replace(void=leg.game_id in voided) for leg in one.match.legs)
        if legs != one.match.legs:
            league = league.with_fixture(index, one.with_legs(legs))
    return league


def changes(before: League, after: League) -> list[str]:
    """Both are settled."""
    if after.kind is Kind.SERIES:
        return consequences.moves(before.places(), after.places(), before.name_of)
    old, new = ({row.team: place for place, row in one.table} for one in (before, after))
    said = consequences.moves(old, new, after.name_of)
    if before.bracket and after.bracket and before.seeds == after.seeds:
        if said and after.playoffs_begun:
            said.append("The play-offs have begun, so their seeds stay.")
        said += consequences.bracket_changes(before.bracket, after.bracket, after.name_of)
    elif before.seeds != after.seeds:
        drawn = f"The play-offs are drawn: {', '.join(map(after.name_of, after.seeds))}."
        said.append(drawn if after.seeds else "The play-offs are put off, and drawn again later.")
    for was, one in zip(before.fixtures, after.fixtures, strict=False):
        teams = " v ".join(after.name_of(team or 0) for team in one.match.sides)
        if one.open and not was.open:
            said.append(f"{teams} is open again, with a week to play it.")
        elif was.match.settled and not one.match.settled:
            said.append(f"{teams} is left with no result, unless the organiser enters one.")
    if after.stage is not before.stage:
        said.append("The league ends.")
    return said
