"""A whole deal from a partial one: what the play proves, and marked guesses for the rest."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from euchre.cards import Card, Suit, card_name, is_low, suit_of
from euchre.deals import Deal
from euchre.files.accounts import Guesses
from euchre.files.egn.course import Step
from euchre.files.egn.deals import Fault, Stated
from euchre.files.egn.routes import (
    KITTY,
    PUT_UNDER,
    TAKEN,
    TURNED_UP,
    Route,
    alternatives,
    assign,
    layouts,
)
from euchre.moves import FACE_DOWN, Kind, Move, under
from euchre.rules import Rules
from euchre.state import Phase


class Rebuilt(NamedTuple):
    deal: Deal
    #: One for each step.
    moves: list[Move]
    guesses: Guesses


class _Solution(NamedTuple):
    routes: dict[Card, Route]
    possible: dict[Card, set[Route]]


def cards_put_under(dealt: Iterable[Card], used: Iterable[Card | None]) -> tuple[Card, ...] | None:
    """EGN lists only the cards taken. Those given are proved if just three low ones vanish."""
    vanished = tuple(filter(is_low, set(dealt).difference(used)))
    return vanished if len(vanished) == 3 else None


class _Evidence:
    """What the file says of each card, as far as these steps."""

    def __init__(self, stated: Stated, rules: Rules, steps: Sequence[Step]) -> None:
        self.rules, self.layouts = rules, layouts(rules, steps)
        self.dealt: dict[Card, int] = {}
        self.events: defaultdict[Card, set[str]] = defaultdict(set)
        self.played: dict[Card, int] = {}
        self.voids: set[tuple[int, Suit]] = set()
        self.trump: Suit | None = None
        for place, cards in ((KITTY, (stated.up_card, *stated.kitty)), *enumerate(stated.cards)):
            for card in cards:
                if card in self.dealt:
                    raise Fault("initialState", f"The {card_name(card)} is dealt more than once.")
                self.dealt[card] = place
        self._note(TURNED_UP, [stated.up_card])
        for step in steps:
            if step.move.kind is Kind.PLAY:
                self._note_play(step)
            elif step.move.kind in FACE_DOWN:
                self._note(step.board.phase, step.move.cards)
            elif step.move.kind is Kind.UNDER and stated.under:
                self._note(TAKEN, stated.under[1])
                self._note(PUT_UNDER, stated.put_under)

    def _note(self, event: str, cards: Iterable[Card]) -> None:
        for card in cards:
            self.events[card].add(event)

    def _note_play(self, step: Step) -> None:
        card = step.move.card
        if card in self.played or self.events[card] & {Phase.DISCARD, Phase.MAKE_ROOM}:
            raise Fault(step.where, f"The {card_name(card)} was already played or discarded.")
        self.played[card] = step.seat
        self.trump, led = step.board.trump, step.board.led_suit
        if led and suit_of(card, self.trump) != led:
            self.voids.add((step.seat, led))

    def is_as_stated(self, card: Card, route: Route) -> bool:
        as_dealt = self.dealt.get(card, route.dealt) == route.dealt
        may_go = PUT_UNDER not in route.events or is_low(card)
        return as_dealt and may_go and self.events[card] <= route.events

    def solutions(self, excused: Iterable[Card] = ()) -> Iterator[_Solution]:
        """One for each layout that can be. Nobody reneged, unless by keeping an excused card."""
        excused = set(excused)

        def fits(card: Card, route: Route) -> bool:
            if card in self.played:
                return route.holder == self.played[card] and self.is_as_stated(card, route)
            reneged = (route.holder, suit_of(card, self.trump)) in self.voids
            return (card in excused or not reneged) and self.is_as_stated(card, route)

        for layout in self.layouts:
            options = {card: [r for r in layout if fits(card, r)] for card in self.rules.pack}
            if routes := assign(layout, options):
                yield _Solution(routes, alternatives(routes, options))

    def solved(self) -> list[_Solution]:
        # Where a stated hand shows the renege, the engine will say which card it was.
        return list(self.solutions()) or list(self.solutions(excused=self.dealt))


def _fault(stated: Stated, rules: Rules, steps: Sequence[Step]) -> Fault:
    """Why no deal fits, at the first step after which none does."""
    count = next(
        n for n in range(len(steps) + 1) if not _Evidence(stated, rules, steps[:n]).solved()
    )
    if not count:
        return Fault("initialState", "The kitty has too many cards.")
    step, evidence = steps[count - 1], _Evidence(stated, rules, steps[:count])
    if not step.move.cards:
        return Fault(step.where, "Going under swaps three cards of 10 or lower with the kitty.")
    card, seat = step.move.card, step.seat
    routes = {route for layout in evidence.layouts for route in layout}
    holders = {route.holder for route in routes if evidence.is_as_stated(card, route)}
    if step.move.kind is Kind.PLAY and holders and seat not in holders:
        lies = "is in the kitty" if holders == {KITTY} else f"belongs to seat {max(holders)}"
        return Fault(step.where, f"It is seat {seat}'s turn, and the {card_name(card)} {lies}.")
    if any(evidence.solutions(excused=rules.pack)):
        return Fault(step.where, "However the unseen cards lay, someone failed to follow suit.")
    lacks = f"Seat {seat} does not hold the {card_name(card)}."
    if rules.partners_best and step.board.alone and step.board.maker == seat:
        lacks += " In call for best, the loner discards first, and keeps the card given."
    return Fault(step.where, lacks)


def _guesses(solutions: Sequence[_Solution]) -> Guesses:
    possible = {
        card: set().union(*(one.possible[card] for one in solutions))
        for card in solutions[0].routes
    }

    def candidates(event: str, number: int = 1) -> frozenset[Card]:
        cards = [card for card in possible if any(event in r.events for r in possible[card])]
        return frozenset(cards if len(cards) > number else ())

    return Guesses(
        dealt=frozenset(card for card in possible if len({r.dealt for r in possible[card]}) > 1),
        discard=candidates(Phase.DISCARD),
        under=candidates(PUT_UNDER, 3),
        taken=candidates(TAKEN, 3),
        lone_discard=candidates(Phase.MAKE_ROOM),
        given=candidates(Phase.GIVE),
    )


def rebuild(stated: Stated, rules: Rules, steps: Sequence[Step]) -> Rebuilt:
    evidence = _Evidence(stated, rules, steps)
    solutions = evidence.solved()
    if not solutions:
        if stated.under and stated.under[1] and not stated.put_under:
            # EGN does not settle whether an exchange lists the cards taken or those given up.
            seat, cards = stated.under
            with suppress(Fault):
                return rebuild(replace(stated, under=(seat, ()), put_under=cards), rules, steps)
        raise _fault(stated, rules, steps)
    routes = solutions[0].routes
    in_order = dict.fromkeys((*evidence.dealt, *evidence.played, *rules.pack))

    def those(event: str) -> tuple[Card, ...]:
        return tuple(card for card in in_order if event in routes[card].events)

    def dealt_to(place: int) -> tuple[Card, ...]:
        return tuple(card for card in in_order if routes[card].dealt == place)

    def made(step: Step) -> Move:
        if step.move.kind in FACE_DOWN:
            return step.move._replace(cards=those(step.board.phase))
        return under(those(PUT_UNDER)) if step.move.kind is Kind.UNDER else step.move

    kitty = tuple(dict.fromkeys((stated.up_card, *those(TAKEN), *dealt_to(KITTY))))
    deal = Deal(stated.dealer, tuple(map(dealt_to, range(rules.players))), kitty)
    return Rebuilt(deal, list(map(made, steps)), _guesses(solutions))
