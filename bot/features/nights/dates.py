"""When a night is held, and how one date differs from the rest. Saved by these names."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum

from bot.features.nights.venue import Where


class Step(StrEnum):
    ANNOUNCED = "announced"
    REMINDED = "reminded"
    CHECK_IN = "check-in"


class Closing(StrEnum):
    """Why a night with a time set was never played."""

    SKIPPED = "skipped"
    TOO_FEW = "too few"
    #: The bot was down at the hour.
    MISSED = "missed"
    #: Only its organiser can start a night with real cards.
    NOT_STARTED = "not started"


@dataclass(frozen=True, slots=True)
class Departure:
    """How one date of a repeating night differs from the rest. Each default means "as usual"."""

    day: date
    skipped: bool = False
    where: Where | None = None


@dataclass(frozen=True, slots=True)
class Timetable:
    starts_at: float
    zone: str
    #: What the zone's clocks read at this night's usual time, even if it has been moved.
    usual: datetime
    #: In weeks. 0 for a night that does not repeat.
    every: int = 0
    #: The rounds that were asked for, which the nights after this one ask for too.
    length: int = 0
    step: Step = Step.ANNOUNCED
    #: That step was taken without a ping.
    quiet: bool = False
    #: It has been put back, because the bot was away during the check-in, and when it last was.
    delayed: bool = False
    delayed_at: float = 0.0
    #: Its entry in the server's Events list, and the start that the entry shows.
    listing_id: int | None = None
    listed_for: float | None = None
    #: Discord would not list it at this time.
    unlisted: bool = False
    #: In order, from this night's usual date on.
    departures: tuple[Departure, ...] = ()
    #: Where it is usually played.
    where: Where = Where.ONLINE

    def departure(self, day: date) -> Departure:
        return next((one for one in self.departures if one.day == day), Departure(day))
