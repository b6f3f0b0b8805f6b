"""Why to play a card. Each sentence is said only where the view proves it."""

from collections.abc import Iterator

from euchre.ai.counting import Count
from euchre.cards import SUIT_NAMES, SUITS, Card, beats, card_name, left_bower, power, suit_of
from euchre.coach.ranks import higher, lower
from euchre.scoring import tricks_needed
from euchre.views import View

_HARDER = "An opponent is still to play, and this is harder to beat than your"


class _Position:
    def __init__(self, view: View, card: Card) -> None:
        self.board, self.card, self.count = view.board, card, Count(view)
        self.seat, self.trump = view.board.actor, view.board.trump
        self.suit = suit_of(card, self.trump)
        self.held = view.cards
        self.choices = [move.card for move in view.legal]
        self.trumps = self.holding(self.trump)
        self.friend = "partner" if view.board.rules.partners(self.seat) else "fellow defender"

    def holding(self, suit: str | None) -> list[Card]:
        return [card for card in self.held if suit_of(card, self.trump) == suit]

    def threats(self, card: Card) -> set[Card]:
        """The cards that would beat `card`, and that an opponent yet to play may hold."""
        return {
            other
            for suit in (suit_of(card, self.trump), self.trump)
            if any(self.count.may_hold(seat, suit) for seat in self.count.opponents_to_play)
            for other in self.count.out(suit)
            if beats(other, card, self.trump)
        }

    def is_lowest_of(self, cards: list[Card]) -> bool:
        return all(power(self.card, self.trump) <= power(other, self.trump) for other in cards)


def explain(view: View, card: Card) -> Iterator[str]:
    position = _Position(view, card)
    if len(position.choices) == 1:
        yield "It is your only legal card."
    elif view.board.trick:
        yield from _follow(position)
    elif position.suit == position.trump:
        yield from _lead_trump(position)
    else:
        yield from _lead_side_suit(position)
    yield from _left_bower(position)


def _lead_trump(at: _Position) -> Iterator[str]:
    if not any(at.count.may_hold(seat, at.trump) for seat in at.count.opponents):
        yield "Your opponents have no trump left, so they cannot beat it."
        yield from _stakes(at)
        return
    if at.count.is_boss(at.card):
        yield "Nobody else has a higher trump, so it is sure to win the trick."
        yield from _stakes(at)
    if at.board.maker == at.seat:
        yield "You made trump, and leading it draws the defenders' trumps."
    elif at.board.is_maker(at.seat):
        yield "Your partner made trump, and leading it draws the defenders' trumps."
    else:
        yield "Any opponent who has a trump must spend one on this trick."


def _lead_side_suit(at: _Position) -> Iterator[str]:
    suit = SUIT_NAMES[at.suit]
    if not at.threats(at.card):
        yield "No opponent can beat it."
        yield from _stakes(at)
    elif at.count.is_boss(at.card):
        yield f"Nobody else has a {higher(at.trump)} card in {suit}, so only a trump can beat it."
    elif any(
        not at.count.may_hold(seat, at.suit) and at.count.may_hold(seat, at.trump)
        for seat in at.count.allies_to_play
    ):
        yield f"Your {at.friend} has no {suit}, and may be able to trump."
    elif at.trumps and len(at.holding(at.suit)) == 1:
        yield from _void(at)
    elif not at.trumps and at.is_lowest_of(at.choices):
        yield f"You have no {lower(at.trump)} card, so it gives little away."
    if at.count.above(at.card) == 1 and at.threats(at.card):
        yield f"At most one {higher(at.trump)} card in {suit} is out."
    aces = [card for card in at.held if card[0] == "A" and card not in at.trumps]
    if at.board.alone and not at.board.is_maker(at.seat) and len(aces) == 1 and aces != [at.card]:
        yield "It saves your only side ace, which may stop the loner later."
    if at.trumps:
        yield "Leading a side suit keeps your trump for later."


