"""A player's private panel: the whole game, on one phone screen."""

from collections.abc import Sequence
from enum import IntEnum, StrEnum
from typing import NamedTuple

from bot.chat.widgets import table_ids
from bot.chat.widgets.faces import IN_WORDS, Faces
from bot.chat.widgets.parts import (
    GOLD,
    GREY,
    Part,
    Screen,
    Style,
    box,
    button,
    divider,
    rows,
    text,
)
from bot.features.play.screens import board as lines
from bot.features.play.screens import choices, controls, menu, prompts, result, status
from bot.features.play.screens.lobby import lobby_panel
from bot.features.play.screens.viewpoint import Viewpoint, short
from bot.features.play.views.headline import Awaiting, headline, sitting_out
from bot.tables.offers import Offer
from bot.tables.projection import Projection, between_moves
from bot.tables.setup import Status
from bot.text import turns, words
from db.preferences import DEFAULTS, Preferences
from euchre.cards import Card, left_bower
from euchre.state import Board, Phase
from euchre.views import View

_AIDS = Offer.HINT, Offer.UNDO


class Page(StrEnum):
    """What a panel shows. Each takes the place of the game, so that nothing pushes it away."""

    GAME = "game"
    UNDER = "under"
    MENU = "menu"
    END = "end"


class Room(IntEnum):
    """How much of a phone's screen is left for what is only nice to have."""

    NONE = 0
    LITTLE = 1
    PLENTY = 2


class PanelNote(NamedTuple):
    """Something extra on one player's panel, until the game moves on."""

    words: str = ""
    buttons: Sequence[Part] = ()
    page: Page = Page.GAME
    #: The cards chosen so far for going under.
    picked: tuple[Card, ...] = ()

    @property
    def is_long(self) -> bool:
        return "\n" in self.words

    @property
    def lasts(self) -> bool:
        """Until the player's next click, whatever the game does."""
        return self.page in (Page.MENU, Page.END)


def panel_screen(
    table: Projection,
    faces: Faces,
    note: PanelNote,
    wants: Preferences = DEFAULTS,
    obstacle: str = "",
    *,
    web: bool = False,
) -> Screen:
    """`obstacle` is why the public table cannot be shown. `web` is whether the card table is on."""
    eye = Viewpoint(table, IN_WORDS if wants.words_only else faces, table.seat)
    seat, view = table.seat, table.view
    above = [text(eye.mark("🚧") + obstacle)] if obstacle else []
    extra = [text(note.words), *rows(note.buttons)] if note.words else []
    if table.status is Status.OVER:
        parts = [box(*result.panel_parts(eye), colour=GREY), *extra]
    elif seat is None:
        parts = [*extra, *prompts.without_a_seat(eye)]
    elif note.lasts:
        page = menu.menu_parts(eye, wants) if note.page is Page.MENU else menu.end_parts(table)
        parts = [box(*page, colour=GREY), *_way_back(eye, note.page)]
    elif view is None:
        parts = [box(*lobby_panel(eye, seat), colour=GREY), *extra, *rows(_tools(table, web))]
    elif note.page is Page.UNDER and table.legal:
        parts = _going_under(eye, view, note.picked)
    else:
        news = _news(status.news_lines(eye), controls.pressing(table))
        tips = (wants.tips or table.policy.practice) and not (note.is_long or news)
        parts = [
            _game_box(eye, view, _room(eye, note, bool(news or obstacle)), tips=tips),
            *extra,
            *news,
            text(*_prompt(eye, view, tips)),
            *choices.hand_and_moves(table, view, eye.faces),
            *rows(_tools(table, web and not note.is_long)),
        ]
    return Screen(above + parts)


def _room(eye: Viewpoint, note: PanelNote, has_news: bool) -> Room:
    table = eye.table
    if note.is_long:
        return Room.NONE
    large = table.rules.players > 4 or table.rules.hand_size > 6 or bool(table.open_hands)
    return Room.LITTLE if large or has_news or eye.faces.in_words else Room.PLENTY


def _game_box(eye: Viewpoint, view: View, room: Room, *, tips: bool) -> Part:
    table, board, faces = eye.table, view.board, eye.faces
    plays, _ = lines.on_the_table(board)
    seats: list[str | None] = [*lines.seat_lines(board, eye)]
    if faces.emojis and room is Room.PLENTY and (plays or board.phase is Phase.PLAY):
        to_come = board.rules.players - len(board.sitting_out) - len(plays)
        seats.insert(0, "# " + faces.cards([card for _, card in plays] + ["empty"] * to_come))
    if board.tricks and room:
        seats.append(_last_trick(board, eye, tips))
    open_hands = lines.open_hand_lines(eye) if room else []
    return box(
        text(*_heading(eye, view, room)),
        divider() if room else None,
        text(*seats),
        *((divider(), text(*open_hands)) if open_hands else ()),
        colour=GOLD if table.legal else GREY,
    )


