"""A player's page for a night: it leads to their table, and between rounds has the standings."""

from dataclasses import dataclass, replace

from aiohttp import web

from bot.core.refusal import Refusal
from bot.features.nights import views
from bot.features.nights.manager import NightManager
from bot.features.nights.model import Night
from bot.features.nights.rules import entering
from bot.gathering.manager import GatheringGone
from bot.gathering.model import Presence, Stage
from bot.tables.setup import Status
from bot.web.sign_in import Barred
from bot.web.site import Visit

NOT_IN = "You are not in this night", "To play, follow the organiser's invitation."


def _state(night: Night, player: int) -> str:
    if night.stage is Stage.OVER or night.ending:
        return "The night is over." if night.rounds else "The night was called off."
    if player not in night.present:
        return "You are not being seated."
    if night.checking_in and player not in night.checked_in:
        return "Check in now, or the night starts without you."
    if night.stage is Stage.SIGN_UP:
        check_in = "Come back a few minutes before it starts, to check in. "
        return f"You are in. {check_in * bool(night.timetable and not night.checking_in)}{_WAIT}"
    if night.paused:
        return f"The organiser has paused the night. {_WAIT}"
    if night.unfinished:
        return f"{night.round_name(len(night.rounds))} is still being played. {_WAIT}"
    return f"The next round starts soon. {_WAIT}"


_WAIT = "Keep this page open, and it takes you to your table."


@dataclass(eq=False)
class PlayerPage:
    nights: NightManager

    async def _own(self, visit: Visit) -> tuple[Night, int]:
        try:
            night = await self.nights.get(int(visit["night"]))
        except GatheringGone:
            raise Barred(*NOT_IN) from None
        player = night.player(visit.user_id)
        if player is None or night.entrants[player].presence is Presence.REMOVED:
            raise Barred(*NOT_IN)
        return night, player

    async def show(self, visit: Visit) -> web.Response:
        night, player = await self._own(visit)
        for table in await self.nights.around.tables.views_of(visit.user_id):
            own = table.owner and (table.owner.kind, table.owner.id) == (night.noun, night.id)
            if own and table.seat is not None and table.status is Status.PLAYING:
                return visit.go(f"?table={table.id}")
        is_open, present = night.stage is not Stage.OVER, player in night.present
        others = {n: night.entrants[n].name for n in night.present if n != player}
        return visit.show(
            "night.html",
            title=views.TITLE,
            about=views.about(night),
            state=_state(night, player),
            is_open=is_open,
            present=present,
            check_in=night.checking_in and player not in night.checked_in,
            partners=others if night.in_teams and night.stage is Stage.SIGN_UP else {},
            wish=night.player(night.entrants[player].wish),
            lines=views.standings(night) if night.rounds else [],
            own=night.entry_of(player),
            names=[night.entrants[n].name for n in night.present],
        )

    async def act(self, visit: Visit) -> web.Response:
        night, player = await self._own(visit)
        entrant = replace(night.entrants[player], presence=Presence.HERE)

        def change(now: Night) -> Night:
            match visit.form.get("do"):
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

        night = await self.nights.act(night.id, change)
        return visit.go("me" if night.player(entrant.user_id) is None else f"night/{night.id}")
