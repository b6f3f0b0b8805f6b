from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.app import EuchreBot


class Retention:
    def __init__(self, bot: "EuchreBot") -> None:
        self._bot = bot

    async def start(self) -> None:
        pass

    async def close(self) -> None:
        pass
