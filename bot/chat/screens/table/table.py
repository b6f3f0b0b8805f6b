"""The public table message. It is drawn from the board, which holds no hidden card."""

from collections.abc import Sequence

from bot.chat.screens.common import phrases
from bot.chat.screens.common.faces import Faces
from bot.chat.screens.common.parts import (
    Part,
    Screen,
    Style,
    box,
    button,
    divider,
    rows,
    safe,
    text,
)
from bot.chat.screens.common.phrases import SIDE_MARKS
from bot.chat.screens.table import board as lines
from bot.chat.screens.table import ids
from bot.chat.screens.table.lobby import lobby_screen
from bot.chat.screens.table.result import result_screen
from bot.tables.projection import Projection
from bot.tables.setup import Status
from bot.text import notices, words
from euchre.state import Board, Phase


def table_screen(table: Projection, faces: Faces) -> Screen:
    if table.status is Status.OVER:
        return result_screen(table, faces)
    if not table.game.boards:
        return lobby_screen(table)
    board, names = table.game.board, lines.names_at(table)
    title = "Practice, with open hands" if table.policy.practice else table.title
    about = (title and safe(title), words.rules_line(table.rules), _hand_number(table))
    open_hands = lines.open_hand_lines(table, names, faces, but=None)
    return Screen(
        [
            box(
                text(f"## {_score(table, faces)}", "-# " + " · ".join(filter(None, about))),
                text(
                    lines.trump_line(board, names, faces),
                    lines.shown_cards_line(board, names, faces),
                    *_seat_lines(table, board, names, faces),
                ),
                text("-# Open hands", *open_hands) if open_hands else None,
                divider(),
                text(
                    lines.last_trick_line(table, names, faces),
                    lines.outcome_line(table.game, names),
                    lines.waiting_line(table, names),
                    lines.votes_line(table, names),
                ),
                *rows(_buttons(table)),
            )
        ]
    )


def _hand_number(table: Projection) -> str:
    game = table.game
    outcome = game.board.outcome
    return f"hand {game.hands_scored + (outcome is None or not outcome.scored)}"


def _score(table: Projection, faces: Faces) -> str:
    score, rules = table.game.score, table.rules
    # A six and a four can show no more than ten.
    if faces.emojis and rules.auction is None and max(*score, rules.target) <= 10:
        return phrases.by_side([f"{faces[f'score{points}']}\u00a0{points}" for points in score])
    return phrases.by_side(score)


def _seat_lines(table: Projection, board: Board, names: Sequence[str], faces: Faces) -> list[str]:
    """Clockwise. A finished trick stays in front of its players until the next lead."""
    played, winner = dict(board.trick), board.winning_play and board.winning_play.seat
    if not board.trick and board.tricks:
        played, winner = dict(board.tricks[-1].plays), board.tricks[-1].winner
    playing = board.phase in (Phase.PLAY, Phase.DONE)
    said = {} if playing else lines.calls(board, faces)
    drawn, back = [], faces["back"] if faces.emojis else ""
    for index, seat in enumerate(table.seats):
        taken = sum(trick.winner == index for trick in board.tricks)
        notes = (
            index == board.dealer and "dealer",
            index == board.lone_defender and "defends alone",
            index in board.sitting_out and "sits out",
            said.get(index),
            taken and words.count(taken, "trick"),
            seat.away and "away",
            seat.next_person and f"{safe(seat.next_person.name)} next deal",
        )
        card = faces[played[index]] if index in played else back * (index not in board.sitting_out)
        name = f"**{names[index]}** 👈" if index == board.turn else names[index]
        star = f" {lines.WINNING}" if index == winner else ""
        line = f"{SIDE_MARKS[table.rules.side(index)]} {card} {name}{star}"
        drawn.append(" · ".join([line, *[note for note in notes if isinstance(note, str)]]))
    return drawn


def _buttons(table: Projection) -> list[Part]:
    buttons = [ids.my_hand(table)]
    if table.game.hands_scored:
        buttons.append(ids.last_hand(table.id))
    if any(seat.away for seat in table.seats) and not table.hurried:
        buttons.append(button("I'm back", f"back:{table.id}", Style.GOOD))
    if table.open_seats:
        buttons.append(button("Sit in", f"seats:{table.id}"))
    return buttons


def ping_screen(table: Projection, user_id: int) -> Screen:
    line = text(f"<@{user_id}>, it's your turn.")
    return Screen([line, *rows([ids.my_hand(table), ids.pings(False)])], pings=(user_id,))


def seat_chooser(table: Projection) -> Screen:
    buttons = [
        button(
            f"{SIDE_MARKS[table.rules.side(seat)]} {table.names[seat]}", f"sit:{table.id}:{seat}"
        )
        for seat in table.open_seats
    ]
    terms = text(
        "**Whose seat?** You take it over at the next deal.",
        f"-# {notices.sitting_in_terms(table)}",
    )
    return Screen([terms, *rows(buttons, 3)])
