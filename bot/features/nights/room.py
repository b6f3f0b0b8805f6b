"""All that can be done at a night with real cards, and who may do it, for both front ends.

Each returns the night once the change is committed, or raises `Refusal`.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from bot.core.clock import Clock
from bot.core.names import one_line, spelling_of
from bot.core.refusal import Refusal
from bot.core.wording import Typed
from bot.features.nights.in_person import course, names, scores
from bot.features.nights.in_person.course import Action
from bot.features.nights.in_person.scores import Asker, Entry
from bot.features.nights.manager import NightManager
from bot.features.nights.model import Night
from bot.features.nights.rules import entering, rounds
from bot.features.nights.venue import RoundLength
from bot.gathering.model import Change, Entrant, Presence, Stage
from bot.people.matching import FindMembers, Match, match_names, person_called
from bot.tables.setup import Person
from db.connection import Database
from db.pairs import pair_of
from db.people import Kind, names_in, person, rename
from db.tables import new_game_id

#: How many of a channel's nights say who its regulars are.
RECENT_NIGHTS = 12


class _Overtaken(Exception):
    pass


def _require_organiser(night: Night, by: Asker) -> None:
    if not by.organiser:
        raise Refusal("Only the organiser can do that.")
    if not night.in_person:
        raise Refusal("This night is played online.")


@dataclass(eq=False)
class InPerson:
    db: Database
    clock: Clock
    nights: NightManager

    async def _organise(self, night_id: int, by: Asker, change: Change[Night]) -> Night:
        _require_organiser(await self.nights.get(night_id), by)
        return await self.nights.act(night_id, change, by.name)

    # Who is here.

    async def regulars(self, night: Night) -> list[Person]:
        """Those of the channel's last nights, latest first, then the server's other names."""
        own = {one.id: one.name for one in await names_in(self.db, night.guild_id)}
        found: dict[int, str] = {}
        seen = 0
        async for one in self.nights.held_in(night.guild_id, night.channel_id):
            for entrant in one.entrants:
                if not entrant.erased:
                    found.setdefault(entrant.user_id, own.get(entrant.user_id, entrant.name))
            if (seen := seen + 1) > RECENT_NIGHTS:
                break
        for user_id in found.keys() - own.keys():
            if (await person(self.db, user_id)).kind is not Kind.MEMBER:
                del found[user_id]
        return [Person(*one) for one in (found | own).items()]

    async def arrive(self, night_id: int, who: Person) -> Night:
        """Someone in the room checks themself in."""
        return await self.nights.act(night_id, partial(entering.arrive, who=who))

    async def add(self, night_id: int, by: Asker, people: Sequence[Person]) -> Night:
        """All of them or, if they do not fit, none. Each asks for their usual partner."""
        night = await self.nights.get(night_id)
        new = (one.id for one in people if night.in_teams and night.player(one.id) is None)
        usual = {one: pair for one in new if (pair := await pair_of(self.db, night.guild_id, one))}

        def added(now: Night) -> Night:
            now = entering.add(now, people)
            for one in now.entrants:
                if pair := usual.get(one.user_id):
                    now = now.with_entrant(replace(one, wish=pair.partner_id, pair_name=pair.name))
            return now

        return await self._organise(night_id, by, added)

    async def match(self, night: Night, names: Sequence[str], find: FindMembers) -> list[Match]:
        known = {one.user_id: one.name for one in night.entrants if not one.erased}
        known |= dict(await self.regulars(night))
        people = [Person(*one) for one in known.items()]
        return await match_names(self.db, night.guild_id, names, find, people)

    async def paste(self, night_id: int, by: Asker, typed: str, find: FindMembers) -> Night:
        """A name that is nearly someone's waits in `unsure`, for an `answer`."""
        night = await self.nights.get(night_id)
        _require_organiser(night, by)
        lines = names.read(night, typed)
        listed = [name for line in lines for name in line]
        known = {
            name: await person_called(self.db, night.guild_id, match.person)
            for name, match in zip(listed, await self.match(night, listed, find), strict=True)
            if not match.likely
        }
        return await self._organise(night_id, by, partial(names.listed, lines=lines, known=known))

    async def answer(self, night_id: int, by: Asker, known: Mapping[str, Person | None]) -> Night:
        return await self._organise(night_id, by, partial(names.answered, known=known))

    async def take_out(self, night_id: int, by: Asker, user_id: int) -> Night:
        """They have gone home, and may come back."""

        def gone(night: Night) -> Night:
            entering.present_player(night, user_id, "They are")
            return entering.leave(night, user_id)

        return await self._organise(night_id, by, gone)

    async def stand_in(self, night_id: int, by: Asker, user_id: int, newcomer: Person) -> Night:
        change = partial(entering.substitute, user_id=user_id, newcomer=Entrant(*newcomer), by=0)
        return await self._organise(night_id, by, change)

    async def rename(self, night_id: int, by: Asker, user_id: int, typed: str) -> Night:
        """Of someone who is only a name, wherever they have played."""
        night, name = await self.nights.get(night_id), one_line(typed)
        _require_organiser(night, by)
        if night.player(user_id) is None or (await person(self.db, user_id)).kind is not Kind.NAME:
            raise Refusal("Only a name that an organiser typed or admitted can be corrected.")
        if not spelling_of(name):
            raise Refusal("Type their name.")
        others = (one.name for one in await self.regulars(night) if one.id != user_id)
        if spelling_of(name) in map(spelling_of, others):
            raise Refusal(Typed(name), " is someone else here. Add an initial to tell them apart.")
        await self.nights.link(user_id, Person(user_id, name))
        async with self.db.transaction() as tx:
            await rename(tx, night.guild_id, user_id, name)
        return await self.nights.get(night_id)

    async def pair(self, night_id: int, by: Asker, one: int, other: int) -> Night:
        def paired(night: Night) -> Night:
            both = (entering.present_player(night, user, "They are") for user in (one, other))
            a, b = (replace(night.entrants[p], presence=Presence.HERE) for p in both)
            return entering.set_pair(night, a, b)

        return await self._organise(night_id, by, paired)

    # The rounds.

    async def set_length(self, night_id: int, by: Asker, length: RoundLength) -> Night:
        def change(night: Night) -> Night:
            night.require(Stage.SIGN_UP, Stage.PLAYING)
            return course.with_length(night, length)

        return await self._organise(night_id, by, change)

    async def count_loners(self, night_id: int, by: Asker, counted: bool) -> Night:
        return await self._organise(night_id, by, lambda now: replace(now, loners=counted))

    async def do(self, night_id: int, by: Asker, action: Action, number: int) -> Night:
        """`number` is how many rounds had been seated when the button was drawn. Seating may take
        a second or two."""
        act = partial(course.act, action=action, number=number, now=self.clock.now())

        async def seated(night: Night) -> Night:
            if action is Action.SEAT and len(night.rounds) != number:
                return night  # A second tap.
            course.require_seatable(night := act(night))
            night = await self.nights.next_round(night)
            async with self.db.transaction() as tx:
                return course.with_games(night, [await new_game_id(tx) for _ in night.sittings])

        if action in (Action.SEAT, Action.SEAT_AGAIN):
            return await self._search(night_id, by, seated)
        return await self._organise(night_id, by, act)

    async def plan_for_paper(self, night_id: int, by: Asker) -> Night:
        """Settle the rounds to come, so that they are seated as they are printed."""

        async def planned(night: Night) -> Night:
            course.require_printable(night)
            return await asyncio.to_thread(rounds.with_plan, night, self.nights.around.source)

        return await self._search(night_id, by, planned)

    async def _search(
        self, night_id: int, by: Asker, search: Callable[[Night], Awaitable[Night]]
    ) -> Night:
        """Again, if someone came or went meanwhile."""

        def take(seen: Night, found: Night, now: Night) -> Night:
            if now != seen:
                raise _Overtaken
            return found

        while True:
            _require_organiser(seen := await self.nights.get(night_id), by)
            with suppress(_Overtaken):
                return await self.nights.act(night_id, partial(take, seen, await search(seen)))

    async def remove_tally(self, night_id: int, by: Asker) -> Night:
        def removed(night: Night) -> Night:
            if not night.tally:
                raise Refusal("There is no tally to remove.")
            return replace(night, tally=(), entrants=(), teams=()).reopened()

        return await self._organise(night_id, by, removed)

    # The scores.

    async def enter(
        self, night_id: int, by: Asker, entries: Mapping[Entry, str], *, sure: bool = False
    ) -> tuple[Night, dict[Entry, Refusal]]:
        """Each with the figures that were on show. One that is refused or `Questioned` does not
        hold back the others, and the same score twice changes nothing."""
        before, refused = await self.nights.get(night_id), {}
        effects = {entry: await self._effects(before, entry, by) for entry in entries}

        def change(night: Night) -> Night:
            for one, seen in entries.items():
                try:
                    night = scores.enter(night, one, by, sure=sure, seen=seen, effects=effects[one])
                except Refusal as why:
                    refused[one] = why
            return night

        return await self.nights.act(night_id, change, by.name), refused

    async def _effects(self, night: Night, entry: Entry, by: Asker) -> list[str]:
        """What a late score would do to a podium or a bracket."""
        with suppress(Refusal):
            sitting = scores.find(night, entry.game_id)[2]
            if sitting.done and (night.stage is Stage.OVER or night.knockout):
                seen = (scores.entry_at(sitting) or entry).figures
                after = scores.enter(night, entry, by, sure=True, seen=seen)
                return (await self.nights.consequences(night, after))[:8]
        return []

    async def dispute(self, night_id: int, by: Asker, seen: Entry) -> Night:
        return await self.nights.act(night_id, partial(scores.dispute, seen=seen, by=by))

    async def accept(self, night_id: int, by: Asker, seen: Entry) -> Night:
        return await self.nights.act(night_id, partial(scores.accept, seen=seen, by=by))
