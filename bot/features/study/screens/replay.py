"""A finished game with all its cards shown, a step at a time, and its downloads.

A hand's first step is the deal and the bidding. Each later step is one trick.
"""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from functools import partial

from bot.art.position import draw_open_table
from bot.chat.widgets import phrases
from bot.chat.widgets.faces import Faces
from bot.chat.widgets.parts import (
    Part,
    Screen,
    Style,
    Upload,
    box,
    button,
    download,
    menu,
    option,
    picture,
    row,
    safe,
    text,
)
from bot.chat.widgets.phrases import by_side
from bot.features.study.coaching import Opened
from bot.features.study.views.review import title_of
from bot.text import words
from bot.text.cards import card_text
from db.results import StoredGame
from euchre.cards import SUIT_NAMES, Card, sort_cards
from euchre.coach.subject import Subject
from euchre.files.accounts import Guesses
from euchre.files.egn.writing import Inexpressible, left_out, to_egn
from euchre.files.opening import file_bytes
from euchre.files.records import to_record
from euchre.hands import apply_move, start_hand
from euchre.moves import Kind
from euchre.state import Hand

MENU_SIZE = 25
UNKNOWN = "?"


def step_button(
    label: str, key: str, hand: int, step: int, style: Style = Style.PLAIN, *, on: bool = True
) -> Part:
    """Two buttons may lead to one step, and their ids must differ: hence the label."""
    return button(label, f"step:{key}:{hand}:{step}:{label}", style, disabled=not on)


def _last_step(hand: Hand) -> int:
    return len(hand.board.tricks) + bool(hand.board.trick)


def _positions(hand: Hand) -> list[Hand]:
    positions = [start_hand(hand.board.rules, hand.deal)]
    for move in hand.moves:
        positions.append(apply_move(positions[-1], move))
    return positions


def _bidding(
    positions: Sequence[Hand], guesses: Guesses, names: Sequence[str], faces: Faces
) -> list[str]:
    """Passes in a row share a line, which keeps the longest auction short."""
    lines: list[str] = []
    passers: list[str] = []
    for position, move in zip(positions, positions[-1].moves, strict=False):
        board = position.board
        if passers and (move.kind is not Kind.PASS or names[board.actor] in passers):
            lines.append(f"{', '.join(passers)}: pass")
            passers = []
        if move.kind is Kind.PASS:
            passers.append(names[board.actor])
        elif guesses.covers(board, move):
            did = "go under" if move.kind is Kind.UNDER else move.kind
            lines.append(f"{names[board.actor]}: {did} (the file does not say what)")
        elif move.kind is not Kind.PLAY:
            lines.append(f"{names[board.actor]}: **{words.move_words(move, board, faces)}**")
    return lines + [f"{', '.join(passers)}: pass"] * bool(passers)


def _known(cards: Iterable[Card], hidden: frozenset[Card]) -> tuple[list[Card], list[str]]:
    held = list(cards)
    shown = [card for card in held if card not in hidden]
    return shown, [UNKNOWN] * (len(held) - len(shown))


def _deal_line(hand: Hand, guesses: Guesses, names: Sequence[str], faces: Faces) -> str:
    dealt = f"{names[hand.board.dealer]} deals"
    if not hand.deal.kitty:
        return dealt + "."
    shown, blanks = _known(hand.deal.kitty[1:], guesses.dealt)
    kitty = " ".join(filter(None, (faces.cards(shown), *blanks)))
    return f"{dealt}, and turns up {faces[hand.deal.kitty[0]]}.\nKitty: {kitty}"


def _trick_lines(position: Hand, step: int, names: Sequence[str], faces: Faces) -> list[str]:
    board = position.board
    assert board.maker is not None and board.trump is not None
    trick = board.tricks[step - 1] if step <= len(board.tricks) else None
    plays = trick.plays if trick else board.trick
    lines = [
        f"{names[board.maker]} called {faces.suit(board.trump)}{' alone' * board.alone}.",
        *(f"{faces[card]} {names[seat]}" for seat, card in plays),
    ]
    if trick:
        lines.append(f"**{names[trick.winner]}** takes it. {words.why_won(trick, board.trump)}")
    return lines


def _table(position: Hand, names: Sequence[str], hidden: frozenset[Card]) -> Upload:
    held = []
    for name, cards in zip(names, position.cards, strict=True):
        shown, blanks = _known(sort_cards(cards, position.board.trump), hidden)
        held.append(f"{name}: {' '.join([*map(card_text, shown), *blanks]) or 'no cards'}.")
    return Upload("table.png", " ".join(held), partial(draw_open_table, position, names, hidden))


