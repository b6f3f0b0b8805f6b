"""A position from what one player says of it. One that cannot be is refused, with its cause."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations

from euchre.ai.conventions import next_suit
from euchre.cards import BENNY, SUIT_NAMES, Card, Suit, card_name, left_bower, suit_of, without
from euchre.coach.convention_reasons import phrase
from euchre.errors import CardNotHeld, IllegalMove, PositionError
from euchre.game import Game
from euchre.hands import apply_move
from euchre.moves import FACE_DOWN, PASS, Kind, Move, call
from euchre.rules import Rules
from euchre.state import Board, Hand, Phase
from euchre.study.questions import after_public, empty_hand
from euchre.study.reading import ALL, NEXT, UP, Told
from euchre.views import View, view_of

_BIDDING = (Phase.ROUND_ONE, Phase.ROUND_TWO, Phase.AUCTION)
_FACE_DOWN_BY_PHASE = {
    Phase.DISCARD: Kind.DISCARD,
    Phase.MAKE_ROOM: Kind.DISCARD,
    Phase.GIVE: Kind.GIVE,
}
_ORDINALS = ("first", "second", "third", "fourth", "fifth")


def seat_names(rules: Rules) -> tuple[str, ...]:
    """By seat, from the dealer's left."""
    return (*(f"{place} seat" for place in _ORDINALS[: rules.players - 1]), "dealer")


def _check_deal(rules: Rules, cards: Sequence[Card], up_card: Card | None, seat: int) -> None:
    if len(cards) != rules.hand_size:
        read = f" ({' '.join(cards).replace('T', '10')})" * bool(cards)
        raise PositionError(
            f"A hand has {rules.hand_size} cards, and you gave {len(cards)}{read}. Give them as "
            "they were dealt, with any that you have played, and without the up-card."
        )
    if rules.auction and up_card:
        raise PositionError(f"{rules.type.title} has no up-card.")
    if not rules.auction and not up_card:
        raise PositionError("Say which card was turned up.")
    if up_card and up_card in cards:
        raise PositionError(
            f"The {card_name(up_card)} cannot be both the up-card and in your hand."
        )
    for card, times in Counter(filter(None, (*cards, up_card))).items():
        _check_in_pack(rules, card)
        if times > rules.copies:
            raise PositionError(f"You gave the {card_name(card)} {times} times.")
    if not 0 <= seat < rules.players:
        raise PositionError(f"This game has only {rules.players} seats.")


def _check_in_pack(rules: Rules, card: Card) -> None:
    if card not in rules.pack:
        raise PositionError(f"The {card_name(card)} is not in this game's pack.")


def _game_at(rules: Rules, seat: int, score: Sequence[int], hands_scored: int) -> Game:
    if score and len(score) != rules.sides:
        raise PositionError(f"The score needs {rules.sides} numbers, with your side's first.")
    if min(score, default=0) < 0 and not rules.auction:
        raise PositionError("A score cannot be below zero in this game.")
    by_side = tuple(score[(side - seat) % rules.sides] for side in range(len(score)))
    game = Game.new(rules, by_side)
    if game.over:
        raise PositionError(f"At {'–'.join(map(str, score))} the game is already over.")
    if rules.hands and hands_scored >= rules.hands:
        raise PositionError(f"The game is over after {rules.hands} hands.")
    return game._replace(hands_scored=hands_scored)


