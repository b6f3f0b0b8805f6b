"""A league's course: its start, each week, the play-offs, and its end."""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from zoneinfo import ZoneInfo

from bot.core.outages import NOTICEABLE
from bot.core.refusal import Refusal
from bot.core.times import rezoned
from bot.features.leagues.model import Fixture, Kind, League
from bot.gathering.model import Stage, name_of_pair
from euchre.tournaments.league import FEWEST_TEAMS, by_week
from euchre.tournaments.matches import Leg, Match
from euchre.tournaments.mixing import Seats

DAY = 86_400
WEEK = 7 * DAY
#: How long before a fixture is due its players are reminded, and the least notice that they get.
REMINDER_SECONDS, LEAST_NOTICE = 2 * DAY, DAY
#: The least time that a fixture is open for, if the bot was down when it should have opened.
LEAST_OPEN = 3 * DAY


def check_options(
    series: bool, playoffs: int | None, for_pairs: bool, best_nights: int | None
) -> None:
    """Those of `/league create`. `for_pairs` is whether it has a “best_of” or a “preset”."""
    if series and (playoffs or for_pairs):
        raise Refusal("“playoffs”, “best_of” and “preset” are for a league of pairs.")
    if best_nights and not series:
        raise Refusal("“best_nights” is for a series. Choose that “kind”, or leave it out.")
    if playoffs == 1:
        raise Refusal("Play-offs need at least 2 pairs. Use 0 for none.")


def full_pairs(league: League) -> tuple[Seats, ...]:
    return tuple(team for team in league.teams_now() if None not in team)


def weeks_of(league: League) -> int:
    return len(by_week(max(len(full_pairs(league)), FEWEST_TEAMS), league.weeks))


def set_start(league: League, at: float, now: float, zone: str) -> League:
    """`zone` is the server's, which may have been set since the league was created."""
    league.require(Stage.SIGN_UP)
    if at <= now:
        raise Refusal("That time has already passed.")
    return replace(league, starts_at=at, zone=zone, held_until=0.0)


def start_now(league: League, now: float, zone: str) -> League:
    return start(replace(league, zone=zone), now)


def start(league: League, at: float) -> League:
    """Week 1 begins `at`. Anyone left without a partner stays on as a substitute."""
    league.require(Stage.SIGN_UP)
    if league.kind is Kind.SERIES:
        return replace(league, stage=Stage.PLAYING, starts_at=at)
    teams = full_pairs(league)
    if len(teams) < FEWEST_TEAMS:
        raise Refusal(f"A league needs {FEWEST_TEAMS} pairs, and has {len(teams)} so far.")
    league, plan = replace(league, starts_at=at), by_week(len(teams), league.weeks)
    # The order of the pairs is the last tie-break, so it must not be the order of signing up.
    teams = tuple(Random(f"{league.id} {at}").sample(teams, len(teams)))
    fixtures = tuple(
        Fixture(Match(sides), week, league.week_starts(week), league.week_starts(week + 1))
        for week, matches in enumerate(plan)
        for sides in matches
    )
    names = tuple(name_of_pair(league.entrants, team) for team in teams)
    return replace(
        league,
        stage=Stage.PLAYING,
        weeks=len(plan),
        teams=teams,
        team_names=names,
        fixtures=fixtures,
    )


def end(league: League, now: float) -> League:
    league.require(Stage.SIGN_UP, Stage.PLAYING)
    return replace(league, stage=Stage.OVER, ended_at=now)


def homeless(league: League, now: float) -> League:
    return league if league.stage is Stage.OVER else end(league, now)


def draw_at(league: League) -> float | None:
    """When the sign-up ends."""
    return league.starts_at and max(league.starts_at, league.held_until)


def next_at(league: League) -> float | None:
    """When the clock alone would next change something."""
    if league.stage is not Stage.PLAYING:
        return draw_at(league) if league.stage is Stage.SIGN_UP else None
    if league.kind is Kind.SERIES:
        return league.week_starts(league.weeks)
    times = []
    for one in league.fixtures:
        if one.open and one.called and not one.playing:
            times.append(one.due_at - REMINDER_SECONDS * (not one.reminded))
        elif not one.open and is_wanted(league, one):
            times.append(one.opens_at)
        times += [until for _, until in one.ready]
    return min(times, default=None)


def advance(league: League, now: float, missed: Callable[..., float]) -> League:
    """Whatever the clock calls for. A series is ended by the manager, which knows its nights.

    `missed` says for how long the bot has been away since a moment, or between two.
    """
    if league.stage is Stage.SIGN_UP and (at := league.starts_at) is not None and now >= at:
        owed = league.kind is Kind.PAIRS and missed(at - DAY, at)
        if owed and not league.held_until:
            league = replace(league, held_until=now + owed)
        if now < league.held_until:
            return league
        if league.kind is Kind.PAIRS and len(full_pairs(league)) < FEWEST_TEAMS:
            return replace(league, starts_at=None, held_until=0.0)
        league = start(league, at)
        if league.held_until:
            whole = (_later(one, max(0, now - one.opens_at)) for one in league.fixtures)
            league = replace(league, fixtures=tuple(whole), counted_to=now)
    if league.fixtures and league.stage is Stage.PLAYING and missed(league.counted_to):
        given = (
            _later(one, missed(max(league.counted_to, one.opens_at)))
            if one.open or is_wanted(league, one)
            else one
            for one in league.fixtures
        )
        league = replace(league, fixtures=tuple(given), counted_to=now)
    fixtures = tuple(_advanced(one, now) for one in league.fixtures)
    return league if fixtures == league.fixtures else replace(league, fixtures=fixtures)


