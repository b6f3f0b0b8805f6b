"""What the transport needs from the feature whose pages it carries."""

from typing import Protocol

from bot.tables.commands import Actor
from bot.web.audience import Page


class Requests(Protocol):
    async def admit(self, page: Page) -> Actor:
        """Show the page what it came for, or raise `Barred`."""

    async def carry_out(self, page: Page, actor: Actor, sent: str | bytes) -> None:
        """Raises `Refusal`, or the decoder's error."""
