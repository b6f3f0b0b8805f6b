"""All that can be done at a night with real cards, and who may do it, for both front ends.

Each returns the night once the change is committed, or raises `Refusal`. `number` is how many
rounds had been seated when the button was drawn, so that a second tap does nothing more.
"""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from bot.core.clock import Clock
from bot.core.names import one_line, spelling_of
from bot.core.refusal import Refusal
from bot.core.wording import Typed
from bot.features.nights.in_person import course, names, scores
from bot.features.nights.in_person.scores import Asker, Entry
from bot.features.nights.manager import NightManager
from bot.features.nights.model import Night
from bot.features.nights.rules import entering, rounds, timetable
from bot.features.nights.venue import RoundLength
from bot.gathering.model import Change, Entrant, Presence, Stage
from bot.people.matching import FindMembers, Match, match_names, person_called
from bot.tables.setup import Person
from db.connection import Database
from db.people import Kind, names_in, person, rename
from db.tables import new_game_id

#: How many of a channel's nights say who its regulars are.
RECENT_NIGHTS = 12


class Refused(NamedTuple):
    entry: Entry
    why: Refusal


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
        """All of them or, if they do not fit, none."""
        return await self._organise(night_id, by, partial(entering.add, people=people))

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

    async def seat(self, night_id: int, by: Asker, number: int) -> Night:
        """Seat round `number + 1`. The first starts the night. It may take a second or two."""

        def ready(night: Night) -> Night | None:
            if len(night.rounds) != number:
                return None
            signing_up = night.stage is Stage.SIGN_UP
            return timetable.start(night, self.clock.now()) if signing_up else night

        return await self._seat(night_id, by, ready)

    async def seat_again(self, night_id: int, by: Asker, number: int) -> Night:
        """With whoever is here now, while the round has no score."""

        def ready(night: Night) -> Night:
            rounds.require_round(night, number, playing=True)
            return course.unseated(night)

        return await self._seat(night_id, by, ready)

    async def _seat(
        self, night_id: int, by: Asker, ready: Callable[[Night], Night | None]
    ) -> Night:
        while True:  # Again, if someone came or went during the search.
            seen = await self.nights.get(night_id)
            _require_organiser(seen, by)
            if (night := ready(seen)) is None:
                return seen
            course.require_seatable(night)
            night = await self.nights.next_round(night)
            async with self.db.transaction() as tx:
                night = course.with_games(night, [await new_game_id(tx) for _ in night.sittings])
            if await self._unless_changed(seen, night):
                return night

    async def _unless_changed(self, seen: Night, new: Night) -> bool:
        taken = False

        def change(now: Night) -> Night:
            nonlocal taken
            taken = now == seen
            return new if taken else now

        await self.nights.act(seen.id, change)
        return taken

    async def plan_for_paper(self, night_id: int, by: Asker) -> Night:
        """Settle the rounds to come, so that they are seated as they are printed."""
        while True:
            seen = await self.nights.get(night_id)
            _require_organiser(seen, by)
            course.require_printable(seen)
            night = await asyncio.to_thread(rounds.with_plan, seen, self.nights.around.source)
            if await self._unless_changed(seen, night):
                return night

    async def _in_round(
        self, night_id: int, by: Asker, number: int, change: Callable[[Night, float], Night]
    ) -> Night:
        def checked(night: Night) -> Night:
            rounds.require_round(night, number, playing=True)
            return change(night, self.clock.now())

        return await self._organise(night_id, by, checked)

    async def run_clock(self, night_id: int, by: Asker, number: int) -> Night:
        return await self._in_round(night_id, by, number, course.run_clock)

    async def pause_clock(self, night_id: int, by: Asker, number: int) -> Night:
        return await self._in_round(night_id, by, number, course.pause_clock)

    async def extend_clock(self, night_id: int, by: Asker, number: int) -> Night:
        return await self._in_round(night_id, by, number, course.extend_clock)

    async def go_on_without(self, night_id: int, by: Asker, number: int) -> Night:
        return await self._in_round(night_id, by, number, lambda n, _: scores.go_on_without(n))

    async def finish(self, night_id: int, by: Asker) -> Night:
        return await self._organise(night_id, by, course.finish)

    async def remove_tally(self, night_id: int, by: Asker) -> Night:
        def removed(night: Night) -> Night:
            if not night.tally:
                raise Refusal("There is no tally to remove.")
            return replace(night, tally=(), entrants=(), teams=()).reopened()

        return await self._organise(night_id, by, removed)

    # The scores.

    async def enter(
        self,
        night_id: int,
        by: Asker,
        entry: Entry,
        *,
        sure: bool = False,
        seen: Entry | None = None,
    ) -> Night:
        """May raise `Questioned` or `AlreadyEntered`. The same score twice changes nothing."""
        if not sure:
            before = await self.nights.get(night_id)
            after = scores.enter(before, entry, by, sure=False, seen=seen)
            settled = before.stage is Stage.OVER or before.knockout
            late = scores.find(before, entry.game_id)[2].done
            if settled and late and (changes := await self.nights.consequences(before, after)):
                raise scores.Questioned(" ".join(changes[:8]))
        change = partial(scores.enter, entry=entry, by=by, sure=sure, seen=seen)
        return await self.nights.act(night_id, change, by.name)

    async def enter_round(
        self, night_id: int, by: Asker, entries: Sequence[Entry], *, sure: bool = False
    ) -> tuple[Night, list[Refused]]:
        """One that is refused or questioned does not hold back the others."""
        refused = []

        def change(night: Night) -> Night:
            for entry in entries:
                try:
                    night = scores.enter(night, entry, by, sure=sure)
                except Refusal as why:
                    refused.append(Refused(entry, why))
            return night

        return await self._organise(night_id, by, change), refused

    async def dispute(self, night_id: int, by: Asker, seen: Entry) -> Night:
        return await self.nights.act(night_id, partial(scores.dispute, seen=seen, by=by))

    async def accept(self, night_id: int, by: Asker, seen: Entry) -> Night:
        return await self.nights.act(night_id, partial(scores.accept, seen=seen, by=by))
