"""A table that has ended: the result card, and the recap of a hand."""

from collections.abc import Sequence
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
from bot.features.play.screens.viewpoint import Viewpoint
from bot.tables.projection import Closing, Projection
from bot.tables.setup import Happening
from bot.text import notices, words
from euchre.cards import card_name
from euchre.scorebook.results import Ending
from euchre.scorecard import Scorecard


def _closing(table: Projection) -> Closing:
    assert table.closing is not None
    return table.closing


def headline(table: Projection, names: Sequence[str]) -> str:
    ranks = table.closing and table.closing.ranks
    if not ranks:
        return "Table closed"
    if table.policy.private:  # It is played against other people's scores, not to win.
        return "All hands played"
    if ranks.count(0) > 1:
        return "It's a tie"
    # Whoever left and sat in again has lost, whatever their side did.
    left = {table.seat_of(p.user_id) for p in table.participants if p.left and p.user_id}
    side = ranks.index(0)
    seats = [seat for seat in table.rules.seats_of(side) if seat not in left]
    seats.sort(key=lambda seat: names[seat] != "You")
    winners = [names[seat] for seat in seats] or [words.SIDE_NAMES[side]]
    return f"{words.listed(winners)} {'win' if winners[1:] or winners == ['You'] else 'wins'}"


def _summary(eye: Viewpoint, names: Sequence[str]) -> Part:
    table, closing = eye.table, _closing(eye.table)
    how: list[str | None] = [closing.note]
    if ended := [notice for notice in table.notices if notice.what is Happening.ENDED]:
        how = [notices.sentence(ended[-1], table, eye.faces, safe)]
    if not table.game.boards:
        return text(f"**Table closed.** {how[0]}", "-# `/euchre start` opens another.")
    if closing.conceded_by is not None:
        seats = table.rules.seats_of(closing.conceded_by)
        how = [f"{words.listed([names[s] for s in seats if table.seats[s].person])} conceded."]
    elif closing.ending is Ending.PLAYED:
        board = table.game.board
        cry, told = lines.exclamation(board, eye), lines.outcome_words(board, eye, table.callers)
        how = [f"**{cry}** {told}" if cry else told, lines.last_trick_line(board, eye)]
    won = table.game.winner is not None and not table.policy.private
    owner = None if table.policy.private else table.owner
    return text(
        f"## {eye.mark('🏆') * won}{headline(table, names)}",
        f"Game over: **{eye.tally(table.game.score)}**",
        *how,
        f"-# The standings are in the {owner.kind}'s channel." if owner else None,
    )


def panel_parts(eye: Viewpoint) -> list[Part | None]:
    table = eye.table
    stakes = table.game.hands_scored > 0 and not table.owner and _stakes(table)
    buttons = rows(next_buttons(table))
    return [_summary(eye, eye.names), text(f"-# {stakes}") if stakes else None, *buttons]


def _ratings(table: Projection) -> list[tuple[str, int, int]]:
    names = {p.user_id: p.name for p in table.participants}
    changes = _closing(table).rating_changes
    return [(names[user], before, after) for user, before, after in changes if user in names]


def _stakes(table: Projection) -> str:
    closing = _closing(table)
    if closing.ending is Ending.CALLED_OFF:
        return "It counts for nobody."
    if not table.is_rated:
        return "Unrated."
    said = [
        f"{safe(name)} {after} ({after - before:+d})" for name, before, after in _ratings(table)
    ]
    notes = ["Ratings: " + ", ".join(said) + "."] if said else []
    return " ".join([*notes, *notices.rating_exceptions(table, safe)])


def next_buttons(table: Projection) -> list[Part]:
    if table.owner and table.policy.private and _closing(table).ending is Ending.PLAYED:
        return [table_ids.owners_result(table.owner)]
    if not table.game.boards or table.policy.sealed:
        return []
    rematch = [table_ids.rematch(table)] if table.policy.run_by_players else []
    return [*rematch, table_ids.review(table.id)] if table.game.hands_scored else rematch


def result_screen(eye: Viewpoint) -> Screen:
    table = eye.table
    game, buttons = table.game, next_buttons(table)
    summary = _summary(eye, [safe(name) for name in table.names])
    if not game.hands_scored:
        return Screen([box(summary, *rows(buttons), colour=GREY)])
    names = table.names
    scores = ", ".join("–".join(map(str, score)) for score in game.scores()[1:])
    draw = partial(draw_result, game, names, headline(table, names), _ratings(table))
    card = Upload("result.png", f"The score after each hand: {scores}", draw)
    if buttons:
        buttons += [
            table_ids.last_hand(table.id),
            button("Replay", f"replay:{table.id}"),
            button("Leaderboard", "board-open"),
        ]
    footer = text(f"-# {_stakes(table)} {words.rules_line(table.rules)} · game #{table.id}")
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
