"""Posts a hand that is shared from the browser, where no click names a channel."""

import secrets
from dataclasses import dataclass

from bot.chat.delivery.courier import Courier
from bot.chat.delivery.memberships import Memberships
from bot.chat.widgets.faces import Faces
from bot.core.refusal import Refusal
from bot.core.retry import Unavailable
from bot.core.throttle import Limit
from bot.features.study.hands import Hands
from bot.features.study.screens.hands import shared_screen
from db.connection import Reader
from db.settings import guild_settings

#: Each is a request to Discord.
CHANNEL_LISTS = Limit("tries", burst=10, every=10)
NO_ANSWER = "Discord is not answering. Look in the channel before you share it again."


@dataclass(eq=False)
class Sharing:
    db: Reader
    hands: Hands
    memberships: Memberships
    courier: Courier
    faces: Faces

    async def open_to(self, guild_id: int, user_id: int) -> dict[int, str]:
        self.hands.throttle.spend(CHANNEL_LISTS, user_id)
        settings = await guild_settings(self.db, guild_id)
        try:
            channels = await self.memberships.writable(guild_id, user_id)
        except Unavailable:
            raise Refusal("Discord is not answering. Try again in a moment.") from None
        return {
            one.id: f"#{one.name}" for one in channels if settings.allows(one.id, one.category_id)
        }

    async def share(self, guild_id: int, user_id: int, question_id: int, channel_id: int) -> str:
        name = (await self.open_to(guild_id, user_id)).get(channel_id)
        if name is None:
            raise Refusal("You cannot post in that channel. Choose another.")
        screen = shared_screen(await self.hands.share(guild_id, user_id, question_id), self.faces)
        try:
            posted = await self.courier.post(channel_id, screen, secrets.token_hex(8))
        except Unavailable:
            raise Refusal(NO_ANSWER) from None
        if posted is None:
            raise Refusal("Discord would not take it in that channel. Choose another.")
        return name
