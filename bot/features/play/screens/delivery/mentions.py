"""Posts a lasting mention for each thing that a player must not miss."""

from dataclasses import replace

from bot.chat.delivery.channels import Channels
from bot.chat.delivery.posts import Post
from bot.features.play.screens.mentions import MENTIONED, mention_screen
from bot.tables.projection import Projection
from bot.tables.setup import Happening, Notice, Status
from db.connection import Reader
from db.settings import wants_pings


async def _nothing_to_remember(message_id: int | None) -> None:
    """A mention is never edited."""


class Mentions:
    def __init__(self, table: Projection, db: Reader, channels: Channels, *, is_new: bool) -> None:
        self._db, self._channels = db, channels
        #: The number of the latest notice that has been dealt with.
        self._told = 0 if is_new or not table.notices else table.notices[-1].number

    def show(self, table: Projection) -> None:
        if not table.notices or table.notices[-1].number <= self._told:
            return
        new = [notice for notice in table.notices if notice.number > self._told]
        self._told = new[-1].number
        for what in MENTIONED if table.status is not Status.OVER else ():
            if notices := [notice for notice in new if notice.what is what]:
                self._channels.tasks.spawn(self._send(table, notices), f"Game {table.id}'s mention")

    async def _send(self, table: Projection, notices: list[Notice]) -> None:
        screen = mention_screen(table, notices)
        # The last warning before a loss pings even those who have turned pings off.
        if notices[0].what is not Happening.REMINDED:
            willing = [user for user in screen.pings if await wants_pings(self._db, user)]
            screen = replace(screen, pings=tuple(willing))
        name = f"Game {table.id}, notice {notices[0].number}"
        post = Post(self._channels, name, table.channel_id, None, _nothing_to_remember)
        post.show(lambda: screen)
