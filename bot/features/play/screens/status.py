"""Lines about the people at a table: whom it waits for, and what has happened to them."""

from bot.features.play.screens.viewpoint import Viewpoint, short
from bot.tables.projection import Projection
from bot.tables.setup import OLD_PAUSE, Happening
from bot.text import notices, turns, words

NOTICES_SHOWN = 3


def time_left(table: Projection) -> str | None:
    due = table.deadline
    return None if due is None else f"-# Time runs out <t:{round(due)}:R>"


def closing_words(table: Projection, names: list[str]) -> str:
    """What happens if nobody acts. `names` are of the seats that it waits for."""
    costs = names and table.has_stakes and table.is_rated
    loss = f", as a loss for {words.listed(names)}" if costs else ""
    return f"The table closes <t:{round(table.closes_at or 0)}:R>{loss}."


def _closing_line(eye: Viewpoint) -> str | None:
    table = eye.table
    if table.closes_at is None:
        return None
    names = ["you" if seat == eye.seat else eye.names[seat] for seat in table.holding_up]
    return f"-# {closing_words(table, names)}"


def waiting_lines(eye: Viewpoint) -> list[str | None]:
    table, board = eye.table, eye.table.game.board
    if table.paused:
        who = ""
        if table.policy.run_by_players and not table.may_resume:
            who = f"The host can resume, and after {OLD_PAUSE // 60} minutes any player."
        return [f"{eye.mark('⏸️')}**Paused.** {who}".rstrip(), _closing_line(eye)]
    if table.stalled:
        gone = "has left" if table.deserted else "is away"
        return [f"{eye.mark('⏸️')}**Everyone {gone}**, so play has stopped.", _closing_line(eye)]
    if board.turn is None:
        return ["Shuffling…"]
    if board.turn == eye.seat and not table.seats[board.turn].away:
        return ["Your last card plays itself."]
    return [f"**{eye.names[board.turn]}** to {turns.doing(board)}", clock_line(eye)]


def clock_line(eye: Viewpoint) -> str | None:
    table = eye.table
    latest = table.notices[-1] if table.notices else None
    if latest and latest.what is Happening.REMINDED and latest.decision == table.decision:
        return _closing_line(eye)
    return time_left(table)


def news_lines(eye: Viewpoint) -> list[str]:
    table = eye.table
    if not table.notices and not table.votes:
        return []
    recent = notices.recent(table, eye.faces, short)[-NOTICES_SHOWN:]
    said = [eye.mark("📣") + " ".join(recent)] if recent else []
    return said + [eye.mark("🏳️") + offer for offer in notices.offers(table, short)]
