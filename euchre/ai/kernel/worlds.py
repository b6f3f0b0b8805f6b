"""Guessing the hidden cards: deals that fit the voids, and in which the moves so far make sense.

This is a particle filter that deals one seat at a time. After each seat, the deals in which the
policy would have moved as that seat did are multiplied, and the others die out.
"""

import numpy as np

from euchre.ai.kernel import layout as k
from euchre.ai.kernel.features import scatter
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
#: People pass on hands that any computer would bid. No hand makes a pass less likely than this.
TIMID_CALLS, TIMID_BIDS = 0.06, 0.3
#: How likely a partner is to make a given move that breaks a convention.
LAPSES = 0.003

WORLD = np.dtype(
    [
        ("hands", np.int64, 6),
        ("discards", np.int64, 6),
        ("given", np.int64),
        ("picked_up", np.int64),  # The up-card, while it has yet to be placed.
        ("stock", np.int64),
        ("weight", np.float64),
        ("style", np.int8, 6),
    ],
    align=True,
)
#: How likely a past move is with given cards. Late in a hand the same few come up over and over.
MEMO = np.dtype(
    [("hand", np.int64), ("discards", np.int64), ("move", np.int64), ("chance", np.float64)]
)
MEMO_BITS = 14
#: Dealing to one seat takes as long as weighing this many facts.
DEALING_WORK = 12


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
def _unplayed(now: Native, seat: int) -> int:
    """How many cards the seat holds or has discarded."""
    number = now.size + (now.picked_up and seat == now.dealer) - count(now.played[seat])
    return int(number + now.gave * ((seat == now.maker) - (seat == now.maker ^ 2)))


@inner
def _leaves_enough(now: Native, stock: int, seats: Native, first: int) -> bool:
    """Whether every group of the seats from `first` on can still be dealt what it needs."""
    for group in range(1, 1 << len(seats) - first):
        needed = allowed = 0
        for index in range(first, len(seats)):
            if group >> index - first & 1:
                seat = seats[index]
                needed += _unplayed(now, seat) - now.laid_away[seat]
                if now.picked_up and (seat == now.dealer or (now.gave and seat == now.maker)):
                    needed -= not now.gone >> now.up & 1
                allowed |= stock & ~_barred(now, seat)
        if count(allowed) < needed:
            return False
    return True


@inner
def _deal_seat(mind: Native, now: Native, world: Native, seat: int, barred: int) -> float:
    """Deal the seat its cards and its discards. Returns in how many ways that could be done."""
    receives, ways = now.gave and seat == now.maker, 1.0
    if receives and now.picked_up and now.dealer == seat ^ 2:
        # A dealer who sat out may have given the up-card. Half of the tries suppose so.
        ways = 2.0 if world.picked_up else 1.0
        if now.played[seat] >> now.up & 1 or (world.picked_up and uniform(mind) < 0.5):
            world.given = 1 << now.up
    if seat == now.dealer or (receives and world.given):
        world.hands[seat], world.picked_up = world.picked_up, 0
    number = _unplayed(now, seat) - count(world.hands[seat])
    # A discard may be of any suit.
    allowed = world.stock if now.laid_away[seat] else world.stock & ~barred
    for taken in range(number):
        ways *= max(count(allowed) - taken, 0) / (taken + 1)
    world.hands[seat] |= draw(mind, allowed, number)
    world.stock &= ~world.hands[seat]
    if receives and not world.given:
        kept = (world.hands[seat] & ~barred | now.played[seat]) & ~(1 << now.up)
        world.given = draw(mind, kept, 1)
        ways *= count(kept)
    held = world.hands[seat]
    fits = count(held & barred) <= now.laid_away[seat] and not held & barred & world.given
    return ways if fits and number >= 0 else 0.0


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
    if kept:
        world.discards[seat] |= 1 << pick(mind, kept, total)
        world.hands[seat] &= ~world.discards[seat]
    return total


@inner
def _held_then(now: Native, then: Native, world: Native, seat: int) -> int:
    hand = world.hands[seat] | now.played[seat] & ~then.played[seat]
    if seat == now.maker ^ 2:
        hand |= world.given
    elif not then.gave:
        hand &= ~world.given
    # The dealer, and a loner who was given it, came by the up-card after the call.
    early = then.phase == k.ROUND_ONE
    return int(hand & ~(1 << now.up) if early else hand)


