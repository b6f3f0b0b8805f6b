"""Who typed names are. Only an exact match is taken for granted; a near one is offered."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from rapidfuzz import fuzz, process

from bot.core.names import one_line, spelling_of
from bot.core.refusal import Refusal
from bot.core.wording import Typed
from bot.tables.setup import Person
from db import imports
from db.connection import Database, Reader
from db.imports import Named
from db.people import Kind, account_of, named, names_in, person

LONGEST_NAME = 32
SUGGESTIONS = 3


#: Out of 100. "Bobby" is near enough to "Bob", and "Jon" to "John", but not "Ann" to "Dan".
NEAR = 75


class Member(NamedTuple):
    user_id: int
    #: The one that the server shows comes first.
    names: Sequence[str]


#: From names, the members whom they could be.
FindMembers: TypeAlias = Callable[[Sequence[str]], Awaitable[list[Member]]]


@dataclass
class TypedName:
    """One of the names in a file or a list."""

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


def match_remembered(
    people: Mapping[str, TypedName], matches: Mapping[str, int], players: Iterable[Named]
) -> None:
    """As an earlier import had them."""
    names = dict(players)
    for who, typed in people.items():
        if not typed.settled and (user_id := matches.get(who)):
            typed.match, typed.settled = Named(user_id, names.get(user_id, typed.name)), True


def match_by_name(people: Mapping[str, TypedName], members: Sequence[Member]) -> None:
    """Where one user is listed twice, the later entry has their current name."""
    as_named = {member.user_id: Named(member.user_id, member.names[0]) for member in members}
    known: dict[str, set[int]] = defaultdict(set)
    for member in members:
        for name in member.names:
            known[spelling_of(name)].add(member.user_id)
    for who, typed in people.items():
        if not typed.settled and len(exact := known.get(who, set())) == 1:
            typed.match, typed.settled = as_named[min(exact)], True
    spellings = list(known)
    for who, typed in people.items():
        if not typed.settled:
            near = process.extract(who, spellings, scorer=fuzz.WRatio, score_cutoff=NEAR)
            users = dict.fromkeys(user for one, _, _ in near for user in sorted(known[one]))
            typed.suggestions = [as_named[user] for user in users][:SUGGESTIONS]


async def identify(
    db: Reader,
    guild_id: int,
    people: Mapping[str, TypedName],
    find_members: FindMembers,
    others: Iterable[Person] = (),
) -> None:
    """`people` are by their spelling. `others` are known here, but may not have played yet."""
    names = [Named(*one) for one in others]
    names += [Named(one.id, one.name) for one in await names_in(db, guild_id)]
    players = [*names, *await imports.players_of(db, guild_id)]
    match_remembered(people, await imports.matches_of(db, guild_id), players)
    members = [Member(user_id, [name]) for user_id, name in players]
    members += await find_members([one.name for one in people.values() if not one.settled])
    await asyncio.to_thread(match_by_name, people, members)


class Match(NamedTuple):
    #: With an id of 0, someone new.
    person: Person
    #: Whom it may be instead. If there are any, ask.
    likely: Sequence[Person] = ()


async def match_names(
    db: Reader,
    guild_id: int,
    names: Sequence[str],
    find_members: FindMembers,
    regulars: Sequence[Person] = (),
) -> list[Match]:
    """A regular's name is theirs, even if someone else in the server has it too."""
    people = {spelling_of(name): TypedName(one_line(name)[:LONGEST_NAME], 0) for name in names}
    match_by_name(people, [Member(one.id, [one.name]) for one in regulars])
    await identify(db, guild_id, people, find_members, regulars)
    taken = {one.match.user_id for one in people.values() if one.match}
    return [
        Match(Person(*one.match))
        if (one := people[spelling_of(name)]).match
        else Match(Person(0, one.name), [Person(*s) for s in one.suggestions if s[0] not in taken])
        for name in names
    ]


async def person_called(db: Database, guild_id: int, chosen: Person) -> Person:
    """Someone new becomes a name in that server. Anyone else must still be there."""
    if not chosen.id:
        async with db.transaction(quick=True) as tx:
            return chosen._replace(id=await named(tx, guild_id, chosen.name))
    if (await person(db, chosen.id)).kind in (Kind.ERASED, Kind.LINKED):
        raise Refusal(Typed(chosen.name), " has since been linked to a member, or deleted.")
    return chosen
