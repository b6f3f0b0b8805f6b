"""A whole deal from a partial one: what the play proves, and marked guesses for the rest."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from euchre.cards import Card, Suit, card_name, is_low, suit_of
from euchre.deals import Deal
from euchre.files.accounts import Guesses
from euchre.files.egn.course import Step
from euchre.files.egn.deals import Fault, Stated
from euchre.moves import Kind, Move, discard, under
from euchre.rules import Rules

KITTY = -1


class Rebuilt(NamedTuple):
    deal: Deal
    #: One for each step.
    moves: list[Move]
    guesses: Guesses


def cards_put_under(dealt: Iterable[Card], used: Iterable[Card | None]) -> tuple[Card, ...] | None:
    """EGN lists only the cards taken. Those given are proved if just three low ones vanish."""
    vanished = tuple(filter(is_low, set(dealt).difference(used)))
    return vanished if len(vanished) == 3 else None


class _Evidence:
    """Where each card was dealt, as far as the file proves it."""

    def __init__(self, stated: Stated, rules: Rules, steps: Sequence[Step]) -> None:
        self.stated, self.rules = stated, rules
        self.places: dict[Card, int] = {}
        #: Cards that a seat got after the deal.
        self.gained: dict[Card, int] = {}
        self.gone: set[Card] = set()
        self.voids: list[set[Suit]] = [set() for _ in range(rules.players)]
        self.trump: Suit | None = None
        self.discards = any(step.move.kind is Kind.DISCARD for step in steps)
        taken = stated.under[1] if stated.under else ()
        kitty = (stated.up_card, *taken, *(card for card in stated.kitty if card not in taken))
        for place, cards in ((KITTY, kitty), *enumerate(stated.cards)):
            for card in cards:
                if card in self.places:
                    raise Fault("initialState", f"The {card_name(card)} is dealt more than once.")
                self.places[card] = place
        if self.room(KITTY) < 0:
            raise Fault("initialState", "The kitty has too many cards.")
        if stated.under:
            self.gained |= dict.fromkeys(taken, stated.under[0])
        if self.discards:
            self.gained[stated.up_card] = stated.dealer
            if stated.discard:
                self._use(stated.dealer, stated.discard, "discard")
        for step in steps:
            if step.move.kind is Kind.PLAY:
                self._use(step.seat, step.move.card, step.where)
                self.trump, led = step.board.trump, step.board.led_suit
                if led and suit_of(step.move.card, self.trump) != led:
                    self.voids[step.seat].add(led)

    def _use(self, seat: int, card: Card, where: str) -> None:
        name = card_name(card)
        if card in self.gone:
            raise Fault(where, f"The {name} was already played or discarded.")
        self.gone.add(card)
        place = self.gained.get(card, self.places.setdefault(card, seat))
        if place != seat:
            lies = "is in the kitty" if place == KITTY else f"belongs to seat {place}"
            raise Fault(where, f"It is seat {seat}'s turn, and the {name} {lies}.")
        if self.room(seat) < 0:
            raise Fault(where, f"Seat {seat} does not hold the {name}.")

    def dealt_to(self, place: int) -> list[Card]:
        return [card for card, found in self.places.items() if found == place]

    def room(self, place: int) -> int:
        rules = self.rules
        kitty = len(rules.pack) - rules.players * rules.hand_size
        return (kitty if place == KITTY else rules.hand_size) - len(self.dealt_to(place))

    def may_keep(self, seat: int, card: Card) -> bool:
        return suit_of(card, self.trump) not in self.voids[seat]

    def guess(self, spare: int) -> dict[Card, int] | None:
        """Places for the other cards, such that nobody reneged. None if there are none.

        `spare` of the dealer's cards are free of that, being discarded. This is a bipartite
        matching of cards to empty places, by augmenting paths.
        """
        dealer = self.stated.dealer
        slots = [
            (place, place == KITTY or (place == dealer and number < spare))
            for place in (*range(self.rules.players), KITTY)
            for number in range(self.room(place))
        ]
        filled: dict[int, Card] = {}

        def settle(card: Card, tried: set[int]) -> bool:
            for slot, (place, free) in enumerate(slots):
                if slot not in tried and (free or self.may_keep(place, card)):
                    tried.add(slot)
                    if slot not in filled or settle(filled[slot], tried):
                        filled[slot] = card
                        return True
            return False

        if not all(settle(card, set()) for card in self.rules.pack if card not in self.places):
            return None
        return {filled[slot]: place for slot, (place, _) in enumerate(slots)}


def _put_under(evidence: _Evidence) -> tuple[Card, ...]:
    if not evidence.stated.under:
        return ()
    seat, taken = evidence.stated.under
    given = cards_put_under(evidence.dealt_to(seat), evidence.gone)
    if given is None or len(taken) < 3 or evidence.room(seat):
        raise Fault("cardExchanges", "The file does not prove which cards went under.")
    return given


def _attempt(
    evidence: _Evidence, put_under: tuple[Card, ...]
) -> tuple[dict[Card, int], Card | None, frozenset[Card]] | None:
    """Guessed places, the discard, and the cards that the discard might equally have been."""
    stated, dealer = evidence.stated, evidence.stated.dealer
    if not evidence.discards or stated.discard:
        guessed = evidence.guess(spare=0)
        return None if guessed is None else (guessed, stated.discard, frozenset())
    held = evidence.dealt_to(dealer) + [c for c, seat in evidence.gained.items() if seat == dealer]
    unplayed = [card for card in held if card not in evidence.gone and card not in put_under]
    # A card of a suit that the dealer failed to follow can only have been discarded.
    proved = [card for card in unplayed if not evidence.may_keep(dealer, card)]
    guessed = evidence.guess(spare=0 if proved else 1)
    if guessed is None:
        return None
    options = proved[:1] or [card for card, place in guessed.items() if place == dealer] + unplayed
    known = len(options) == 1 and options[0] not in guessed
    return guessed, options[0], frozenset(() if known else options)


def rebuild(stated: Stated, rules: Rules, steps: Sequence[Step]) -> Rebuilt:
    evidence = _Evidence(stated, rules, steps)
    put_under = _put_under(evidence)
    attempt = _attempt(evidence, put_under)
    if attempt is None:
        culprit = next(
            step
            for count, step in enumerate(steps, 1)
            if _attempt(_Evidence(stated, rules, steps[:count]), put_under) is None
        )
        raise Fault(culprit.where, "However the unseen cards lay, someone failed to follow suit.")
    guessed, laid_away, maybe_discarded = attempt
    evidence.places |= guessed
    seats = tuple(tuple(evidence.dealt_to(seat)) for seat in range(rules.players))
    moves = []
    for step in steps:
        if step.move.kind is Kind.DISCARD and laid_away:
            moves.append(discard(laid_away))
        else:
            moves.append(under(put_under) if step.move.kind is Kind.UNDER else step.move)
    # Cards that have only one place left to be are not guesses.
    unknown = frozenset(guessed if len(set(guessed.values())) > 1 else ())
    deal = Deal(stated.dealer, seats, tuple(evidence.dealt_to(KITTY)))
    return Rebuilt(deal, moves, Guesses(unknown, maybe_discarded))
