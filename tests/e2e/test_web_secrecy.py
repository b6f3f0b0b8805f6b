"""Every frame that each viewer of the card table is sent, searched for cards."""

import asyncio
import json
import re
from contextlib import AsyncExitStack
from random import Random

import pytest

from bot.tables.ports import Listener
from bot.text.cards import card_text
from euchre.cards import ALL_CARDS, card_name
from euchre.moves import Kind
from euchre.rules import Rules
from euchre.state import Phase
from tests.support import web
from tests.support.games import random_rules
from tests.wire.pages import Page

pytestmark = pytest.mark.web

_SPELLINGS = {spell(card): card for card in ALL_CARDS for spell in (str, card_name, card_text)}
_CARD = re.compile(rf"\b({'|'.join(_SPELLINGS)})(?!\w)")


def cards_in(frame):
    # The rule's name is no card.
    frame = frame | {"table": frame["table"] | {"rules": ""}}
    said = json.dumps(frame, ensure_ascii=False).replace("&benny=True", "")
    return {_SPELLINGS[found] for found in _CARD.findall(said)}


def known_to(seat, hand):
    """From the rules, and not by way of a view."""
    board = hand.board
    known = {board.up_card}
    for (mover, _), move in zip(board.log, hand.moves, strict=True):
        if move.kind in (Kind.PLAY, Kind.UNDER) or mover == seat:
            known |= set(move.cards)
    if seat is not None and not (board.phase is Phase.TURNED_BENNY and seat == board.dealer):
        known |= set(hand.cards[seat])
    return known


class Truth(Listener):
    """Keeps the whole game at each decision."""

    def __init__(self, club):
        self.club, self.games = club, {}

    def show(self, snapshot):
        self.games[snapshot.id, snapshot.public.decision] = self.club.table_by_id(snapshot.id).game


async def play_wildly(page, source):
    while await page.until(lambda: page.moves or page.is_over) and page.moves:
        # By kind first, or the many calls would crowd out passes and rescues.
        kind = source.choice(sorted({move.split()[0] for move in page.moves}))
        assert await page.move(source.choice([m for m in page.moves if m.startswith(kind)]))


async def test_no_frame_holds_a_hidden_card(club):
    source, truth, sent = Random(13), Truth(club), []
    club.bot.tables.subscribers.append(truth)
    *people, onlooker = club.people(7)
    secretive = Rules.of({"partners_best": True, "going_under": True, "benny": True})
    for number, drawn in enumerate([secretive, *(random_rules(source) for _ in range(9))]):
        rules = drawn.adapted({"hands": 2})
        table_id = await web.host(club, people[: rules.players], rules)
        async with AsyncExitStack() as stack:
            pages = []
            for seat, person in [*enumerate(people[: rules.players]), (None, onlooker)]:
                page = Page(await club.bot.web.link(web.actor(club, person), table_id))
                page.on_frame = lambda frame, _, seat=seat: sent.append((seat, frame))
                pages.append(await stack.enter_async_context(page))
            await asyncio.gather(*(play_wildly(page, Random(number)) for page in pages))
        await club.env.advance_time(10)

    phases = set()
    for seat, frame in sent:
        assert frame["type"] == "table"
        game, shown = truth.games[frame["table"]["id"], frame["table"]["decision"]], frame["table"]
        if not game.hands:
            assert not cards_in(frame)
            continue
        hand = game.hand
        phases.add(hand.board.phase)
        if (last := shown["hand"].pop("lastTrick")) is not None:
            board = hand.board if hand.board.tricks else game.hands[-2].board
            assert last["plays"] == [list(play) for play in board.tricks[-1].plays]
            assert set(_CARD.findall(last["why"])) <= {card_name(c) for _, c in last["plays"]}
        known = known_to(seat, hand)
        assert cards_in(frame) <= known
        if hand.given and not hand.board.tricks:
            told = any(
                card_name(hand.given) in notice["words"] for notice in frame["you"]["notices"]
            )
            assert told == (seat is not None and hand.board.is_maker(seat))
        own = [] if seat is None else [card for card in hand.cards[seat] if card in known]
        if hand.board.phase is not Phase.TURNED_BENNY:
            assert sorted(held["card"] for held in frame["you"]["cards"]) == sorted(own)
    assert phases >= {Phase.DISCARD, Phase.AUCTION, Phase.ROUND_TWO, Phase.GIVE, Phase.DONE}


async def test_what_the_timer_discards_is_told_only_to_its_owner(club):
    ann, bob = people = club.people(2)
    club.rig(["JH JD AH KH QH"], up="9H", players=2)
    await club.start(people, players=2)
    async with Page(await web.link(club, ann)) as maker, Page(await web.link(club, bob)) as dealer:
        await maker.move("call H")
        await club.env.advance_time(91)
        for page in (maker, dealer):
            await page.until(lambda page=page: page.you["notices"])
        discard = card_name(club.table().game.hand.discard)
        assert maker.you["notices"] == [
            {"words": "Bob ran out of time: the timer discarded a card.", "lasting": False}
        ]
        assert dealer.you["notices"] == [
            {"words": f"You ran out of time: the timer discarded the {discard}.", "lasting": True}
        ]
