"""The computer players' levels."""

from enum import StrEnum


class Level(StrEnum):
    BEGINNER = "beginner"
    CLUB = "club"
    EXPERT = "expert"
