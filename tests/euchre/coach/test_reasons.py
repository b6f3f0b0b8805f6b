"""Every sentence of a reason is checked against the real cards, which its author never saw."""

import re
from collections import Counter
from random import Random

import pytest

from euchre.ai.evaluation import evaluate
from euchre.cards import SAME_COLOUR, SUIT_NAMES, beats, card_name, power, suit_of, without
from euchre.coach.reasons import facts, reason
from euchre.hands import apply_move, legal_moves
from euchre.moves import PASS, Kind, parse_move
from euchre.scoring import score_hand, tricks_needed
from euchre.state import Phase
from euchre.views import view_of
from tests.support.games import position, random_positions, random_rules

SUITS = {name: suit for suit, name in SUIT_NAMES.items()}
NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
NUMBERS += ["eleven", "twelve"]
FRIEND = "(?:partner|fellow defender)"


class Truth:
    """A move, with every card on view."""

    def __init__(self, game, move):
        self.game, self.move, self.board = game, move, game.hand.board
        self.seat, self.rules, self.trump = game.turn, game.rules, game.hand.board.trump
        self.mine = game.hand.cards[self.seat]
        self.legal = game.legal()
        self.card = move.cards[0] if move.cards else None
        self.named = {card_name(card): card for card in game.rules.pack}
        self.best = self.board.winning_play
        active = set(range(self.rules.players)) - {self.seat, *self.board.sitting_out}
        self.foes = {seat for seat in active if not self.board.allies(seat, self.seat)}
        self.friends = active - self.foes
        self.to_play = active - {play.seat for play in self.board.trick}

    def held(self, seats, suit):
        cards = [card for seat in seats for card in self.game.hand.cards[seat]]
        return [card for card in cards if suit_of(card, self.trump) == suit]

    def own(self, suit):
        return self.held([self.seat], suit)

    def is_top(self, card):
        rivals = self.held(self.foes | self.friends, suit_of(card, self.trump))
        return not any(beats(other, card, self.trump) for other in rivals)

    def side_takes_trick(self, hand=None):
        """However the others play it out."""
        hand = hand or apply_move(self.game.hand, self.move)
        if not hand.board.trick:
            return self.board.allies(hand.board.tricks[-1].winner, self.seat)
        return all(self.side_takes_trick(apply_move(hand, m)) for m in legal_moves(hand))

    def is_lowest(self, cards):
        return power(self.card, self.trump) == min(power(card, self.trump) for card in cards)

    def beats_best(self, card):
        return beats(card, self.best.card, self.trump)

    def tricks_with_this(self):
        assert self.side_takes_trick()
        return 1 + sum(self.board.allies(t.winner, self.seat) for t in self.board.tricks)

    def decides(self, verdicts, taken, otherwise):
        now, before = (score_hand(self.board, n).verdict in verdicts for n in (taken, otherwise))
        return now and not before

    def defeats_makers(self, verdict):
        left = self.rules.hand_size - self.tricks_with_this()
        return not self.board.is_maker(self.seat) and self.decides([verdict], left, left + 1)

    def holds(self, cards, trump, words):
        if trump == "N":
            aces, kings = (sum(card[0] == rank for card in cards) for rank in "AK")
            return re.fullmatch(f"{NUMBERS[aces]} aces? and {NUMBERS[kings]} kings?", words)
        if trump == "L":
            ranks = (
                {"7": "seven", "8": "eight"}
                if "7C" in self.rules.pack
                else {"9": "nine", "T": "ten"}
            )
            said = (
                f"{NUMBERS[sum(c[0] == r for c in cards)]} {name}s?" for r, name in ranks.items()
            )
            return re.fullmatch(" and ".join(said), words)
        right, left = cards.count(f"J{trump}"), cards.count(f"J{SAME_COLOUR[trump]}")
        trumps = sum(card[1:] == trump or card == "B" for card in cards) + left
        aces = sum(card[0] == "A" and card[1] != trump for card in cards)
        said = [part in words for part in ("both bowers", "right bower", "left bower", "benny")]
        true = [right and left, right > left, left > right, "B" in cards]
        if self.rules.deck == 48:
            said = [
                f"{NUMBERS[right]} right bower" in words,
                f"{NUMBERS[left]} left bower" in words,
            ]
            true = [right > 0, left > 0]
        return said == true and re.fullmatch(
            f"{NUMBERS[trumps]} trumps?.* and {NUMBERS[aces]} side aces?", words
        )

    def would_win(self, side, points):
        score = list(self.game.score)
        score[side] += points
        ended = self.game.new(self.rules, tuple(score))
        return ended.over and ended.winner == side

    def lone_march(self):
        return max(score_hand(self.board._replace(maker=self.seat, alone=True), 5).points)


