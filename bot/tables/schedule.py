"""What a table does next if nobody clicks, and when."""

from enum import Enum, auto
from typing import NamedTuple

from bot.tables.setup import OLD_PAUSE, Person, Status
from bot.tables.table import Table
from euchre.state import Board, Phase, Verdict

LOBBY_IDLE = 15 * 60
TABLE_IDLE = 30 * 60
PATIENT_IDLE = 24 * 60 * 60
#: How long a rematch holds its seats, and how long a table waits for the last who left.
INVITATION, SECOND_THOUGHTS = 5 * 60, 2 * 60
#: In paces. The longer pause follows a euchre, a march, a set or a loner.
HAND_PAUSE, BIG_HAND_PAUSE = 3.5, 5
BRISK = 0.35


class Action(Enum):
    DEAL = auto()
    LAST_CARD = auto()
    COMPUTER = auto()
    TIME_OUT = auto()
    RELEASE_SEATS = auto()
    AGE_PAUSE = auto()
    REMIND = auto()
    CLOSE = auto()


class Step(NamedTuple):
    at: float
    action: Action


def _is_last_card(board: Board) -> bool:
    # Only the last card plays itself. Any other forced move would tell the table it was forced.
    return board.phase is Phase.PLAY and len(board.tricks) == board.rules.hand_size - 1


def awaited(table: Table) -> Person | None:
    """The person whose click the game is waiting for."""
    turn = table.game.turn
    if table.status is not Status.PLAYING or table.paused or turn is None:
        return None
    return None if _is_last_card(table.game.hand.board) else table.seats[turn].player


def deadline(table: Table) -> float | None:
    timer = table.timer
    return table.waiting_since + timer if timer and awaited(table) else None


def closes_at(table: Table) -> float | None:
    """When it closes if no person acts."""
    if table.status is Status.LOBBY:
        return max(table.touched_at + LOBBY_IDLE, table.open_until)
    if table.status is Status.OVER or not table.policy.idles:
        return None
    if table.deserted:
        return table.touched_at + SECOND_THOUGHTS
    # Practice has no timer either, but a forgotten one should not hold a channel for a day.
    patient = table.paused or not (table.timer or table.policy.practice)
    return table.touched_at + (PATIENT_IDLE if patient else TABLE_IDLE)


def idle_step(table: Table) -> Step | None:
    """Half way to closing, a game reminds its players."""
    closing = closes_at(table)
    if closing is None:
        return None
    if table.status is Status.LOBBY:
        if any(seat.kept_for for seat in table.seats):
            return Step(table.waiting_since + INVITATION, Action.RELEASE_SEATS)
    elif not table.deserted:
        if table.paused and not table.pause_is_old:
            return Step(table.waiting_since + OLD_PAUSE, Action.AGE_PAUSE)
        if table.reminded_at <= table.touched_at and not table.policy.practice:
            return Step((table.touched_at + closing) / 2, Action.REMIND)
    return Step(closing, Action.CLOSE)


def next_step(table: Table) -> Step | None:
    idle = idle_step(table)
    if table.status is not Status.PLAYING:
        return idle
    if table.paused or table.stalled:
        return idle
    if not awaited(table):
        return _automatic(table)
    due = deadline(table)
    return idle if due is None or (idle and idle.at < due) else Step(due, Action.TIME_OUT)


def _stands_out(board: Board) -> bool:
    verdict = board.outcome and board.outcome.verdict
    return board.alone or verdict in (Verdict.EUCHRED, Verdict.MARCH, Verdict.SET)


def _automatic(table: Table) -> Step:
    if not table.game.hands:
        return Step(table.waiting_since, Action.DEAL)
    board = table.game.hand.board
    present = [index for index, seat in enumerate(table.seats) if seat.player]
    if board.turn is None:
        action, paces = Action.DEAL, BIG_HAND_PAUSE if _stands_out(board) else HAND_PAUSE
    else:
        action = Action.LAST_CARD if _is_last_card(board) else Action.COMPUTER
        brisk = action is Action.LAST_CARD or all(seat in board.sitting_out for seat in present)
        trick_to_read = bool(board.tricks and not board.trick)
        paces = (BRISK if brisk else 1) + trick_to_read * (0.65 if brisk else 1)
    return Step(table.waiting_since + (paces * table.pace if present else 0), action)
