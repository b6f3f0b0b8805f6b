"""EGN files for tests."""

import json
from random import Random

from euchre.files.egn.writing import Inexpressible, to_egn
from tests.support.games import random_positions, random_rules

NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay"]


def egn_of(game):
    return to_egn(game, NAMES[: game.rules.players])


def as_people_record(egn):
    """Only what an onlooker saw: no hands, no discard, and no card of an exchange."""
    egn = json.loads(json.dumps(egn))
    for deal in egn["deals"]:
        del deal["initialState"]["playerCards"]
        deal["phases"][0].pop("discard", None)
        for exchange in deal["phases"][0].get("cardExchanges", []):
            exchange["cards"] = []
    return egn


def expressible_games(seeds):
    """For each seed's random rules, a game cut short and the whole game, with their EGN."""
    for seed in seeds:
        source = Random(seed)
        positions = list(random_positions(random_rules(source), source))
        for game in (source.choice(positions), positions[-1]):
            try:
                yield game, egn_of(game)
            except Inexpressible:
                continue


def one_deal(up="9h", calls="Order", tricks=(), ruleset=None, cards=None, **bidding):
    """Seat 3 deals. Calls, tricks and hands are words with spaces between."""
    start = {"dealer": 3, "upCard": up}
    if cards:
        start["playerCards"] = [hand.split() for hand in cards]
    phases = [
        {"phaseNumber": 0, "type": "EUCHRE_BIDDING", "calls": calls.split()} | bidding,
        {"phaseNumber": 1, "type": "TRICK_PLAY", "tricks": [trick.split() for trick in tricks]},
    ]
    return {
        "fileType": "Euchre Game Notation",
        "version": "1.4",
        "metadata": {"players": NAMES[:4], "initialScore": [0, 0], "ruleset": ruleset or {}},
        "deals": [{"dealNumber": 0, "initialState": start, "phases": phases}],
    }
