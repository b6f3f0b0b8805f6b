"""A finished game, a step at a time, and its downloads."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial

from bot.art.position import draw_open_table
from bot.chat.widgets import phrases
from bot.chat.widgets.faces import Faces
from bot.chat.widgets.parts import (
    IN_A_MENU,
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
from bot.features.study.views.replay import hands_listed, known, step_view
from bot.text.cards import card_text
from db.results import StoredGame
from euchre.cards import Card, sort_cards
from euchre.coach.subject import Subject
from euchre.files.egn.writing import Inexpressible, left_out, to_egn
from euchre.files.opening import file_bytes
from euchre.files.records import to_record
from euchre.state import Hand


def step_button(
    label: str, key: str, hand: int, step: int, style: Style = Style.PLAIN, *, on: bool = True
) -> Part:
    """Two buttons may lead to one step, and their ids must differ: hence the label."""
    return button(label, f"step:{key}:{hand}:{step}:{label}", style, disabled=not on)


def _table(position: Hand, names: Sequence[str], hidden: frozenset[Card]) -> Upload:
    held = []
    for name, cards in zip(names, position.cards, strict=True):
        shown, blanks = known(sort_cards(cards, position.board.trump), hidden)
        held.append(f"{name}: {' '.join([*map(card_text, shown), *blanks]) or 'no cards'}.")
    return Upload("table.png", " ".join(held), partial(draw_open_table, position, names, hidden))


def _hand_menu(opened: Opened, current: int) -> Part | None:
    hands = hands_listed(opened)
    if len(hands) < 2:
        return None
    first = max(0, min(current - IN_A_MENU // 2, len(hands) - IN_A_MENU))
    options = [
        option(label, str(index), said, chosen=index == current)
        for index, (label, said) in enumerate(hands[first : first + IN_A_MENU], first)
    ]
    return menu(f"step-to:{opened.key}", "Go to a hand", options)


def replay_screen(opened: Opened, index: int, step: int, faces: Faces) -> Screen:
    told, key = step_view(opened, index, step, faces, safe), opened.key
    lines = ["**".join(line) for line in told.lines]
    if told.scored:
        lines.append(phrases.outcome_line(told.scored.board, list(map(safe, told.names))))
    if told.hidden:
        lines.append("-# A card is face down where the file neither gives nor proves it.")
    table = _table(told.position, told.names, told.hidden)

    def to(label: str, place: tuple[int, int] | None, style: Style = Style.PLAIN) -> Part:
        return step_button(label, key, *place or (0, 0), style, on=place is not None)

    screen = box(
        text(f"### {told.title}", f"Score: {by_side(told.score)}"),
        picture(table),
        # The buttons come before the words, so that they stay under the thumb from step to step.
        row(
            to("◀ Back", told.back),
            to("Next ▶", told.ahead, Style.PRIMARY),
            to("Next hand", told.next_hand),
        ),
        text(*lines),
        _hand_menu(opened, told.hand),
        row(
            button("Review", f"overview:{key}"),
            button("Download", f"download:{key}") if opened.stored else None,
        ),
        text(f"-# {told.about}"),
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
