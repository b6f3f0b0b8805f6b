"""A game as EGN 1.4, or the reason why the notation cannot hold it."""

from collections.abc import Sequence
from typing import Any

from euchre.cards import BENNY, LOW_NO_TRUMP, Card
from euchre.errors import EuchreError
from euchre.files.egn.notation import BIDDING, FILE_TYPE, TRICK_PLAY, write_card
from euchre.files.egn.rebuilding import cards_put_under
from euchre.files.egn.ruleset import UNNAMED, write_rules
from euchre.game import Game
from euchre.moves import Kind
from euchre.options import OPTIONS
from euchre.rules import Rules
from euchre.scoring import judge_game, score_hand
from euchre.state import Board, Hand, Phase, Verdict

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
        if hand.board.trump == LOW_NO_TRUMP:
            raise Inexpressible(f"EGN has no call for low no-trump, as in hand {number}.")
        if titles := _unnamed_scoring(hand.board):
            raise Inexpressible(f"EGN has no option for what scored hand {number}: {titles}.")
        seat = hand.board.went_under
        used = [hand.discard, hand.lone_discard, hand.given, *_played(hand)]
        redealt = _verdict(hand) is Verdict.REDEAL
        if seat is not None and not redealt and not cards_put_under(hand.deal.cards[seat], used):
            raise Inexpressible(f"EGN cannot say which cards went under in hand {number}.")


def _unnamed_scoring(board: Board) -> str:
    """The options that EGN lacks, if without them this hand would have scored otherwise."""
    if board.outcome is None or not board.outcome.scored:
        return ""
    keys = [key for key in ("alone_must_take_five", "super_euchre") if board.rules[key]]
    plain = board._replace(rules=board.rules.with_options(dict.fromkeys(keys, False)))
    taken = sum(board.is_maker(trick.winner) for trick in board.tricks)
    same = score_hand(plain, taken) == board.outcome
    return "" if same else ", ".join(OPTIONS[key].title for key in keys)


def _by_mercy(rules: Rules, game: Game) -> bool:
    return game.over and max(game.score) < rules.target


def _played(hand: Hand) -> list[Card]:
    return [move.card for move in hand.moves if move.kind is Kind.PLAY]


def _cards(cards: Sequence[Card]) -> list[str]:
    return list(map(write_card, cards))


def _bidding(hand: Hand) -> dict[str, Any]:
    board = hand.board
    calls = ["Pass"] * board.passes
    if board.trump and board.up_card == BENNY:
        # EGN tells who made trump by the passes before the call.
        calls = ["Pass"] * (board.rules.players - 1) + [board.trump.lower()]
    elif board.trump:
        calls.append("Order" if board.passes < board.rules.players else board.trump.lower())
    phase: dict[str, Any] = {"phaseNumber": 0, "type": BIDDING, "calls": calls}
    phase["isAlone"] = board.alone
    if board.alone and board.rules.defend_alone and board.phase in (Phase.PLAY, Phase.DONE):
        phase["aloneDefender"] = -1 if board.lone_defender is None else board.lone_defender
    if hand.discard:
        phase["discard"] = write_card(hand.discard)
    if exchanges := _exchanges(hand):
        phase["cardExchanges"] = exchanges
    return phase


def _exchanges(hand: Hand) -> list[dict[str, Any]]:
    """EGN has no field for a loner's discard, so it goes to the partner, who sits out."""
    board, exchanges = hand.board, []
    if board.went_under is not None:
        exchanges.append({"receiver": board.went_under, "cards": _cards(hand.deal.kitty[1:4])})
    if board.maker is not None and hand.lone_discard:
        loner, (partner,) = board.maker, board.rules.partners(board.maker)
        passed = ((partner, loner, hand.given), (loner, partner, hand.lone_discard))
        for sender, receiver, card in passed:
            if card:
                exchanges.append({"sender": sender, "receiver": receiver, "cards": _cards([card])})
    return exchanges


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
