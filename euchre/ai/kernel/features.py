"""A decision as the network sees it: a few dozen facts, each hashed to a row of weights.

Facts are relative. Seats count from the mover, and a card's rank is how many live cards are above
it, so what is learned in one position holds in all that are alike. Every function here gets the
public state and the mover's own cards, and nothing else. A change here needs `scripts/train`.
"""

import numpy as np

from euchre.ai.kernel import layout as k
from euchre.ai.kernel.machine import WIDTH, Native, count, inner, lowest
from euchre.ai.kernel.rules import side_of

HASH_BITS = 16
#: Scratch space for one decision. `facts[:ends[0]]` hold for every move, and those of move `i`
#: run from `ends[i]` to `ends[i + 1]`.
MIND = np.dtype(
    [
        ("hidden", np.float32, (1, WIDTH)),
        ("actions", np.int64, k.MOST_OPTIONS),
        ("values", np.float64, k.MOST_OPTIONS),
        ("chances", np.float64, k.MOST_OPTIONS),
        ("ends", np.int64, k.MOST_OPTIONS + 1),
        ("noted", np.int64),
        ("work", np.int64),  # The facts weighed so far: a clock that is the same on any machine.
        ("random", np.uint64),
        ("facts", np.uint16, 512),
    ],
    align=True,
)


@inner
def scatter(key: int, bits: int) -> int:
    """A hash of so many bits."""
    mixed = np.uint64(key) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ mixed >> np.uint64(32)) * np.uint64(0xD6E8FEB86659FD93)
    return int(mixed >> np.uint64(64 - bits))


@inner
def _note(mind: Native, kind: int, a: int, b: int, c: int, d: int, e: int) -> None:
    key = ((((kind * 1031 + a) * 1033 + b) * 1039 + c) * 1049 + d) * 1051 + e
    mind.facts[mind.noted] = scatter(key, HASH_BITS)
    mind.noted += 1


@inner
def _seat(s: Native, seat: int) -> int:
    """A seat as the mover sees it. The same number means nothing at another table size."""
    return int((seat - s.turn if seat >= s.turn else seat - s.turn + s.players) + 8 * s.players)


@inner
def _seats(s: Native, seats: int) -> int:
    turned = (seats | seats << s.players) >> s.turn & (1 << s.players) - 2
    return int(turned | 1 << s.players)


@inner
def _shape(cards: int, live: int, trump: int) -> int:
    """One suit's cards, as a bit for each one's rank among the live cards."""
    shape = 0
    while cards:
        bit = 1 << min(count(k.ABOVE[trump, lowest(cards)] & live), 7)
        shape |= bit | (shape & bit) << 1  # The second of two twins ranks next.
        cards &= cards - 1
    return shape


@inner
def _stakes(s: Native) -> int:
    """The house rules that change what a call or a trick is worth."""
    return int(s.partners_best + 2 * s.alone_must_take_five + 4 * s.super_euchre)


@inner
def _run_out(s: Native, cards: int, unseen: int) -> int:
    """The seats that seem to have no more of a plain suit: all that is out is below their play."""
    seats = 0
    for seat in range(s.players):
        played = s.played[seat] & cards
        if played and not k.ABOVE[s.trump, lowest(played)] & unseen:
            seats |= 1 << seat
    return seats


@inner
def note_table(mind: Native, s: Native, hand: int, unseen: int) -> None:
    """What holds whichever card is played."""
    trump, live, maker = s.trump, hand | unseen, _seat(s, s.maker)
    making, place = int(side_of(s, s.turn) == side_of(s, s.maker)), count(s.in_trick)
    kinship = k.KINSHIP[trump, s.up >> 3] if not s.bids else 4 + (trump >= k.NO_SUIT)
    _note(mind, 1, s.players, s.bids, count(s.pack), int(trump >= k.NO_SUIT), 0)
    _note(mind, 2, maker, s.alone + s.lone_defender, place, 0, 0)
    _note(mind, 3, maker, _seat(s, s.dealer), kinship, s.alone, 0)
    _note(mind, 4, making, s.taken, s.lost, s.bids, s.bid)
    if _stakes(s):
        _note(mind, 16, _stakes(s), making, s.alone, s.taken, s.lost)
    if s.picked_up and unseen >> s.up & 1:
        _note(mind, 5, _seat(s, s.dealer), count(k.ABOVE[trump, s.up] & live), making, 0, 0)
    if not s.bids:
        _note(mind, 13, s.up & 7, kinship, _seat(s, s.dealer), making, 0)
    bosses = suits = 0
    for suit in range(4):
        cards, kind = k.CARDS_OF[trump, suit], int(suit == trump)
        shape = _shape(hand & cards, live, trump)
        if kind:
            _note(mind, 14, maker, shape, count(unseen & cards), 0, 0)
        else:
            bosses += shape & 1
            suits += shape != 0
        _note(mind, 6, kind, shape, count(live & cards), 0, 0)
        _note(mind, 7, kind, min(count(shape), 2), shape & 1, _seats(s, s.void[suit]), 0)
    _note(mind, 15, making, count(hand & k.CARDS_OF[trump, trump]), bosses, suits, count(hand))
    _note(mind, 8, maker, _seats(s, s.led_by[trump]), _seats(s, s.thrown_by[trump]), 0, 0)
    if s.in_trick:
        higher = min(count(k.ABOVE[trump, s.best] & unseen), 3)
        kind = (s.led == trump) + 2 * (k.SUIT[trump, s.best] == trump)
        out = count(k.CARDS_OF[trump, s.led] & unseen)
        _note(mind, 9, _seat(s, s.winner), kind, higher, place, 0)
        _note(mind, 10, kind, out, _seats(s, s.void[s.led] & ~s.in_trick), place, 0)
    for seat in range(s.players):
        if seat != s.turn and s.played[seat]:
            trumps = count(s.played[seat] & k.CARDS_OF[trump, trump])
            _note(mind, 11, _seat(s, seat), int(seat == s.maker), trumps, s.last_trump[seat], 0)
            if s.last_thrown[seat]:
                _note(mind, 12, _seat(s, seat), s.last_thrown[seat], 0, 0, 0)


