"""Why to call, pass, bid or discard. Each sentence is said only where the view proves it."""

from collections.abc import Iterator, Sequence

from euchre.ai.conventions import would_win
from euchre.cards import (
    BENNY,
    LOW_NO_TRUMP,
    NO_TRUMPS,
    SUIT_NAMES,
    SUITS,
    Card,
    Suit,
    card_name,
    left_bower,
    power,
    right_bower,
    suit_of,
    without,
)
from euchre.coach.convention_reasons import could_donate
from euchre.coach.ranks import higher, lower
from euchre.moves import PASS, Kind, Move
from euchre.rules import Rules
from euchre.scoring import (
    EUCHRE_POINTS,
    LONE_DEFENCE_POINTS,
    MADE_POINTS,
    SUPER_EUCHRE_POINTS,
    tricks_needed,
)
from euchre.state import Phase
from euchre.views import View

_NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_NUMBERS += ["eleven", "twelve"]
_RANK_WORDS = {"7": "seven", "8": "eight", "9": "nine", "T": "ten", "K": "king", "A": "ace"}


def _some(number: int, noun: str) -> str:
    return f"{_NUMBERS[number]} {noun}{'s' * (number != 1)}"


def _trumps(cards: Sequence[Card], trump: Suit | None) -> list[Card]:
    return [card for card in cards if suit_of(card, trump) == trump]


def _bowers(right: int, left: int, copies: int) -> list[str]:
    held = [(number, name) for number, name in ((right, "right"), (left, "left")) if number]
    if copies > 1:
        return [_some(number, f"{name} bower") for number, name in held]
    return ["both bowers"] if right and left else [f"the {name} bower" for _, name in held]


def _best_ranks(rules: Rules, no_trump: Suit) -> str:
    """The two ranks that take most tricks."""
    ranks = "".join(dict.fromkeys(card[0] for card in rules.pack))
    return ranks[:2] if no_trump == LOW_NO_TRUMP else ranks[::-1][:2]


def _holding(rules: Rules, cards: Sequence[Card], trump: Suit) -> str:
    """Such as "three trumps (both bowers) and one side ace"."""
    if trump in NO_TRUMPS:
        ranks, best = [card[0] for card in cards], _best_ranks(rules, trump)
        return " and ".join(_some(ranks.count(rank), _RANK_WORDS[rank]) for rank in best)
    aces = sum(card[0] == "A" and card[1] != trump for card in cards)
    bowers = _bowers(cards.count(right_bower(trump)), cards.count(left_bower(trump)), rules.copies)
    tops = " and ".join(["the benny"] * (BENNY in cards) + bowers)
    held = _trumps(cards, trump)
    among = "including " * any(card[0] not in ("J", BENNY) for card in held)
    trumps = _some(len(held), "trump") + (f", {among}{tops}," if tops else "")
    return f"{trumps} and {_some(aces, 'side ace')}"


def _strength(view: View, trump: Suit) -> str:
    board, cards = view.board, view.cards
    if board.phase is Phase.ROUND_ONE and board.turn == board.dealer and board.up_card:
        held = _holding(board.rules, (*cards, board.up_card), trump)
        return f"With the up-card you have {held}."
    return f"In {SUIT_NAMES[trump]} you have {_holding(view.board.rules, cards, trump)}."


def _longest(view: View, suits: Sequence[Suit]) -> Suit:
    def length(suit: Suit) -> tuple[int, int]:
        trumps = _trumps(view.cards, suit)
        return len(trumps), sum(power(card, suit) for card in trumps)

    return max(suits, key=length)


def _likeliest_call(view: View) -> Suit:
    """In an auction: the longest suit, unless a no-trump call would have more good cards."""
    rules, suit = view.board.rules, _longest(view, SUITS)
    good = {suit: len(_trumps(view.cards, suit))}
    for no_trump in rules.no_trumps:
        good[no_trump] = sum(card[0] in _best_ranks(rules, no_trump) for card in view.cards)
    return max(good, key=good.__getitem__)


def _up_card(view: View, alone: bool) -> Iterator[str]:
    board = view.board
    if board.phase is not Phase.ROUND_ONE or board.turn == board.dealer or not board.up_card:
        return
    if not board.allies(board.actor, board.dealer):
        yield f"Ordering up gives the {card_name(board.up_card)} to an opponent."
    elif not alone:
        yield f"Ordering up gives the {card_name(board.up_card)} to your partner."


def _company(view: View, move: Move) -> Iterator[str]:
    rules = view.board.rules
    if move.alone:
        yield f"All five tricks alone score {rules.size.lone_march}, not {rules.size.march}."
        if rules.partners_best:
            yield "Your partner will give you a card, in place of one of yours."
        if rules.alone_must_take_five:
            yield "Alone, losing even one trick is a euchre."


