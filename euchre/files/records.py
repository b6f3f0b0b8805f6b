"""The game record, format 1: a game's rules, deals and moves as plain JSON data."""

from typing import Any

from euchre.cards import Card, parse_card
from euchre.deals import Deal
from euchre.errors import DealError, EuchreError, RecordError, quote, saved_as_text
from euchre.game import Game
from euchre.moves import parse_move
from euchre.rules import Rules

FORMAT = 1
MAX_HANDS = 500
MAX_SCORE = 9999


def deal_to_record(deal: Deal) -> dict[str, Any]:
    return {"dealer": deal.dealer, "cards": list(map(list, deal.cards)), "kitty": list(deal.kitty)}


def deal_from_record(data: object) -> Deal:
    if not isinstance(data, dict):
        raise DealError("A hand must be an object with dealer, cards, kitty and moves.")
    dealer, cards = data.get("dealer"), data.get("cards")
    if type(dealer) is not int:
        raise DealError(
            f"dealer must be a seat number, not {quote(dealer)}.{saved_as_text(dealer)}"
        )
    if not isinstance(cards, list):
        raise DealError("cards must be a list with each seat's cards.")
    held = tuple(_cards(seat, "Each seat's cards") for seat in cards)
    return Deal(dealer, held, _cards(data.get("kitty", []), "kitty"))


def _cards(data: object, what: str) -> tuple[Card, ...]:
    if not isinstance(data, list):
        raise DealError(f"{what} must be a list of cards, not {quote(data)}.")
    return tuple(map(parse_card, data))


def to_record(game: Game) -> dict[str, Any]:
    record: dict[str, Any] = {"format": FORMAT, "rules": game.rules.changes()}
    if any(game.starting_score):
        record["score"] = list(game.starting_score)
    record["hands"] = [
        deal_to_record(hand.deal) | {"moves": list(map(str, hand.moves))} for hand in game.hands
    ]
    return record


def from_record(record: object) -> Game:
    """Referee a record, and return the game where it stops. Raises `RecordError`."""
    if not isinstance(record, dict):
        raise RecordError("A record must be a JSON object with format, rules and hands.")
    game, hands = _new_game(record), record.get("hands")
    if not isinstance(hands, list):
        raise RecordError("hands must be a list.")
    if len(hands) > MAX_HANDS:
        raise RecordError(f"A record may have at most {MAX_HANDS} hands, not {len(hands)}.")
    for index, hand in enumerate(hands):
        game = _replay_hand(game, hand, index)
    return game


def _new_game(record: dict[str, Any]) -> Game:
    version, options, score = record.get("format"), record.get("rules", {}), record.get("score")
    if type(version) is not int or version != FORMAT:
        raise RecordError(f"format must be {FORMAT}, not {quote(version)}.{saved_as_text(version)}")
    if not isinstance(options, dict):
        raise RecordError("rules must be an object.")
    try:
        rules = Rules.of(options)
    except EuchreError as error:
        raise RecordError(str(error)) from None
    if score is None:
        return Game.new(rules)
    lowest = -MAX_SCORE if rules.auction else 0
    if not (
        isinstance(score, list)
        and len(score) == rules.sides
        and all(type(points) is int and lowest <= points <= MAX_SCORE for points in score)
    ):
        raise RecordError(
            f"score must be a list of {rules.sides} whole numbers from {lowest} to {MAX_SCORE}."
            + (saved_as_text(*score) if isinstance(score, list) else "")
        )
    return Game.new(rules, tuple(score))


def _replay_hand(game: Game, hand: Any, index: int) -> Game:
    try:
        game = game.deal(deal_from_record(hand))
    except EuchreError as error:
        raise RecordError(str(error), index) from None
    moves = hand.get("moves", [])
    if not isinstance(moves, list):
        raise RecordError("moves must be a list.", index)
    for number, move in enumerate(moves):
        try:
            game = game.apply(parse_move(move))
        except EuchreError as error:
            raise RecordError(str(error), index, number) from None
    return game
