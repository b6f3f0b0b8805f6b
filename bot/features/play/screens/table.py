"""The public table, for onlookers. It is drawn from the board, which holds no hidden card."""

from bot.chat.widgets import table_ids
from bot.chat.widgets.faces import Faces
from bot.chat.widgets.parts import Part, Screen, box, button, rows, safe, text
from bot.chat.widgets.phrases import SIDE_MARKS
from bot.features.play.screens import board as lines
from bot.features.play.screens import controls, status
from bot.features.play.screens.lobby import lobby_screen
from bot.features.play.screens.result import result_screen
from bot.features.play.screens.sealed import sealed_screen
from bot.features.play.screens.viewpoint import Viewpoint
from bot.features.play.views.offers import sitting_in_terms
from bot.tables.offers import Offer
from bot.tables.projection import Projection
from bot.tables.setup import Status
from bot.text import hand_in_play, words
from euchre.state import Board, Phase


def table_screen(table: Projection, faces: Faces, *, web: bool = False) -> Screen:
    if table.veiled:
        return sealed_screen(table)
    eye = Viewpoint(table, faces, None)
    if table.status is Status.OVER:
        return result_screen(eye)
    if not table.game.boards:
        return lobby_screen(eye)
    board = table.game.board
    title = hand_in_play.title(table)
    about = (
        title and safe(title),
        words.rules_line(table.rules),
        f"hand {hand_in_play.number(table.game)}",
    )
    said = text(
        f"## {_score(eye)}",
        "-# " + " · ".join(filter(None, about)),
        lines.game_point_line(eye),
        *_hand_lines(board, eye),
        *lines.seat_lines(board, eye),
        *lines.open_hand_lines(eye),
        *status.news_lines(eye),
        *status.headline_lines(eye),
    )
    return Screen([box(said, *rows(_buttons(table, web), 3))])


def scoreboard_screen(table: Projection, faces: Faces) -> Screen:
    """For a game that is all on the page. It says nothing that a call or a card makes untrue."""
    eye, game, title = Viewpoint(table, faces, None), table.game, hand_in_play.title(table)
    just_ended = game.board.outcome is not None
    last = game.board if just_ended else game.previous_board
    callers = table.callers if just_ended else table.previous_callers
    said = text(
        f"## {_score(eye)}",
        "-# " + " · ".join(filter(None, (title and safe(title), words.rules_line(table.rules)))),
        *(
            f"{eye.sides[side]} {words.listed([eye.names[s] for s in table.rules.seats_of(side)])}"
            for side in range(table.rules.sides)
        ),
        last and f"-# Last hand: {lines.outcome_words(last, eye, callers)}",
        *status.news_lines(eye),
        "They are playing in the browser. **Watch** shows every card.",
    )
    return Screen([box(said, *rows(_buttons(table, web=True), 3))])


def _score(eye: Viewpoint) -> str:
    score, faces = eye.table.game.score, eye.faces
    if faces.emojis and hand_in_play.has_markers(eye.table.game):
        return eye.tally([f"{points}\u00a0{faces[f'score{points}']}" for points in score])
    return eye.tally(score)


def _hand_lines(board: Board, eye: Viewpoint) -> list[str | None]:
    if board.outcome:
        cry = lines.exclamation(board, eye)
        return [cry and f"## {cry}", lines.outcome_words(board, eye, eye.table.callers)]
    playing = board.phase is Phase.PLAY
    return [
        lines.last_hand_line(eye, brief=False),
        f"**{lines.trump_words(board, eye)}**",
        lines.contract_line(board, eye),
        f"Tricks {lines.tricks_words(board, eye)}" if playing else None,
        None if board.trump else lines.shown_cards_line(board, eye),
    ]


def _buttons(table: Projection, web: bool) -> list[Part]:
    buttons = [table_ids.my_hand(table)]
    if web and table.may_watch:
        buttons.append(table_ids.watch(table))
    if table.game.hands_scored:
        buttons.append(table_ids.last_hand(table.id))
    return buttons + controls.buttons(table, Offer.SIT_IN, Offer.BACK, Offer.RESUME)


def seat_chooser(table: Projection) -> Screen:
    buttons = [
        button(
            f"{SIDE_MARKS[table.rules.side(seat)]} {table.names[seat]}", f"sit:{table.id}:{seat}"
        )
        for seat in table.open_seats
    ]
    terms = text(
        "**Whose seat?** You take it over at the next deal.",
        f"-# {sitting_in_terms(table)}",
    )
    return Screen([terms, *rows(buttons, 2)])
