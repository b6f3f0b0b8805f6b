"""The manager's refusals that a caller may want to tell apart."""

from bot.core.refusal import Refusal


class ChannelBusy(Refusal):
    def __init__(self, table_id: int) -> None:
        super().__init__("There is already a game in this channel.")
        self.table_id = table_id


class NotHost(Refusal):
    def __init__(self, host_id: int | None, to: str) -> None:
        super().__init__(f"Only the host{f', <@{host_id}>,' if host_id else ''} can {to}.")
        self.host_id = host_id


class TableGone(Refusal):
    def __init__(self) -> None:
        super().__init__("This game is over. `/euchre start` opens a new one.")
