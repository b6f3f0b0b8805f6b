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
from bot.features.study.screens.replay import step_button, title_of
from bot.features.study.views.position import position_of
from bot.features.study.views.retries import RetryView
from bot.text import words
from bot.text.words import signed
from euchre.coach.judging import Mistake
from euchre.coach.review import Fortune, Report, Review
from euchre.state import Phase
from euchre.views import View

_PLAIN = Faces()


def _report_line(name: str, side: int, report: Report) -> str:
    who = f"{phrases.SIDE_MARKS[side]} **{safe(name)}**"
    if report.accuracy is None:
        return f"{who}: no decisions to judge"
    mistakes = words.count(report.mistakes, "mistake") if report.mistakes else "no mistakes"
    return f"{who} {report.accuracy:.0%} · {mistakes} in {words.count(report.decisions, 'move')}"


def _fortune_lines(side: int, fortune: Fortune) -> list[str]:
    margin, play = round(fortune.margin, 1), round(fortune.play, 1)
    how = f"scored {abs(margin):g} {'more' if margin > 0 else 'fewer'}" if margin else "broke even"
    return [
        f"{phrases.side_name(side)} {how}:",
        f"`{signed(play, 1)}` from the play",
        f"`{signed(margin - play, 1)}` from the luck of the deal",
    ]


def _notes(opened: Opened, review: Review) -> str:
    said = ["Each move is judged only on what its player could know. Forced moves do not count."]
    if review.hands < len(opened.subject.account.game.hands):
        said.append(f"The review covers only the last {words.count(review.hands, 'hand')}.")
    if review.unjudged:
        moves = words.count(review.unjudged, "move")
        said.append(f"Left out: {moves} by a player whose cards the file does not show.")
    if not opened.stored:
        said.append("A game from a file is never rated.")
    return "-# " + " ".join(said)


def overview_screen(opened: Opened, review: Review, user_id: int) -> Screen:
    players, game = opened.subject.players, opened.subject.account.game
    side_of = game.rules.side
    own_side = next((side_of(player.seat) for player in players if player.user_id == user_id), 0)
    order = sorted(
        range(len(players)),
        key=lambda index: (side_of(players[index].seat) != own_side, side_of(players[index].seat)),
    )
    lines = []
    buttons: list[Part] = []
    for index in order:
        player, report = players[index], review.reports[index]
        lines.append(_report_line(player.name, side_of(player.seat), report))
        page = f"mistake:{opened.key}:{index}:0"
        if report.costliest and player.user_id == user_id:
            buttons.insert(0, button("My mistakes", page))
        elif report.costliest:
            buttons.append(button(f"{player.name[:16]}'s", page))
    # A file does not say which player is the viewer.
    own = [i for i in order if players[i].user_id == user_id or not opened.stored]
    again = [f"retry:{opened.key}:{i}:0" for i in own if review.reports[i].costliest]
    screen = box(
        text(f"### Review of {title_of(opened)}", f"Score: {by_side(game.score)}"),
        text("**Accuracy**", "-# The share of decisions that were not mistakes", *lines),
        divider(),
        text("**Luck or play?**", *_fortune_lines(own_side, review.fortunes[own_side])),
        divider(),
        text("**The costliest decisions**") if buttons else None,
        row(button("Try it again", again[0], Style.PRIMARY)) if again else None,
        *rows(buttons, 3),
        row(step_button("Step through the game", opened.key, 0, 0)),
        text(_notes(opened, review)),
        colour=GOLD,
    )
    return Screen([screen])


def _worth(mistake: Mistake) -> str:
    chance = f"{mistake.chance:.0%}" if mistake.chance >= 0.01 else "under 1%"
    if not mistake.costs_points:
        return f"At this score it adds **{chance}** to the chance of winning the game."
    error = f" (±{2 * mistake.error:.2f})" * (2 * mistake.error >= 0.005)
    return (
        f"Worth **{mistake.points:.2f} points**{error}, and adds {chance} to the chance of winning."
    )


def _heading(opened: Opened, review: Review, player: int, page: int) -> tuple[Part, int]:
    """And the step of the replay that shows the mistake."""
    costliest = review.reports[player].costliest
    hand, board = costliest[page].hand, costliest[page].view.board
    trick = len(board.tricks) + 1 if board.phase is Phase.PLAY else 0
    name = safe(opened.subject.names_in(hand)[board.actor])
    when = f"trick {trick}" if trick else board.phase
    return text(f"### {name} · {page + 1} of {len(costliest)}", f"Hand {hand + 1}, {when}"), trick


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
    position = position_of(review.reports[player].costliest[page].view)
    table, place = table_picture(position, faces), f"{opened.key}:{player}:{page}"
    screen = box(
        _heading(opened, review, player, page)[0],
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
    costliest, key = review.reports[player].costliest, opened.key
    mistake = costliest[page]
    view, board, names = mistake.view, mistake.view.board, opened.subject.names_in(mistake.hand)
    draw = partial(draw_position, view, names, mistake.played, mistake.better)
    position = Upload("position.png", _described(view, names), draw)
    heading, trick = _heading(opened, review, player, page)
    verdict = None
    if retried:
        verdict = (
            f"{'✅' if retried.right else '❌'} **{spelt(retried.picked, faces)}:** {retried.words}"
        )
    screen = box(
        heading,
        picture(position),
        text(
            verdict,
            f"Chose: {words.move_words(mistake.played, board, faces)}",
            f"Better: **{words.move_words(mistake.better, board, faces)}**",
            _worth(mistake),
            f"> {mistake.reason}",
        ),
        row(
            button("◀ Back", f"mistake:{key}:{player}:{page - 1}", disabled=not page),
            button(
                "Next ▶",
                f"{'retry' if retried else 'mistake'}:{key}:{player}:{page + 1}",
                Style.PRIMARY,
                disabled=page + 1 == len(costliest),
            ),
        ),
        row(
            button("Overview", f"overview:{key}"),
            step_button("See all the cards", key, mistake.hand, trick),
        ),
        colour=GOLD,
    )
    return Screen([screen], (position,))
