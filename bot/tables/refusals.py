"""The manager's refusals that a caller may want to tell apart."""

from bot.core.refusal import Refusal
from bot.core.wording import InDiscord, Typed
from bot.tables.setup import Person

REMOVED = "The host has removed you from this table."
START_ANOTHER = InDiscord(" /euchre start opens a new one.")


class ChannelBusy(Refusal):
    def __init__(self, table_id: int) -> None:
        super().__init__("There is already a game in this channel.")
        self.table_id = table_id


class NotHost(Refusal):
    def __init__(self, host: Person | None, to: str, *more: InDiscord) -> None:
        named = (", ", Typed(host.name), ",") if host else ()
        super().__init__("Only the host", *named, f" can {to}.", *more)
        self.host_id = host.id if host else None


class TableGone(Refusal):
    def __init__(self) -> None:
        super().__init__("This game is over.", START_ANOTHER)
