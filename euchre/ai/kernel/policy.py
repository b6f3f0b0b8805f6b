"""A small network that values each move in points, from one seat's view, in under a microsecond."""

import math

import numpy as np

from euchre.ai.kernel import features as f
from euchre.ai.kernel import layout as k
from euchre.ai.kernel.conventions import agreed
from euchre.ai.kernel.machine import (
    WIDTH,
    Native,
    add,
    bytes_sum,
    dot,
    gated,
    inner,
    lowest,
    positive,
    put,
    row,
)
from euchre.ai.kernel.rules import options, side_of

# `layers` has a row for each lane of the first layer, then these.
FIRST_BIAS, SECOND_BIAS, OUTPUT = WIDTH, WIDTH + 1, WIDTH + 2
FACTS, LAYERS = 1 << f.HASH_BITS, OUTPUT + 1
#: A fact's weights are whole numbers of STEP.
NETWORK = np.dtype([("facts", np.int8, (FACTS, WIDTH)), ("layers", np.float32, (LAYERS, WIDTH))])
STEP = 1 / 300
#: A move that is this many points worse than another is e times less likely.
TEMPERATURE = 0.05


@inner
def uniform(mind: Native) -> float:
    """The next random number from 0 up to 1, by SplitMix64."""
    mind.random += np.uint64(0x9E3779B97F4A7C15)
    bits = (mind.random ^ mind.random >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return float(bits >> np.uint64(11)) * 2.0**-53


@inner
def customary(s: Native, hand: int, discard: int, action: int) -> int:
    """The move that people make of those that come to the same thing.

    They lead the top of touching cards and follow with the bottom, and keep their partner
    when a march is enough.
    """
    if s.phase != k.PLAY:
        forced = s.canadian_loner and s.phase == k.ROUND_ONE and s.turn == s.dealer ^ 2
        return action & ~k.ALONE if s.modest >> side_of(s, s.turn) & 1 and not forced else action
    apart = s.pack & ~(s.gone | hand | discard) | (1 << s.best if s.in_trick else 0)
    cards = hand & k.CARDS_OF[s.trump, k.SUIT[s.trump, action]]
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        between = k.ABOVE[s.trump, card] ^ k.ABOVE[s.trump, action]
        between |= k.NOT_BELOW[s.trump, card] ^ k.NOT_BELOW[s.trump, action]
        higher = k.POWER[s.trump, card] - k.POWER[s.trump, action]
        usual = (higher < 0) == (s.in_trick != 0) if higher else card < action
        if usual and not between & apart:
            action = card
    return action


@inner
def summed(total: Native, net: Native, mind: Native, start: int, end: int) -> Native:
    return add(total, bytes_sum(net.facts, mind.facts, start, end), STEP)


@inner
def second_layer(first: Native, net: Native, mind: Native) -> Native:
    put(mind.hidden, 0, first)
    second, lanes = row(net.layers, SECOND_BIAS), positive(first)
    while lanes:
        lane = lowest(lanes)
        lanes &= lanes - 1
        second = add(second, row(net.layers, lane), mind.hidden[0, lane])
    return gated(second, second)


@inner
def _value(mind: Native, n: int, net: Native) -> None:
    mind.work += mind.ends[n]
    shared = summed(row(net.layers, FIRST_BIAS), net, mind, 0, mind.ends[0])
    for i in range(n):
        first = summed(shared, net, mind, mind.ends[i], mind.ends[i + 1])
        mind.values[i] = dot(second_layer(first, net, mind), row(net.layers, OUTPUT))


@inner
def best_of(mind: Native, n: int) -> int:
    best = 0
    for i in range(1, n):
        if mind.values[i] > mind.values[best]:
            best = i
    return best


@inner
def _favourite_trump(mind: Native, s: Native, hand: int, net: Native) -> int:
    mind.noted = mind.ends[0] = 0
    n = 4 + s.no_trumps
    for suit in range(n):
        f.note_call(mind, s, hand, k.CALL + suit)
        mind.ends[suit + 1] = mind.noted
    _value(mind, n, net)
    return best_of(mind, n)


@inner
def consider(mind: Native, s: Native, hand: int, discard: int, net: Native) -> int:
    """Fill `mind.actions` and `mind.values` for the mover. Returns how many moves there are."""
    n = agreed(s, hand, mind.actions, options(s, hand, mind.actions))
    if s.phase == k.PLAY and n > 1:
        distinct = 0
        for i in range(n):
            if customary(s, hand, discard, mind.actions[i]) == mind.actions[i]:
                mind.actions[distinct] = mind.actions[i]
                distinct += 1
        n = distinct
    if n == 1 or s.phase == k.TURNED_BENNY:
        mind.values[0] = 0
        return 1
    trump = _favourite_trump(mind, s, hand, net) if s.phase == k.AUCTION else 0
    unseen = s.pack & ~(s.gone | hand | discard)
    mind.noted = 0
    if s.phase == k.PLAY:
        f.note_table(mind, s, hand, unseen)
    elif s.phase == k.AUCTION:
        f.note_auction(mind, s, hand, trump)
    elif s.phase != k.NAME_TRUMP:
        f.note_bidding(mind, s, hand)
    mind.ends[0] = mind.noted
    for i in range(n):
        if s.phase == k.PLAY:
            f.note_card(mind, s, hand, unseen, mind.actions[i])
        elif s.phase == k.AUCTION:
            f.note_bid(mind, s, mind.actions[i])
        else:
            f.note_call(mind, s, hand, mind.actions[i])
        mind.ends[i + 1] = mind.noted
    _value(mind, n, net)
    return n


@inner
def consider_turn(mind: Native, s: Native, net: Native) -> int:
    return consider(mind, s, s.hands[s.turn], s.discards[s.turn], net)


@inner
def soften(mind: Native, n: int, temperature: float, slips: float) -> None:
    """Fill `mind.chances`. A share `slips` of all moves is taken to be made at random."""
    top, total = mind.values[best_of(mind, n)], 0.0
    for i in range(n):
        mind.chances[i] = math.exp((mind.values[i] - top) / temperature)
        total += mind.chances[i]
    for i in range(n):
        mind.chances[i] = (1 - slips) * mind.chances[i] / total + slips / n


@inner
def pick(mind: Native, n: int, total: float) -> int:
    """Draw one of the actions by `mind.chances`, which add up to `total`."""
    left = uniform(mind) * total
    for i in range(n - 1):
        left -= mind.chances[i]
        if left < 0:
            return int(mind.actions[i])
    return int(mind.actions[n - 1])
