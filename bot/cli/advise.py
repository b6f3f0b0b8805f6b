"""`euchre-bot advise`: a computer player's move for the seat whose turn it is."""

import argparse
import json

from bot.cli.arguments import add_conventions
from bot.cli.inputs import error_fields, records_in
from bot.cli.pipes import in_a_pipe
from euchre.ai.levels import Level
from euchre.ai.players import choose
from euchre.conventions import Conventions
from euchre.errors import RecordError
from euchre.files.records import from_record
from euchre.moves import Move
from euchre.views import view_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a record, or one a line; - is standard input")
    levels = [level.value for level in Level]
    parser.add_argument("--level", choices=levels, default=Level.EXPERT, help="default: expert")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="default: 0")
    add_conventions(parser, "the player and its partner")


def _advise(record: object, level: Level, seed: int, conventions: Conventions) -> Move:
    if isinstance(record, RecordError):
        raise record
    game = from_record(record)
    if game.turn is None:
        reason = "the game is over" if game.over else "no hand is in play"
        raise RecordError(f"It is nobody's turn: {reason}.")
    return choose(view_of(game, game.turn, conventions), level, seed)


@in_a_pipe
def run(args: argparse.Namespace) -> int:
    status = 0
    for record in records_in(args.file):
        answer: dict[str, object]
        try:
            answer = {"move": str(_advise(record, Level(args.level), args.seed, args.conventions))}
        except RecordError as error:
            answer = error_fields(error)
            status = 1
        print(json.dumps(answer), flush=True)
    return status
