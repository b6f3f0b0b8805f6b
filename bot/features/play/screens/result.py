"""A table that has ended: the result card, and the recap of a hand."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.art.recap import draw_recap
from bot.art.result import draw_result
from bot.chat.widgets import phrases, table_ids
from bot.chat.widgets.parts import (
    GOLD,
    GREY,
    Part,
    Screen,
    Upload,
    box,
    button,
    picture,
    rows,
    safe,
    text,
)
from bot.core.refusal import Refusal
from bot.features.play.screens import board as lines
from bot.features.play.screens import controls
from bot.features.play.screens.viewpoint import Viewpoint, short
from bot.features.play.views.lines import plain
from bot.features.play.views.result import ended
from bot.tables.offers import Offer
from bot.tables.projection import Projection
from bot.text import words
from euchre.cards import card_name
from euchre.scorecard import Scorecard


def _summary(eye: Viewpoint, show: Callable[[str], str]) -> Part:
    table, end = eye.table, ended(eye.table)
    how = [eye.say(end.how, show)]
    if not end.score:
        return text(f"**Table closed.** {how[0]}", "-# `/euchre start` opens another.")
    if end.played_out:
        board = table.game.board
        cry, told = lines.exclamation(board, eye), lines.outcome_words(board, eye, table.callers)
        how = [f"**{cry}** {told}" if cry else told, lines.last_trick_line(board, eye)]
    return text(
        f"## {eye.mark('🏆') * bool(end.winners)}{eye.say(end.headline, show)}",
        f"Game over: **{eye.tally(end.score)}**",
        *how,
        end.where_next and f"-# {end.where_next}",
    )


def _stakes(eye: Viewpoint) -> str:
    end = ended(eye.table)
    ratings = ", ".join(f"{safe(name)} {new} ({new - old:+d})" for name, old, new in end.ratings)
    return f"{ratings and f'Ratings: {ratings}.'} {eye.say(end.stakes, safe)}".strip()


def _next_buttons(table: Projection) -> list[Part]:
    if table.owner and table.is_daily and ended(table).played_out:
        return [table_ids.owners_result(table.owner)]
    to_review = table.game.hands_scored > 0 and not table.policy.sealed
    return controls.buttons(table, Offer.REMATCH) + [table_ids.review(table.id)] * to_review


def panel_parts(eye: Viewpoint) -> list[Part | None]:
    stakes, buttons = _stakes(eye), rows(_next_buttons(eye.table))
    return [_summary(eye, short), text(f"-# {stakes}") if stakes else None, *buttons]


def result_screen(eye: Viewpoint) -> Screen:
    table, end, summary = eye.table, ended(eye.table), _summary(eye, safe)
    game, buttons = table.game, _next_buttons(table)
    if not game.hands_scored:
        return Screen([box(summary, *rows(buttons), colour=GREY)])
    scores = ", ".join(map(words.score_words, game.scores()[1:]))
    draw = partial(draw_result, game, end.names, plain(end.headline), end.ratings)
    card = Upload("result.png", f"The score after each hand: {scores}", draw)
    if not table.policy.sealed:
        buttons += [
            table_ids.last_hand(table.id),
            button("Replay", f"replay:{table.id}"),
            button("Leaderboard", "board-open"),
        ]
    footer = text(f"-# {_stakes(eye)} {words.rules_line(table.rules)} · game #{table.id}")
    parts = box(summary, picture(card), footer, *rows(buttons, 3), colour=GOLD)
    return Screen([parts], (card,))


def recap_screen(game: Scorecard, names: Sequence[str]) -> Screen:
    board = game.last_played
    if board is None:
        raise Refusal("No hand has been played out yet.")
    told = " ".join(
        f"Trick {number}: {', '.join(card_name(card) for _, card in trick.plays)}; "
        f"{names[trick.winner]} won."
        for number, trick in enumerate(board.tricks, 1)
    )
    recap = Upload("last-hand.png", told, partial(draw_recap, board, names))
    outcome = phrases.outcome_line(board, [safe(name) for name in names])
    return Screen([text(outcome), picture(recap)], (recap,))