def _heading(eye: Viewpoint, view: View, room: Room) -> list[str | None]:
    table, board, rules = eye.table, view.board, view.board.rules
    length = f" · to {rules.target}"
    if rules.hands:
        left = rules.hands - view.hands_scored
        length = f" · {left}\u00a0hands\u00a0left" * (left > 1)
    score = [f"Score **{eye.tally(view.score)}**{length}", lines.game_point_line(eye)]
    if board.outcome:
        cry = lines.exclamation(board, eye) or ("Made it" if board.outcome.scored else "No score")
        return [f"## {cry}", lines.outcome_words(board, eye, table.callers), *score]
    tricks = f"Tricks **{lines.tricks_words(board, eye)}**" if board.phase is Phase.PLAY else None
    if room is Room.NONE:
        return [f"**{lines.trump_words(board, eye)}**", tricks, score[0]]
    return [
        lines.last_hand_line(eye, brief=room is Room.LITTLE),
        f"## {lines.trump_words(board, eye)}",
        lines.contract_line(board, eye),
        tricks,
        *score,
        lines.shown_cards_line(board, eye),
        view.given and f"-# {turns.gift(view, eye.faces)}",
    ]


def _last_trick(board: Board, eye: Viewpoint, tips: bool) -> str:
    if board.trick:
        return lines.last_trick_line(board, eye)
    trick = board.tricks[-1]
    surprising = tips and (trick.winner, left_bower(board.trump)) in trick.plays
    why = f" {words.why_won(trick, board.trump)}" * (surprising or eye.table.policy.practice)
    return f"-# {eye.names[trick.winner]} won the trick.{why}"


def _news(said: Sequence[str | None], buttons: list[Part]) -> list[Part]:
    """What has happened to the people here, and the buttons that answer it."""
    return [text(*said), *rows(buttons)] if said else rows(buttons)


def _prompt(eye: Viewpoint, view: View, tips: bool) -> list[str | None]:
    if not eye.table.legal:
        out = sitting_out(eye.table)
        return [out and f"-# {out}", *status.headline_lines(eye)]
    tip = tips and turns.tip(view, eye.faces)
    return [f"-# {eye.mark('💡')}{tip}" if tip else None, *status.headline_lines(eye)]


def _going_under(eye: Viewpoint, view: View, picked: Sequence[Card]) -> list[Part]:
    about = text(
        "## Go under",
        "Pick three cards of 10 or lower. Everyone sees them, and you get the three that lie under "
        f"the {eye.faces[view.board.up_card or '']}. Then it is still your turn.",
        status.clock_line(eye),
    )
    swap = choices.under_rows(eye.table, view, eye.faces, picked)
    return [box(about, colour=GOLD), *swap, *rows([table_ids.refresh(eye.table)])]


def _way_back(eye: Viewpoint, page: Page) -> list[Part]:
    table = eye.table
    back = button(
        "Back" if page is Page.MENU else "Keep playing", f"hand:{table.id}", Style.PRIMARY
    )
    said: list[str | None] = [*status.lasting_lines(eye)]
    if table.legal:
        said += ["**It is your turn.**", status.clock_line(eye)]
    elif headline(table).awaiting in (Awaiting.YOUR_RETURN, Awaiting.ANYONE):
        said += status.headline_lines(eye)
    buttons = [table_ids.refresh(table), back, *controls.buttons(table, Offer.BACK)]
    return _news(said, buttons)


@between_moves
def _usual_tools(table: Projection) -> tuple[Part, Part, Part]:
    more = table_ids.page(table, "More", Page.MENU)
    return table_ids.refresh(table), more, table_ids.open_table(table)


def _tools(table: Projection, web: bool) -> list[Part]:
    refresh, more, open_table = _usual_tools(table)
    return [refresh, more, *controls.buttons(table, *_AIDS), *[open_table] * web]


def reaction_note(name: str, reaction: str) -> PanelNote:
    return PanelNote(f"💬 **{short(name)}:** {reaction}")


def hint_warning(table: Projection) -> PanelNote:
    return PanelNote(
        "⚠️ After a hint, winning this game is **unrated**. Losing it still counts.",
        [button("Show the hint", f"hint:{table.id}:{table.decision}:1", Style.DANGER)],
    )