def call(view: View, move: Move) -> Iterator[str]:
    board = view.board
    if board.phase is Phase.TURNED_BENNY:
        yield "You name trump before you see your cards, so one suit is as good as another."
        return
    if board.phase is Phase.ROUND_TWO and PASS not in view.legal:
        yield "You are stuck as dealer, and must name trump."
    yield _strength(view, move.suit)
    yield from _up_card(view, move.alone)
    partner_deals = board.dealer in board.rules.partners(board.actor)
    may_get_it = move.alone and board.rules.partners_best and partner_deals
    if may_get_it and board.phase is Phase.ROUND_ONE and board.up_card:
        yield f"Your partner picks up the {card_name(board.up_card)}, and may give it to you."
    if board.phase is Phase.ROUND_TWO and board.up_card:
        next_suit = left_bower(board.up_card[1]) == f"J{move.suit}"
        if next_suit and not board.allies(board.actor, board.dealer):
            yield "It is “next”, the colour that the dealer turned down, with the same two bowers."
    theirs = 1 - board.rules.side(board.actor)
    if PASS in view.legal and board.rules.sides == 2 and would_win(view, theirs, MADE_POINTS):
        yield "The other side needs one point, so a euchre is no worse than a call that they make."
    yield from _company(view, move)


def stay_out(view: View, move: Move) -> Iterator[str]:
    board = view.board
    if board.phase is Phase.DEFEND:
        assert board.trump is not None
        yield _strength(view, board.trump)
        yield "Passing keeps your side's chance of defending together."
        return
    if board.phase is Phase.AUCTION:
        yield _strength(view, _likeliest_call(view))
        if board.maker is not None and board.allies(board.actor, board.maker):
            yield "Your partner has the highest bid so far."
        else:
            yield "Defenders score a point for each trick, and cannot be set."
        return
    suits = [other.suit for other in view.legal if other.suit in SUITS]
    if not suits:
        yield "You hold no card of a suit that you could call."
        return
    yield _strength(view, _longest(view, suits))
    only_alone = all(other.alone for other in view.legal if other.suit)
    yield from _up_card(view, only_alone)
    other = _longest(view, SUITS)
    is_long = len(_trumps(view.cards, other)) > 2
    if board.phase is Phase.ROUND_ONE and other not in suits and is_long:
        held = _holding(board.rules, view.cards, other)
        yield f"If it is turned down, in {SUIT_NAMES[other]} you would have {held}."
    elif not could_donate(view):
        needed = _some(tricks_needed(board._replace(alone=only_alone)), "trick")
        yield f"A call needs {needed}, and a euchre gives away {EUCHRE_POINTS} points."
        if board.rules.super_euchre:
            yield f"Makers who take no trick give away {SUPER_EUCHRE_POINTS}."


def bid(view: View, move: Move) -> Iterator[str]:
    auction = view.board.rules.auction
    assert auction is not None
    if PASS not in view.legal:
        yield "After three passes the dealer must bid."
    yield _strength(view, _likeliest_call(view))
    offer = auction.find(move.bid)
    yield f"This bid needs {_some(offer.tricks, 'trick')}, and costs {offer.set} if it is set."


def discard(view: View, move: Move) -> Iterator[str]:
    trump = view.board.trump
    assert trump is not None
    suit = suit_of(move.card, trump)
    kept = without(view.cards, move.cards)
    if view.board.phase is Phase.MAKE_ROOM:
        yield "It makes room for the card that your partner gives you."
    if suit != trump and _trumps(kept, trump) and all(suit_of(c, trump) != suit for c in kept):
        yield f"It leaves you with no {SUIT_NAMES[suit]}, so you can trump that suit."
    elif all(power(move.card, trump) <= power(card, trump) for card in kept):
        yield f"You have no {lower(trump)} card."
    yield f"You keep {_holding(view.board.rules, kept, trump)}."
    yield from _company(view, move)


def give(view: View, move: Move) -> Iterator[str]:
    trump = view.board.trump
    yield "You sit this hand out, so only the card that you give can help."
    if all(power(card, trump) <= power(move.card, trump) for card in view.cards):
        is_trump = suit_of(move.card, trump) == trump
        yield "It is your highest trump." if is_trump else f"You have no {higher(trump)} card."


def defend(view: View, move: Move) -> Iterator[str]:
    assert view.board.trump is not None
    yield _strength(view, view.board.trump)
    yield f"A euchre scores {LONE_DEFENCE_POINTS} if you defend alone, not {EUCHRE_POINTS}."


def redeal(view: View, move: Move) -> Iterator[str]:
    yield "You have no jack, queen or king, and a new deal costs no points."


def go_under(view: View, move: Move) -> Iterator[str]:
    yield "It swaps three cards of 10 or lower for three unseen ones, and you still get to bid."


BY_KIND = {
    Kind.CALL: call,
    Kind.PASS: stay_out,
    Kind.BID: bid,
    Kind.DISCARD: discard,
    Kind.GIVE: give,
    Kind.DEFEND: defend,
    Kind.REDEAL: redeal,
    Kind.UNDER: go_under,
}
