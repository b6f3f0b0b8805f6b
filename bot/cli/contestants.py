"""Who can enter the arena: a level, random play, or a program that speaks the `advise` protocol."""

import json
import os
import shlex
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from random import Random

from euchre.ai.levels import Level
from euchre.ai.matches import Player
from euchre.ai.players import choose
from euchre.conventions import Conventions
from euchre.errors import NotationError, quote
from euchre.files.records import to_record
from euchre.game import Game
from euchre.moves import Move, parse_move
from euchre.views import view_of

RANDOM = "random"
LONGEST_ANSWER = 10_000


class ContestantError(Exception):
    """A program that does not start, stops, or gives a bad answer."""


class _Program:
    def __init__(self, command: str, patience: float) -> None:
        self._name, self._patience = quote(command), patience
        try:
            # Windows programs split their own command lines.
            words = command if os.name == "nt" else shlex.split(command) or [""]
            self._process = subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        except (OSError, ValueError) as error:
            raise ContestantError(
                f"{self._name} is not {', '.join(Level)} or {RANDOM}, and does not start: {error}"
            ) from None
        self._questions: SimpleQueue[bytes] = SimpleQueue()
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        # Pipes have no timeout that works everywhere, and a queue has.
        threading.Thread(target=self._converse, daemon=True).start()

    def _converse(self) -> None:
        assert self._process.stdin is not None and self._process.stdout is not None
        with suppress(OSError), self._process.stdout as output, self._process.stdin as pipe:
            for question in iter(self._questions.get, b""):
                pipe.write(question)
                pipe.flush()
                self._answers.put(output.readline(LONGEST_ANSWER))
        self._answers.put(b"")

    def __call__(self, game: Game, seed: int) -> Move:
        self._questions.put(json.dumps(to_record(game)).encode() + b"\n")
        try:
            line = self._answers.get(timeout=self._patience).decode(errors="replace")
        except Empty:
            raise ContestantError(
                f"{self._name} gave no answer in {self._patience:g} s. It must flush each line."
            ) from None
        if not line:
            raise ContestantError(f"{self._name} stopped before it answered.")
        try:
            move = parse_move(json.loads(line)["move"])
        except (NotationError, ValueError, KeyError, TypeError, RecursionError):
            raise ContestantError(
                f'{self._name} answered {quote(line.strip())}, not {{"move": "…"}}.'
            ) from None
        if move not in game.legal():
            raise ContestantError(f"{self._name} made an illegal move: {move}.")
        return move

    def close(self) -> None:
        self._questions.put(b"")
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        self._process.kill()
        self._process.wait()


def levels_in(name: str) -> list[Level]:
    """One level, or a pair such as `expert+beginner`. Empty for any other name."""
    parts = name.split("+")
    return list(map(Level, parts)) if len(parts) <= 2 and set(parts) <= set(Level) else []


def _by_seat(levels: list[Level], conventions: Conventions) -> Player:
    """The first level has each side's first seat, and the last has its partners'."""

    def move(game: Game, seed: int) -> Move:
        seat = game.hand.board.actor
        level = levels[0 if seat < game.rules.sides else -1]
        return choose(view_of(game, seat, conventions), level, seed)

    return move


@contextmanager
def contestant(
    name: str, patience: float, conventions: Conventions = frozenset()
) -> Iterator[Player]:
    """`patience` is the seconds that a program may take over a move."""
    if name == RANDOM:
        yield lambda game, seed: Random(seed).choice(game.legal())
    elif levels := levels_in(name):
        yield _by_seat(levels, conventions)
    else:
        program = _Program(name, patience)
        try:
            yield program
        finally:
            program.close()
