"""The secrets that open a night's pages. None is a sign-in: each opens one page of one night."""

from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from cachetools import LRUCache

from bot.core.clock import Clock
from bot.core.refusal import Refusal
from bot.core.throttle import Throttle
from bot.features.nights.model import Night
from bot.gathering.model import Stage
from bot.people.invitations import Invitations
from bot.web import limits
from bot.web.clubs import in_time
from bot.web.server import WebServer
from db.connection import Reader
from db.invitations import made_by
from db.people import account_of
from db.settings import guild_settings
from euchre.scorebook.results import NIGHT

WALL = "wall"
#: As long as a sign-up can stay open, so that a link made early does not run out in mid-evening.
WALL_LIFE = 14 * 86_400


class Role(StrEnum):
    """What a pass is for. A person has one for each at most, which lasts a day."""

    PLAYER = "player"
    ORGANISER = "organiser"

    def at(self, night_id: int) -> str:
        return f"{self}:{night_id}"


class WallLinks(NamedTuple):
    """Each is empty unless it is open."""

    wall: str
    #: What the QR code holds.
    door: str


@dataclass(eq=False)
class NightLinks:
    db: Reader
    invitations: Invitations
    clock: Clock
    #: None if the card table is off.
    server: WebServer | None
    #: Asks Discord whether a member may still see a night, or with True run it.
    ask: Callable[[Night, int, bool], Coroutine[Any, Any, bool]]
    throttle: Throttle
    #: By kind of pass and member: what Discord last said, and when to ask again.
    _answers: LRUCache[tuple[str, int], tuple[bool, float]] = field(
        default_factory=lambda: LRUCache(limits.PAGES)
    )

    def _web(self) -> WebServer:
        if self.server is None:
            raise Refusal(
                "That needs the card table in the browser, which is off. Whoever runs this bot can "
                "turn it on with the command: euchre-bot setup"
            )
        return self.server

    async def takes_guests(self, night: Night) -> bool:
        on = (await guild_settings(self.db, night.guild_id)).guests
        return on and night.stage is not Stage.OVER

    async def of_wall(self, night: Night) -> WallLinks:
        wall, door = [await self.invitations.to(kind, night.id) for kind in (WALL, NIGHT)]
        address, path = self._web().address, "here" if night.in_person else "join"
        return WallLinks(
            address(f"wall/{wall.secret}") if wall else "",
            address(f"{path}/{door.secret}") if door and await self.takes_guests(night) else "",
        )

    async def open_wall(self, night: Night, by: int) -> WallLinks:
        """An online night's wall lets nobody in until someone presses Invite."""
        self._web()
        start = max(self.clock.now(), night.timetable.starts_at if night.timetable else 0)
        door = night.in_person and await self.takes_guests(night)
        for kind in (WALL, NIGHT) if door else (WALL,):
            await self.invitations.shared(
                kind, night.id, night.guild_id, by, begins_at=start + WALL_LIFE
            )
        return await self.of_wall(night)

    async def withdraw_wall(self, night: Night) -> None:
        """Whoever saw the wall saw its QR code."""
        for kind in (WALL, NIGHT):
            await self.invitations.withdraw(kind, night.id)

    async def new_pass(self, role: Role, night: Night, person_id: int) -> str:
        """Its secret. It ends their earlier one."""
        kind = role.at(night.id)
        self._answers.pop((kind, person_id), None)
        return await self.invitations.personal(kind, person_id, night.guild_id, person_id)

    async def link(self, role: Role, night: Night, person_id: int) -> str:
        pages = self._web().address(f"night/{night.id}")
        return f"{pages}/{role}/{await self.new_pass(role, night, person_id)}"

    async def holder(self, role: Role, night_id: int, secret: str) -> int | None:
        found = await self.invitations.find(secret)
        return found.subject if found and found.kind == role.at(night_id) else None

    async def still_may(self, role: Role, night: Night, user_id: int, fresh: bool = False) -> bool:
        """Discord is asked every few minutes. While it does not answer, the night goes on."""
        key, now = (role.at(night.id), user_id), self.clock.now()
        may, due = self._answers.get(key, (True, now))

        async def ask() -> None:
            answer = await self.ask(night, user_id, role is Role.ORGANISER)
            self._answers[key] = answer, now + limits.CHECK_EVERY

        if account_of(user_id) and (fresh or now >= due):
            self._answers[key] = may, now + limits.CHECK_EVERY
            with suppress(Refusal):
                self.throttle.spend(limits.CHECKS, user_id)
                await in_time(ask())
        return self._answers.get(key, (may,))[0]

    async def has_phone(self, night: Night, person_id: int) -> bool:
        return await self.invitations.to(Role.PLAYER.at(night.id), person_id) is not None

    async def picked(self, night: Night) -> set[int]:
        """The names that a phone has picked."""
        names = (one.user_id for one in night.entrants if not account_of(one.user_id))
        return {person_id for person_id in names if await self.has_phone(night, person_id)}

    async def free_name(self, night: Night, person_id: int) -> None:
        await self.invitations.withdraw(Role.PLAYER.at(night.id), person_id)

    async def end_passes(self, person_id: int) -> None:
        for one in await made_by(self.db, person_id):
            if one.kind.partition(":")[0] in tuple(Role):
                await self.invitations.withdraw(one.kind, one.subject)
