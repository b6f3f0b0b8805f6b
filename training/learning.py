"""The compiled inner loops of training: self-play, imitation, gradients and the optimiser."""

import math

import numba
import numpy as np

from euchre.ai.kernel import layout as k
from euchre.ai.kernel.features import MIND
from euchre.ai.kernel.machine import WIDTH, add, dot, gated, inner, lowest, positive, put, row
from euchre.ai.kernel.playouts import deal, draw_caution, play_out
from euchre.ai.kernel.policy import (
    FACTS,
    FIRST_BIAS,
    LAYERS,
    OUTPUT,
    SECOND_BIAS,
    STEP,
    TEMPERATURE,
    best_of,
    consider_turn,
    customary,
    pick,
    second_layer,
    soften,
    summed,
    uniform,
)
from euchre.ai.kernel.rules import apply, side_of
from euchre.ai.kernel.worlds import EXPERT, WORLD, seat_players

#: Expert strays this far from its best move, so that it meets the positions next to its own.
EXPLORATION, BLUNDERS = 0.015, 0.01
#: A move this many points behind the best is tried e times less often, but never below RARELY.
FOCUS, RARELY = 0.12, 0.06
#: Training keeps exact weights in one table: the facts' rows, then the layers'.
ROWS = FACTS + LAYERS
#: Rows of a gradient beyond the network's: one that stays zero, and one for scratch.
ZERO, SCRATCH = ROWS, ROWS + 1


@inner
def _push(gradient, index, vector, times):
    put(gradient, index, add(row(gradient, index), vector, times))


@inner
def _backward(mind, move, error, net, gradient, touched):
    """Add the gradient of one move's value, times `error`."""
    shared = summed(row(net.layers, FIRST_BIAS), net, mind, 0, mind.ends[0])
    first = summed(shared, net, mind, mind.ends[move], mind.ends[move + 1])
    second = second_layer(first, net, mind)
    slope = gated(row(net.layers, OUTPUT), second)
    _push(gradient, FACTS + OUTPUT, second, error)
    _push(gradient, FACTS + SECOND_BIAS, slope, error)
    put(gradient, SCRATCH, row(gradient, ZERO))
    lanes = positive(first)
    while lanes:
        lane = lowest(lanes)
        lanes &= lanes - 1
        _push(gradient, FACTS + lane, slope, error * mind.hidden[0, lane])
        gradient[SCRATCH, lane] = dot(row(net.layers, lane), slope)
    slope = row(gradient, SCRATCH)
    _push(gradient, FACTS + FIRST_BIAS, slope, error)
    for start, end in ((0, mind.ends[0]), (mind.ends[move], mind.ends[move + 1])):
        for index in range(start, end):
            _push(gradient, mind.facts[index], slope, error)
            touched[mind.facts[index]] = True


@inner
def _learn_decision(minds, states, world, n, nets, points, gradient, touched):
    """Play the likelier moves out on the real deal, and learn how their results differ."""
    mind, s = minds[0], states[0]
    best, tried = best_of(mind, n), 0
    for i in range(n):
        if uniform(mind) < max(math.exp((mind.values[i] - mind.values[best]) / FOCUS), RARELY):
            tried |= 1 << i
    if tried == 1 << best:
        return
    caution, total, number = draw_caution(mind), 0.0, 0
    for i in range(n):
        if tried >> i & 1:
            states[1] = states[0]
            apply(states[1], mind.actions[i])
            outcome = play_out(minds[1], states[1], world, nets, caution)
            mind.chances[i] = mind.values[i] - points[side_of(s, s.turn), outcome]
            total += mind.chances[i]
            number += 1
    for i in range(n):
        if tried >> i & 1:
            _backward(mind, i, mind.chances[i] - total / number, nets[EXPERT], gradient, touched)


@numba.njit(error_model="numpy")
def self_play(seed, openings, points, nets, hands, gradient, touched):
    """Add the gradient of some hands. Some seats play like ordinary players."""
    minds, states, worlds = np.zeros(2, MIND), np.zeros(2, k.STATE), np.zeros(1, WORLD)
    mind, s, world = minds[0], states[0], worlds[0]
    mind.random = seed
    for _ in range(hands):
        form = int(uniform(mind) * len(openings))
        states[0] = openings[form]
        deal(mind, s)
        seat_players(mind, s, int(uniform(mind) * s.players), world)
        while s.outcome == k.NONE:
            expert = world.style[s.turn] == EXPERT
            n = consider_turn(mind, s, nets[world.style[s.turn]])
            if expert and n > 1:
                _learn_decision(minds, states, world, n, nets, points[form], gradient, touched)
            soften(mind, n, EXPLORATION if expert else TEMPERATURE, BLUNDERS)
            apply(s, pick(mind, n, 1.0))


@numba.njit(error_model="numpy")
def imitate(states, actions, net, gradient, touched):
    """Add the gradient of the cross-entropy of these moves."""
    minds = np.zeros(1, MIND)
    mind = minds[0]
    for index in range(len(states)):
        s = states[index]
        n = consider_turn(mind, s, net)
        made = customary(s, s.hands[s.turn], s.discards[s.turn], actions[index])
        soften(mind, n, TEMPERATURE, 0.0)
        for i in range(n if n > 1 else 0):
            wanted = 0.98 * (mind.actions[i] == made) + 0.02 / n
            _backward(mind, i, mind.chances[i] - wanted, net, gradient, touched)


@numba.njit(fastmath=True, error_model="numpy")
def descend(net, exact, gradient, touched, means, squares, rate, decay):
    """One step of Adam on the rows in use. The floor keeps rare facts from leaping about."""
    rate, keep = np.float32(rate), np.float32(1 - rate * decay)
    for index in range(ROWS):
        if index < FACTS and not touched[index]:
            continue
        touched[index] = False
        weights, slopes, mean, square = exact[index], gradient[index], means[index], squares[index]
        for lane in range(WIDTH):
            slope = slopes[lane]
            mean[lane] += np.float32(0.2) * (slope - mean[lane]) + np.float32(1e-20)
            square[lane] += np.float32(0.01) * (slope * slope - square[lane]) + np.float32(1e-20)
            step = rate * mean[lane] / (np.sqrt(square[lane]) + np.float32(0.1))
            weights[lane] = keep * weights[lane] - step + np.float32(1e-20)
            slopes[lane] = 0
        if index < FACTS:
            for lane in range(WIDTH):
                steps = np.rint(weights[lane] * np.float32(1 / STEP))
                net.facts[index, lane] = min(max(steps, -127), 127)
        else:
            for lane in range(WIDTH):
                net.layers[index - FACTS, lane] = weights[lane]
