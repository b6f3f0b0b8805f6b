"""The ids of a table's buttons. They hold all that a click needs, so they outlive a restart."""

from bot.chat.widgets.parts import Part, Style, button
from bot.tables.projection import Projection
from bot.tables.setup import Owner, Status
from euchre.moves import Move


def move_id(table: Projection, move: Move, *, twin: bool = False) -> str:
    """Only ever in a private panel, for it names a card.

    Ids must differ, so the second of two like cards has a 0 before its decision.
    """
    return f"m:{table.id}:{'0' * twin}{table.decision}:{move}"


def page(table: Projection, label: str, name: str) -> Part:
    return button(label, f"page:{table.id}:{name}")


def come_back(table: Projection) -> Part:
    return button("I'm back", f"back:{table.id}", Style.GOOD)


def resume(table: Projection) -> Part:
    return button("Resume", f"pause:{table.id}:0", Style.GOOD)


def my_hand(table: Projection) -> Part:
    return button("My hand", f"hand:{table.id}", Style.PRIMARY)


def refresh(table: Projection) -> Part:
    return button("Refresh", f"panel:{table.id}")


def open_table(table: Projection) -> Part:
    return button("Open table", f"web:{table.id}")


def watch(table: Projection) -> Part:
    return button("Watch", f"web:{table.id}")


def last_hand(game_id: int) -> Part:
    return button("Last hand", f"last:{game_id}")


def review(game_id: int) -> Part:
    return button("Review", f"review:{game_id}")


def owners_result(owner: Owner) -> Part:
    """What a private table's game came to, which only its owner knows."""
    return button("See how you did", f"{owner.kind}-result:{owner.id}", Style.PRIMARY)


def pings(wanted: bool) -> Part:
    """The button that turns pings on, or off."""
    return button("Turn pings on" if wanted else "Turn pings off", f"pings:{int(wanted)}")


def free_seats(table: Projection) -> int:
    if table.status is Status.LOBBY:
        return sum(not seat.person and not seat.kept_for for seat in table.seats)
    return len(table.open_seats)


def way_in(table: Projection) -> Part | None:
    return my_hand(table) if table.holds_place else join_from_anywhere(table)


def join_from_anywhere(table: Projection) -> Part | None:
    """It works from any channel, for whoever can see the table's."""
    if table.status is Status.OVER or not free_seats(table):
        return None
    label = "Join" if table.status is Status.LOBBY else "Sit in"
    return button(label, f"table-join:{table.id}:{table.channel_id}", Style.PRIMARY)
