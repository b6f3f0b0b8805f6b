"""A first lesson in Euchre. No answer is written down here: the engine judges each one.

In any text, `{JH}` stands for a card and `{H}` for a suit.
"""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from euchre.ai import club
from euchre.cards import (
    NO_TRUMP,
    SUIT_NAMES,
    Card,
    Suit,
    left_bower,
    right_bower,
    suit_of,
    winning_index,
)
from euchre.deals import Deal
from euchre.game import Game
from euchre.moves import PASS, Move, call, play
from euchre.phases import tricks
from euchre.rules import Rules
from euchre.scoring import score_hand
from euchre.state import Board, Phase, Play, Verdict
from euchre.views import view_of

RULES = Rules()


class Answer(NamedTuple):
    right: bool
    why: str


def _cards(cards: tuple[Card, ...]) -> str:
    return " ".join(f"{{{card}}}" for card in cards)


def _trump_is(trump: Suit) -> str:
    return f"Trump is {{{trump}}} {SUIT_NAMES[trump]}."


def _what_it_is(card: Card, trump: Suit) -> str:
    if card == right_bower(trump):
        return "the right bower, the highest card of all"
    if card == left_bower(trump):
        return "the left bower, the second highest trump"
    return "a trump" if suit_of(card, trump) == trump else f"one of the {SUIT_NAMES[card[1]]}"


@dataclass(frozen=True)
class WhoWins:
    trump: Suit
    #: The trick, in the order played.
    choices: tuple[Card, ...]

    @property
    def asks(self) -> str:
        trump = "" if self.trump == NO_TRUMP else f"{_trump_is(self.trump)}\n"
        return f"{trump}In order of play: {_cards(self.choices)}\nWhich card wins?"

    def judge(self, choice: int) -> Answer:
        trump, card = self.trump, self.choices[choice]
        winner = self.choices[winning_index(self.choices, trump)]
        led, suit = suit_of(self.choices[0], trump), suit_of(card, trump)
        if card == winner:
            best = _what_it_is(card, trump) if suit == trump else "the highest of the suit led"
            return Answer(True, f"{{{card}}} is {best}.")
        if suit not in (led, trump):
            nor = "not" if trump == NO_TRUMP else "neither trump nor"
            why = f"is {nor} the suit led ({SUIT_NAMES[led]}), so it cannot win."
        elif suit_of(winner, trump) != suit:
            why = "follows suit, but someone trumped, and any trump beats it."
        elif winner in (right_bower(trump), left_bower(trump)):
            bower = "right" if winner == right_bower(trump) else "left"
            why = f"is {_what_it_is(card, trump)}, but the {bower} bower outranks it."
        else:
            why = "follows suit, but a higher card does too."
        return Answer(False, f"{{{card}}} {why}")


@dataclass(frozen=True)
class FollowSuit:
    trump: Suit
    led: Card
    #: The hand.
    choices: tuple[Card, ...]

    @property
    def asks(self) -> str:
        return (
            f"{_trump_is(self.trump)} {{{self.led}}} is led, and you hold:\n"
            f"{_cards(self.choices)}\nWhich must you play?"
        )

    def judge(self, choice: int) -> Answer:
        trick = (Play(0, self.led),)
        board = Board(RULES, 3, None, Phase.PLAY, 1, trump=self.trump, maker=0, trick=trick)
        card, led = self.choices[choice], SUIT_NAMES[suit_of(self.led, self.trump)]
        if play(card) not in tricks.legal(board, self.choices):
            return Answer(False, str(tricks.refusal(board, self.choices, play(card))))
        bower = f"{{{left_bower(self.trump)}}} is the left bower, so it counts as"
        return Answer(
            True, f"It is your only card in {led}. {bower} {SUIT_NAMES[self.trump]} all hand."
        )


@dataclass(frozen=True)
class YourCall:
    """The dealer's partner speaks, and the club player says what is right."""

    up_card: Card
    hand: tuple[Card, ...]
    #: Why the right answer is right.
    because: str
    offers_alone: bool = False

    @property
    def _moves(self) -> dict[str, Move]:
        suit = self.up_card[1]
        alone = {"Go alone": call(suit, alone=True)} if self.offers_alone else {}
        return {"Pass": PASS, "Order it up": call(suit)} | alone

    @property
    def choices(self) -> tuple[str, ...]:
        return tuple(self._moves)

    @property
    def asks(self) -> str:
        return (
            f"Your partner deals, and turns up {{{self.up_card}}}. You hold:\n"
            f"{_cards(self.hand)}\nWhat do you say?"
        )

    def judge(self, choice: int) -> Answer:
        rest = tuple(card for card in RULES.pack if card not in (self.up_card, *self.hand))
        deal = Deal(3, (rest[:5], self.hand, rest[5:10], rest[10:15]), (self.up_card, *rest[15:]))
        advised = club.choose(view_of(Game.new(RULES).deal(deal).apply(PASS), 1))
        if not self.offers_alone:
            advised = advised._replace(alone=False)
        chosen = self._moves[self.choices[choice]]
        if chosen == advised:
            return Answer(True, self.because)
        held = [card for card in self.hand if suit_of(card, self.up_card[1]) == self.up_card[1]]
        trumps = f"Your trump would be {_cards(tuple(held))}."
        if chosen == PASS:
            return Answer(False, f"Passing wastes a strong hand. {trumps}")
        if advised == PASS:
            return Answer(False, f"Your side would need three tricks. {trumps}")
        if chosen.alone:
            return Answer(False, f"Alone, both bowers may be against you. {trumps}")
        return Answer(False, "A good call, but five tricks with a partner score only 2.")


