"""Train the networks from nothing, in order. Each stage reads what those before it wrote."""

import argparse
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from euchre.ai.kernel import networks
from euchre.rules import Rules
from training import people, trainer

STUCK = {"stick_the_dealer": True}
#: The rules that a network learns, each as often as it is listed.
STANDARD = [
    Rules.of(options) for options in [STUCK] * 9 + [{}] * 6 + [STUCK | {"canadian_loner": True}]
]
VARIANTS = [
    Rules.of(options | stuck)
    for stuck in ({}, STUCK)
    for options in (
        {"players": 2},
        {"players": 3},
        {"players": 6},
        {"benny": True},
        {"benny": True, "defend_alone": True},
        {"no_trump": True},
        {"no_trump": True, "low_no_trump": True},
        {"deck": 32},
        {"partners_best": True},
        {"alone_must_take_five": True},
        {"super_euchre": True},
    )
] + [
    Rules.of(options)
    for options in (
        {"players": 2, "deck": 32, "benny": True},
        {"players": 3, "no_trump": True, "super_euchre": True},
        {"players": 6, "benny": True, "loner_lead": "loner", "alone_must_take_five": True},
        {"defend_alone": True, "loner_lead": "loner", "canadian_loner": True},
        {"partners_best": True, "defend_alone": True, "benny": True},
        {"partners_best": True, "alone_must_take_five": True, "super_euchre": True},
    )
]
_LOWS = ({}, {}, {"low_no_trump": True})
AUCTIONS = [Rules.of({"game": game} | low) for game in ("bid", "pepper") for low in _LOWS]
DOUBLE = [Rules.of({"game": "bid", "deck": 48} | low) for low in _LOWS]


class Stage(NamedTuple):
    forms: list[Rules]
    hands: int
    #: The stage whose network this one starts from.
    after: str | None = None


STAGES = {
    "ordinary": Stage(STANDARD + VARIANTS + AUCTIONS + DOUBLE[1:], 60_000),
    "standard": Stage(STANDARD, 48_000_000),
    "variants": Stage(VARIANTS, 3_000_000, after="standard"),
    "auction": Stage(AUCTIONS, 1_000_000, after="standard"),
    "double": Stage(DOUBLE, 200_000, after="auction"),
}


def _trained(folder: Path, stage: str) -> np.void:
    return networks.load(folder / f"{stage}.npz")


def train(folder: Path, stage: str, hands: int) -> None:
    random, (forms, _, after) = np.random.default_rng(list(STAGES).index(stage)), STAGES[stage]
    net = _trained(folder, after) if after else trainer.untrained(random)
    if stage == "ordinary":
        trainer.imitate(net, *people.decisions(forms, hands, Random(0)), 5, random)
    else:
        trainer.reinforce(net, _trained(folder, "ordinary"), forms, hands, 0.001, random)
    networks.save(folder / f"{stage}.npz", net)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/train", description=__doc__)
    parser.add_argument("--stage", choices=STAGES, help="default: all")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the hands played")
    parser.add_argument("--folder", type=Path, default=networks.FOLDER, help="for the weights")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    for stage in [args.stage] if args.stage else STAGES:
        print(f"Training {stage}", flush=True)
        train(args.folder, stage, round(STAGES[stage].hands * args.scale))


if __name__ == "__main__":
    main()
