"""A game as a file tells it, which may be less than the whole truth.

The engine needs every card in a place, so a deal that the file leaves open is filled with
guesses. Whatever shows such a game must go through `Account`, which knows them.
"""

from typing import NamedTuple

from euchre.cards import Card, suit_of
from euchre.game import Game
from euchre.moves import Kind, Move
from euchre.state import Board, Hand, Phase
from euchre.views import View, view_of


class Guesses(NamedTuple):
    #: The cards whose place in the deal is a guess.
    dealt: frozenset[Card] = frozenset()
    #: The cards that the dealer may have discarded. Empty when the discard is known.
    discard: frozenset[Card] = frozenset()
    #: Likewise for going under, the cards given up and those taken, and for call for best.
    under: frozenset[Card] = frozenset()
    taken: frozenset[Card] = frozenset()
    lone_discard: frozenset[Card] = frozenset()
    given: frozenset[Card] = frozenset()

    def hidden(self, hand: Hand) -> frozenset[Card]:
        """The cards that may not be where this position has them."""
        moved = (
            (hand.discard, self.discard),
            (hand.board.went_under is not None, self.under | self.taken),
            (hand.lone_discard, self.lone_discard),
            (hand.given, self.given),
        )
        return self.dealt.union(*(cards for done, cards in moved if done))

    def covers(self, board: Board, move: Move) -> bool:
        """Whether the cards of the move made from this board are a guess, and not to be shown."""
        if move.kind is Kind.UNDER:
            return bool(self.under)
        by_phase = {
            Phase.DISCARD: self.discard,
            Phase.MAKE_ROOM: self.lone_discard,
            Phase.GIVE: self.given,
        }
        return bool(by_phase.get(board.phase))


class Account(NamedTuple):
    game: Game
    #: By seat, as their owners wrote them.
    names: tuple[str, ...]
    #: By hand. Empty when nothing is guessed.
    guesses: tuple[Guesses, ...] = ()

    def guesses_in(self, hand: int) -> Guesses:
        return self.guesses[hand] if self.guesses else Guesses()

    def known_view(self, position: Game) -> View | None:
        """The mover's view of an earlier position, or None if their own cards are not known."""
        guesses = self.guesses_in(len(position.hands) - 1)
        view = view_of(position, position.turn)
        if not guesses.hidden(position.hand).isdisjoint(view.cards):
            return None
        log = tuple(
            (seat, Move(Kind.UNDER) if guesses.under and move.kind is Kind.UNDER else move)
            for seat, move in view.board.log
        )
        return view._replace(
            board=view.board._replace(log=log),
            discard=None if guesses.discard else view.discard,
            lone_discard=None if guesses.lone_discard else view.lone_discard,
            given=None if guesses.given else view.given,
        )

    def known_legal(self) -> list[Move]:
        """The moves that are legal where the game stops, whatever the guessed cards really are."""
        game = self.game
        if game.turn is None or self.known_view(game):
            return game.legal()
        board, hidden = game.hand.board, self.guesses[-1].hidden(game.hand)

        def certain(move: Move) -> bool:
            if move.kind is Kind.REDEAL or not hidden.isdisjoint(move.cards):
                return False
            may_renege = move.kind is Kind.PLAY and board.led_suit is not None
            return not may_renege or suit_of(move.card, board.trump) == board.led_suit

        return list(filter(certain, game.legal()))


def names_from(players: object, seats: int) -> tuple[str, ...]:
    """Names are decoration, so one that is missing or malformed is replaced, not refused."""
    listed = players if isinstance(players, list) else []
    names = []
    for seat in range(seats):
        player = listed[seat] if seat < len(listed) else None
        name = player.get("name") if isinstance(player, dict) else player
        usable = name.strip()[:32] if isinstance(name, str) else ""
        names.append(usable or f"Seat {seat}")
    return tuple(names)