_SCORED_FOR = {
    "1 to us": "One point is for three or four tricks.",
    "2 to us": "Two points are for all five tricks, with a partner.",
    "4 to us": "Four points are for all five tricks, alone.",
    "2 to them": "They score only when the makers take fewer than three.",
}


@dataclass(frozen=True)
class WhatScore:
    taken: int
    alone: bool = False
    choices = tuple(_SCORED_FOR)

    @property
    def asks(self) -> str:
        who = "You go alone, and take" if self.alone else "You make trump, and your side takes"
        return f"{who} {self.taken} tricks.\nWhat is scored?"

    def judge(self, choice: int) -> Answer:
        board = Board(RULES, 3, None, Phase.DONE, None, maker=0, alone=self.alone)
        verdict, (ours, theirs) = score_hand(board, self.taken)
        scored = f"{ours} to us" if ours else f"{theirs} to them"
        why = {
            Verdict.MADE: f"Three or four tricks score {ours}. Only all five pay more.",
            Verdict.MARCH: f"All five tricks{' alone' * self.alone} are a march, worth {ours}.",
            Verdict.EUCHRED: f"Makers with fewer than three are euchred: {theirs} to the others.",
        }
        said = self.choices[choice]
        if said == scored:
            return Answer(True, why[verdict])
        return Answer(False, f"{_SCORED_FOR[said]} You took {self.taken}{' alone' * self.alone}.")


Question: TypeAlias = WhoWins | FollowSuit | YourCall | WhatScore


class Step(NamedTuple):
    title: str
    teaches: str
    question: Question
    #: A trump suit whose order is shown as a picture.
    shows: Suit | None = None


LESSON = (
    Step(
        "Tricks",
        "Four play, in two teams, with five cards each. The player on the dealer's left **leads** "
        "a card, and the others each add one: that is a **trick**. The highest card of the suit "
        "led wins it, and its player leads the next. Cards rank A, K, Q, J, 10, 9.",
        WhoWins(NO_TRUMP, ("TC", "KC", "AD", "9C")),
    ),
    Step(
        "Trump",
        "In each hand one suit is **trump**. You must play the suit led if you have it. If you "
        "don't, you may play anything, and even the lowest trump beats every other suit.",
        WhoWins("H", ("AS", "KS", "9H", "QS")),
    ),
    Step(
        "The right bower",
        "In trump, two jacks jump above the ace. The jack of trump is the **right bower**. Next "
        "comes the other jack of its colour, the **left bower**.",
        WhoWins("H", ("AH", "JD", "JH", "KH")),
        shows="H",
    ),
    Step(
        "The left bower",
        "The red suits, {H} and {D}, lend each other their jack. So do the black suits, {S} "
        "and {C}. The other two jacks stay ordinary.",
        WhoWins("S", ("AS", "JH", "JC", "KS")),
    ),
    Step(
        "Following suit",
        "The left bower leaves its printed suit for the whole hand. Every beginner forgets this.",
        FollowSuit("H", "KD", ("JD", "AS", "QC", "TC", "9D")),
    ),
    Step(
        "Following trump",
        "It works the other way too: when trump is led, the left bower has to follow.",
        FollowSuit("S", "TS", ("KH", "9H", "AC", "JC", "QD")),
    ),
    Step(
        "Ordering up",
        "After the deal one card is turned up. From the dealer's left, each may pass or **order "
        "it up**: its suit becomes trump, and the dealer swaps it for a card. Your side then needs "
        "three of the five tricks. Whoever calls, the dealer's left still leads.",
        YourCall(
            "9S",
            ("JS", "JC", "TS", "9H", "QD"),
            "With spades as trump you hold both bowers and a third trump. That almost always "
            "makes three tricks.",
        ),
    ),
    Step(
        "Passing",
        "If all four pass, the card is turned down, and each may name another suit. There is no "
        "shame in passing: falling short gives points away.",
        YourCall(
            "QH",
            ("9H", "KS", "9S", "TC", "9D"),
            "One low trump and no ace will not bring three tricks.",
        ),
    ),
    Step(
        "Going alone",
        "With a great hand you may **go alone**. Your partner sits out, and taking all five "
        "tricks pays double.",
        YourCall(
            "9D",
            ("JD", "JH", "AD", "KD", "AC"),
            "The four highest trumps and an ace should take all five without any help.",
            offers_alone=True,
        ),
    ),
    Step(
        "Keeping your partner",
        "Alone pays extra only for all five tricks. Without a real chance of that, keep the help.",
        YourCall(
            "TC",
            ("AC", "KC", "9C", "AD", "9H"),
            "Three trumps and an ace are worth a call. But with no bower, five tricks alone "
            "are out of reach.",
            offers_alone=True,
        ),
    ),
    Step(
        "Scoring",
        "The side that made trump, the **makers**, gets 1 point for three or four tricks, and 2 "
        "for all five: a **march**. The first side to 10 wins.",
        WhatScore(4),
    ),
    Step(
        "Euchred",
        "Makers who take fewer than three tricks are **euchred**, and the other side scores as "
        "much as a march.",
        WhatScore(2),
    ),
    Step("A loner's reward", "One more. Remember what going alone pays.", WhatScore(5, alone=True)),
)
