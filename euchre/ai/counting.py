"""What a player who counts the cards knows, once trump is made."""

from collections.abc import Sequence

from euchre.ai.conventions import partner_has_no_trump
from euchre.cards import Card, Suit, beats, power, sort_cards, suit_of, without
from euchre.scoring import tricks_needed
from euchre.views import View


class Count:
    def __init__(self, view: View) -> None:
        board = self.board = view.board
        self.view, self.seat, self.cards = view, board.actor, view.cards
        seen = [*view.cards, *view.discards, None if board.picked_up else board.up_card]
        seen += [card for _, move in board.log for card in move.cards]
        self._voids: set[tuple[int, Suit]] = set()
        for plays in (*(trick.plays for trick in board.tricks), board.trick):
            for seat, card in plays:
                led = suit_of(plays[0].card, board.trump)
                if suit_of(card, board.trump) != led:
                    self._voids.add((seat, led))
        self._unseen = without(board.rules.pack, seen)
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

    def above(self, card: Card) -> int:
        """How many higher cards of its suit are out."""
        trump = self.board.trump
        return sum(beats(other, card, trump) for other in self.out(suit_of(card, trump)))

    def is_boss(self, card: Card) -> bool:
        return not self.above(card)

    def ally_may_trump(self) -> bool:
        """Whether an ally yet to play may hold a trump, going by the cards and the conventions."""
        holds = any(self.may_hold(seat, self.board.trump) for seat in self.allies_to_play)
        return holds and not partner_has_no_trump(self.view)

    def trumps_against(self) -> list[Card]:
        """The trumps that an opponent may hold, from the lowest up."""
        trump = self.board.trump
        if not any(self.may_hold(seat, trump) for seat in self.opponents):
            return []
        return sorted(self.out(trump), key=lambda card: power(card, trump))

    def is_unbeatable(self, card: Card) -> bool:
        """Whether no opponent yet to play can take the trick from this card, even by a ruff."""
        trump = self.board.trump
        return not any(
            beats(other, card, trump) and self.may_hold(seat, suit_of(other, trump))
            for seat in self.opponents_to_play
            for other in self._unseen
        )

    def sure_tricks(self, cards: Sequence[Card]) -> int:
        """What these cards take when led from the top, if one opponent has every trump out."""
        trump, against, taken = self.board.trump, self.trumps_against(), 0
        trumps = [card for card in sort_cards(cards, trump) if suit_of(card, trump) == trump]
        for card in trumps:
            higher = [other for other in against if beats(other, card, trump)]
            taken += not higher
            against = list(without(against, (higher or against)[:1]))
        if against or taken < len(trumps):
            return taken
        return taken + sum(self.is_boss(card) for card in cards if card not in trumps)

    def tricks_wanted(self) -> int:
        """How many more the seat's side needs to make its contract, or to defeat the makers'."""
        board, needed = self.board, tricks_needed(self.board)
        if not board.is_maker(self.seat):
            needed = board.rules.hand_size - needed + 1
        return needed - self.tricks_taken()

    def tricks_taken(self) -> int:
        return sum(self.board.allies(trick.winner, self.seat) for trick in self.board.tricks)

    def stands(self, card: Card) -> bool:
        """Whether this card should hold the trick: only a ruff could take it."""
        led, trump = self.board.led_suit, self.board.trump
        higher = any(beats(other, card, trump) for other in self.out(led))
        return not (higher and any(self.may_hold(seat, led) for seat in self.opponents_to_play))
