"""A table that has ended: the result card, and the recap of a hand."""

from collections.abc import Sequence
from functools import partial

from bot.art.recap import draw_recap
from bot.art.result import draw_result
from bot.chat.screens.common import phrases
from bot.chat.screens.common.faces import Faces
from bot.chat.screens.common.parts import (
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
from bot.chat.screens.table import board as lines
from bot.chat.screens.table import ids
from bot.tables.projection import Closing, Projection
from bot.text import words
from euchre.cards import card_name
from euchre.results import Ending
from euchre.state import Board


def _closing(table: Projection) -> Closing:
    assert table.closing is not None
    return table.closing


def headline(table: Projection, names: Sequence[str]) -> str:
    ranks = table.closing and table.closing.ranks
    if not ranks:
        return "Table closed"
    if ranks.count(0) > 1:
        return "It's a tie"
    winners = [names[seat] for seat in table.rules.seats_of(ranks.index(0))]
    return f"{words.listed(winners)} {'win' if len(winners) > 1 else 'wins'}"


def summary(table: Projection, faces: Faces) -> Part:
    closing, names = _closing(table), lines.names_at(table)
    if not table.game.boards:
        return text("**Table closed.** " + closing.note, "-# `/euchre start` opens another.")
    played, how = closing.ending is Ending.PLAYED, closing.note
    if closing.conceded_by is not None:
        how = f"{phrases.side_name(closing.conceded_by)} conceded."
    in_night = table.owner and not table.policy.private
    return text(
        f"### {'🏆 ' * (table.game.winner is not None)}{headline(table, names)}",
        f"Game over: **{phrases.by_side(table.game.score)}**",
        lines.last_trick_line(table, names, faces) if played else None,
        lines.outcome_line(table.game, names) if played else how,
        "-# The standings are in the night's channel." if in_night else None,
    )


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
    for p in table.participants:
        if p.left:
            notes.append(f"{safe(p.name)} left, which is a loss.")
        elif p.helped and closing.ranks and closing.ranks[table.rules.side(p.seat)] == 0:
            notes.append(f"{safe(p.name)} had a hint or a computer's help, so the win is unrated.")
    return " ".join(notes)


def next_buttons(table: Projection) -> list[Part]:
    if table.owner and table.policy.private and _closing(table).ending is Ending.PLAYED:
        return [ids.owners_result(table.owner)]
    if not table.game.boards or table.policy.sealed:
        return []
    rematch = [ids.rematch(table)] if table.policy.run_by_players else []
    return [*rematch, ids.review(table.id)] if table.game.hands_scored else rematch


def result_screen(table: Projection, faces: Faces) -> Screen:
    game, buttons = table.game, next_buttons(table)
    if not game.hands_scored:
        return Screen([box(summary(table, faces), *rows(buttons), colour=GREY)])
    names = table.names
    scores = ", ".join("–".join(map(str, score)) for score in game.scores()[1:])
    draw = partial(draw_result, game, names, headline(table, names), _ratings(table))
    card = Upload("result.png", f"The score after each hand: {scores}", draw)
    if buttons:
        buttons += [
            ids.last_hand(table.id),
            button("Replay", f"replay:{table.id}"),
            button("Leaderboard", "board-open"),
        ]
    footer = text(f"-# {_stakes(table)} {words.rules_line(table.rules)} · game #{table.id}")
    parts = box(summary(table, faces), picture(card), footer, *rows(buttons, 3), colour=GOLD)
    return Screen([parts], (card,))


def recap_screen(board: Board, names: Sequence[str]) -> Screen:
    told = " ".join(
        f"Trick {number}: {', '.join(card_name(card) for _, card in trick.plays)}; "
        f"{names[trick.winner]} won."
        for number, trick in enumerate(board.tricks, 1)
    )
    recap = Upload("last-hand.png", told, partial(draw_recap, board, names))
    outcome = phrases.outcome_line(board, [safe(name) for name in names])
    return Screen([text(outcome), picture(recap)], (recap,))
