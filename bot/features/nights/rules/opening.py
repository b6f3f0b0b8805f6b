"""How a night comes about: by `/night start`, or from an imported tally."""

import zlib
from typing import NamedTuple

from bot.core import times
from bot.core.refusal import Refusal
from bot.features.nights.model import Night, Seeding
from bot.features.nights.rules.timetable import require_suitable
from bot.features.nights.venue import Where
from bot.gathering.model import Entrant, Stage
from bot.gathering.series import PastNight
from euchre.rules import Rules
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


def from_tally(past: PastNight, now: float) -> Night:
    pairs = len(past.people[0]) == 2
    return Night(
        id=0,
        guild_id=past.guild_id,
        channel_id=past.channel_id,
        organiser_id=None,
        rules=Rules(),
        timer=0,
        pace=0,
        opened_at=now,
        format=Format.TEAMS if pairs else Format.PROGRESSIVE,
        length=len(past.lines[0].points),
        byes=True,
        stage=Stage.OVER,
        entrants=tuple(Entrant(*one) for line in past.people for one in line),
        teams=tuple((2 * team, 2 * team + 1) for team in range(len(past.people) * pairs)),
        started_at=past.at,
        where=Where.IN_PERSON,
        loners=any(line.loners for line in past.lines),
        tally=past.lines,
    )
