"""The organiser's page for a night with real cards."""

from collections.abc import Callable
from dataclasses import dataclass

from aiohttp import web

from bot.core.names import alphabetical
from bot.core.refusal import Refusal
from bot.features.nights.in_person import views
from bot.features.nights.in_person.course import Action
from bot.features.nights.in_person.scores import Asker, Entry
from bot.features.nights.links import NightLinks, Role
from bot.features.nights.model import Night
from bot.features.nights.pages import scores
from bot.features.nights.pages.live import heading, live, standings
from bot.features.nights.pages.passes import pass_holder
from bot.features.nights.room import InPerson
from bot.gathering.model import Entrant, Presence, Stage
from bot.people.matching import FindMembers, person_called
from bot.tables.setup import Person
from bot.web.sign_in import Barred
from bot.web.site import Visit
from db.people import account_of


def _roster(night: Night) -> dict[str, Entrant]:
    """A member's id is for no page, and a player's number changes if someone leaves the sign-up."""
    named = sorted(enumerate(night.entrants), key=lambda each: alphabetical(each[1].name))
    return {f"{player} {entrant.name}": entrant for player, entrant in named}


@dataclass(eq=False)
class OrganiserPage:
    room: InPerson
    links: NightLinks
    #: By server.
    finder: Callable[[int], FindMembers]

    async def _own(self, visit: Visit) -> tuple[Night, Asker]:
        night_id = int(visit["night"])
        if user_id := await pass_holder(self.links, visit, Role.ORGANISER, night_id):
            night = await self.room.nights.get(night_id)
            acting = bool(visit.form)
            if night.in_person and await self.links.still_may(
                Role.ORGANISER, night, user_id, acting
            ):
                return night, Asker(user_id, "The organiser", organiser=True)
        raise Barred("This is the organiser's page", "Get a link from /night manage in Discord.")

    async def show(self, visit: Visit) -> web.Response:
        night, by = await self._own(visit)
        numbers = [str(number + 1) for number in range(len(night.rounds))]
        tab = visit.request.query.get("show", "")
        if tab not in (*numbers, "people", "standings"):
            tab = numbers[-1] if numbers else "people"
        roster = _roster(night) if tab == "people" else {}
        picked = await self.links.picked(night) if roster else set()
        page = visit.show(
            "organiser.html",
            heading=heading(night),
            night_id=night.id,
            is_open=night.stage is not Stage.OVER,
            step=views.next_step(night),
            offers=views.controls(night),
            numbers=numbers,
            unsure=night.unsure_names,
            tab=tab,
            tables=views.tables(night, int(tab) - 1, by) if tab in numbers else [],
            missing=[index + 1 for index, _ in night.unfinished],
            may_unseat=night.may_unseat,
            disputed=views.disputed(night, by),
            warnings=views.warnings(night),
            loners=night.loners,
            lines=standings(night),
            people=[
                (key, one.name, one.presence is Presence.HERE, one.user_id in picked)
                for key, one in roster.items()
            ],
            expected=[e.name for e in roster.values() if night.checking_in and not e.checked_in],
        )
        return live(visit, page, self.room.clock.now())

    async def act(self, visit: Visit) -> web.Response:
        night, by = await self._own(visit)
        room, form = self.room, visit.form
        who = _roster(night).get(form.get("who", ""))
        match form.get("do", ""):
            case do if do in tuple(Action) and form.get("round") == str(len(night.rounds)):
                await room.do(night.id, by, Action(do), len(night.rounds))
            case "score":
                if (unsaved := await scores.save(room, visit, night.id, by)) is not None:
                    return unsaved
            case "accept":
                await room.accept(night.id, by, Entry.unpacked(form.get("seen", "")))
            case "free" if who and not account_of(who.user_id):
                await self.links.free_name(night, who.user_id)
            case "out" if who:
                await room.take_out(night.id, by, who.user_id)
            case "in" if who:
                await room.add(night.id, by, [Person(who.user_id, who.name)])
            case "add":
                typed, find = form.get("names", ""), self.finder(night.guild_id)
                night = await room.paste(night.id, by, typed, find)
                return await self._ask_who(visit, night, by)
            case "who":
                return await self._ask_who(visit, night, by)
            case _:
                raise Refusal("The night has moved on. Look at it again.")
        return visit.go(f"night/{night.id}/organiser")

    async def _ask_who(self, visit: Visit, night: Night, by: Asker) -> web.Response:
        """Takes any answer about a name that is nearly someone's, and asks about the next."""
        for name in night.unsure_names:
            (match,) = await self.room.match(night, [name], self.finder(night.guild_id))
            likely = {f"{at} {one.name}": one for at, one in enumerate(match.likely)}
            offered = likely | {"new": Person(0, name), "out": None}
            if visit.form.get("name") != name or visit.form.get("is") not in offered:
                return visit.show("who_is.html", 409, name=name, likely=likely)
            who = offered[visit.form["is"]]
            who = who and await person_called(self.room.db, night.guild_id, who)
            night = await self.room.answer(night.id, by, {name: who})
        return visit.go(f"night/{night.id}/organiser")