CLAIMS = {
    "It is your only legal card": lambda t: t.legal == [t.move],
    "Your opponents have no trump left, so they cannot beat it": lambda t: (
        not t.held(t.foes, t.trump) and t.side_takes_trick()
    ),
    "Nobody else has a higher trump, so it is sure to win the trick": lambda t: (
        t.card in t.own(t.trump) and t.is_top(t.card) and t.side_takes_trick()
    ),
    "(You|Your partner) made trump, and leading it draws the defenders' trumps": lambda t, who: (
        t.board.maker in ([t.seat] if who == "You" else t.rules.partners(t.seat))
        and t.card in t.own(t.trump)
    ),
    "Any opponent who has a trump must spend one on this trick": lambda t: (
        t.card in t.own(t.trump) and not t.board.trick
    ),
    "No opponent can beat it": lambda t: t.side_takes_trick(),
    r"Nobody else has a \w+er card in (\w+), so only a trump can beat it": lambda t, suit: (
        t.card in t.own(SUITS[suit]) and t.is_top(t.card)
    ),
    rf"Your {FRIEND} has no (\w+), and may be able to trump": lambda t, suit: any(
        not t.held([seat], SUITS[suit]) for seat in t.friends
    ),
    r"It is your last card in (\w+), so you can trump that suit afterwards": lambda t, suit: (
        t.own(SUITS[suit]) == [t.card] and set(t.own(t.trump)) - {t.card}
    ),
    "You have no (?:lower|weaker) card(?:, so it gives little away)?": lambda t: t.is_lowest(
        t.mine
    ),
    "You have no (?:lower|weaker) card to play": lambda t: t.is_lowest(
        move.card for move in t.legal
    ),
    "It saves your only side ace, which may stop the loner later": lambda t: (
        t.board.alone
        and t.board.maker in t.foes
        and [card == t.card for card in t.mine if card[0] == "A" and card[1] != t.trump] == [False]
    ),
    "It leaves your (.*) guarded, in case the one card above it is led": lambda t, name: (
        len(kept := without(t.own(suit := t.named[name][1]), [t.card])) == 2
        and t.named[name] in kept
        and sum(beats(c, t.named[name], t.trump) for c in t.held(t.foes | t.friends, suit)) <= 1
    ),
    "The other side needs one point, so a euchre is no worse than a call that they make": (
        lambda t: t.would_win(1 - t.rules.side(t.seat), 1)
    ),
    "Leading a side suit keeps your trump for later": lambda t: (
        t.own(t.trump) and t.card not in t.own(t.trump)
    ),
    f"Your {FRIEND} is winning the trick, and no opponent can take it": lambda t: (
        t.best.seat in t.friends and t.side_takes_trick()
    ),
    f"Your {FRIEND} is winning the trick so far": lambda t: t.best.seat in t.friends,
    "You cannot beat the (.*)": lambda t, name: (
        t.named[name] == t.best.card and not any(t.beats_best(move.card) for move in t.legal)
    ),
    f"Your {FRIEND} is still to play, and may take the trick": lambda t: t.friends & t.to_play,
    "This saves your (.*) for later": lambda t, name: t.card != t.named[name] in t.mine,
    "You keep the (.*), which nobody else can top in its suit": lambda t, name: (
        t.card != t.named[name] in t.mine and t.is_top(t.named[name])
    ),
    r"You have no (\w+), so you may trump": lambda t, suit: (
        SUITS[suit] == t.board.led_suit and not t.own(SUITS[suit]) and t.card in t.own(t.trump)
    ),
    "It beats the (.*), the best card so far": lambda t, name: (
        t.named[name] == t.best.card and t.beats_best(t.card)
    ),
    "It beats the (.*), and no opponent can beat it": lambda t, name: (
        t.named[name] == t.best.card and t.beats_best(t.card) and t.side_takes_trick()
    ),
    "No opponent can beat it, so you need not spend a (?:higher|stronger) card": lambda t: (
        t.side_takes_trick() and any(beats(move.card, t.card, t.trump) for move in t.legal)
    ),
    f"Every card that you may play beats your {FRIEND}'s": lambda t: (
        t.best.seat in t.friends and all(t.beats_best(move.card) for move in t.legal)
    ),
    f"An opponent is still to play, and this is harder to beat than your {FRIEND}'s": lambda t: (
        t.best.seat in t.friends and t.foes & t.to_play and t.beats_best(t.card)
    ),
    "An opponent is .*, and this is harder to beat than your (.* of .*)": lambda t, name: (
        t.foes & t.to_play and t.named[name] in t.mine and beats(t.card, t.named[name], t.trump)
    ),
    f"It takes over from your {FRIEND}: if it holds, you lead next": lambda t: (
        t.best.seat in t.friends and t.beats_best(t.card) and len(t.mine) > 1
    ),
    "This trick gives your side the number that it needs": lambda t: (
        t.board.is_maker(t.seat)
        and t.decides(["made", "march"], t.tricks_with_this(), t.tricks_with_this() - 1)
    ),
    "This trick euchres the makers": lambda t: t.defeats_makers("euchred"),
    "This trick sets the makers": lambda t: t.defeats_makers("set"),
    "This trick stops a march": lambda t: t.defeats_makers("made") and t.tricks_with_this() == 1,
    r"The (.*) is the left bower: it counts as (\w+)": lambda t, name, suit: (
        SUITS[suit] == t.trump and t.named[name] == f"J{SAME_COLOUR[t.trump]}"
    ),
    "With the up-card you have (.*)": lambda t, words: (
        t.seat == t.board.dealer and t.holds((*t.mine, t.board.up_card), t.board.up_card[1], words)
    ),
    r"In ((?:low )?[\w-]+) you have (.*)": lambda t, suit, words: (
        t.move.suit in ("", SUITS[suit]) and t.holds(t.mine, SUITS[suit], words)
    ),
    r"If it is turned down, in (\w+) you would have (.*)": lambda t, suit, words: (
        SUITS[suit] != t.board.up_card[1] and t.holds(t.mine, SUITS[suit], words)
    ),
    r"At most one (?:higher|stronger) card in (\w+) is out": lambda t, suit: (
        sum(beats(card, t.card, t.trump) for card in t.held(t.foes | t.friends, SUITS[suit])) <= 1
    ),
    "You keep (?!the)(.*)": lambda t, words: t.holds(without(t.mine, [t.card]), t.trump, words),
    "Ordering up gives the (.*) to (an opponent|your partner)": lambda t, name, whom: (
        t.named[name] == t.board.up_card
        and t.board.phase is Phase.ROUND_ONE
        and t.board.dealer in (t.foes if whom == "an opponent" else t.friends)
        and (t.move == PASS or t.game.apply(t.move).hand.board.picked_up)
    ),
    r"All five tricks alone score (\d), not 2": lambda t, points: (
        t.move.alone and t.lone_march() == int(points)
    ),
    "Your partner will give you a card, in place of one of yours": lambda t: (
        t.move.alone and t.rules.partners_best
    ),
    "Alone, losing even one trick is a euchre": lambda t: (
        score_hand(t.game.apply(t.move).hand.board, 4).verdict == "euchred"
    ),
    "Makers who take no trick give away 4": lambda t: (
        max(score_hand(t.board._replace(maker=t.seat), 0).points) == 4
    ),
    "It makes room for the card that your partner gives you": lambda t: (
        t.game.apply(t.move).legal()[0].kind is Kind.GIVE
    ),
    "You sit this hand out, so only the card that you give can help": lambda t: (
        t.seat in t.board.sitting_out
    ),
    "It is your highest trump": lambda t: (
        t.card in t.own(t.trump) and not any(beats(card, t.card, t.trump) for card in t.mine)
    ),
    "You have no (?:higher|stronger) card": lambda t: (
        power(t.card, t.trump) == max(power(card, t.trump) for card in t.mine)
    ),
    "You name trump before you see your cards, so one suit is as good as another": lambda t: (
        t.board.up_card == "B"
    ),
    "You are stuck as dealer, and must name trump": lambda t: (
        t.seat == t.board.dealer and PASS not in t.legal
    ),
    "It is “next”, the colour that the dealer turned down, with the same two bowers": lambda t: (
        t.move.suit == SAME_COLOUR[t.board.up_card[1]]
    ),
    "Passing keeps your side's chance of defending together": lambda t: (
        t.board.phase is Phase.DEFEND
    ),
    "Your partner has the highest bid so far": lambda t: t.board.maker in t.friends,
    "Defenders score a point for each trick, and cannot be set": lambda t: t.rules.auction,
    "You hold no card of a suit that you could call": lambda t: (
        t.rules.natural_trump and all(move.suit in ("", "N", "L") for move in t.legal)
    ),
    r"A call needs (\w+) tricks, and a euchre gives away 2 points": lambda t, tricks: (
        min(tricks_needed(t.game.apply(move).hand.board) for move in t.legal if move.suit)
        == NUMBERS.index(tricks)
    ),
    "Your partner picks up the (.*), and may give it to you": lambda t, name: (
        t.named[name] == t.board.up_card and t.board.dealer in t.friends and t.rules.partners_best
    ),
    "After three passes the dealer must bid": lambda t: t.board.passes == 3 and PASS not in t.legal,
    r"This bid needs (\w+) tricks?, and costs (\d+) if it is set": lambda t, tricks, cost: (
        (board := t.game.apply(t.move).hand.board)
        and score_hand(board, NUMBERS.index(tricks)).verdict == "made"
        and min(score_hand(board, NUMBERS.index(tricks) - 1).points) == -int(cost)
    ),
    r"It leaves you with no (\w+), so you can trump that suit": lambda t, suit: (
        t.own(SUITS[suit]) == [t.card] and t.own(t.trump)
    ),
    "A euchre scores 4 if you defend alone, not 2": lambda t: t.move.kind is Kind.DEFEND,
    "You have no jack, queen or king, and a new deal costs no points": lambda t: (
        not any(card[0] in "JQKB" for card in t.mine)
    ),
    "It swaps three cards of 10 or lower for three unseen ones, and you still get to bid": (
        lambda t: t.game.apply(t.move).turn == t.seat
    ),
}
PATTERNS = {re.compile(claim + r"\."): check for claim, check in CLAIMS.items()}


