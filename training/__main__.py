"""Train the networks from nothing, in order. Each stage reads what those before it wrote."""

import argparse
from pathlib import Path
from random import Random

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
        {"deck": 32},
    )
] + [
    Rules.of(options)
    for options in (
        *[{"game": "bid"}, {"game": "pepper"}] * 2,
        {"players": 2, "deck": 32, "benny": True},
        {"players": 3, "no_trump": True},
        {"players": 6, "benny": True, "loner_lead": "loner"},
        {"defend_alone": True, "loner_lead": "loner", "canadian_loner": True},
    )
]
#: The hands that each stage plays.
HANDS = {"ordinary": 60_000, "standard": 12_000_000, "variants": 3_000_000}


def _trained(folder: Path, stage: str) -> np.ndarray:
    net = networks.blank(1)[0]
    networks.load(folder / f"{stage}.npz", net)
    return net


def train(folder: Path, stage: str, hands: int) -> None:
    random = np.random.default_rng(list(HANDS).index(stage))
    net = _trained(folder, "standard") if stage == "variants" else trainer.untrained(random)
    if stage == "ordinary":
        trainer.imitate(net, *people.decisions(STANDARD + VARIANTS, hands, Random(0)), 5, random)
    else:
        forms = STANDARD if stage == "standard" else VARIANTS
        trainer.reinforce(net, _trained(folder, "ordinary"), forms, hands, random)
    networks.save(folder / f"{stage}.npz", net)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/train", description=__doc__)
    parser.add_argument("--stage", choices=HANDS, help="default: all")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the hands played")
    parser.add_argument("--folder", type=Path, default=networks.FOLDER, help="for the weights")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    for stage in [args.stage] if args.stage else HANDS:
        print(f"Training {stage}", flush=True)
        train(args.folder, stage, round(HANDS[stage] * args.scale))


if __name__ == "__main__":
    main()
