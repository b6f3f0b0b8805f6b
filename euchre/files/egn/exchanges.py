"""EGN's `cardExchanges`: going under, and call for best."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from euchre.cards import Card
from euchre.errors import NotationError
from euchre.files.egn.notation import expect, find, get
from euchre.rules import Rules


@dataclass
class Exchanges:
    under: tuple[int, tuple[Card, ...]] | None = None
    put_under: tuple[Card, ...] = ()
    passed: dict[int, tuple[Card, ...]] = field(default_factory=dict)


def read_exchanges(
    listed: list[Any], rules: Rules, known: Callable[[object, str, int], tuple[Card, ...]]
) -> Exchanges:
    """The kitty has no number in EGN, so any that is not another seat stands for it."""
    found, seats, seen = Exchanges(), range(rules.players), set()
    for entry in listed:
        exchange = expect(entry, dict, "An exchange")
        receiver = get(exchange, "receiver", int)
        sender, cards = get(exchange, "sender", int, receiver), find(exchange, "cards")
        if (sender, receiver) in seen:
            raise NotationError("cardExchanges has the same sender and receiver twice.")
        seen.add((sender, receiver))
        if sender in seats and receiver in seats and sender != receiver:
            if not rules.partners_best or receiver not in rules.partners(sender):
                raise NotationError("cardExchanges between seats need partners, and partners_best.")
            found.passed[sender] = known(cards, "An exchange between partners", 1)
            continue
        seat = receiver if receiver in seats else sender
        first, taken = found.under or (seat, ())
        if not rules.going_under or seat != first or seat not in seats:
            raise NotationError("cardExchanges with the kitty need go_under, and one seat a deal.")
        if receiver in seats:
            taken = known(cards, "An exchange", 3)
        else:
            found.put_under = known(cards, "An exchange", 3)
        found.under = seat, taken
    return found