def _hand_menu(opened: Opened, current: int) -> Part | None:
    game = opened.subject.account.game
    if len(game.hands) < 2:
        return None
    first = max(0, min(current - MENU_SIZE // 2, len(game.hands) - MENU_SIZE))
    scores, options = game.scores(), []
    for index, hand in list(enumerate(game.hands))[first : first + MENU_SIZE]:
        board = hand.board
        said = str(board.outcome.verdict) if board.outcome else "unfinished"
        if board.maker is not None and board.trump:
            maker = opened.subject.names_in(index)[board.maker]
            said = f"{maker}, {SUIT_NAMES[board.trump]}{' alone' * board.alone}: {said}"
        label = f"Hand {index + 1}, at {words.score_words(scores[index])}"
        options.append(option(label, str(index), said, chosen=index == current))
    return menu(f"step-to:{opened.key}", "Go to a hand", options)


def replay_screen(opened: Opened, index: int, step: int, faces: Faces) -> Screen:
    account, key = opened.subject.account, opened.key
    hands, scores = account.game.hands, account.game.scores()
    index = max(0, min(index, len(hands) - 1))
    hand, guesses = hands[index], account.guesses_in(index)
    step = max(0, min(step, _last_step(hand)))
    raw = opened.subject.names_in(index)
    names, positions = list(map(safe, raw)), _positions(hand)
    if step:
        position = next((p for p in positions if len(p.board.tricks) == step), hand)
        lines = _trick_lines(position, step, names, faces)
    else:
        position = positions[0]
        lines = [_deal_line(hand, guesses, names, faces)]
        lines += _bidding(positions, guesses, names, faces)
    hand_ends, more_hands = step == _last_step(hand), index + 1 < len(hands)
    finished = hand_ends and hand.board.outcome is not None
    if hand_ends:
        lines.append(
            phrases.outcome_line(hand.board, names) if finished else "The game stops here."
        )
    hidden = guesses.hidden(position)
    if hidden:
        lines.append("-# A card is face down where the file neither gives nor proves it.")
    table = _table(position, raw, hidden)
    heading = f"### Hand {index + 1} of {len(hands)} · {f'trick {step}' if step else 'the deal'}"
    back = (index, step - 1) if step else (index - 1, _last_step(hands[index - 1]))
    ahead = (index + 1, 0) if hand_ends else (index, step + 1)
    screen = box(
        text(heading, f"Score: {by_side(scores[index + finished])}"),
        picture(table),
        # The buttons come before the words, so that they stay under the thumb from step to step.
        row(
            step_button("◀ Back", key, *back, on=bool(index or step)),
            step_button("Next ▶", key, *ahead, Style.PRIMARY, on=more_hands or not hand_ends),
            step_button("Next hand", key, index + 1, 0, on=more_hands),
        ),
        text(*lines),
        _hand_menu(opened, index),
        row(
            button("Review", f"overview:{key}"),
            button("Download", f"download:{key}") if opened.stored else None,
        ),
        text(f"-# {words.rules_line(account.game.rules)} · {title_of(opened)}"),
    )
    return Screen([screen], (table,))


def download_screen(stored: StoredGame) -> Screen:
    """Only for our own games. A file's game may hold guesses, which a record cannot mark."""
    game, names, _ = Subject.of_result(stored.result).account
    name = f"euchre-{stored.id}"
    record = to_record(game) | {"players": names}
    uploads = [Upload(f"{name}.json", "The game record", partial(file_bytes, record))]
    parts = [
        text(f"### Game {stored.id}", "**Record**, for `/euchre review` and `euchre-bot replay`"),
        download(uploads[0]),
    ]
    try:
        date = datetime.fromtimestamp(stored.ended_at, UTC).isoformat(timespec="seconds")
        egn = to_egn(game, names, date)
    except Inexpressible as why:
        parts.append(text(f"**No EGN file.** {why}"))
    else:
        uploads.append(Upload(f"{name}.egn", "The game in EGN", partial(file_bytes, egn)))
        about = "**Euchre Game Notation**, for other Euchre tools"
        parts += [text(about, left_out(game)), download(uploads[1])]
    return Screen([box(*parts)], tuple(uploads))
