"""A pasted list: who it names, and those about whom the organiser has yet to be asked."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.core.name_list import read_names
from bot.core.names import spelling_of
from bot.core.refusal import Refusal
from bot.core.wording import Typed
from bot.features.nights.model import Night
from bot.features.nights.rules import entering
from bot.gathering.model import Stage, as_pair
from bot.people.matching import LONGEST_NAME
from bot.tables.setup import Person
from euchre.tournaments.charts import MOST_PLAYERS

_BETWEEN_PARTNERS = re.compile(r"\s*[&+/]\s*|\s+and\s+")


def read(night: Night, typed: str) -> list[tuple[str, ...]]:
    """Each line's one name, or with fixed partners its two."""
    lines = [tuple(filter(None, _BETWEEN_PARTNERS.split(one))) for one in read_names(typed)]
    for line in lines:
        if len(line) > 2 and night.in_teams:
            raise Refusal(Typed(" & ".join(line)), " is more than a pair. Nobody was added.")
    names = [name for line in lines for name in line]
    if not 0 < len(names) <= MOST_PLAYERS:
        raise Refusal(f"That is {len(names)} names, and a night seats 4 to {MOST_PLAYERS}.")
    for at, name in enumerate(names):
        if len(name) > LONGEST_NAME:
            raise Refusal(Typed(name), f" is over {LONGEST_NAME} letters long. Nobody was added.")
        if spelling_of(name) in map(spelling_of, names[:at]):
            raise Refusal(Typed(name), " is listed twice. Add an initial to tell two people apart.")
    return lines if night.in_teams else [(name,) for name in names]


def listed(night: Night, lines: Sequence[tuple[str, ...]], known: Mapping[str, Person]) -> Night:
    night.require(Stage.SIGN_UP, Stage.PLAYING)
    return answered(replace(night, unsure=(*night.unsure, *lines)[-MOST_PLAYERS:]), known)


def answered(night: Night, known: Mapping[str, Person | None]) -> Night:
    """None leaves that name out. Two on one line become partners once both are known."""
    waiting = []
    for line in night.unsure:
        kept = [one for one in line if not (one in known and known[str(one)] is None)]
        found = {one: who for one in kept if isinstance(one, str) and (who := known.get(one))}
        night = entering.add(night, list(found.values()))
        now = tuple(found[one].id if isinstance(one, str) and one in found else one for one in kept)
        players = {night.player(one) for one in now if isinstance(one, int)}
        if any(isinstance(one, str) for one in now):
            waiting.append(now)
        elif len(both := [night.entrants[p] for p in night.present if p in players]) == 2:
            one, other = as_pair(both[0], both[1])
            night = night.with_entrant(one).with_entrant(other)
    return replace(night, unsure=tuple(waiting))
