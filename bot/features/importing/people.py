"""Who the names in a file are. Only an exact match is taken for granted; a near one is offered."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rapidfuzz import fuzz, process

from bot.features.importing.reading.model import PastGame
from bot.features.importing.reading.names import spelling_of
from db.imports import Named
from db.people import account_of

SUGGESTIONS = 3
#: Out of 100. "Bobby" is near enough to "Bob", and "Jon" to "John", but not "Ann" to "Dan".
NEAR = 75


class Member(NamedTuple):
    user_id: int
    #: The one that the server shows comes first.
    names: Sequence[str]


@dataclass
class Person:
    """One of the file's names."""

    name: str
    games: int
    #: None stays a name, as a new guest.
    match: Named | None = None
    #: Matched, or answered by the manager.
    settled: bool = False
    suggestions: Sequence[Named] = ()

    @property
    def is_member(self) -> bool:
        return self.match is not None and account_of(self.match.user_id) is not None


def people_in(games: Iterable[PastGame]) -> dict[str, Person]:
    """By `Player.who`, those with the most games first. An export's ids need no matching."""
    written: dict[str, Counter[str]] = defaultdict(Counter)
    latest = {}
    for game in games:
        for player in game.players:
            if player.who:
                written[player.who][player.name] += 1
                latest[player.who] = player.name
    people = {}
    for who, names in sorted(written.items(), key=lambda item: -item[1].total()):
        people[who] = Person(names.most_common(1)[0][0], names.total())
        if who.startswith("#"):
            people[who] = Person(latest[who], names.total(), Named(int(who[1:]), latest[who]), True)
    return people


def match_remembered(
    people: Mapping[str, Person], matches: Mapping[str, int], players: Iterable[Named]
) -> None:
    """As an earlier import had them."""
    names = dict(players)
    for who, person in people.items():
        if not person.settled and (user_id := matches.get(who)):
            person.match, person.settled = Named(user_id, names.get(user_id, person.name)), True


def match_by_name(people: Mapping[str, Person], members: Sequence[Member]) -> None:
    """Where one user is listed twice, the later entry has their current name."""
    named = {member.user_id: Named(member.user_id, member.names[0]) for member in members}
    known: dict[str, set[int]] = defaultdict(set)
    for member in members:
        for name in member.names:
            known[spelling_of(name)].add(member.user_id)
    for who, person in people.items():
        if not person.settled and len(exact := known.get(who, set())) == 1:
            person.match, person.settled = named[min(exact)], True
    spellings = list(known)
    for who, person in people.items():
        if not person.settled:
            near = process.extract(who, spellings, scorer=fuzz.WRatio, score_cutoff=NEAR)
            users = dict.fromkeys(user for one, _, _ in near for user in sorted(known[one]))
            person.suggestions = [named[user] for user in users][:SUGGESTIONS]