@pytest.fixture(scope="module")
def said():
    """(game, move, sentence) for every legal move of random games under random rules."""
    stuck = position(moves="pass," * 7, stick_the_dealer=True)  # Random play seldom gets here.
    found = [(stuck, move, one) for move in stuck.legal() for one in facts(view_of(stuck, 3), move)]
    for seed in range(90):
        source = Random(seed)
        for game in random_positions(random_rules(source), source):
            for move in game.legal():
                found += [(game, move, one) for one in facts(view_of(game, game.turn), move)]
    return found


def test_every_sentence_is_true_and_every_kind_is_met(said):
    met = Counter()
    for game, move, sentence in said:
        pattern = next((p for p in PATTERNS if p.fullmatch(sentence)), None)
        assert pattern, f"Nothing checks {sentence!r}"
        truth = Truth(game, move)
        assert PATTERNS[pattern](truth, *pattern.fullmatch(sentence).groups()), (sentence, move)
        assert "fellow defender" not in sentence or game.rules.players == 3
        assert "partner" not in sentence or game.rules.players > 3
        assert game.hand.board.trump != "L" or not re.search("higher|lower", sentence)
        met[pattern] += 1
    assert [pattern.pattern for pattern in PATTERNS if not met[pattern]] == []


def test_no_hidden_card_is_named(said):
    for game, _, sentence in said:
        view = view_of(game, game.turn)
        seen = {*view.cards, view.board.up_card, *(play.card for play in view.board.trick)}
        assert all(card in seen for card in game.rules.pack if card_name(card) in sentence)