def _later(one: Fixture, seconds: float) -> Fixture:
    return replace(one, due_at=one.due_at + seconds, given_back=one.given_back + seconds)


def in_zone(league: League, zone: ZoneInfo, now: float) -> League:
    """Its weeks keep their hour on the new zone's clocks. Nothing under way is cut short."""
    if (old := ZoneInfo(league.zone)) == zone:
        return league

    def moved(one: Fixture) -> Fixture:
        if one.week is None or not is_wanted(league, one):
            return one
        due_at = rezoned(one.due_at, old, zone)
        if one.open:
            return replace(one, due_at=max(one.due_at, due_at))
        return replace(one, opens_at=rezoned(one.opens_at, old, zone), due_at=due_at)

    at = league.starts_at and rezoned(league.starts_at, old, zone)
    # A series' start says which nights it counts.
    movable = league.kind is Kind.PAIRS if league.stage is Stage.PLAYING else at and at > now
    fixtures = tuple(map(moved, league.fixtures))
    return replace(
        league, zone=zone.key, starts_at=at if movable else league.starts_at, fixtures=fixtures
    )


def _advanced(one: Fixture, now: float) -> Fixture:
    if one.ready:
        one = replace(one, ready=tuple(each for each in one.ready if each[1] > now))
    if not (one.open and one.called) or one.playing or now < one.due_at - REMINDER_SECONDS:
        return one
    if not one.reminded:
        # Nothing is forfeited without a warning, even if the bot was down all week.
        return replace(one, reminded=True, due_at=max(one.due_at, now + LEAST_NOTICE))
    if now < one.due_at:
        return one
    if now > one.due_at + NOTICEABLE:
        # The bot was not there at the deadline, and has no record of how long it was away.
        return _later(one, now + LEAST_NOTICE - one.due_at)
    report = one.proposal
    score = report.score if report and not report.disputed else None
    if score and one.last_call is None:
        return replace(one, last_call=report, due_at=now + LEAST_NOTICE)
    # A report that nobody would answer says who leads, though it rates nobody.
    reported = (Leg(score),) if score and report == one.last_call else ()
    wins = one.match._replace(legs=one.match.legs + reported).wins
    # If both turned up, but never together, neither has the better claim.
    absent = (1 - one.turned_up[0],) if len(one.turned_up) == 1 else (0, 1)
    by_lead = len(absent) == 2 and not reported
    if (reported or by_lead) and wins[0] != wins[1]:
        absent = (wins.index(min(wins)),)
    return replace(one, match=one.match._replace(forfeited=absent), by_lead=by_lead)


def settle(league: League, now: float) -> League:
    """Bring the play-offs, the end, and which fixtures are open into line with the results."""
    if league.kind is Kind.SERIES or not league.fixtures:
        return league
    if league.stage is Stage.PLAYING:
        league = _with_playoffs(league, now)
    bracket = league.bracket
    decided = bracket.champion is not None if bracket else _regular_season_done(league)
    if league.stage is Stage.PLAYING and decided and not any(f.playing for f in league.fixtures):
        league = end(league, now)
    fixtures = tuple(_opened_or_closed(league, one, now) for one in league.fixtures)
    return league if fixtures == league.fixtures else replace(league, fixtures=fixtures)


def _regular_season_done(league: League) -> bool:
    return all(league.result(one).settled for one in league.fixtures if one.week is not None)


def _with_playoffs(league: League, now: float) -> League:
    """The seeds follow the table until a play-off has begun."""
    if not league.playoffs_begun and (league.seeds or _regular_season_done(league)):
        best = [row.team for _, row in league.table if row.team not in league.withdrawn]
        seeds = tuple(best[: league.playoff_places]) if _regular_season_done(league) else ()
        league = replace(league, seeds=seeds if len(seeds) > 1 else ())
    known = [set(one.match.sides) for one in league.fixtures if one.week is None]
    playable = league.bracket.playable if league.bracket else []
    new = tuple(Fixture(m, None, now, now + WEEK) for m in playable if set(m.sides) not in known)
    return replace(league, fixtures=league.fixtures + new) if new else league


def is_wanted(league: League, one: Fixture) -> bool:
    """Whether it is still to be played, now or in its week."""
    if league.stage is not Stage.PLAYING or league.result(one).settled:
        return False
    if one.week is not None:
        return not league.playoffs_begun
    playable = league.bracket.playable if league.bracket else []
    return any(set(match.sides) == set(one.match.sides) for match in playable)


def _opened_or_closed(league: League, one: Fixture, now: float) -> Fixture:
    playing = one.playing and league.stage is Stage.PLAYING
    wanted = playing or (one.opens_at <= now and is_wanted(league, one))
    if wanted and not one.open:
        # One that opens again, after a void, gets a whole week.
        due_at = max(one.due_at, now + (WEEK if one.thread_id else LEAST_OPEN))
        one = replace(one, open=True, due_at=due_at, archived=False)
    elif one.open and not wanted:
        one = replace(one, open=False, called=False, reminded=False, ready=(), turned_up=())
        one = replace(one, proposal=None, last_call=None)
    return replace(one, called=True) if one.open and one.thread_id and not one.called else one