@inner
def note_card(mind: Native, s: Native, hand: int, unseen: int, card: int) -> None:
    trump, live, suit = s.trump, hand | unseen, k.SUIT[s.trump, card]
    cards, above = k.CARDS_OF[trump, suit], k.ABOVE[trump, card]
    kind = 2 * (0 if not s.in_trick else 1 if suit == s.led else 2) + (suit == trump)
    higher, length = count(above & unseen), count(hand & cards)
    boss = int(higher == 0)
    takes = k.BEATEN_BY[trump, s.best] >> card & 1 if s.in_trick else 0
    winner = _seat(s, s.winner) if s.in_trick else 0
    shape, trumps = _shape(hand & cards, live, trump), k.CARDS_OF[trump, trump]
    _note(mind, 20, kind, shape, count(live & cards), count(above & live), 0)
    _note(mind, 21, kind, min(higher, 4), length, count(above & hand), takes)
    _note(mind, 22, kind, takes, winner, _seats(s, s.in_trick | s.sitting_out), min(higher, 2))
    _note(mind, 23, kind, k.POWER[trump, card], takes, 0, 0)
    _note(mind, 24, kind, _seats(s, s.void[suit]), count(unseen & cards), boss, 0)
    _note(mind, 25, kind, _seats(s, s.led_by[suit]), _seats(s, s.thrown_by[suit]), 0, 0)
    _note(mind, 26, kind, _seat(s, s.maker), s.alone, s.taken + s.lost, boss)
    _note(mind, 27, kind, count(hand & trumps), count(unseen & trumps), boss, takes)
    role = 2 * (side_of(s, s.turn) == side_of(s, s.maker)) + (s.turn == s.maker) + 4 * s.alone
    _note(mind, 70, 2 * kind + takes, boss, role, s.taken, s.lost)
    if s.in_trick:
        passed_over = min(count(k.BEATEN_BY[trump, s.best] & ~above & unseen & cards), 2)
        ruffers = _seats(s, s.void[s.led] & ~s.void[trump] & ~s.in_trick)
        _note(mind, 71, 2 * kind + takes, winner, passed_over, ruffers, boss)
    else:
        top = _shape(hand & trumps, live, trump) & 7
        _note(mind, 72, 2 * kind + boss, _seat(s, s.maker), top, count(hand & trumps), count(hand))
    if suit != trump:
        _note(mind, 73, kind, _seats(s, _run_out(s, cards, unseen)), count(unseen & cards), boss, 0)
    if not s.bids:
        turned = k.KINSHIP[suit, s.up >> 3]
        _note(mind, 28, kind, turned, k.KINSHIP[suit, trump], _seat(s, s.dealer), boss)


@inner
def note_bidding(mind: Native, s: Native, hand: int) -> None:
    """What holds whichever call or discard is made."""
    dealer, phase = _seat(s, s.dealer), s.phase
    _note(mind, 30, phase, s.players, count(s.pack), s.no_trumps, s.defend_alone)
    if phase in (k.DISCARD, k.DEFEND, k.MAKE_ROOM, k.GIVE):
        _note(mind, 31, phase, dealer, _seat(s, s.maker), s.alone, s.loner_lead)
        return
    _note(mind, 32, phase, dealer, s.up & 7, 0, 0)
    _note(mind, 33, phase, dealer, s.stick_the_dealer, s.canadian_loner, 0)
    for suit in range(4):
        shape = _shape(hand & k.CARDS_OF[suit, suit], s.pack & ~s.gone, suit)
        _note(mind, 34, phase, k.KINSHIP[suit, s.up >> 3], shape, 0, 0)


