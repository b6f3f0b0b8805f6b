"""What the Discord front end needs from the card table in the browser."""

from typing import Protocol

from bot.tables.commands import Actor


class PageLinks(Protocol):
    async def link(self, actor: Actor, table_id: int) -> str:
        """For that person alone, and good for one use."""


class Presence(Protocol):
    def is_looking(self, table_id: int, user_id: int) -> bool:
        """Whether they have that table's page in front of them."""
