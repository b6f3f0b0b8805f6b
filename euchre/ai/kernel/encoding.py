"""From the engine's boards and moves to the kernel's numbers, and back."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from euchre.ai.kernel import layout as k
from euchre.ai.scores import net_points
from euchre.cards import Card
from euchre.moves import Kind, Move
from euchre.rules import Rules
from euchre.scoring import score_hand
from euchre.state import Board, Outcome, Phase, Verdict

_SWITCHES: tuple[str, ...] = ("stick_the_dealer", "natural_trump", "canadian_loner", "defend_alone")
_SWITCHES += ("partners_best", "alone_must_take_five", "super_euchre")
_PLAIN_ACTIONS = {Kind.PASS: k.PASS, Kind.DEFEND: k.DEFEND_ALONE, Kind.REDEAL: k.REDEAL}


@lru_cache(maxsize=1024)
def opening(rules: Rules, dealer: int, up_card: Card | None) -> np.ndarray:
    """The state before the first move, with no hands, as an array of one. Copy it to change it."""
    state, auction = np.zeros(1, k.STATE), rules.auction
    fields = {key: rules[key] for key in ("players", *_SWITCHES)} | {
        "sides": rules.sides,
        "size": rules.hand_size,
        "pack": k.mask_of(rules.pack),
        "no_trumps": len(rules.no_trumps),
        "loners": rules.allows_loners,
        "loner_lead": rules.loner_lead == "loner",
        "dealer": dealer,
        "turn": (dealer + 1) % rules.players,
        "up": k.NUMBER[up_card] if up_card else k.NONE,
        **dict.fromkeys(("bid", "maker", "outcome"), k.NONE),
    }
    if auction:
        fields |= {"phase": k.AUCTION, "bids": len(auction.bids)}
        fields |= {"once_round": auction.once_round, "lone_bid": auction.bids[-1].alone}
    if fields["up"] == k.BENNY:
        fields |= {"phase": k.TURNED_BENNY, "turn": dealer}
    for name, value in fields.items():
        state[name] = value
    state.flags.writeable = False
    return state


def action_of(rules: Rules, move: Move, played: int = 0) -> int:
    """Of twin cards, the first to be played is the first copy."""
    if move.kind in _PLAIN_ACTIONS:
        return _PLAIN_ACTIONS[move.kind]
    if move.kind is Kind.UNDER:
        return k.UNDER | k.mask_of(move.cards) << k.SHOWN
    if move.kind is Kind.BID:
        assert rules.auction is not None
        return k.BID + [bid.name for bid in rules.auction.bids].index(move.bid)
    if move.kind is Kind.CALL:
        return k.CALL + k.TRUMPS.index(move.suit) + move.alone * k.ALONE
    return (k.number_of(move.card, played) if move.cards else k.UNSEEN_CARD) + move.alone * k.ALONE


def actions_of(rules: Rules, moves: Iterable[Move]) -> tuple[np.ndarray, int]:
    """A hand's moves so far, and the cards that they played."""
    actions, played = [], 0
    for move in moves:
        actions.append(action_of(rules, move, played))
        if move.kind is Kind.PLAY:
            played |= 1 << actions[-1]
    return np.array(actions, np.int64), played


@lru_cache(maxsize=64)
def outcomes(rules: Rules) -> dict[int, tuple[int | None, Outcome]]:
    """For each of the kernel's outcomes: the makers' side, and what the engine says it scores."""
    nothing = (0,) * rules.sides
    found: dict[int, tuple[int | None, Outcome]] = {
        k.THROWN_IN: (None, Outcome(Verdict.THROWN_IN, nothing)),
        k.REDEALT: (None, Outcome(Verdict.REDEAL, nothing)),
    }
    for side in range(rules.sides):
        board = Board(rules, 0, None, Phase.PLAY, None, maker=side)
        alone = board._replace(alone=True)
        contracts = [board, alone, alone._replace(lone_defender=side + 1)]
        contracts = contracts[: 1 + rules.allows_loners + rules.defend_alone]
        if rules.auction:
            contracts = [board._replace(bid=bid) for bid in rules.auction.bids]
        for index, contract in enumerate(contracts):
            for taken in range(rules.hand_size + 1):
                code = k.SCORED + (side * k.CONTRACTS + index) * k.TAKEN + taken
                found[code] = side, score_hand(contract, taken)
    return found


@lru_cache(maxsize=64)
def points_table(rules: Rules) -> np.ndarray:
    """Net points, by side and outcome."""
    table = np.zeros((3, k.OUTCOMES))
    for code, (_, outcome) in outcomes(rules).items():
        table[: rules.sides, code] = [net_points(outcome.points, s) for s in range(rules.sides)]
    return table


@lru_cache(maxsize=64)
def results_table(rules: Rules, side: int) -> np.ndarray:
    """By result and outcome: whether it is one of the side's three `Results`, then the others'."""
    table = np.zeros((2, 3, k.OUTCOMES))
    for code, (makers, outcome) in outcomes(rules).items():
        if makers is not None:
            made = outcome.verdict in (Verdict.MADE, Verdict.MARCH)
            march = (code - k.SCORED) % k.TAKEN == rules.hand_size
            table[int(makers != side), :, code] = made, march, not made
    return table.reshape(6, k.OUTCOMES)