def test_the_left_bower_is_pointed_out_when_its_printed_suit_is_led():
    hands = ["AD KD 9C TC QC", "JD 9S TS QS KS"]
    game = position(hands, "9H", "call H, discard 9H, play AD")
    assert facts(view_of(game, 1), parse_move("play JD")) == [
        "You have no diamonds, so you may trump.",
        "It beats the ace of diamonds, the best card so far.",
        "The jack of diamonds is the left bower: it counts as hearts.",
    ]


@pytest.mark.parametrize(
    ("cards", "holding"),
    [
        ("9C 9D 9H 9S TC TD", "In low no-trump you have four nines and two tens."),
        ("AC AD AH AS KC KD", "In no-trump you have four aces and two kings."),
        ("JH JD AH KH 9C 9D", "In hearts you have four trumps, including both bowers, and no"),
    ],
)
def test_a_bid_is_explained_by_the_call_that_suits_the_hand(cards, holding):
    view = view_of(position([cards], game="bid", low_no_trump=True), 0)
    for move in ("bid 4", "pass"):
        assert facts(view, parse_move(move))[0].startswith(holding)


def test_a_partner_who_may_only_go_alone_is_told_what_that_takes():
    house = {"canadian_loner": True, "alone_must_take_five": True, "partners_best": True}
    view = view_of(position(["", "9C TC QD KD 9S"], "JH", "pass", **house), 1)
    assert facts(view, PASS)[-1].startswith("A call needs five tricks")
    said = facts(view, parse_move("call H alone"))
    assert "Your partner picks up the jack of hearts, and may give it to you." in said


