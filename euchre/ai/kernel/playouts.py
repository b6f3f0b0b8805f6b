"""Playing sampled deals out with the policy. These are the functions that Python calls."""

import math

from euchre.ai.kernel import layout as k
from euchre.ai.kernel.machine import Native, entry, inner, lowest
from euchre.ai.kernel.policy import TEMPERATURE, best_of, consider_turn, customary, uniform
from euchre.ai.kernel.rules import apply
from euchre.ai.kernel.worlds import EXPERT, ORDINARY, WORLDS, draw, sample


@inner
def play_out(mind: Native, s: Native, world: Native, nets: Native, caution: float) -> int:
    """The outcome when each seat makes its network's best move, seeing only its own cards."""
    while s.outcome == k.NONE:
        style = world.style[s.turn]
        n = consider_turn(mind, s, nets[style])
        if mind.actions[0] == k.PASS and style == ORDINARY:
            mind.values[0] += caution
        action = mind.actions[best_of(mind, n)]
        apply(s, action if s.phase == k.PLAY else customary(s, s.hands[s.turn], 0, action))
    return int(s.outcome)


@inner
def draw_caution(mind: Native) -> float:
    """People differ in how much they need for a call. This spread is the softened policy's."""
    chance = 0.001 + 0.998 * uniform(mind)
    return TEMPERATURE * math.log(chance / (1 - chance))


@entry
def replay(history: Native, log: Native) -> None:
    """Fill `history` with the state before each move of `log`, and the one after the last."""
    for step in range(len(log)):
        history[step + 1] = history[step]
        apply(history[step + 1], log[step])


@entry
def first_thoughts(
    minds: Native, states: Native, nets: Native, actions: Native, values: Native
) -> None:
    """Replace each action by its customary equal, and give the network's value where it has one."""
    mind, s = minds[0], states[0]
    n = consider_turn(mind, s, nets[EXPERT])
    for move in range(len(actions)):
        if s.phase == k.PLAY:
            actions[move] = customary(s, s.hands[s.turn], s.discards[s.turn], actions[move])
        elif s.phase == k.TURNED_BENNY:
            actions[move] = mind.actions[0]  # With no card seen, the suits are all alike.
        for i in range(n):
            if mind.actions[i] == actions[move]:
                values[move] = mind.values[i] if s.outcome == k.NONE else 0


@entry
def simulate(
    minds: Native,
    history: Native,
    log: Native,
    seats: Native,
    nets: Native,
    room: Native,
    memos: Native,
    actions: Native,
    outcomes: Native,
    weights: Native,
) -> None:
    """Fill `outcomes[batch, world, action]` and `weights[batch]`. `history` has one spare state."""
    mind, now, spare = minds[0], len(log), len(log) + 1
    for batch in range(len(weights)):
        weights[batch] = sample(mind, history, log, seats, nets, room, memos)
        for index in range(WORLDS if weights[batch] else 0):
            world = room[0, index]
            # Every action meets the same luck, so that their differences are measured closely.
            caution = draw_caution(mind)
            below = draw(mind, world.stock, 3 if history[now].phase == k.ROUND_ONE else 0)
            for move in range(len(actions)):
                history[spare] = history[now]
                s = history[spare]
                for seat in range(s.players):
                    s.hands[seat], s.discards[seat] = world.hands[seat], world.discards[seat]
                s.below = below
                apply(s, actions[move])
                outcomes[batch, index, move] = play_out(mind, s, world, nets, caution)


@inner
def deal(mind: Native, s: Native) -> None:
    """Deal the cards into a state that has only its rules and its dealer."""
    stock = s.pack
    for seat in range(s.players):
        s.hands[seat] = draw(mind, stock, s.size)
        stock &= ~s.hands[seat]
    if stock:
        s.up = lowest(draw(mind, stock, 1))
    if s.up == k.BENNY:
        s.phase, s.turn = k.TURNED_BENNY, s.dealer


@entry
def tally_hands(
    minds: Native, states: Native, nets: Native, room: Native, hands: int, tally: Native
) -> None:
    """Count the outcomes of fresh deals from `states[0]`, using `states[1]` for the play."""
    for _ in range(hands):
        states[1] = states[0]
        deal(minds[0], states[1])
        tally[play_out(minds[0], states[1], room[0, 0], nets, 0.0)] += 1
