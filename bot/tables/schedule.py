"""What a table does next if nobody clicks, and when."""

from enum import Enum, auto
from typing import NamedTuple

from bot.tables.setup import Person, Status
from bot.tables.table import Table
from euchre.state import Board, Phase

LOBBY_IDLE = 15 * 60
TABLE_IDLE = 30 * 60
PATIENT_IDLE = 24 * 60 * 60
#: In paces.
HAND_PAUSE = 2.5
BRISK = 0.35


class Action(Enum):
    DEAL = auto()
    LAST_CARD = auto()
    COMPUTER = auto()
    TIME_OUT = auto()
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


def next_step(table: Table) -> Step | None:
    if table.status is Status.OVER:
        return None
    if table.status is Status.LOBBY:
        return Step(table.touched_at + LOBBY_IDLE, Action.CLOSE)
    idle = None
    if table.policy.idles:
        # Practice has no timer either, but a forgotten one should not hold a channel for a day.
        patient = table.paused or not (table.timer or table.policy.practice)
        patience = PATIENT_IDLE if patient else TABLE_IDLE
        idle = Step(table.touched_at + patience, Action.CLOSE)
    if table.paused or table.stalled:
        return idle
    if not awaited(table):
        return _automatic(table)
    due = deadline(table)
    return idle if due is None or (idle and idle.at < due) else Step(due, Action.TIME_OUT)


def _automatic(table: Table) -> Step:
    if not table.game.hands:
        return Step(table.waiting_since, Action.DEAL)
    board = table.game.hand.board
    present = [index for index, seat in enumerate(table.seats) if seat.player]
    if board.turn is None:
        action, paces = Action.DEAL, HAND_PAUSE
    else:
        action = Action.LAST_CARD if _is_last_card(board) else Action.COMPUTER
        brisk = action is Action.LAST_CARD or all(seat in board.sitting_out for seat in present)
        trick_to_read = bool(board.tricks and not board.trick)
        paces = (BRISK if brisk else 1) + trick_to_read * (0.65 if brisk else 1)
    return Step(table.waiting_since + (paces * table.pace if present else 0), action)
