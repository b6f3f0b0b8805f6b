"""A night's course: its start, each round, the organiser's controls, and its end."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from bot.core.refusal import Refusal
from bot.features.nights.model import Night
from bot.features.nights.rules import knockout
from bot.features.nights.sittings import Round, Sitting
from bot.gathering.model import Stage
from euchre.deals import Deal, shuffle_and_deal
from euchre.rules import Rules
from euchre.tournaments.charts import (
    FEWEST_PLAYERS,
    Seating,
    full_rotation,
    plan_matches,
    plan_rounds,
)
from euchre.tournaments.formats import FEWEST_ROUNDS, MOST_ROUNDS
from euchre.tournaments.mixing import Seats
from euchre.tournaments.sheets import Sheet
from euchre.tournaments.teams import line_up

#: About two hours, and a full rotation for eight.
USUAL_ROUNDS = 7
FEWEST_TO_GO_ON = 2
#: Long enough to collect names for next week's night. A forgotten sign-up is then called off.
SIGN_UP_SECONDS = 14 * 24 * 60 * 60
OUT_OF_DATE = "That button was out of date: the night had already moved on."
COMPUTERS: Seats = (None,) * 4


def length_of(night: Night) -> int:
    """The rounds that were asked for, or else those that suit the head count."""
    if night.length or night.knockout:
        return night.length
    if night.in_teams:
        teams = len(night.teams_now())
        return max(FEWEST_ROUNDS, min(teams + teams % 2 - 1, MOST_ROUNDS))
    players = len(night.present)
    if night.has_byes and players % 4 and FEWEST_PLAYERS < players < USUAL_ROUNDS:
        return players  # Everyone then has as many byes.
    return max(FEWEST_ROUNDS, min(full_rotation(players), USUAL_ROUNDS))


def start(night: Night, now: float) -> Night:
    night.require(Stage.SIGN_UP)
    if len(night.present) < FEWEST_PLAYERS:
        raise Refusal(
            f"A night needs {FEWEST_PLAYERS} players, and has {len(night.present)} so far."
        )
    return replace(night, stage=Stage.PLAYING, length=length_of(night), next_at=now, started_at=now)


def sign_up_ends(night: Night) -> float:
    return night.opened_at + SIGN_UP_SECONDS + night.given_back


def with_next_round(night: Night, source: Random) -> Night:
    """Seat whoever is here. When they have changed this is a search: keep it off the event loop."""
    night = knockout.with_latecomers(night)
    if bracket := night.bracket:
        plan: tuple[Seating, ...] = (Seating(tuple(match.sides for match in bracket.playable)),)
    else:
        night = replace(night, teams=night.teams_now()) if night.in_teams else night
        plan = _plan(night, source)
    sheets = [sheet_for(night, seats) for seats in plan[0].tables]
    if night.secret and len(sheets) == 1:
        sheets.append(Sheet(COMPUTERS, teams=(None, None) * night.in_teams))
    # A public thread serves the same table all night. A private one would keep its old players.
    threads = {} if night.secret else dict(enumerate(s.thread_id for s in night.sittings))
    sittings = tuple(
        Sitting(sheet, sheet.players, _held(sheet.players), threads.get(index))
        for index, sheet in enumerate(sheets)
    )
    new = Round(sittings, plan[0].byes, _deals(night.rules, source) if night.secret else ())
    return replace(
        night, rounds=(*night.rounds, new), plan=plan[1:], planned_for=night.field, next_at=None
    )


def as_if_started(night: Night) -> Night:
    """With the length and the teams that its next round would have."""
    return replace(night, length=length_of(night), teams=night.teams_now() * night.in_teams)


def with_plan(night: Night, source: Random) -> Night:
    """For printing. It is a search, as `with_next_round` is."""
    ahead = as_if_started(night)
    if night.knockout or night.stage is Stage.OVER or len(night.rounds) == ahead.length:
        return night
    plan = _plan(ahead, source)
    return replace(night, plan=plan, planned_for=ahead.field, printed_for=ahead.field)


def _plan(night: Night, source: Random) -> tuple[Seating, ...]:
    if night.plan and night.planned_for == night.field:
        return night.plan
    earlier = [
        Seating(tuple(s.sheet.teams or s.sheet.players for s in played.sittings), played.byes)
        for played in night.rounds
    ]
    planner = plan_matches if night.in_teams else plan_rounds
    field, left = source.sample(night.field, len(night.field)), night.length - len(earlier)
    return tuple(planner(field, left, source, byes=night.has_byes, earlier=earlier))


def sheet_for(night: Night, seats: Seats, earlier: Sequence[Seats] = ()) -> Sheet:
    """`earlier` is the players of any tables that are planned before it."""
    if not night.in_teams:
        return Sheet(seats)
    pairs = [(None, None) if team is None else night.teams[team] for team in seats]
    if night.in_person:
        played = [*(s.sheet.players for one in night.rounds for s in one.sittings), *earlier]
        pairs = [line_up(pair, night.present, played) for pair in pairs]
    (a, c), (b, d) = pairs
    return Sheet(tuple(p if p in night.present else None for p in (a, b, c, d)), teams=seats)


def _held(seats: Seats) -> tuple[tuple[int, int], ...]:
    return tuple((player, seat) for seat, player in enumerate(seats) if player is not None)


def _deals(rules: Rules, source: Random) -> tuple[Deal, ...]:
    first = source.randrange(rules.players)
    dealers = ((first + hand) % rules.players for hand in range(rules.hands))
    return tuple(shuffle_and_deal(rules, dealer, source) for dealer in dealers)


def settle(night: Night, break_ends: float) -> Night:
    """Once no table is playing, take a break or end the night."""
    if night.stage is not Stage.PLAYING or night.unfinished:
        return night
    if night.ending or is_played_out(night) or len(night.present) < FEWEST_TO_GO_ON:
        return replace(night, stage=Stage.OVER, plan=(), next_at=None, paused=False)
    return replace(night, next_at=break_ends) if night.next_at is None else night


def is_played_out(night: Night) -> bool:
    if bracket := night.bracket:
        return not bracket.playable
    return len(night.teams_now()) < 2 if night.knockout else len(night.rounds) == night.length


def _require_online(night: Night) -> None:
    if night.in_person:
        raise Refusal("This night is played with real cards now. Use /night manage again.")


def set_paused(night: Night, paused: bool) -> Night:
    _require_online(night)
    night.require(Stage.PLAYING)
    return replace(night, paused=paused)


def require_round(night: Night, number: int, playing: bool) -> None:
    """A button that was drawn in one round must not act on the next."""
    night.require(Stage.PLAYING)
    if number != len(night.rounds) or playing != bool(night.unfinished):
        raise Refusal(OUT_OF_DATE)


def force(night: Night, number: int) -> Night:
    _require_online(night)
    require_round(night, number, playing=True)
    return night.with_round(replace(night.rounds[-1], forced=True))


def skip_break(night: Night, number: int, now: float) -> Night:
    _require_online(night)
    require_round(night, number, playing=False)
    return replace(night, next_at=now, paused=False)


def end(night: Night) -> Night:
    night.require(Stage.SIGN_UP, Stage.PLAYING)
    return replace(night, ending=True, stage=Stage.PLAYING if night.rounds else Stage.OVER)