@pytest.mark.parametrize(
    ("game", "instead_of", "words"),
    [
        (
            position(["", "", "", "TH 9H JC TD 9D"], "AH", "pass," * 3),
            "pass",
            r"you make it \d\d% .* If you pass, your side scores \d\d% .* other side \d\d%",
        ),
        (
            position(["QS JS KH JH QD"], "KC", "pass," * 4),
            "call S",
            "^In spades you have .* To call spades is the “next” convention",
        ),
        (
            position(["", "QH TH 9H AD JD"], "KH", "pass"),
            "call H",
            r"hearts alone, you make it .* march \d\d%. If you call hearts, .* march \d\d%",
        ),
        (
            position(["TC AD QS TS 9S"], "JC", "pass," * 3 + "call C alone, discard JC"),
            "play AD",
            r"only side ace.* every trick \d\d% of the time, and \d\d% if you play the ace of d",
        ),
        (
            position(["KH TH 9H JC QD"], "AH", score=(9, 9)),
            "pass",
            "to an opponent. The other side needs one point, so a euchre is no worse [^.]*. If you",
        ),
        (
            position(["JH JD AH KH 9C"], "9H", score=(8, 8)),
            "call H alone",
            "opponent. A march with a partner already wins the game, so [^.]*. If you",
        ),
        (
            position(
                ["9C", "", "KS QS AC QC 9D"], "JS", "pass," * 3 + "call S alone,discard JS,play 9C"
            ),
            "play QC",
            "harder to beat than your queen of clubs",
        ),
    ],
)
def test_a_reason_speaks_of_the_move_that_it_is_set_against(game, instead_of, words):
    view = view_of(game, game.turn)
    assert re.search(words, reason(view, evaluate(view, 1, 1024), parse_move(instead_of)))
