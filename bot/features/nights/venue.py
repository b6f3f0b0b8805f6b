"""What a night with real cards has that an online one has not. Saved by these names."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.text.words import count


class Where(StrEnum):
    ONLINE = "online"
    IN_PERSON = "in person"


class Unit(StrEnum):
    HANDS = "hands"
    TARGET = "target"
    MINUTES = "minutes"


class RoundLength(NamedTuple):
    unit: Unit
    number: int

    @property
    def each(self) -> str:
        return f"games to {self.number}" if self.unit is Unit.TARGET else f"{self} a round"

    def __str__(self) -> str:
        if self.unit is Unit.TARGET:
            return f"a game to {self.number}"
        return count(self.number, self.unit.removesuffix("s"))


@dataclass(frozen=True, slots=True)
class RoundClock:
    #: Seconds, while it is not running.
    left: float
    ends_at: float | None = None
    started: bool = False

    @property
    def time_is_up(self) -> bool:
        return self.ends_at is None and not self.left