def _follow(at: _Position) -> Iterator[str]:
    best = at.board.winning_play
    assert best is not None
    winners = [card for card in at.choices if beats(card, best.card, at.trump)]
    ours = at.board.allies(best.seat, at.seat)
    if at.card in winners:
        yield from _overtake(at, best.card, winners) if ours else _take(at, best.card, winners)
        return
    if ours and not at.threats(best.card):
        yield f"Your {at.friend} is winning the trick, and no opponent can take it."
    elif ours:
        yield f"Your {at.friend} is winning the trick so far."
    elif not winners:
        yield f"You cannot beat the {card_name(best.card)}."
    elif at.count.allies_to_play:
        yield f"Your {at.friend} is still to play, and may take the trick."
    if winners:
        saved = min(winners, key=lambda card: power(card, at.trump))
        yield f"This saves your {card_name(saved)} for later."
    if at.suit != at.board.led_suit and at.trumps and at.holding(at.suit) == [at.card] != at.trumps:
        yield from _void(at)
    elif at.is_lowest_of(at.choices):
        yield f"You have no {lower(at.trump)} card to play."
    elif bosses := [c for c in at.choices if c != at.card and at.count.is_boss(c)]:
        yield f"You keep the {card_name(bosses[0])}, which nobody else can top in its suit."
    if at.suit != at.board.led_suit:
        yield from _guards(at)


def _guards(at: _Position) -> Iterator[str]:
    for card in at.held:
        suit = suit_of(card, at.trump)
        is_second = at.count.above(card) == 1
        own = sorted(at.holding(suit), key=lambda one: power(one, at.trump))
        if suit not in (at.suit, at.trump) and is_second and own[1:] == [card] != own[:1]:
            yield f"It leaves your {card_name(card)} guarded, in case the one card above it is led."


def _take(at: _Position, best: Card, winners: list[Card]) -> Iterator[str]:
    assert at.board.led_suit is not None
    if at.suit != at.board.led_suit:
        yield f"You have no {SUIT_NAMES[at.board.led_suit]}, so you may trump."
    sure = [card for card in winners if not at.threats(card)]
    if at.card not in sure:
        yield f"It beats the {card_name(best)}, the best card so far."
        yield from _high_or_low(at, winners)
        return
    if len(sure) > 1 and at.is_lowest_of(sure):
        yield f"No opponent can beat it, so you need not spend a {higher(at.trump)} card."
    else:
        yield f"It beats the {card_name(best)}, and no opponent can beat it."
    yield from _stakes(at)


def _overtake(at: _Position, best: Card, winners: list[Card]) -> Iterator[str]:
    if len(winners) == len(at.choices):
        yield f"Every card that you may play beats your {at.friend}'s."
        if at.is_lowest_of(at.choices):
            yield f"You have no {lower(at.trump)} card to play."
        yield from _high_or_low(at, winners)
    elif at.threats(best) - at.threats(at.card):
        yield f"{_HARDER} {at.friend}'s."
    else:
        yield f"It takes over from your {at.friend}: if it holds, you lead next."


def _high_or_low(at: _Position, winners: list[Card]) -> Iterator[str]:
    least = min(winners, key=lambda card: power(card, at.trump))
    most = max(winners, key=lambda card: power(card, at.trump))
    if at.threats(least) - at.threats(at.card):
        yield f"{_HARDER} {card_name(least)}."
    elif at.card == least != most:
        yield f"This saves your {card_name(most)} for later."


def _void(at: _Position) -> Iterator[str]:
    yield f"It is your last card in {SUIT_NAMES[at.suit]}, so you can trump that suit afterwards."


def _stakes(at: _Position) -> Iterator[str]:
    """What hangs on a trick that this side is sure to take."""
    board = at.board
    taken = 1 + sum(board.allies(trick.winner, at.seat) for trick in board.tricks)
    needed = tricks_needed(board)
    if board.is_maker(at.seat):
        if taken == needed:
            yield "This trick gives your side the number that it needs."
    elif taken == board.rules.hand_size - needed + 1:
        yield f"This trick {'sets' if board.bid else 'euchres'} the makers."
    elif taken == 1 and not board.bid:
        yield "This trick stops a march."


def _left_bower(at: _Position) -> Iterator[str]:
    left, trick = left_bower(at.trump), at.board.trick
    if at.trump not in SUITS or left is None:
        return
    was_led = bool(trick) and trick[0].card == left
    if at.card == left or was_led or (left in at.held and at.board.led_suit == left[1]):
        yield f"The {card_name(left)} is the left bower: it counts as {SUIT_NAMES[at.trump]}."
