"""The coach's review: an overview, and a page for each costly decision."""

from collections.abc import Sequence
from functools import partial

from bot.art.position import draw_position
from bot.chat.widgets import phrases
from bot.chat.widgets.faces import Faces
from bot.chat.widgets.parts import (
    GOLD,
    Part,
    Screen,
    Style,
    Upload,
    box,
    button,
    divider,
    picture,
    row,
    rows,
    safe,
    text,
)
from bot.chat.widgets.phrases import by_side
from bot.features.study.coaching import Opened
from bot.features.study.screens.position import move_rows, spelt, story, table_picture
from bot.features.study.screens.replay import step_button
from bot.features.study.views.retries import RetryView
from bot.features.study.views.review import MistakeView, mistake_view, review_view
from bot.text import words
from euchre.coach.review import Review
from euchre.views import View

_PLAIN = Faces()


def overview_screen(opened: Opened, review: Review, user_id: int) -> Screen:
    told, key = review_view(opened, review, user_id), opened.key
    lines = [
        f"{phrases.SIDE_MARKS[one.side]} **{safe(one.name)}**"
        + (f" {one.accuracy}" if one.accuracy else ": no decisions to judge")
        for one in told.players
    ]
    buttons = [
        button(
            "My mistakes" if one.is_viewer else f"{one.name[:16]}'s", f"mistake:{key}:{one.index}:0"
        )
        for one in sorted(told.players, key=lambda one: not one.is_viewer)
        if one.mistakes
    ]
    again = button("Try it again", f"retry:{key}:{told.retry}:0", Style.PRIMARY)
    screen = box(
        text(f"### Review of {told.title}", f"Score: {by_side(told.score)}"),
        text("**Accuracy**", "-# The share of decisions that were not mistakes", *lines),
        divider(),
        text(
            "**Luck or play?**",
            f"{phrases.side_name(told.players[0].side)} {told.margin}:",
            f"`{told.from_play}` from the play",
            f"`{told.from_luck}` from the luck of the deal",
        ),
        divider(),
        text("**The costliest decisions**") if buttons else None,
        None if told.retry is None else row(again),
        *rows(buttons, 3),
        row(step_button("Step through the game", key, 0, 0)),
        text(f"-# {told.notes}"),
        colour=GOLD,
    )
    return Screen([screen])


def _heading(told: MistakeView) -> Part:
    return text(f"### {safe(told.name)} · {told.place}", told.where)


def _described(view: View, names: Sequence[str]) -> str:
    board = view.board
    said = [f"{names[board.actor]} holds {_PLAIN.cards(view.cards) or 'unseen cards'}."]
    if board.trump and board.maker is not None:
        said.append(f"{names[board.maker]} called {_PLAIN.suit(board.trump)}.")
    elif board.up_card:
        said.append(f"{names[board.dealer]} dealt, and turned up {_PLAIN[board.up_card]}.")
    elif board.bid:
        said.append(f"The bid stands at {board.bid.label.lower()}.")
    return " ".join(said + [f"{names[seat]} played {_PLAIN[card]}." for seat, card in board.trick])


def retry_screen(opened: Opened, review: Review, player: int, page: int, faces: Faces) -> Screen:
    """The decision again, with neither the move that was made nor the better one."""
    told = mistake_view(opened, review, player, page)
    position = told.position
    table, place = table_picture(position, faces), f"{opened.key}:{player}:{page}"
    screen = box(
        _heading(told),
        picture(table),
        story(position, faces),
        text(f"**{position.asks}**"),
        *move_rows(position, faces, lambda pick: f"retry-pick:{place}:{pick}"),
        row(button("Show the answer", f"mistake:{place}")),
        colour=GOLD,
    )
    return Screen([screen], (table,))


def mistake_screen(
    opened: Opened,
    review: Review,
    player: int,
    page: int,
    faces: Faces,
    retried: RetryView | None = None,
) -> Screen:
    """`page` must be one of the player's costliest. After a second go, the next is asked too."""
    mistake, key = review.at(player, page), opened.key
    view, board, names = mistake.view, mistake.view.board, opened.subject.names_in(mistake.hand)
    draw = partial(draw_position, view, names, mistake.played, mistake.better)
    position = Upload("position.png", _described(view, names), draw)
    told = mistake_view(opened, review, player, page)
    mark = "✅" if retried and retried.right else "❌"
    screen = box(
        _heading(told),
        picture(position),
        text(
            f"{mark} **{spelt(retried.picked, faces)}:** {retried.words}" if retried else None,
            f"Chose: {words.move_words(mistake.played, board, faces)}",
            f"Better: **{words.move_words(mistake.better, board, faces)}**",
            "**".join(told.worth),
            f"> {told.reason}",
        ),
        row(
            button("◀ Back", f"mistake:{key}:{player}:{page - 1}", disabled=not page),
            button(
                "Next ▶",
                f"{'retry' if retried else 'mistake'}:{key}:{player}:{page + 1}",
                Style.PRIMARY,
                disabled=not review.has(player, page + 1),
            ),
        ),
        row(
            button("Overview", f"overview:{key}"),
            step_button("See all the cards", key, mistake.hand, told.step),
        ),
        colour=GOLD,
    )
    return Screen([screen], (position,))
