"""An EGN file, refereed."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeGuard

from euchre.errors import DealError, EuchreError, NotationError, RecordError, quote, saved_as_text
from euchre.files.accounts import Account, Guesses, names_from
from euchre.files.egn.course import course_of
from euchre.files.egn.deals import Fault, Stated, read_deal
from euchre.files.egn.notation import FILE_TYPE, find, get
from euchre.files.egn.rebuilding import rebuild
from euchre.files.egn.ruleset import read_rules
from euchre.files.records import MAX_HANDS, MAX_SCORE
from euchre.game import Game
from euchre.moves import PASS
from euchre.rules import Rules


class DealFault(RecordError):
    """Its message already gives its place: the deal, and the call or the trick and card."""


def is_egn(document: object) -> TypeGuard[dict[str, Any]]:
    """Whether it means to be EGN. A record may carry any extra key, but always has `format`."""
    if not isinstance(document, dict) or "format" in document:
        return False
    return "deals" in document or find(document, "fileType") is not None


@contextmanager
def _blaming(deal: int | None) -> Iterator[None]:
    try:
        yield
    except EuchreError as error:
        if deal is None:
            raise RecordError(str(error)) from None
        where = f", {error.where}" if isinstance(error, Fault) else ""
        raise DealFault(f"Deal {deal + 1}{where}: {error}", deal) from None


def from_egn(document: dict[str, Any]) -> Account:
    """Raises `RecordError`. Its message counts deals, tricks and cards from 1."""
    with _blaming(None):
        _check_kind(document)
        metadata, deals = get(document, "metadata", dict, {}), get(document, "deals", list)
        if len(deals) > MAX_HANDS:
            raise NotationError(f"A record may have at most {MAX_HANDS} hands, not {len(deals)}.")
        rules = read_rules(get(metadata, "ruleset", dict, {}))
        start, end = (_score(metadata, key, rules) for key in ("initialScore", "finalScore"))
    stated = []
    for index, deal in enumerate(deals):
        with _blaming(index):
            stated.append(read_deal(deal, rules))
    game = Game.new(_counting_scored_hands(rules, stated), start)
    guesses = []
    for index, told in enumerate(stated):
        with _blaming(index):
            game, guessed = _replay(game, told)
        guesses.append(guessed)
    if end and game.over and end[:2] != game.score[:2]:
        raise RecordError(f"finalScore is {list(end)}, but the play gives {list(game.score)}.")
    return Account(game, names_from(metadata.get("players"), rules.players), tuple(guesses))


def _check_kind(document: dict[str, Any]) -> None:
    kind = get(document, "fileType", str, FILE_TYPE)
    if kind.strip().casefold() != FILE_TYPE.casefold():
        raise NotationError(f'fileType must be "{FILE_TYPE}", not {quote(kind)}.')
    version = document.get("version", "1")
    if not isinstance(version, str | int | float) or not re.fullmatch(r"1(\.\d+)*", str(version)):
        raise NotationError(f"This bot reads EGN version 1, not {quote(version)}.")


def _score(metadata: dict[str, Any], key: str, rules: Rules) -> tuple[int, ...] | None:
    score = get(metadata, key, list, [])
    if not score:
        return None
    if len(score) != 2 or not all(type(n) is int and 0 <= n <= MAX_SCORE for n in score):
        wanted = f"two whole numbers from 0 to {MAX_SCORE}"
        raise NotationError(f"{key} must be {wanted}.{saved_as_text(*score)}")
    return (*score, 0)[: rules.sides]


def _counting_scored_hands(rules: Rules, deals: list[Stated]) -> Rules:
    """A deal that is thrown in counts toward EGN's `num_deals`, but not toward our `hands`."""
    if len(deals) > rules.hands:
        return rules
    thrown_in = sum(deal.calls.count(PASS) == 2 * rules.players for deal in deals)
    return rules.with_options({"hands": max(1, rules.hands - thrown_in)}) if thrown_in else rules


def _replay(game: Game, stated: Stated) -> tuple[Game, Guesses]:
    if game.over:
        raise DealError(f"The game was already over, at {'-'.join(map(str, game.score))}.")
    steps = course_of(stated, game.rules)
    rebuilt = rebuild(stated, game.rules, steps)
    game = game.deal(rebuilt.deal)
    for step, move in zip(steps, rebuilt.moves, strict=True):
        try:
            game = game.apply(move)
        except EuchreError as error:
            raise Fault(step.where, error) from None
    return game, rebuilt.guesses
