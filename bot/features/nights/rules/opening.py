"""What an organiser asks for with `/night start`."""

import zlib
from typing import NamedTuple

from bot.core import times
from bot.core.refusal import Refusal
from bot.features.nights.model import Seeding
from bot.features.nights.rules.timetable import require_suitable
from bot.features.nights.venue import Where
from euchre.tournaments.formats import Format

WEEKS = {None: 0, "weekly": 1, "every two weeks": 2}


class Request(NamedTuple):
    """Short enough for a button's id, which carries it over a question about the time."""

    format: Format
    length: int
    byes: int
    every: int
    best_of: int
    seeding: Seeding
    #: `digest` of its name, or 0.
    preset: int
    where: Where = Where.ONLINE

    def packed(self) -> str:
        return ".".join(map(str, self))

    @classmethod
    def unpacked(cls, packed: str) -> "Request":
        format, length, byes, every, best_of, seeding, preset, *where = packed.split(".")
        numbers = int(length), int(byes), int(every), int(best_of)
        return cls(Format(format), *numbers, Seeding(seeding), int(preset), *map(Where, where))


def digest(preset: str) -> int:
    return zlib.crc32(preset.encode()) or 1


def request(
    kind: Format,
    length: int | None,
    preset: str | None,
    byes: bool,
    when: str | None,
    repeat: str | None,
    best_of: int | None,
    seeding: str | None,
    where: Where,
) -> Request:
    require_suitable(kind, where)
    if repeat and when is None:
        raise Refusal("A night that repeats needs “when”, such as “thursday 7pm”.")
    said = times.repeats(when or "")
    if repeat and said > WEEKS[repeat]:
        raise Refusal("That time says every two weeks, but the repeat option says weekly.")
    if kind is Format.KNOCKOUT and length:
        raise Refusal("A knockout takes no “rounds”: it runs until one pair is left.")
    if kind is not Format.KNOCKOUT and (best_of or seeding):
        raise Refusal("“best_of” and “seeding” are for the “knockout” format.")
    every, seeded = WEEKS[repeat] or said, Seeding(seeding or Seeding.RATING)
    named = digest(preset) if preset else 0
    return Request(kind, length or 0, int(byes), every, best_of or 1, seeded, named, where)
