"""Tables made without a bot, for looking at their screens."""

from dataclasses import replace

from bot.chat.widgets.faces import KEYS, Faces, emoji_name
from bot.chat.widgets.parts import Emoji
from bot.tables import lobby, play
from bot.tables.setup import Person, Policy, Seat, Setup
from bot.tables.table import Table
from tests.support.games import random_positions

FACES = Faces()
FACES.use({key: Emoji(emoji_name(key, "v99"), 10**18) for key in KEYS})


def tables_of(rules, source, names, policy=None):
    """The lobby, then every position of a game played at random. Seat 0 is user 1."""
    seats = tuple(Seat(Person(n + 1, names[n])) for n in range(rules.players))
    table = Table.new(Setup(1, 1, rules, seats, host_id=1, policy=policy or Policy()))
    yield table
    table = replace(lobby.start(table), waiting_since=1_767_225_600, touched_at=1_767_225_600)
    for game in random_positions(rules, source):
        if game.hand.moves:
            table = play.make_move(table, game.hand.moves[-1], play.PERSON)
        else:
            table = play.deal(table, game.hand.deal)
        yield table
