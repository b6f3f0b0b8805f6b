"""One hand of a daily deal: what everyone made of it, and where they chose differently."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from bot.art.position import draw_open_table
from bot.chat.widgets.faces import Faces
from bot.chat.widgets.parts import (
    Screen,
    Upload,
    box,
    button,
    menu,
    option,
    picture,
    row,
    safe,
    text,
)
from bot.core.refusal import Refusal
from bot.features.daily.results import Result
from bot.text.cards import card_text
from bot.text.words import listed, move_words, signed
from db.daily import Attempt
from euchre.deals import Deal
from euchre.hands import start_hand
from euchre.state import Phase
from euchre.tournaments import daily
from euchre.tournaments.daily import Fork, Played

SEATS = ("You", "Left", "Partner", "Right")
#: Stands for the expert's attempt among the games' ids.
EXPERT = 0
#: These keep a field of any size within one message.
LINES, NAMES = 5, 2
_STAGES = {Phase.ROUND_ONE: "Round 1", Phase.ROUND_TWO: "Round 2", Phase.DISCARD: "Discard"}


def _who(games: Sequence[int], names: dict[int, str]) -> str:
    """The viewer and the expert come first in `games`, so they are always named."""
    named = games if len(games) <= NAMES + 1 else games[:NAMES]
    more = [f"{len(games) - NAMES} more"] * (len(named) < len(games))
    return listed([*(names[game] for game in named), *more])


def _contract(deal: Deal, calls: Sequence[str], faces: Faces) -> str:
    board = daily.after(deal, calls).board
    assert board.maker is not None and board.trump is not None
    maker = "Called" if board.maker == daily.SEAT else f"{SEATS[board.maker]} called"
    return f"{maker} {faces.suit(board.trump)}{' alone' * board.alone}"


def _outcomes(
    deal: Deal, hands: dict[int, Played], names: dict[int, str], faces: Faces
) -> list[str]:
    """The best first. Of many, those of the viewer and the expert, and then the commonest."""
    contracts = {one: _contract(deal, one, faces) for one in {p.calls for p in hands.values()}}
    alike = defaultdict[tuple[int, str], list[int]](list)
    for game, played in hands.items():
        alike[played.net, contracts[played.calls]].append(game)
    groups = list(alike.items())
    shown = [*groups[:2], *sorted(groups[2:], key=lambda group: -len(group[1]))][:LINES]
    return [
        f"`{signed(net, 0)}` {_who(games, names)}\n-# {contract}"
        for (net, contract), games in sorted(shown, key=lambda group: -group[0][0])
    ]


def _fork_line(fork: Fork, who: str, nets: set[int], faces: Faces) -> str:
    board = fork.board
    stage = _STAGES.get(board.phase, f"Trick {len(board.tricks) + 1}")
    ended = " to ".join(signed(net, 0) for net in sorted({min(nets), max(nets)}))
    return (
        f"**{stage}**, you: {move_words(fork.own, board, faces)}\n"
        f"↳ {who}: {move_words(fork.theirs, board, faces)} `{ended}`"
    )


def _forks(
    deal: Deal, own: Played, hands: dict[int, Played], names: dict[int, str], faces: Faces
) -> list[str]:
    """In the order of play. Of many, the expert's and then those that most people took."""
    forks = daily.forks(deal, own, hands)
    shown = sorted(forks, key=lambda fork: (EXPERT not in fork[1], -len(fork[1])))[:LINES]
    lines = [
        _fork_line(fork, _who(games, names), {hands[game].net for game in games}, faces)
        for fork, games in forks
        if (fork, games) in shown
    ]
    return lines or ["Everyone played it just as you did."]


def _cards(deal: Deal) -> Upload:
    held = (
        f"{name}: {' '.join(map(card_text, cards))}."
        for name, cards in zip(SEATS, deal.cards, strict=True)
    )
    alt = f"{' '.join(held)} Up-card: {card_text(deal.kitty[0])}."
    return Upload("deal.png", alt, partial(draw_open_table, start_hand(daily.RULES, deal), SEATS))


def hand_screen(result: Result, number: int, faces: Faces) -> Screen:
    if not 0 <= number < daily.HANDS:
        raise Refusal(f"A daily deal has {daily.HANDS} hands.")
    deal, own, field = result.deals[number], result.own, result.field
    others = sorted(
        (one for one in field.attempts if one is not own), key=lambda one: -one.hands[number].net
    )
    everyone = [own, Attempt(EXPERT, 0, "Expert", field.expert), *others]
    hands = {one.game_id: one.hands[number] for one in everyone}
    names = {one.game_id: safe(one.name) for one in everyone} | {own.game_id: "**You**"}
    games = [
        option(f"{one.name} ({signed(one.hands[number].net, 0)})", str(one.game_id))
        for one in (own, *others[:24])
    ]
    cards, here = _cards(deal), f"daily-hand:{result.day_id}"
    screen = box(
        text(f"### Hand {number + 1} of {daily.HANDS} · {SEATS[deal.dealer]} dealt"),
        picture(cards),
        text(*_outcomes(deal, hands, names, faces)),
        text("### Where others differed", *_forks(deal, own.hands[number], hands, names, faces)),
        row(
            button("◀", f"{here}:{number - 1}", disabled=not number),
            button("▶", f"{here}:{number + 1}", disabled=number == daily.HANDS - 1),
            button("My result", f"daily-result:{result.day_id}"),
        ),
        menu(f"daily-replay:{number}", "Replay it as played by…", games),
    )
    return Screen([screen], (cards,))
