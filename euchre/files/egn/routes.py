"""The ways that cards can have gone in a deal, and which cards can have gone which way.

A route is where a card was dealt, what was done with it, and who had it when play began. A
layout counts the cards on each route. There are several where the file leaves open, say, whether
the dealer discarded the up-card or a card that was dealt.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from euchre.cards import Card
from euchre.files.egn.course import Step
from euchre.moves import FACE_DOWN, Kind
from euchre.rules import Rules
from euchre.state import Phase

KITTY = -1
#: What can be done with a card, beside the phases in which one is laid face down.
TURNED_UP, PUT_UNDER, TAKEN = "turned up", "put under", "taken"


class Route(NamedTuple):
    dealt: int
    holder: int
    events: frozenset[str] = frozenset()


Layout: TypeAlias = Counter[Route]
_UP_CARD = Route(KITTY, KITTY, frozenset([TURNED_UP]))


def _moved(layout: Layout, route: Route, to: int, event: str | None, cards: int = 1) -> Layout:
    events = route.events | {event} if event else route.events
    return layout - Counter({route: cards}) + Counter({Route(route.dealt, to, events): cards})


def layouts(rules: Rules, steps: Sequence[Step]) -> list[Layout]:
    first = Counter({Route(seat, seat): rules.hand_size for seat in range(rules.players)})
    first[_UP_CARD] = 1
    first[Route(KITTY, KITTY)] = len(rules.pack) - first.total()
    found = [first]
    for step in steps:
        board, seat = step.board, step.seat
        if board.picked_up and found[0][_UP_CARD]:
            found = [_moved(one, _UP_CARD, board.dealer, None) for one in found]
        if step.move.kind is Kind.UNDER:
            found = [_moved(one, Route(seat, seat), KITTY, PUT_UNDER, 3) for one in found]
            found = [_moved(one, Route(KITTY, KITTY), seat, TAKEN, 3) for one in found]
        elif step.move.kind in FACE_DOWN:
            to = board.rules.partners(seat)[0] if board.phase is Phase.GIVE else KITTY
            found = [
                _moved(one, route, to, board.phase)
                for one in found
                for route in one
                if route.holder == seat
            ]
    return found


def assign(layout: Layout, fits: Mapping[Card, Sequence[Route]]) -> dict[Card, Route] | None:
    """A route for every card, or None. This is a bipartite matching, by augmenting paths."""
    on: dict[Route, list[Card]] = {route: [] for route in layout}

    def settle(card: Card, tried: set[Route]) -> bool:
        for route in fits[card]:
            if route not in tried:
                tried.add(route)
                if len(on[route]) < layout[route]:
                    on[route].append(card)
                    return True
                for place, other in enumerate(on[route]):
                    if settle(other, tried):
                        on[route][place] = card
                        return True
        return False

    if not all(settle(card, set()) for card in fits):
        return None
    return {card: route for route, cards in on.items() for card in cards}


def alternatives(
    assigned: Mapping[Card, Route], fits: Mapping[Card, Sequence[Route]]
) -> dict[Card, set[Route]]:
    """Each card's routes in any assignment: those from which a chain of swaps leads back."""
    reaches: dict[Route, set[Route]] = {route: set() for route in assigned.values()}
    for card, route in assigned.items():
        reaches[route].update(fits[card])
    for through, onward in reaches.items():
        for reached in reaches.values():
            if through in reached:
                reached |= onward
    return {
        card: {other for other in fits[card] if route in reaches[other]}
        for card, route in assigned.items()
    }
