"""Guessing the hidden cards: deals that fit the voids, and in which the moves so far make sense.

This is a particle filter that deals one seat at a time. After each seat, the deals in which the
policy would have moved as that seat did are multiplied, and the others die out.
"""

import numpy as np

from euchre.ai.kernel import layout as k
from euchre.ai.kernel.machine import Native, count, inner, lowest
from euchre.ai.kernel.policy import TEMPERATURE, consider, customary, pick, soften, uniform
from euchre.ai.kernel.rules import side_of

PARTICLES, WORLDS = 64, 32
#: A seat is played by expert's network, or by the one that imitates ordinary players.
EXPERT, ORDINARY = 0, 1
ORDINARY_PARTNERS, ORDINARY_OPPONENTS = 0.2, 0.6
#: The share of moves taken to be slips, so that no move rules a deal out.
#: Few hands suit a loner, so a larger share for calls would make many loners out to be slips.
CARD_SLIPS, CALL_SLIPS = 0.04, 0.005

WORLD = np.dtype(
    [
        ("hands", np.int64, 6),
        ("discard", np.int64),
        ("stock", np.int64),
        ("weight", np.float64),
        ("style", np.int8, 6),
    ],
    align=True,
)


@inner
def draw(mind: Native, cards: int, number: int) -> int:
    """`number` of `cards` at random, or all that there are."""
    drawn = 0
    for _ in range(min(number, count(cards))):
        rest = cards
        for _ in range(int(uniform(mind) * count(cards))):
            rest &= rest - 1
        drawn |= 1 << lowest(rest)
        cards &= ~drawn
    return drawn


@inner
def seat_players(mind: Native, s: Native, me: int, world: Native) -> None:
    partners, opponents = uniform(mind) < ORDINARY_PARTNERS, uniform(mind) < ORDINARY_OPPONENTS
    for seat in range(s.players):
        ordinary = partners if side_of(s, seat) == side_of(s, me) else opponents
        world.style[seat] = ORDINARY if ordinary and seat != me else EXPERT


@inner
def _barred(now: Native, seat: int) -> int:
    """The cards of the suits that the seat has failed to follow."""
    barred = 0
    for suit in range(4):
        if now.void[suit] >> seat & 1:
            barred |= k.CARDS_OF[now.trump, suit]
    return barred


@inner
def _leaves_enough(now: Native, stock: int, seats: Native, first: int) -> bool:
    """Whether every group of the seats from `first` on can still be dealt what it needs."""
    for group in range(1, 1 << len(seats) - first):
        needed = allowed = 0
        for index in range(first, len(seats)):
            if group >> index - first & 1:
                seat = seats[index]
                needed += now.size - count(now.played[seat])
                needed -= now.picked_up and seat == now.dealer and not now.gone >> now.up & 1
                allowed |= stock & ~_barred(now, seat)
        if count(allowed) < needed:
            return False
    return True


@inner
def _deal_seat(mind: Native, now: Native, world: Native, seat: int, barred: int) -> float:
    """Deal the seat its cards. Returns in how many ways that could be done."""
    number, allowed = now.size - count(now.played[seat]), world.stock & ~barred
    if now.picked_up and seat == now.dealer:
        # The discard is dealt with the hand. It may be of any suit.
        world.hands[seat] = 1 << now.up & ~now.gone
        number, allowed = number + 1 - count(world.hands[seat]), world.stock
    ways = 1.0
    for taken in range(number):
        ways *= max(count(allowed) - taken, 0) / (taken + 1)
    world.hands[seat] |= draw(mind, allowed, number)
    world.stock &= ~world.hands[seat]
    return ways if count(world.hands[seat] & barred) <= 1 else 0.0


@inner
def _lay_away(mind: Native, n: int, world: Native, seat: int, allowed: int, seen: int) -> float:
    """Choose the unseen discard among `allowed`. Returns the chance that it was one of them."""
    total, kept = 0.0, 0
    for i in range(n):
        action = mind.actions[i]
        if allowed >> (action & ~k.ALONE) & 1 and action & k.ALONE == seen & k.ALONE:
            mind.actions[kept], mind.chances[kept] = action & ~k.ALONE, mind.chances[i]
            total += mind.chances[i]
            kept += 1
    world.discard = 1 << pick(mind, kept, total)
    world.hands[seat] &= ~world.discard
    return total


@inner
def _likelihood(
    mind: Native, history: Native, log: Native, world: Native, seat: int, barred: int, net: Native
) -> float:
    """The chance that the seat, with this world's cards, would have moved as it did."""
    now, chance = history[len(log)], 1.0
    dealt = world.hands[seat] | now.played[seat]
    for step in range(len(log)):
        then = history[step]
        if then.turn != seat or then.phase == k.TURNED_BENNY or log[step] >> k.SHOWN:
            continue
        discard = world.discard if seat == now.dealer else 0
        hand = dealt & ~then.played[seat] & ~discard
        if then.phase == k.ROUND_ONE:
            hand &= ~(1 << now.up)
        n = consider(mind, then, hand, discard, net)
        soften(mind, n, TEMPERATURE, CARD_SLIPS if then.phase == k.PLAY else CALL_SLIPS)
        if then.phase == k.DISCARD:
            allowed = world.hands[seat] & barred or world.hands[seat]
            chance *= _lay_away(mind, n, world, seat, allowed, log[step])
            continue
        made, total = customary(then, hand, discard, log[step]), 0.0
        for i in range(n):
            action = mind.actions[i]
            if (action if then.phase == k.PLAY else customary(then, hand, discard, action)) == made:
                total += mind.chances[i]
        chance *= total
    return chance


@inner
def _resample(mind: Native, particles: Native, total: float, into: Native, number: int) -> None:
    """Systematic resampling. Copies of one particle end up side by side."""
    step, filled = total / number, 0
    ahead = -uniform(mind) * step
    for i in range(PARTICLES):
        ahead += particles[i].weight
        while ahead > 0 and filled < number:
            into[filled] = particles[i]
            filled += 1
            ahead -= step
    for i in range(filled, number):  # Only rounding can leave a place empty.
        into[i] = into[filled - 1]


@inner
def sample(
    mind: Native, history: Native, log: Native, seats: Native, nets: Native, room: Native
) -> float:
    """Leave WORLDS equally likely deals at the start of `room[0]`, by dealing to `seats` in order.

    Returns the weight of this batch against other batches, which is zero if no deal was found.
    """
    now, worlds, particles = history[len(log)], room[0], room[1]
    me = now.turn
    known = now.gone | now.hands[me] | now.discard | (0 if now.bids else 1 << now.up)
    for i in range(PARTICLES):
        world = worlds[i]
        for seat in range(now.players):
            world.hands[seat] = now.hands[me] if seat == me else 0
        world.discard, world.stock = now.discard, now.pack & ~known
        seat_players(mind, now, me, world)
    weight = 1.0
    for stage in range(len(seats)):
        seat, barred, total = seats[stage], _barred(now, seats[stage]), 0.0
        for i in range(PARTICLES):
            particles[i] = worlds[i]
            world = particles[i]
            world.weight = _deal_seat(mind, now, world, seat, barred)
            if now.taken + now.lost and not _leaves_enough(now, world.stock, seats, stage + 1):
                world.weight = 0
            if world.weight:
                net = nets[world.style[seat]]
                world.weight *= _likelihood(mind, history, log, world, seat, barred, net)
            total += world.weight
        if not total:
            return 0.0
        weight *= total / PARTICLES
        _resample(mind, particles, total, worlds, WORLDS if stage == len(seats) - 1 else PARTICLES)
    return weight
