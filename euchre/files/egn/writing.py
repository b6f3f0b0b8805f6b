"""A game as EGN 1.4, or the reason why the notation cannot hold it."""

from collections.abc import Sequence
from typing import Any

from euchre.cards import BENNY, Card
from euchre.errors import EuchreError
from euchre.files.egn.notation import BIDDING, FILE_TYPE, TRICK_PLAY, write_card
from euchre.files.egn.rebuilding import cards_put_under
from euchre.files.egn.ruleset import UNNAMED, write_rules
from euchre.game import Game
from euchre.moves import Kind
from euchre.options import OPTIONS
from euchre.rules import Rules
from euchre.scoring import judge_game
from euchre.state import Hand, Phase, Verdict

VERSION = "1.4"
MAX_DEALS = 100


class Inexpressible(EuchreError):
    """A game that EGN cannot hold."""


def to_egn(game: Game, names: Sequence[str], date: str = "") -> dict[str, Any]:
    """`date` is in ISO 8601. Whatever had to be left out is said in the description."""
    rules = game.rules
    hands = [hand for hand in game.hands if _verdict(hand) is not Verdict.REDEAL]
    _check(game, len(hands))
    thrown_in = sum(_verdict(hand) is Verdict.THROWN_IN for hand in hands)
    metadata: dict[str, Any] = {
        "players": [name[:64] for name in names],
        "initialScore": list(game.starting_score[:2]),
        "ruleset": write_rules(rules, thrown_in),
    }
    if game.over and rules.sides == 2:
        metadata["finalScore"] = list(game.score)
    if date:
        metadata["date"] = date
    if note := left_out(game):
        metadata["description"] = note
    deals = [_deal(hand, number) for number, hand in enumerate(hands)]
    return {"fileType": FILE_TYPE, "version": VERSION, "metadata": metadata, "deals": deals}


def left_out(game: Game) -> str:
    """What the EGN of this game omits. None of it changes a score or a trick."""
    said = []
    if titles := [OPTIONS[key].title for key in UNNAMED if game.rules[key]]:
        said.append(f"Also in force, with no EGN option: {', '.join(titles)}.")
    if any(_verdict(hand) is Verdict.REDEAL for hand in game.hands):
        said.append("EGN has no call for a redeal, so hands that were redealt are left out.")
    return " ".join(said)


def _verdict(hand: Hand) -> Verdict | None:
    return hand.board.outcome.verdict if hand.board.outcome else None


def _check(game: Game, deals: int) -> None:
    rules = game.rules
    if rules.auction:
        raise Inexpressible(f"EGN has no auction, so it cannot hold {rules.type.title}.")
    if deals > MAX_DEALS:
        raise Inexpressible(f"EGN holds at most {MAX_DEALS} deals, and this game has {deals}.")
    if any(game.starting_score[2:]):
        raise Inexpressible("EGN has a starting score for only two sides.")
    plain = rules.with_options({"mercy": 0, "win_by_two": False})
    if any(judge_game(plain, score, 0) != judge_game(rules, score, 0) for score in game.scores()):
        rule = "mercy" if not rules.win_by_two or _by_mercy(rules, game) else "win-by-two"
        raise Inexpressible(f"EGN has no {rule} rule, which decided when this game ended.")
    for number, hand in enumerate(game.hands, 1):
        if hand.board.up_card == BENNY:
            raise Inexpressible(f"EGN has no bidding for a turned benny, as in hand {number}.")
        seat, used = hand.board.went_under, [hand.discard, *_played(hand)]
        redealt = _verdict(hand) is Verdict.REDEAL
        if seat is not None and not redealt and not cards_put_under(hand.deal.cards[seat], used):
            raise Inexpressible(f"EGN cannot say which cards went under in hand {number}.")


def _by_mercy(rules: Rules, game: Game) -> bool:
    return game.over and max(game.score) < rules.target


def _played(hand: Hand) -> list[Card]:
    return [move.card for move in hand.moves if move.kind is Kind.PLAY]


def _cards(cards: Sequence[Card]) -> list[str]:
    return list(map(write_card, cards))


def _bidding(hand: Hand) -> dict[str, Any]:
    board = hand.board
    calls = ["Pass"] * board.passes
    if board.trump:
        calls.append("Order" if board.passes < board.rules.players else board.trump.lower())
    phase: dict[str, Any] = {"phaseNumber": 0, "type": BIDDING, "calls": calls}
    phase["isAlone"] = board.alone
    if board.alone and board.rules.defend_alone and board.phase in (Phase.PLAY, Phase.DONE):
        phase["aloneDefender"] = -1 if board.lone_defender is None else board.lone_defender
    if hand.discard:
        phase["discard"] = write_card(hand.discard)
    if board.went_under is not None:
        taken = _cards(hand.deal.kitty[1:4])
        phase["cardExchanges"] = [{"receiver": board.went_under, "cards": taken}]
    return phase


def _deal(hand: Hand, number: int) -> dict[str, Any]:
    board, phases = hand.board, [_bidding(hand)]
    plays = [trick.plays for trick in board.tricks] + [board.trick] * bool(board.trick)
    if plays:
        tricks = [_cards([play.card for play in trick]) for trick in plays]
        phases.append({"phaseNumber": 1, "type": TRICK_PLAY, "tricks": tricks})
    start = {
        "dealer": board.dealer,
        "upCard": write_card(hand.deal.kitty[0]),
        "playerCards": list(map(_cards, hand.deal.cards)),
    }
    return {"dealNumber": number, "initialState": start, "phases": phases}