@inner
def note_holding(mind: Native, s: Native, hand: int, trump: int, kind: int) -> int:
    """The mover's hand under one trump, for one kind of move. Returns the trumps' shape."""
    live, trumps = s.pack & ~s.gone, hand & k.CARDS_OF[trump, trump]
    kind = 2 * kind + (trump >= k.NO_SUIT)
    aces = voids = 0
    for suit in range(4):
        if suit != trump:
            cards = k.CARDS_OF[trump, suit]
            shape = _shape(hand & cards, live, trump)
            aces += shape & 1
            voids += shape == 0
            _note(mind, 40, kind, shape, min(count(live & cards), 6), 0, 0)
    shape = _shape(trumps, live, trump)
    _note(mind, 41, kind, shape, 0, 0, 0)
    _note(mind, 42, kind, count(trumps), aces, voids, count(hand))
    _note(mind, 43, kind, count(trumps), shape & 7, s.players, count(s.pack))
    _note(mind, 44, kind, shape, aces, _seat(s, s.dealer), s.phase)
    _note(mind, 45, kind, count(trumps), aces + 4 * voids, _seat(s, s.dealer), s.phase)
    return shape


@inner
def note_call(mind: Native, s: Native, hand: int, action: int) -> None:
    """A pass, a call, a discard, a card given or a lone defence."""
    what, alone = action & k.ALONE - 1, int(action >= k.ALONE)
    dealer, phase = _seat(s, s.dealer), s.phase
    if what == k.PASS:
        _note(mind, 50, phase, dealer, s.stick_the_dealer, 0, 0)
    elif phase == k.DEFEND:
        note_holding(mind, s, hand, s.trump, 2)
    elif phase == k.GIVE:
        suit = k.SUIT[s.trump, what]
        length, kinship = count(hand & k.CARDS_OF[s.trump, suit]), k.KINSHIP[s.trump, suit]
        _note(mind, 57, count(k.ABOVE[s.trump, what] & s.pack), kinship, 0, 0, 0)
        _note(mind, 58, count(k.ABOVE[s.trump, what] & s.pack & ~hand), kinship, length, 0, 0)
    elif phase in (k.DISCARD, k.MAKE_ROOM):
        kept, suit = hand & ~(1 << what), k.SUIT[s.trump, what]
        note_holding(mind, s, kept, s.trump, 3 + (alone or (s.alone and s.maker == s.turn)))
        length = count(kept & k.CARDS_OF[s.trump, suit])
        _note(mind, 51, k.POWER[s.trump, what], length, k.KINSHIP[s.trump, suit], alone, 0)
    elif s.bids:
        note_holding(mind, s, hand, what - k.CALL, 5)
    else:
        if phase == k.ROUND_ONE and s.turn == s.dealer:
            hand |= 1 << s.up
        shape = note_holding(mind, s, hand, what - k.CALL, alone)
        kinship = k.KINSHIP[what - k.CALL, s.up >> 3]
        _note(mind, 52, kinship, dealer, alone, count(shape), shape & 3)
        _note(mind, 53, kinship, dealer, alone, s.up & 7, 0)
        _note(mind, 55, kinship, dealer, alone, shape, int(s.up & 7 == 4))
        if _stakes(s):
            _note(mind, 56, _stakes(s), alone, count(shape), shape & 3, 0)
            _note(mind, 59, _stakes(s), alone, dealer, phase, 0)
        if phase == k.ROUND_ONE:
            above = count(k.ABOVE[what - k.CALL, s.up] & hand)
            _note(mind, 54, dealer, alone, above, count(shape), int(s.up & 7 == 4))


@inner
def note_auction(mind: Native, s: Native, hand: int, trump: int) -> None:
    """What holds whichever bid is made, given the trump that the mover would name."""
    note_holding(mind, s, hand, trump, 7)
    _note(mind, 60, s.bids, _seat(s, s.dealer), s.passes, 0, 0)
    _note(mind, 61, count(hand & k.JACKS), count(hand & k.ACES), s.size, s.no_trumps, 0)
    for seat in range(4):
        _note(mind, 62, s.bids, _seat(s, seat), s.last_bid[seat], 0, 0)


@inner
def note_bid(mind: Native, s: Native, action: int) -> None:
    holder = _seat(s, s.maker) if s.bid != k.NONE else 0
    _note(mind, 63, s.bids, action, 0, 0, 0)
    _note(mind, 64, s.bids, action, s.bid, holder, 0)
    _note(mind, 65, s.bids, action, _seat(s, s.dealer), s.last_bid[s.turn ^ 2], 0)
