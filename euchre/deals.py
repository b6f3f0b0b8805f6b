"""A deal: who dealt, and where every card went."""

from collections import Counter
from random import Random
from typing import NamedTuple

from euchre.cards import Card, without
from euchre.errors import DealError
from euchre.rules import Rules


class Deal(NamedTuple):
    dealer: int
    #: By seat.
    cards: tuple[tuple[Card, ...], ...]
    #: The up-card first.
    kitty: tuple[Card, ...]


def shuffle_and_deal(rules: Rules, dealer: int | None, source: Random) -> Deal:
    """Deal from the dealer's left in packets of two and three. None draws the dealer."""
    if dealer is None:
        dealer = source.randrange(rules.players)
    stock = list(rules.pack)
    source.shuffle(stock)
    hands: list[list[Card]] = [[] for _ in range(rules.players)]
    threes, rest = divmod(rules.hand_size, 3)
    for packet in (rest, *[3] * threes):
        for step in range(1, rules.players + 1):
            hands[(dealer + step) % rules.players] += stock[:packet]
            del stock[:packet]
    return Deal(dealer, tuple(map(tuple, hands)), tuple(stock))


def check_deal(rules: Rules, deal: Deal) -> None:
    if not 0 <= deal.dealer < rules.players:
        raise DealError(f"The dealer must be a seat from 0 to {rules.players - 1}.")
    if len(deal.cards) != rules.players:
        raise DealError(f"The deal has {len(deal.cards)} hands for {rules.players} players.")
    for seat, cards in enumerate(deal.cards):
        if len(cards) != rules.hand_size:
            raise DealError(f"Seat {seat} has {len(cards)} cards, not {rules.hand_size}.")
    dealt = [card for cards in (*deal.cards, deal.kitty) for card in cards]
    if sorted(dealt) == sorted(rules.pack):
        return
    for card, count in Counter(dealt).items():
        if card not in rules.pack:
            raise DealError(f"{card} is not in this game's pack.")
        if count > (copies := rules.pack.count(card)):
            raise DealError(f"{card} is dealt more than {'once' if copies == 1 else 'twice'}.")
    missing = " ".join(without(rules.pack, dealt))
    raise DealError(f"The kitty is short: the deal lacks {missing}.")
