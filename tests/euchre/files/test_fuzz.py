"""Whatever goes into either reader, a game or a clear error comes out."""

import json
from random import Random

import pytest

from euchre.errors import RecordError
from euchre.files.opening import open_file, placed
from euchre.files.records import to_record
from euchre.files.transcript import transcript
from tests.support.egn import as_people_record, expressible_games

ODD = [None, True, False, 0, 1, -1, 2, 3, 5, 7, 10**30, 1.5, float("nan"), "", "\ud800", "x" * 999]
ODD += [[], {}, [[]], [None], {"a": 1}, "R", "L", "B", "Xx", "9t", "Ag", "7c", "Jh", "As", "TD"]
ODD += ["Pass", "Order", "n", "x", "s", "pass", "call H alone", "play 9C", "under 9C 9D 9H"]
KEYS = ["discard", "aloneDefender", "isAlone", "kitty", "playerCards", "score", "finalScore"]


def spots(node):
    children = node.items() if isinstance(node, dict) else enumerate(node)
    for key, child in children:
        yield node, key
        if isinstance(child, dict | list):
            yield from spots(child)


def mutated(document, source):
    document = json.loads(json.dumps(document))
    for _ in range(source.choice([1, 1, 2, 3])):
        found = list(spots(document))
        (parent, key), (other, other_key) = source.choice(found), source.choice(found)
        value = json.loads(json.dumps(source.choice([source.choice(ODD), other[other_key]])))
        match source.randrange(4):
            case 0:
                del parent[key]
            case 1 if isinstance(parent, list):
                parent.insert(key, value)
            case 1:
                parent[source.choice(KEYS)] = value
            case _:
                parent[key] = value
    return json.dumps(document).encode()


def corrupted(document, source):
    text = json.dumps(document, indent=source.choice([None, 1]))
    data = bytearray(text.encode(source.choice(["utf-8", "utf-16"])))
    for _ in range(source.randint(1, 3)):
        at = source.randrange(len(data))
        data[at : at + source.choice([0, 1, 1, 40])] = source.randbytes(source.randrange(3))
    return bytes(data[: source.choice([None, None, at])])


def documents(kind, seeds):
    for game, egn in expressible_games(seeds):
        if len(game.hands) <= 3:
            yield {"record": to_record(game), "egn": egn, "bare egn": as_people_record(egn)}[kind]


def outcome(data):
    try:
        account = open_file(data)
    except RecordError as error:
        message = placed(error)
        assert 10 < len(message) < 400 and message.endswith(".") and message.isprintable()
        return "refused"
    assert list(transcript(account))
    return "opened"


@pytest.mark.parametrize("kind", ["record", "egn", "bare egn"])
@pytest.mark.parametrize("damage", [mutated, corrupted])
def test_nothing_but_a_clear_error_comes_out(kind, damage):
    source = Random(6)
    samples = list(documents(kind, range(25)))
    outcomes = {outcome(damage(source.choice(samples), source)) for _ in range(500)}
    assert outcomes == {"opened", "refused"}
