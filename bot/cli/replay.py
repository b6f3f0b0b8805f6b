"""`euchre-bot replay`: referee records and EGN files."""

import argparse
import io
import json
import sys
from typing import Any

from bot.cli.inputs import error_fields, records_in
from bot.cli.pipes import in_a_pipe
from bot.core.names import one_line
from euchre.errors import RecordError
from euchre.files.accounts import Account
from euchre.files.opening import open_document, placed
from euchre.files.transcript import transcript


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="a record, one record a line, or EGN; - is standard input"
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON a record")


@in_a_pipe
def run(args: argparse.Namespace) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A name may not fit the console's encoding.
    answer = _answer_program if args.json else _answer_person
    status = 0
    for number, document in enumerate(records_in(args.file), 1):
        try:
            answer(open_document(document), number)
        except RecordError as error:
            answer(error, number)
            status = 1
    return status


def _answer_program(result: Account | RecordError, number: int) -> None:
    answer: dict[str, Any]
    if isinstance(result, RecordError):
        answer = error_fields(result)
    else:
        game = result.game
        answer = {"score": game.score, "over": game.over, "winner": game.winner, "turn": game.turn}
        answer["legal"] = list(map(str, result.known_legal()))
        if game.turn is not None and not result.known_view(game):
            answer["partial"] = True
    print(json.dumps(answer), flush=True)


def _answer_person(result: Account | RecordError, number: int) -> None:
    if isinstance(result, RecordError):
        print(f"Record {number}: " * (number > 1) + placed(result), file=sys.stderr)
        return
    # A name comes from the file, and must not carry control codes to the terminal.
    lines = transcript(result._replace(names=tuple(map(one_line, result.names))))
    print(f"\n===== Record {number} =====\n" * (number > 1) + "\n".join(lines), flush=True)
