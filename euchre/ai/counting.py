"""What a player who counts the cards knows, once trump is made."""

from euchre.cards import Card, Suit, beats, power, suit_of
from euchre.views import View


class Count:
    def __init__(self, view: View) -> None:
        board = self.board = view.board
        self.seat = board.actor
        seen = {*view.cards, view.discard, None if board.picked_up else board.up_card}
        self._voids: set[tuple[int, Suit]] = set()
        for plays in (*(trick.plays for trick in board.tricks), board.trick):
            for seat, card in plays:
                seen.add(card)
                led = suit_of(plays[0].card, board.trump)
                if suit_of(card, board.trump) != led:
                    self._voids.add((seat, led))
        self._unseen = [card for card in board.rules.pack if card not in seen]
        absent = (self.seat, *board.sitting_out)
        others = [seat for seat in range(board.rules.players) if seat not in absent]
        self.opponents = [seat for seat in others if not board.allies(seat, self.seat)]
        to_play = [seat for seat in others if all(seat != play.seat for play in board.trick)]
        self.opponents_to_play = [seat for seat in to_play if seat in self.opponents]
        self.allies_to_play = [seat for seat in to_play if seat not in self.opponents]

    def out(self, suit: Suit | None) -> list[Card]:
        """The cards of a suit that others may hold."""
        return [card for card in self._unseen if suit_of(card, self.board.trump) == suit]

    def may_hold(self, seat: int, suit: Suit | None) -> bool:
        return (seat, suit) not in self._voids and bool(self.out(suit))

    def is_boss(self, card: Card) -> bool:
        """Whether no higher card of its suit is out."""
        trump = self.board.trump
        rank = power(card, trump)
        return all(power(other, trump) < rank for other in self.out(suit_of(card, trump)))

    def stands(self, card: Card) -> bool:
        """Whether this card should hold the trick: only a ruff could take it."""
        led, trump = self.board.led_suit, self.board.trump
        higher = any(beats(other, card, trump) for other in self.out(led))
        return not (higher and any(self.may_hold(seat, led) for seat in self.opponents_to_play))
