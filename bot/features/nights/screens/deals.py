"""One duplicate deal, and what each table made of it."""

from functools import partial

from bot.art.position import draw_open_table
from bot.chat.widgets import parts
from bot.chat.widgets.parts import Screen, Upload, box, text
from bot.chat.widgets.phrases import SIDE_MARKS
from bot.core.refusal import Refusal
from bot.features.nights.model import Night
from bot.features.nights.screens import words as say
from bot.features.nights.screens.places import open_rounds
from bot.text.cards import card_text
from bot.text.words import count
from euchre.cards import SUIT_NAMES
from euchre.hands import start_hand
from euchre.tournaments.ranking import matchpoints
from euchre.tournaments.sheets import Line, Sheet

SEATS = ("South", "West", "North", "East")


def _result(night: Night, index: int, sheet: Sheet, line: Line, everywhere: list[Line]) -> str:
    (maker,) = say.names(night, (sheet.players[line.maker],))
    call = f"{SUIT_NAMES[line.trump]}{' alone' * line.alone}"
    scored = " ".join(f"{SIDE_MARKS[side]} +{n}" for side, n in enumerate(line.points) if n)
    earned = " ".join(
        f"{SIDE_MARKS[side]} {matchpoints(line, side, everywhere)}" for side in (0, 1)
    )
    return (
        f"**Table {index + 1}** {maker} ({SEATS[line.maker]}) called {call}\n"
        f"-# {count(line.tricks, 'trick')} · {scored or 'no points'} · matchpoints {earned}"
    )


def deals_screen(night: Night, number: int, hand: int, user_id: int) -> Screen:
    rounds = open_rounds(night)
    if number not in rounds or not 0 <= hand < night.rules.hands:
        raise Refusal("A round's deals are shown once every table has played them.")
    played, player = night.rounds[number], night.player(user_id)
    deal, last = played.deals[hand], len(played.deals) - 1
    tables = [
        (index, s) for index, s in enumerate(played.sittings) if s.sheet.lines and s.sheet.counts
    ]
    everywhere = [sitting.sheet.lines[hand] for _, sitting in tables]
    results = [_result(night, i, s.sheet, s.sheet.lines[hand], everywhere) for i, s in tables]
    own = [
        f"You sat {SEATS[seat]} {SIDE_MARKS[seat % 2]} at table {index + 1}."
        for index, sitting in tables
        if (seat := dict(sitting.held).get(-1 if player is None else player)) is not None
    ]
    held = (
        f"{name}: {' '.join(map(card_text, cards))}."
        for name, cards in zip(SEATS, deal.cards, strict=True)
    )
    alt = f"{' '.join(held)} Up-card: {card_text(deal.kitty[0])}."
    cards = Upload("deal.png", alt, partial(draw_open_table, start_hand(night.rules, deal), SEATS))
    games = [parts.option(f"Table {index + 1}", str(s.table_id)) for index, s in tables]
    others = [parts.option(f"Round {n + 1}", str(n), chosen=n == number) for n in rounds]
    screen = box(
        text(
            f"### Round {number + 1}, hand {hand + 1} of {last + 1}",
            " ".join([f"{SEATS[deal.dealer]} dealt.", *own]),
        ),
        parts.picture(cards),
        text(*results),
        parts.paging(f"night-deals:{night.id}:{number}", hand, hand < last),
        parts.menu(f"night-deals-round:{night.id}", "Round", others) if len(rounds) > 1 else None,
        parts.menu(f"night-replay:{hand}", "Replay this hand at…", games),
    )
    return Screen([screen], (cards,))
