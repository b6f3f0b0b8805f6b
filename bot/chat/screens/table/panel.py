"""A player's private panel. It repeats enough of the table to play from on a phone."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.chat.screens.common import phrases
from bot.chat.screens.common.faces import Faces
from bot.chat.screens.common.parts import (
    GOLD,
    GREY,
    Part,
    Screen,
    Style,
    box,
    button,
    divider,
    notice,
    rows,
    text,
)
from bot.chat.screens.table import board as lines
from bot.chat.screens.table import choices, ids, result
from bot.chat.screens.table.lobby import lobby_panel
from bot.tables.projection import Projection
from bot.tables.setup import Status
from bot.text import words
from euchre.cards import SUIT_NAMES, Card, card_name, left_bower, sort_cards, suit_of
from euchre.phases.calling import is_stuck, must_go_alone
from euchre.state import Board, Phase
from euchre.views import View


class PanelNote(NamedTuple):
    """Something extra on one player's panel, until the game moves on."""

    words: str = ""
    buttons: Sequence[Part] = ()
    going_under: bool = False


def panel_screen(table: Projection, faces: Faces, note: PanelNote) -> Screen:
    seat, view = table.seat, table.view
    extra = [text(note.words), *rows(note.buttons)] if note.words else []
    if table.status is Status.OVER:
        ended = box(result.summary(table, faces), *rows(result.next_buttons(table)), colour=GREY)
        return Screen([ended, *extra])
    if seat is None:
        said = (
            "Your hand will appear here at the next deal."
            if table.holds_place
            else "You have no seat at this table."
        )
        return notice(said, note.words, buttons=[ids.refresh(table)])
    if view is None:
        return Screen([box(*lobby_panel(table, seat), colour=GREY), *extra])
    names, my_turn = lines.names_at(table), bool(table.legal)
    if my_turn and note.going_under:
        moves = choices.under_rows(table, view, faces)
    else:
        moves = choices.move_rows(table, view, faces, may_move=my_turn)
    panel = box(
        text(*_situation(table, view, seat, names, faces)),
        divider(),
        text(
            _prompt(table, view, faces) if my_turn else _waiting(table, view, seat, names),
            f"## {faces.cards(_as_held(view))}" if view.cards else None,
            _bowers(view, faces, my_turn),
        ),
        *moves,
        colour=GOLD if my_turn else GREY,
    )
    return Screen([panel, *extra, *rows(_tools(table, seat, my_turn, note))])


def _as_held(view: View) -> Sequence[Card]:
    """In round one, as if the up-card's suit were trump, so that the bowers sit together."""
    board = view.board
    if board.phase is Phase.ROUND_ONE and board.up_card:
        return sort_cards(view.cards, board.up_card[1])
    return view.cards


def _situation(
    table: Projection, view: View, seat: int, names: Sequence[str], faces: Faces
) -> list[str | None]:
    board, rules = view.board, table.rules
    partners = words.listed([names[other] for other in rules.partners(seat)])
    you = f"you're {phrases.SIDE_MARKS[rules.side(seat)]}" + (partners and f" with {partners}")
    to_me = [*names[:seat], "You", *names[seat + 1 :]]
    said = [f"**{phrases.by_side(view.score)}** · {you}", lines.outcome_line(table.game, names)]
    last_trick = lines.last_trick_line(table, to_me, faces)
    hand = [lines.trump_line(board, to_me, faces), lines.shown_cards_line(board, to_me, faces)]
    if view.given:
        how = "Your partner gave you" if seat == board.maker else "You gave"
        hand.append(f"-# {how} {faces[view.given]}")
    if board.phase is Phase.PLAY:
        if board.lone_defender is not None:
            hand.append(f"{names[board.lone_defender]} defends **alone**")
        tricks = f"Tricks {lines.tricks_line(board)}"
        said += [*hand, tricks, last_trick, _trick(board, to_me, faces)]
    else:
        said += [last_trick, *hand]
        if board.phase is not Phase.DONE and (calls := lines.calls(board, faces)):
            said.append("-# " + " · ".join([f"{to_me[who]} {it}" for who, it in calls.items()]))
    if open_hands := lines.open_hand_lines(table, names, faces, but=seat):
        said += ["-# Open hands", *open_hands]
    return [*said, lines.votes_line(table, names)]


