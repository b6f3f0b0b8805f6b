"""From one round to the next, which the organiser decides, and the round's clock."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum

from bot.core.refusal import Refusal
from bot.features.nights.model import Night
from bot.features.nights.rules import rounds, timetable
from bot.features.nights.venue import RoundClock, RoundLength, Unit
from bot.gathering.model import Stage
from euchre.rules import Rules
from euchre.tournaments.charts import FEWEST_PLAYERS
from euchre.tournaments.formats import HANDS

#: After the last score, for a dispute. The night then finishes, if the organiser has not done so.
LAST_CALL = 15 * 60
#: Long enough to type the scores in from paper. A forgotten night must not hold up next week's.
ABANDONED_AFTER = 3 * 86_400
EXTENSION, LONGEST_ROUND = 5, 240


class Action(StrEnum):
    """What the organiser can do about a round, in Discord or on the page."""

    SEAT = "seat"
    SEAT_AGAIN = "seat-again"
    RUN = "run"
    PAUSE = "pause"
    EXTEND = "extend"
    GO_ON = "go-on"
    FINISH = "finish"


def act(night: Night, action: Action, number: int, now: float) -> Night:
    """All but the seating itself, which is a search."""
    if action is Action.SEAT:
        return timetable.start(night, now) if night.stage is Stage.SIGN_UP else night
    rounds.require_round(night, number, playing=action is not Action.FINISH)
    match action:
        case Action.SEAT_AGAIN:
            return _unseated(night)
        case Action.RUN:
            return _run_clock(night, now)
        case Action.PAUSE:
            return _pause_clock(night, now)
        case Action.EXTEND:
            return _extend_clock(night, now)
        case Action.GO_ON:
            return _go_on_without(night)
    if not rounds.is_played_out(night):  # A correction has given a knockout another match.
        raise Refusal(rounds.OUT_OF_DATE)
    return finish(night)


def with_length(night: Night, length: RoundLength) -> Night:
    if not 0 < length.number < 100:
        raise Refusal("A round's hands, target or minutes must be from 1 to 99.")
    options = {"hands": HANDS, "target": Rules().target}
    if length.unit is not Unit.MINUTES:
        options |= {"hands": 0, length.unit.value: length.number}
    night = replace(night, rules=night.rules.adapted(options), chosen_length=length, overridden=())
    waiting = night.unfinished and not (night.clock and night.clock.started)
    return _with_new_clock(night) if waiting else night


def opened(night: Night, preset: Rules | None, last: Night | None) -> Night:
    """A preset may be of a game to a target. Without one, it is played as the last one was."""
    night = replace(night, loners=bool(last and last.loners), overridden=())
    if preset and not preset.hands:
        return with_length(night, RoundLength(Unit.TARGET, preset.target))
    if not preset and last and last.chosen_length and last.knockout == night.knockout:
        return with_length(night, last.chosen_length)
    return night


def _with_new_clock(night: Night) -> Night:
    minutes = night.round_length.number * night.timed
    clock = RoundClock(60 * minutes) if minutes else None
    return night.with_round(replace(night.rounds[-1], clock=clock, minutes=minutes))


def require_seatable(night: Night) -> None:
    night.require(Stage.PLAYING)
    if night.unfinished:
        raise Refusal("Some tables have no score yet.")
    if rounds.is_played_out(night):
        raise Refusal("Every round has been played.")
    if night.knockout and night.disputes:
        raise Refusal("Settle the disputed score first: it decides who plays on.")
    if len(night.present) < FEWEST_PLAYERS:
        raise Refusal(f"A table needs {FEWEST_PLAYERS} players, and {len(night.present)} are here.")


def require_printable(night: Night) -> None:
    if len(night.present) < FEWEST_PLAYERS:
        raise Refusal(f"Seating needs {FEWEST_PLAYERS} players, and {len(night.present)} are here.")
    if night.knockout and not night.seeds:
        raise Refusal("A knockout is drawn when it starts. Print it then.")


def with_games(night: Night, game_ids: Sequence[int]) -> Night:
    """For a round that has just been seated."""
    for index, game_id in enumerate(game_ids):
        night = night.with_sitting(index, table_id=game_id)
    return _with_new_clock(night)


def _unseated(night: Night) -> Night:
    """As before the latest round was seated. A knockout's first round is drawn again."""
    if not night.may_unseat:
        raise Refusal("A score is already in, so this round's seats stay as they are.")
    earlier = night.rounds[:-1]
    night = replace(night.misprinted(), rounds=earlier, plan=())
    return night if earlier else replace(night, seeds=(), teams=(), late=())


def settle(night: Night, now: float) -> Night:
    if night.stage is not Stage.PLAYING:
        return replace(night, unsure=()) if night.stage is Stage.OVER else night
    if night.ending:
        return _over(night)
    if night.unfinished or night.disputes or not night.rounds or not rounds.is_played_out(night):
        return replace(night, next_at=None)
    return replace(night, next_at=night.next_at or now + LAST_CALL)


def _go_on_without(night: Night) -> Night:
    """The tables that are missing have no result, until one is entered."""
    sittings = tuple(replace(sitting, done=True) for sitting in night.sittings)
    return night.with_round(replace(night.rounds[-1], sittings=sittings)) if sittings else night


def _over(night: Night) -> Night:
    return replace(_go_on_without(night), stage=Stage.OVER, plan=(), next_at=None, unsure=())


def finish(night: Night) -> Night:
    night.require(Stage.PLAYING)
    if night.disputes:
        raise Refusal("Settle the disputed score first.")
    return _over(night) if rounds.is_played_out(night) else rounds.end(night)


def wake_at(night: Night) -> float:
    ends_at = night.clock.ends_at if night.clock else None
    return min(filter(None, (ends_at, night.next_at, night.started_at + ABANDONED_AFTER)))


def advance(night: Night, now: float) -> Night:
    if night.stage is not Stage.PLAYING or now < wake_at(night):
        return night
    if night.clock and night.clock.ends_at:
        return _with_clock(night, RoundClock(0, started=True))
    return _over(night)


def _with_clock(night: Night, clock: RoundClock, added: int = 0) -> Night:
    latest = night.rounds[-1]
    return night.with_round(replace(latest, clock=clock, minutes=latest.minutes + added))


def _run_clock(night: Night, now: float) -> Night:
    if (clock := night.clock) is None or clock.time_is_up:
        raise Refusal("This round has no time left on a clock.")
    return night if clock.ends_at else _with_clock(night, RoundClock(0, now + clock.left, True))


def _pause_clock(night: Night, now: float) -> Night:
    if not (night.clock and night.clock.ends_at):
        return night
    return _with_clock(night, RoundClock(max(night.clock.ends_at - now, 0), started=True))


def _extend_clock(night: Night, now: float) -> Night:
    """One that has run out starts again. So does one that the round did not have."""
    clock, more = night.clock, 60 * EXTENSION
    if night.rounds[-1].minutes + EXTENSION > LONGEST_ROUND:
        raise Refusal(f"A round cannot last more than {LONGEST_ROUND} minutes.")
    if clock and clock.left:
        return _with_clock(night, replace(clock, left=clock.left + more), EXTENSION)
    ends_at = max(now, (clock and clock.ends_at) or 0) + more
    return _with_clock(night, RoundClock(0, ends_at, True), EXTENSION)
