"""A player's page for a night, with the standings. Online it leads to their table. With real cards
it says where that is, and takes the score."""

from dataclasses import dataclass, replace

from aiohttp import web

from bot.core.refusal import Refusal
from bot.features.nights import views
from bot.features.nights.in_person.scores import Asker, Entry
from bot.features.nights.in_person.views import own_tables, why_no_table
from bot.features.nights.links import NightLinks, Role
from bot.features.nights.model import Night
from bot.features.nights.pages import scores
from bot.features.nights.pages.live import heading, live, standings
from bot.features.nights.pages.passes import pass_holder
from bot.features.nights.room import InPerson
from bot.features.nights.rules import entering
from bot.gathering.manager import GatheringGone
from bot.gathering.model import Presence, Stage
from bot.tables.setup import Status
from bot.web.sign_in import Barred
from bot.web.site import Visit
from db.people import account_of

NOT_IN = (
    "You are not in this night",
    "To play, follow the organiser's link, or scan the code.",
)


def _state(night: Night, player: int) -> str:
    if night.stage is Stage.OVER or night.ending:
        return "The night is over." if night.rounds else "The night was called off."
    if player not in night.present:
        return "You are not being seated."
    if night.checking_in and player not in night.checked_in:
        return "Check in now, or the night starts without you."
    if night.in_person and not night.rounds:
        return "You are in. Your table will show here."
    if night.in_person:
        return why_no_table(night, player) or heading(night).state
    if night.stage is Stage.SIGN_UP:
        check_in = "Come back a few minutes before it starts, to check in. "
        return f"You are in. {check_in * bool(night.timetable and not night.checking_in)}{_WAIT}"
    if night.paused:
        return f"The organiser has paused the night. {_WAIT}"
    if night.unfinished:
        return f"{night.round_name(len(night.rounds))} is still being played. {_WAIT}"
    return f"The next round starts soon. {_WAIT}"


_WAIT = "Keep this page open, and it takes you to your table."


def _only_picked(visit: Visit, user_id: int) -> bool:
    """This phone picked the name from a list, so it may be anyone's."""
    return not (account_of(user_id) or (visit.visitor and visit.user_id == user_id))


@dataclass(eq=False)
class PlayerPage:
    room: InPerson
    links: NightLinks

    async def _own(self, visit: Visit) -> tuple[Night, int]:
        try:
            night = await self.room.nights.get(int(visit["night"]))
        except GatheringGone:
            raise Barred(*NOT_IN) from None
        holder = await pass_holder(self.links, visit, Role.PLAYER, night.id)
        if night.in_person:
            player = night.player(holder or (visit.visitor and visit.user_id))
        else:
            player = night.player(visit.user_id)
        if player is None or night.entrants[player].presence is Presence.REMOVED:
            raise Barred(*NOT_IN)
        if not await self.links.still_may(Role.PLAYER, night, night.entrants[player].user_id):
            raise Barred(NOT_IN[0], "You are no longer in its server.")
        return night, player

    async def show(self, visit: Visit) -> web.Response:
        night, player = await self._own(visit)
        me = night.entrants[player]
        for table in await self.room.nights.around.tables.views_of(me.user_id):
            own = table.owner and (table.owner.kind, table.owner.id) == (night.noun, night.id)
            if own and table.seat is not None and table.status is Status.PLAYING:
                return visit.go(f"?table={table.id}")
        is_open, present = night.stage is not Stage.OVER, player in night.present
        others = {n: night.entrants[n].name for n in night.present if n != player}
        decides = is_open and not _only_picked(visit, me.user_id)
        page = visit.show(
            "night.html",
            title=heading(night).title if night.in_person else views.TITLE,
            heading=heading(night),
            name=me.name,
            in_person=night.in_person,
            signed_in=visit.visitor and visit.user_id == me.user_id,
            tables=own_tables(night, Asker(me.user_id, me.name)) if night.in_person else [],
            playing=is_open and len(night.rounds),
            loners=night.loners,
            about=views.about(night),
            state=_state(night, player),
            decides=decides,
            present=present,
            check_in=present and player not in night.here,
            partners=others if decides and night.in_teams and night.stage is Stage.SIGN_UP else {},
            wish=night.player(night.entrants[player].wish),
            lines=standings(night),
            own=night.ranked_as(player),
            names=[night.entrants[n].name for n in night.present],
        )
        return live(visit, page, self.room.clock.now())

    async def act(self, visit: Visit) -> web.Response:
        night, player = await self._own(visit)
        entrant = replace(night.entrants[player], presence=Presence.HERE)
        by, back = Asker(entrant.user_id, entrant.name), visit.go(f"night/{night.id}")
        match do := visit.form.get("do"):
            case "score":
                unsaved = await scores.save(self.room, visit, night.id, by)
                return back if unsaved is None else unsaved
            case "dispute" | "accept":
                answer = self.room.dispute if do == "dispute" else self.room.accept
                await answer(night.id, by, Entry.unpacked(visit.form.get("seen", "")))
                return back

        def change(now: Night) -> Night:
            checks_in = do == "join" and now.player(by.id) in now.present
            if _only_picked(visit, by.id) and not checks_in:
                raise Refusal("To come, go or change partners, ask the organiser.")
            match do:
                case "join":
                    return entering.join(now, entrant)
                case "leave":
                    return entering.leave(now, entrant.user_id)
                case "partner":
                    # By name too, since a player's number changes when someone leaves the sign-up.
                    ids = {f"{n} {e.name}": e.user_id for n, e in enumerate(now.entrants)}
                    if (chosen := visit.form.get("partner", "")) in {"", *ids}:
                        return entering.choose_partner(now, entrant, ids.get(chosen))
            raise Refusal("The night has changed. Go back, and try again.")

        night = await self.room.nights.act(night.id, change)
        gone = night.player(entrant.user_id) is None
        return visit.go("me") if gone and not night.in_person else back