class _Retelling:
    """The asker's cards are known. Another seat is handed each card just as it shows it."""

    def __init__(self, hand: Hand, seat: int) -> None:
        self.hand, self._seat, self._rules = hand, seat, hand.board.rules
        self._unseen = without(self._rules.pack, (*hand.cards[seat], hand.board.up_card))
        self._voids = defaultdict[int, set[Suit]](set)

    @property
    def _board(self) -> Board:
        return self.hand.board

    def _name(self, seat: int) -> str:
        return "you" if seat == self._seat else f"the {seat_names(self._rules)[seat]}"

    def _seat_of(self, who: str) -> int:
        rules, me = self._rules, self._seat
        if who == "partner":
            if len(rules.partners(me)) != 1:
                raise PositionError("You have no one partner in this game. Name the seat instead.")
            return rules.partners(me)[0]
        relative = {"i": me, "me": me, "dealer": -1, "left": me + 1, "right": me - 1}
        if who in relative:
            return relative[who] % rules.players
        seat = _ORDINALS.index(who) if who in _ORDINALS else int(who[0]) - 1
        if seat >= rules.players:
            raise PositionError(f"This game has only {rules.players} seats.")
        return seat

    def _skip_unseen(self, unless: Kind | None = None) -> None:
        """Past the face-down moves that the asker had no sight of."""
        while self._board.turn != self._seat:
            kind = _FACE_DOWN_BY_PHASE.get(self._board.phase)
            if kind in (None, unless) or (kind is Kind.GIVE and self._board.maker == self._seat):
                return
            assert kind is not None
            self.hand = after_public(self.hand, Move(kind))

    def _pass_until(self, seat: int | None, phases: Sequence[Phase]) -> None:
        while self._board.phase in phases and self._board.turn != seat:
            self._make(PASS)

    def tell(self, told: Told) -> None:
        move = told.move
        if move is None:
            if self._board.phase not in (Phase.ROUND_ONE, Phase.ROUND_TWO):
                raise PositionError("The up-card cannot be turned down at that point.")
            self._pass_until(None, [Phase.ROUND_ONE])
            return
        seat, board = self._seat_of(told.who) if told.who else None, self._board
        if move == call(UP) and board.phase is Phase.DISCARD and seat == board.dealer:
            return  # As in "left ordered it up, dealer picked it up".
        anothers = move.kind in FACE_DOWN and move.card not in self.hand.cards[self._seat]
        self._skip_unseen(unless=move.kind if anothers else None)
        if move.kind is Kind.CALL:
            move = self._lead_up_to_call(move, seat)
        elif move.kind is Kind.PLAY:
            self._pass_until(None, [Phase.DEFEND])
        if seat is not None and move.kind is not Kind.PLAY:
            self._pass_until(seat, (*_BIDDING, Phase.DEFEND))
        if self._board.turn is None:
            raise PositionError(f"The hand is over before anyone can {phrase(move)}.")
        if seat not in (None, self._board.turn):
            turn = self._name(self._board.turn)
            raise PositionError(f"To {phrase(move)} is out of turn: the next move is by {turn}.")
        if board.phase is Phase.TURNED_BENNY and move.alone and board.turn != self._seat:
            self._make(move._replace(alone=False))
            self.hand = after_public(self.hand, Move(Kind.DISCARD, alone=True))
        else:
            self._make(move)

    def _lead_up_to_call(self, move: Move, seat: int | None) -> Move:
        """Fill in the passes that the call implies, and put a suit for "it" or "next"."""
        board, up_card = self._board, self._board.up_card
        if board.phase is Phase.AUCTION and board.maker is not None:
            self._pass_until(None, [Phase.AUCTION])
        if move.suit in (UP, NEXT):
            if up_card in (None, BENNY):
                raise PositionError("No suit was turned up, so name the suit that was called.")
            move = move._replace(suit=next_suit(board) if move.suit == NEXT else str(up_card)[1])
        if board.phase is Phase.ROUND_ONE and move.suit != str(up_card)[1]:
            if seat is None:
                raise PositionError(
                    f"{SUIT_NAMES[move.suit].capitalize()} can be called only in round two. "
                    "Say who called, or list every pass."
                )
            self._pass_until(None, [Phase.ROUND_ONE])
        return move

    def _make(self, move: Move) -> None:
        board, seat = self._board, self._board.actor
        if board.phase in (Phase.DISCARD, Phase.MAKE_ROOM) and move.kind is not Kind.DISCARD:
            raise PositionError("Say what you discarded, as in: discard 9C.")
        if board.phase is Phase.GIVE and move.kind is not Kind.GIVE:
            raise PositionError("Say which card was given for the loner, as in: give JH.")
        for card in move.cards:
            _check_in_pack(self._rules, card)
        hand, own = self.hand, self.hand.cards[self._seat]
        if seat != self._seat or move.kind is Kind.UNDER:
            # A call may need a card of its suit, which no one else would see.
            hand = hand.holding(seat, move.cards or (f"A{move.suit}",))
        try:
            after = apply_move(hand, move)
        except IllegalMove as error:
            if isinstance(error, CardNotHeld):
                cause = f"It is your turn there, and you do not hold the {card_name(move.card)}."
                raise PositionError(cause) from None
            who = self._name(seat).capitalize()
            raise PositionError(f"{who} cannot {phrase(move)} there. {error}") from None
        if move.kind is Kind.UNDER:
            after = after.holding(self._seat, own)  # The asker gives the cards held afterwards.
        to_me = move.kind is Kind.GIVE and board.maker == self._seat
        if move.kind is Kind.UNDER or to_me or (seat != self._seat and move.kind is Kind.PLAY):
            self._see(seat, move)
        elif move.kind is Kind.GIVE and seat == self._seat:
            self._unseen += move.cards
        self.hand = after

    def _see(self, seat: int, move: Move) -> None:
        board, who = self._board, self._name(seat)
        for card in move.cards:
            name = card_name(card)
            if card in self._unseen:
                self._unseen = without(self._unseen, [card])
            elif card in self.hand.cards[self._seat]:
                raise PositionError(f"You hold the {name}, but that move is by {who}.")
            elif card != board.up_card or any(card in made.cards for _, made in board.log):
                raise PositionError(f"The {name} is already gone, so {who} cannot have it.")
            elif seat not in self._up_card_holders():
                raise PositionError(f"The {name} was the up-card, and {who} cannot have it.")
        if move.kind is not Kind.PLAY:
            return
        suit = suit_of(move.card, board.trump)
        if suit in self._voids[seat]:
            bower = " The left bower is trump." * (move.card == left_bower(board.trump))
            raise PositionError(
                f"{who.capitalize()} did not follow {SUIT_NAMES[suit]} earlier, and so cannot "
                f"have the {card_name(move.card)}.{bower}"
            )
        if board.led_suit not in (None, suit):
            self._voids[seat].add(board.led_suit)

    def _up_card_holders(self) -> set[int | None]:
        board = self._board
        if not board.picked_up or board.dealer == self._seat:
            return set()
        gives = self._rules.partners_best and board.alone and board.is_maker(board.dealer)
        return {board.dealer, board.maker} if gives else {board.dealer}

    def finish(self) -> None:
        """Go on to the asker's decision, taking whoever is still to speak to have passed."""
        self._skip_unseen()
        self._pass_until(self._seat, (*_BIDDING, Phase.DEFEND))
        board = self._board
        if board.turn is None:
            ending = "The hand is over" if board.tricks else "Everyone has passed"
            raise PositionError(f"{ending}, so there is nothing to decide.")
        if board.turn != self._seat:
            if self._seat in board.sitting_out:
                raise PositionError("Your partner is alone, so you sit this hand out.")
            turn = self._name(board.turn)
            raise PositionError(f"It is not your turn yet. Add the move by {turn}.")
        self._check_the_cards_go_round()

    def _check_the_cards_go_round(self) -> None:
        """Every group of seats must be able to fill its hands from the suits that it may hold."""
        board, unseen = self._board, self._unseen
        plays = [*(play for trick in board.tricks for play in trick.plays), *board.trick]
        up_card_is_out = board.up_card not in (*(card for _, card in plays), self.hand.given)
        for size in range(1, len(self._voids) + 1):
            for group in combinations(sorted(self._voids), size):
                held = size * self._rules.hand_size - sum(seat in group for seat, _ in plays)
                has_it = up_card_is_out and not self._up_card_holders().isdisjoint(group)
                pool = (*unseen, *[str(board.up_card)] * has_it)
                barred = set.intersection(*(self._voids[seat] for seat in group))
                if sum(suit_of(card, board.trump) not in barred for card in pool) < held:
                    who = " and ".join(map(self._name, group))
                    raise PositionError(
                        f"No deal fits: {who} must have held a suit that was led, and not followed."
                    )


def position_from(
    rules: Rules,
    cards: Sequence[Card],
    up_card: Card | None,
    seat: int,
    score: Sequence[int] = (),
    told: Sequence[Told] = (),
    hands_scored: int = 0,
) -> View:
    """`seat` counts from 0 at the dealer's left, and `score` starts with that seat's side.

    Passes that are left out are taken as made. Raises `PositionError`.
    """
    _check_deal(rules, cards, up_card, seat)
    game = _game_at(rules, seat, score, hands_scored)
    if seat > 1 and up_card and list(told) == [Told(None, ALL)]:
        raise PositionError(
            "Did you pass too? If so, write “turned down”. If not, write “passed to me”."
        )
    hand = empty_hand(rules, rules.players - 1, up_card)
    retelling = _Retelling(hand.holding(seat, tuple(cards)), seat)
    for each in told:
        retelling.tell(each)
    retelling.finish()
    return view_of(game._replace(hands=(retelling.hand,)), seat)