@inner
def _weigh(mind: Native, then: Native, hand: int, discards: int, net: Native) -> int:
    n = consider(mind, then, hand, discards, net)
    soften(mind, n, TEMPERATURE, CARD_SLIPS if then.phase == k.PLAY else CALL_SLIPS)
    return n


@inner
def _chance_of(mind: Native, n: int, then: Native, hand: int, discards: int, made: int) -> float:
    """Of a move that has been weighed, or any that comes to the same."""
    made, total = customary(then, hand, discards, made), 0.0
    for i in range(n):
        action = mind.actions[i]
        if (action if then.phase == k.PLAY else customary(then, hand, 0, action)) == made:
            total += mind.chances[i]
    if not total and then.keeps_lead_trump | then.keeps_next | then.keeps_donate:
        return LAPSES
    if made == k.PASS:
        total += (1 - total) * (TIMID_BIDS if then.bids else TIMID_CALLS)
    return total


@inner
def _likelihood(
    mind: Native,
    history: Native,
    log: Native,
    world: Native,
    seat: int,
    nets: Native,
    memos: Native,
) -> float:
    """The chance that the seat, with this world's cards, would have moved as it did."""
    now, chance, style = history[len(log)], 1.0, world.style[seat]
    for step in range(len(log)):
        then, made = history[step], log[step]
        if then.turn != seat or then.phase == k.TURNED_BENNY or made & k.ALONE - 1 == k.UNDER:
            continue
        if then.phase == k.GIVE:
            if not world.given:
                continue
            made = lowest(world.given)
        hand, discards = _held_then(now, then, world, seat), world.discards[seat]
        if then.phase in (k.DISCARD, k.MAKE_ROOM):
            n = _weigh(mind, then, hand, discards, nets[style])
            allowed, barred = world.hands[seat] & ~world.given, _barred(now, seat)
            if count(allowed & barred) == now.laid_away[seat] - count(discards):
                allowed &= barred
            chance *= _lay_away(mind, n, world, seat, allowed, made)
            continue
        move = (2 * step + style) * 2 * k.ALONE + made
        memo = memos[scatter((hand * 1031 + discards) * 1033 + move, MEMO_BITS)]
        if (memo.hand, memo.discards, memo.move) != (hand, discards, move):
            n = _weigh(mind, then, hand, discards, nets[style])
            memo.hand, memo.discards, memo.move = hand, discards, move
            memo.chance = _chance_of(mind, n, then, hand, discards, made)
        chance *= memo.chance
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
    mind: Native,
    history: Native,
    log: Native,
    seats: Native,
    nets: Native,
    room: Native,
    memos: Native,
) -> float:
    """Leave WORLDS equally likely deals at the start of `room[0]`, by dealing to `seats` in order.

    Returns the weight of this batch against other batches, which is zero if no deal was found.
    """
    now, worlds, particles = history[len(log)], room[0], room[1]
    me = now.turn
    known = now.gone | now.hands[me] | now.discards[me]
    up = 0 if now.bids else 1 << now.up
    for i in range(PARTICLES):
        world = worlds[i]
        for seat in range(now.players):
            world.hands[seat], world.discards[seat] = now.hands[seat], now.discards[seat]
        world.given, world.stock = now.given, now.pack & ~known & ~up
        world.picked_up = up & ~known if now.picked_up else 0
        seat_players(mind, now, me, world)
    weight = 1.0
    for stage in range(len(seats)):
        seat, barred, total = seats[stage], _barred(now, seats[stage]), 0.0
        mind.work += PARTICLES * DEALING_WORK
        for i in range(PARTICLES):
            particles[i] = worlds[i]
            world = particles[i]
            world.weight = _deal_seat(mind, now, world, seat, barred)
            if now.taken + now.lost and not _leaves_enough(now, world.stock, seats, stage + 1):
                world.weight = 0
            if world.weight:
                world.weight *= _likelihood(mind, history, log, world, seat, nets, memos)
            total += world.weight
        if not total:
            return 0.0
        weight *= total / PARTICLES
        _resample(mind, particles, total, worlds, WORLDS if stage == len(seats) - 1 else PARTICLES)
    return weight
