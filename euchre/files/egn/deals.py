"""One EGN deal, read into what it states. Nothing is inferred here."""

from dataclasses import dataclass
from typing import Any

from euchre.cards import BENNY, NO_TRUMP, SUITS, Card, Suit
from euchre.errors import EuchreError, NotationError, quote
from euchre.files.egn.exchanges import read_exchanges
from euchre.files.egn.notation import (
    BIDDING,
    STAND_IN_TRUMP,
    TRICK_PLAY,
    expect,
    find,
    get,
    names_a_role,
    read_card,
)
from euchre.moves import PASS, Move, call
from euchre.rules import Rules

_ORDER = ("ORDER", "PICKUP", "CALL", "ALONE")


class Fault(EuchreError):
    """Something wrong in a deal. `where` is the call, or the trick and card."""

    def __init__(self, where: str, problem: object) -> None:
        super().__init__(str(problem))
        self.where = where


def at_card(trick: int, place: int, card: object) -> str:
    return f"trick {trick + 1}, card {place + 1} ({quote(card)})"


@dataclass(frozen=True, slots=True)
class Stated:
    dealer: int
    up_card: Card
    #: By seat: as many of the dealt cards as the file gives.
    cards: tuple[tuple[Card, ...], ...]
    #: Likewise, without the up-card. Only version 1.0 has it.
    kitty: tuple[Card, ...]
    calls: tuple[Move, ...]
    #: The seat that went under, and as many of the three cards that it took as the file gives.
    under: tuple[int, tuple[Card, ...]] | None
    discard: Card | None
    #: A seat, -1 for nobody, or None where the file does not say.
    lone_defender: int | None
    tricks: tuple[tuple[Card, ...], ...]
    #: Likewise, the cards that it gave up.
    put_under: tuple[Card, ...] = ()
    #: In call for best: each seat that parted with a card, and the card if it is known.
    passed: tuple[tuple[int, tuple[Card, ...]], ...] = ()
    alone: bool = False


def read_deal(data: object, rules: Rules) -> Stated:
    if isinstance(data, str):
        raise NotationError("It is packed as binary. Convert the file to plain JSON EGN first.")
    deal = expect(data, dict, "A deal")
    start = get(deal, "initialState", dict)
    bidding, playing = _phases(get(deal, "phases", list, []))
    dealer = get(start, "dealer", int)
    if not 0 <= dealer < rules.players:
        raise NotationError(f"dealer must be a seat from 0 to {rules.players - 1}.")
    alone = get(bidding, "isAlone", bool, False) or get(playing, "isAlone", bool, False)
    up_text = get(start, "upCard", str)
    generic = names_a_role(up_text)
    up_card = _card(up_text, STAND_IN_TRUMP if generic else None, rules)
    if up_card is None:
        raise NotationError("The upCard must be known.")
    calls = _calls(get(bidding, "calls", list, []), up_card, alone, generic)
    if up_card == BENNY:
        calls = _naming(calls, rules)
    trump = next((move.suit for move in calls if move.suit), STAND_IN_TRUMP if generic else None)
    if generic and trump != STAND_IN_TRUMP:
        raise NotationError(f"The upCard {quote(up_text)} does not fit the call. Write its suit.")

    def known(cards: object, what: str, most: int) -> tuple[Card, ...]:
        if len(listed := expect(cards, list, what)) > most:
            raise NotationError(f"{what} has {len(listed)} cards, and may have {most}.")
        return tuple(filter(None, (_card(card, trump, rules) for card in listed)))

    hands = get(start, "playerCards", list, [])
    if len(hands) > rules.players:
        raise NotationError(f"playerCards has {len(hands)} hands for {rules.players} players.")
    hands = hands + [[]] * (rules.players - len(hands))
    exchanges = read_exchanges(get(bidding, "cardExchanges", list, []), rules, known)
    defender = find(bidding, "aloneDefender")
    return Stated(
        dealer,
        up_card,
        tuple(known(hand, "A hand in playerCards", rules.hand_size) for hand in hands),
        tuple(c for c in known(get(start, "kitty", list, []), "kitty", 23) if c != up_card),
        calls,
        exchanges.under,
        _card(get(bidding, "discard", str, ""), trump, rules),
        None if defender is None else expect(defender, int, "aloneDefender"),
        _tricks(get(playing, "tricks", list, []), trump, rules),
        exchanges.put_under,
        tuple(exchanges.passed.items()),
        alone,
    )


def _phases(phases: list[Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    found: dict[str, dict[str, Any]] = {}
    for phase in phases:
        kind = get(expect(phase, dict, "A phase"), "type", str).strip().upper()
        if kind not in (BIDDING, TRICK_PLAY) or kind in found:
            raise NotationError(f"A deal has one {BIDDING} and one {TRICK_PLAY} phase at most.")
        found[kind] = phase
    return found.get(BIDDING, {}), found.get(TRICK_PLAY, {})


def _card(text: object, trump: Suit | None, rules: Rules) -> Card | None:
    card = read_card(text, trump)
    if card and card not in rules.pack:
        raise NotationError(f"{quote(text)} is not in this game's pack.")
    return card


def _calls(words: list[Any], up_card: Card, alone: bool, generic: bool) -> tuple[Move, ...]:
    calls: list[Move] = []
    for number, text in enumerate(words, 1):
        word = text.strip().upper() if isinstance(text, str) else ""
        if number > 16 or (calls and calls[-1] != PASS):
            raise Fault(f"call {number}", "The bidding was already over.")
        if word == "PASS":
            calls.append(PASS)
        elif word in _ORDER and up_card == BENNY:
            raise Fault(f"call {number}", "A turned joker has no suit. Write s, h, d or c.")
        elif word in _ORDER:
            calls.append(call(up_card[1], alone or word == "ALONE"))
        elif word in (*SUITS, NO_TRUMP) or (word == "X" and generic):
            calls.append(call(word.replace("X", STAND_IN_TRUMP), alone))
        elif word == "X":
            raise Fault(f"call {number}", "The call is unknown, so trump is too.")
        else:
            raise Fault(f"call {number}", f"{quote(text)} is not Pass, Order, s, h, d, c or n.")
    return tuple(calls)


def _naming(calls: tuple[Move, ...], rules: Rules) -> tuple[Move, ...]:
    """The dealer names trump on a turned joker. Passes may bring the turn round first."""
    named = [call(move.suit) for move in calls if move.suit]
    passes = len(calls) - len(named)
    if passes and (not named or (passes + 1) % rules.players):
        raise Fault(f"call {len(calls)}", "When the joker is turned up, the dealer names trump.")
    return tuple(named)


def _tricks(tricks: list[Any], trump: Suit | None, rules: Rules) -> tuple[tuple[Card, ...], ...]:
    def read(trick: int, place: int, text: object) -> Card:
        try:
            card = _card(text, trump, rules)
        except NotationError as error:
            raise Fault(at_card(trick, place, text), error) from None
        if card is None:
            raise Fault(at_card(trick, place, text), "An unknown card cannot be refereed.")
        return card

    if len(tricks) > rules.hand_size:
        raise NotationError(f"It has {len(tricks)} tricks, and a hand has {rules.hand_size}.")
    while tricks and tricks[-1] == []:
        tricks = tricks[:-1]
    return tuple(
        tuple(read(trick, *entry) for entry in enumerate(expect(cards, list, "A trick")))
        for trick, cards in enumerate(tricks)
    )