def _trick(board: Board, names: Sequence[str], faces: Faces) -> str | None:
    best = board.winning_play
    if best is None:
        return None
    cards = " ".join([faces[play.card] + lines.WINNING * (play == best) for play in board.trick])
    mark = phrases.SIDE_MARKS[board.rules.side(best.seat)]
    return f"This trick: {cards}\n-# Winning: {mark} {names[best.seat]}"


def _waiting(table: Projection, view: View, seat: int, names: Sequence[str]) -> str:
    if table.seats[seat].away:
        return "💤 **A computer is holding your seat.**"
    sitting_out = "You sit this hand out. " if seat in view.board.sitting_out else ""
    return sitting_out + lines.waiting_line(table, names)


def _prompt(table: Projection, view: View, faces: Faces) -> str:
    return f"**Your turn:** {_question(view, faces)}{lines.time_left(table)}"


def _question(view: View, faces: Faces) -> str:
    board = view.board
    match board.phase:
        case Phase.ROUND_ONE if board.up_card:
            alone = " (only alone: Canadian loner)" if must_go_alone(board) else ""
            if len(view.legal) == 1:
                return "natural trump, and you hold none of that suit"
            return f"make {faces.suit(board.up_card[1])} trump?{alone}"
        case Phase.ROUND_TWO:
            return "you're stuck, so name trump" if is_stuck(board) else "name trump, or pass"
        case Phase.TURNED_BENNY:
            return "you turned the benny. Name trump before you see your cards"
        case Phase.PLAY if board.led_suit:
            can = any(suit_of(card, board.trump) == board.led_suit for card in view.cards)
            return f"follow {faces.suit(board.led_suit)}" if can else "play any card"
        case Phase.PLAY:
            return "lead"
    return lines.DOING[board.phase]


def _bowers(view: View, faces: Faces, my_turn: bool) -> str | None:
    board, trump = view.board, view.board.trump
    if trump is None and board.phase is Phase.ROUND_ONE and board.up_card:
        would = [f"{faces[c]} {r}" for c in view.cards if (r := words.role_of(c, board.up_card[1]))]
        return (
            f"-# With {SUIT_NAMES[board.up_card[1]]} as trump: {', '.join(would)}"
            if would
            else None
        )
    marks = [f"{faces[card]} {role}" for card in view.cards if (role := words.role_of(card, trump))]
    said = ["-# " + " · ".join(marks)] if marks else []
    if my_turn and (why := _left_bower_matters(view)):
        said.append(f"💡 {why}")
    return "\n".join(said)


def _left_bower_matters(view: View) -> str | None:
    """Why the left bower makes a card forced, disabled or free, if it does."""
    board = view.board
    left, led = left_bower(board.trump), board.led_suit
    if left is None or led is None or board.trump is None:
        return None
    bower, trump = f"The {card_name(left)} is the left bower", SUIT_NAMES[board.trump]
    if board.trick[0].card == left:
        return f"{bower}, so {trump} were led, not {SUIT_NAMES[left[1]]}."
    if left in view.cards and led == board.trump:
        return f"{bower}: it is trump, so it follows {trump}."
    if left in view.cards and led == left[1]:
        return f"{bower}: it is trump, so it does not follow {SUIT_NAMES[led]}."
    return None


def _tools(table: Projection, seat: int, my_turn: bool, note: PanelNote) -> list[Part]:
    if note.going_under:
        return [button("Keep my cards", f"hand:{table.id}"), ids.refresh(table)]
    tools = [ids.refresh(table), button("Cheat sheet", f"cheat:{table.id}")]
    if table.seats[seat].away and not table.hurried:
        tools.insert(0, button("I'm back", f"back:{table.id}", Style.GOOD))
    if table.allows_hints:
        tools.append(button("Hint", f"hint:{table.id}:{table.decision}:0", disabled=not my_turn))
    if table.may_take_back:
        tools.append(button("Take back", f"undo:{table.id}:{table.decision}"))
    return tools


def hint_warning(table: Projection) -> PanelNote:
    return PanelNote(
        "⚠️ After a hint, winning this game is **unrated**. Losing it still counts.",
        [button("Show the hint", f"hint:{table.id}:{table.decision}:1", Style.DANGER)],
    )
