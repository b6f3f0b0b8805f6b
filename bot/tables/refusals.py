"""The manager's refusals that a caller may want to tell apart."""

from bot.core.refusal import Refusal
from bot.core.wording import Typed
from bot.tables.setup import Person

REMOVED = "The host has removed you from this table."


class ChannelBusy(Refusal):
    def __init__(self, table_id: int) -> None:
        super().__init__("There is already a game in this channel.")
        self.table_id = table_id


class NotHost(Refusal):
    def __init__(self, host: Person | None, to: str) -> None:
        super().__init__(
            "Only the host", *((", ", Typed(host.name), ",") if host else ()), f" can {to}."
        )
        self.host_id = host.id if host else None


class TableGone(Refusal):
    def __init__(self) -> None:
        super().__init__("This game is over. /euchre start opens a new one.")
