"""A guest's record as personal data, and forgetting those who never return."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from bot.core.clock import Clock
from bot.core.refusal import Refusal
from bot.core.scheduler import Scheduler
from bot.people.erasure import Erasure
from bot.web.sign_in import SignIns
from db import guests, invitations
from db.connection import Database

SWEEP, SWEEP_EVERY = "guests", 6 * 3600
FORGOTTEN_DAYS = 180


@dataclass(eq=False)
class GuestRecords:
    db: Database
    erasure: Erasure
    sign_ins: SignIns
    clock: Clock
    scheduler: Scheduler

    async def start(self) -> None:
        # Not at once, for erasing needs every other part to have started.
        self.scheduler.wake_in(SWEEP, 0, 600)

    async def sweep(self, _: int) -> None:
        self.scheduler.wake_in(SWEEP, 0, SWEEP_EVERY)
        now = self.clock.now()
        await invitations.delete_old(self.db, now)
        for guest in await guests.unseen_since(self.db, now - FORGOTTEN_DAYS * 86_400):
            if guest.admitted:  # Their results are the club's, and may have been imported.
                await self.sign_ins.forget(guest.id)
                await guests.leave_only_name(self.db, guest.id)
            else:
                with suppress(Refusal):
                    await self.erasure.erase_user(guest.id)

    async def data_of(self, user_id: int) -> list[dict[str, Any]]:
        if own := await guests.guest(self.db, user_id):
            seen = datetime.fromtimestamp(own.seen_at, UTC).isoformat(timespec="seconds")
            return [{"name": own.name, "admitted": own.admitted, "last_seen": seen}]
        return [{"invited_by_you": True} for _ in await guests.invited_by(self.db, user_id)]

    async def forget(self, user_id: int) -> None:
        await guests.forget_inviter(self.db, user_id)

    async def forget_guild(self, guild_id: int) -> None:
        for guest in await guests.guests_in(self.db, guild_id):
            await self.sign_ins.forget(guest.id)
