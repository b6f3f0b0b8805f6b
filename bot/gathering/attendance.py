"""An earlier release rated people for games that they never came to, or that the organiser had
computers finish. This reads from a stored game what `tables.ending` now decides as a game ends.
"""

from dataclasses import replace

from bot.gathering.games import SPARE_LEVEL
from bot.tables import lobby
from bot.tables.attendance import never_came
from bot.tables.setup import Seat
from euchre.ai.levels import Level
from euchre.scorebook.results import Ending, Event, Participant, Result, rank_sides


def as_attended(result: Result, forced: bool) -> Result:
    """`forced` is for any game of a round that the organiser had computers finish."""
    rules, won = result.game.rules, result.game.winner
    beaten = stays = tuple(_as_it_counts(result, stay) for stay in result.participants)
    there = {rules.side(stay.seat) for stay in stays if stay.user_id and stay.last_hand is None}
    if not rules.hands and result.ending is Ending.PLAYED and there and won not in there:
        result = replace(result, ending=Ending.CONCEDED, ranks=rank_sides(result.game, won))
        beaten = tuple(stay for stay in stays if rules.side(stay.seat) == won)
    contested = any(stay.user_id for stay in beaten) and not (forced and _was_hurried(result))
    return replace(result, participants=stays, rated=result.rated and contested)


def _as_it_counts(result: Result, stay: Participant) -> Participant:
    if not (stay.user_id and never_came(result, stay)):
        return stay
    computer = lobby.participant(stay.seat, Seat(level=SPARE_LEVEL), stay.first_hand)
    return replace(computer, last_hand=stay.last_hand)


def _was_hurried(result: Result) -> bool:
    """A computer moved for someone who had neither left nor been away."""
    first = result.participants[: result.game.rules.players]
    there: dict[int | None, bool] = {stay.seat: bool(stay.user_id) for stay in first}
    for entry in result.log:
        if entry.event is Event.SEAT:
            there[entry.seat] = entry.text in ("back", "taken")
        elif entry.event is Event.MOVE and entry.by in [*Level] and there[entry.seat]:
            return True
    return False
