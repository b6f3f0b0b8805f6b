"""What viewers are told while people come, go, pause and bargain at random."""

import re
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from bot.chat.widgets.parts import BUTTON, walk
from bot.core.refusal import Refusal
from bot.features.play.pages.table import public_part, table_frame
from bot.features.play.screens.panel import Page, PanelNote, panel_screen
from bot.features.play.screens.table import table_screen
from bot.features.play.views.lines import plain
from bot.features.play.views.result import ended
from bot.tables import applying, ending, lobby, play
from bot.tables import commands as c
from bot.tables.projection import Snapshot, project
from bot.tables.setup import Person, Seat, Setup, Status, Vote
from bot.tables.table import Table
from bot.web.socket_writer import encode
from euchre.deals import shuffle_and_deal
from euchre.rules import Rules
from euchre.scorebook.results import Ending
from tests.support.games import position
from tests.support.tables import FACES

GUILD, CHANNEL = 770001, 770002
PEOPLE = [Person(770010 + n, name) for n, name in enumerate(["Ann", "Bob", "Cy", "Dan"])]
#: By the button's id, without the table's.
COMMANDS = {
    "quit": c.Leave(),
    "back": c.ComeBack(),
    "seats": c.AskForSeat(),
    "pause:1": c.SetPaused(True),
    "pause:0": c.SetPaused(False),
    "end:concede": c.VoteToEnd(Vote.CONCEDE),
    "end:call off": c.VoteToEnd(Vote.CALL_OFF),
    "withdraw": c.WithdrawOffer(),
}


def started(rules, people):
    seats = tuple(Seat(people[n] if n < len(people) else None) for n in range(rules.players))
    return lobby.start(Table.new(Setup(GUILD, CHANNEL, rules, seats, host_id=people[0].id)))


def ask(table, person, command):
    return applying.apply(table, c.Actor(person, GUILD, CHANNEL), command)


def eventful(seed):
    source = Random(seed)
    table = started(Rules.of({"players": 4 - seed % 2, "target": 5}), PEOPLE[: 1 + seed % 3])
    for _ in range(90):
        game = table.game
        if game.hands and (table.paused or table.stalled or source.random() < 0.25):
            with suppress(Refusal):
                after = ask(table, source.choice(PEOPLE), source.choice([*COMMANDS.values()]))
                table = table if after.status is Status.OVER else after
        elif game.turn is None:
            table = play.deal(table, shuffle_and_deal(table.rules, game.next_dealer, source))
        elif table.seats[game.turn].player and source.random() < 0.3:
            table = play.time_out(table, source.choice(game.legal()))
        else:
            table = play.make_move(table, source.choice(game.legal()), play.PERSON)
        yield table
        if table.status is Status.OVER:
            return


@pytest.mark.parametrize("seed", range(9))
def test_no_button_is_refused_and_no_frame_holds_markup_or_an_id(seed):
    snapshot = None
    for table in eventful(seed):
        snapshot = Snapshot(table, snapshot)
        for person in PEOPLE:
            seen, afresh = snapshot.seen_by(person.id), project(table, person.id)
            panels = [panel_screen(seen, FACES, PanelNote(page=page)) for page in Page]
            assert (seen, seen.allowed) == (afresh, afresh.allowed)
            assert panels[0] == panel_screen(afresh, FACES, PanelNote())
            for part in walk(part for screen in panels for part in screen.parts):
                name = part["type"] == BUTTON and part["custom_id"].replace(":0", "", 1)
                if name in COMMANDS:
                    assert ask(table, person, COMMANDS[name]) is not table
            frame = encode(table_frame(seen, public_part(seen), 0)).decode()
            assert not re.search(r"7700\d\d|\*\*|`|<[#@t:]", frame)
            assert not (seen.legal and "playing for you" in frame)


@pytest.mark.parametrize("seed", range(9))
def test_leaving_does_what_more_says(seed):
    for table in eventful(seed):
        for person in table.people if table.status is Status.PLAYING else ():
            more = panel_screen(project(table, person.id), FACES, PanelNote(page=Page.MENU))
            said, after = str(more.parts), ask(table, person, c.Leave())
            assert ("is a loss" in said) == any(
                p.left for p in after.participants if p.user_id == person.id
            )
            assert ("the table closes." in said) == after.deserted
            if "take your seat back" in said:
                assert ask(after, person, c.ComeBack()).seat_of(person.id) is not None


@pytest.mark.parametrize(
    ("score", "to_ann", "to_bob"),
    [
        ((1, 0, 0), "Bob and Cy share first place", "You and Cy share first place"),
        ((1, 2, 0), "Bob wins", "You win"),
    ],
)
def test_whoever_concedes_has_not_tied(score, to_ann, to_bob):
    game = position([], "9H", "", score=score, players=3)
    table = replace(started(game.rules, PEOPLE[:3]), game=game, conceded_by=0)
    table = ending.close(table, Ending.CONCEDED)
    told = [ended(project(table, person.id)) for person in PEOPLE[:2]]
    assert [(plain(end.headline), end.won) for end in told] == [(to_ann, False), (to_bob, True)]
    assert to_ann in str(table_screen(project(table, None), FACES).parts)
