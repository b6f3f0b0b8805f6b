"""Lines about the hand in play, shared by the table and the panels. All of it is public."""

from functools import lru_cache

from bot.chat.widgets.phrases import SIDE_MARKS
from bot.features.play.screens.viewpoint import Viewpoint, short, width
from bot.text import hand_in_play, hands, words
from euchre.cards import LOW_NO_TRUMP, NO_TRUMP, SUIT_NAMES, SUITS
from euchre.state import Board, Phase, Play, Verdict

WINNING, TO_MOVE = "⭐", "👈"
#: In ordinary letters of small print, on a phone.
SMALL_LINE, EMOJI_WIDTH = 36, 3.6
_NO_TRUMPS = {NO_TRUMP: "No trump", LOW_NO_TRUMP: "No trump, low wins"}
_FAILED = (Verdict.EUCHRED, Verdict.SET)


def trump_words(board: Board, eye: Viewpoint) -> str:
    """Trump, or what stands in its place until it is made."""
    faces, trump = eye.faces, board.trump
    if trump in SUITS:
        return f"{eye.mark(faces[trump])}{SUIT_NAMES[trump].capitalize()} are trump"
    if trump:
        return _NO_TRUMPS[trump]
    if board.up_card:
        turned = "down" if hand_in_play.is_turned_down(board) else "up"
        card = faces[board.up_card]
        return f"Turned {turned}: {card}" if faces.in_words else f"{card} is turned {turned}"
    return f"High bid: {board.bid.label.lower()}" if board.bid else "No bid yet"


def tricks_words(board: Board, eye: Viewpoint) -> str:
    taken = [0] * board.rules.sides
    for trick in board.tricks:
        taken[eye.side_of[trick.winner]] += 1
    if len(taken) == 2 or board.maker is None:
        return eye.tally(taken)
    makers = taken[board.maker]
    return f"Maker\u00a0{makers} · Defenders\u00a0{sum(taken) - makers}"


def contract_line(board: Board, eye: Viewpoint) -> str | None:
    """Whatever makes this hand more than an ordinary call."""
    if board.maker is None or board.trump is None:
        return None
    names, maker = eye.names, board.maker
    if board.rules.sides > 2:
        defenders = sorted({0, 1, 2} - {maker}, key=lambda seat: seat != eye.seat)
        against = "you" if maker == eye.seat else names[maker]
        return f"{words.listed([names[seat] for seat in defenders])} defend against {against}"
    caller = eye.callers(eye.table.callers)[maker]
    if board.bid:
        bid = board.bid
        named = words.count(bid.tricks, "trick") if bid.label.isdecimal() else bid.label.lower()
        return f"{caller} bid **{named}{', alone' * bid.alone}**"
    if board.alone:
        return f"{eye.mark('🔥')}**{caller} went alone!**"
    return None


def shown_cards_line(board: Board, eye: Viewpoint) -> str | None:
    """The cards that everyone saw before the play."""
    said = []
    if board.up_card and board.trump:
        fate = "Picked up" if board.picked_up else "Out of play"
        said.append(f"{fate}: {eye.faces[board.up_card]}")
    if under := hand_in_play.gone_under(board):
        said.append(f"{eye.names[under[0]]} went under: {eye.faces.cards(under[1])}")
    return "-# " + " · ".join(said) if said else None


def on_the_table(board: Board) -> tuple[tuple[Play, ...], int | None]:
    """The cards that lie face up, and whose is best. A finished trick stays until the next lead."""
    if best := board.winning_play:
        return board.trick, best.seat
    return board.tricks[-1] if board.tricks else ((), None)


def playing_order(board: Board, plays: tuple[Play, ...]) -> list[int]:
    first, players = board.dealer + 1, board.rules.players
    if plays:
        first = plays[0].seat
    elif board.phase is Phase.PLAY:
        first = board.actor
    return [(first + step) % players for step in range(players)]


def seat_lines(board: Board, eye: Viewpoint) -> list[str]:
    """In playing order, each with its card or its call."""
    table, faces, side = eye.table, eye.faces, eye.side_of
    plays, best = on_the_table(board)
    played, in_play = dict(plays), bool(plays) or board.phase is Phase.PLAY
    said = {} if in_play else hand_in_play.calls(board)
    ours = None if eye.seat is None else side[eye.seat]
    # Beside a finished trick, a pointer would seem to be about the card.
    to_move = board.turn if board.trick or not plays else None
    in_words, dealer, out = faces.in_words, board.dealer, board.sitting_out
    maker, leader = board.maker if in_play else None, plays[0].seat if plays else None
    lone_defender, same_callers, drawn = board.lone_defender, table.callers == table.names, []
    for index in playing_order(board, plays):
        seat, roles, former = table.seats[index], [], ""
        if not same_callers and table.callers[index] != table.names[index]:
            former = short(table.callers[index])
        if side[index] == ours and index != eye.seat:
            roles.append("partner")
        if index == dealer:
            roles.append("dealer")
        if index == maker:
            roles.append(f"maker, on {former}'s call" if former else "maker")
        if index == leader:
            roles.append("led")
        if index == lone_defender:
            roles.append("defends alone")
        if index in out:
            roles.append("sits out")
        if seat.away:
            roles.append("away")
        if seat.next_person:
            roles.append(f"{short(seat.next_person.name)} next deal")

        line, card = f"**{eye.names[index]}**", played.get(index)
        if in_words and ours is None:
            roles.insert(0, eye.sides[side[index]])
        if index == best and not in_words:
            line += f" {WINNING}"
        if roles:
            line += f" ({', '.join(roles)})"
        if index in said:
            call = words.move_made(said[index], board.rules, faces)
            line += f": {former} {call}" if former else f" {call}"
        if in_words:
            wins = f", {'winning' if board.trick else 'won'}" * (index == best)
            line += f": {faces[card]}{wins}" if card else ""
        else:
            if in_play:
                line = f"{faces[card or ('back' if index in out else 'empty')]} {line}"
            if ours is None:
                line = f"{SIDE_MARKS[side[index]]} {line}"
            if index == to_move:
                line += f" {TO_MOVE}"
        drawn.append(line)
    return drawn


def last_trick_line(board: Board, eye: Viewpoint) -> str:
    plays, winner = board.tricks[-1]
    faces, names = eye.faces, eye.names
    if faces.in_words:
        told = [f"{names[s]}, {faces[card]}{', won' * (s == winner)}" for s, card in plays]
        return f"-# Last trick: {'; '.join(told)}."
    drawn = [f"{faces[card]} {names[seat]}{WINNING * (seat == winner)}" for seat, card in plays]
    for at in _line_breaks(names, plays[0].seat, board.sitting_out, winner):
        drawn[at - 1] += "\n-#"
    return "-# Last trick: " + " ".join(drawn)


@lru_cache(maxsize=4096)
def _line_breaks(
    names: tuple[str, ...], leader: int, sitting_out: tuple[int, ...], winner: int
) -> tuple[int, ...]:
    """Which plays begin a line. Left to itself, Discord would part a card from its name."""
    seats = [*range(leader, len(names)), *range(leader)]
    breaks, room = list[int](), SMALL_LINE - width("Last trick:")
    for at, seat in enumerate(seat for seat in seats if seat not in sitting_out):
        needed = width(names[seat]) + EMOJI_WIDTH * (1 + (seat == winner))
        if needed > room or (at == 2 and not breaks):
            breaks.append(at)
            room = SMALL_LINE
        room -= needed
    return tuple(breaks)


def exclamation(board: Board, eye: Viewpoint) -> str:
    said = hands.exclamation(board)
    failed = board.outcome and board.outcome.verdict in _FAILED
    return said and eye.mark("💥" if failed else "🎉") + said


def outcome_words(board: Board, eye: Viewpoint, callers: tuple[str, ...]) -> str:
    assert board.outcome is not None
    points = eye.points(board.outcome.points)
    told = hands.how_it_went(board, eye.callers(callers)).replace("against You", "against you")
    return told + (points and f" **{points}**")


def last_hand_line(eye: Viewpoint, *, brief: bool) -> str | None:
    """A hand's result stays until the next hand's play begins."""
    game = eye.table.game
    before = game.previous_board
    if before is None or before.outcome is None or game.board.phase in (Phase.PLAY, Phase.DONE):
        return None
    told = outcome_words(before, eye, eye.table.previous_callers)
    cry = exclamation(before, eye)
    if brief and cry:
        return f"-# Last hand: **{cry}** {eye.points(before.outcome.points)}"
    return f"> Last hand: **{cry}** {told}" if cry else f"-# Last hand: {told}"


def game_point_line(eye: Viewpoint) -> str | None:
    game = eye.table.game
    if hands.is_final_hand(game):
        return f"{eye.mark('🏁')}**{'Next is the final' if game.turn is None else 'Final'} hand**"
    if sides := hands.at_game_point(game):
        whose = words.listed([eye.sides[side] for side in sides])
        everyone = len(sides) == game.rules.sides
        return f"{eye.mark('🏁')}**Game point{' all round' if everyone else f': {whose}'}**"
    return None


def open_hand_lines(eye: Viewpoint) -> list[str]:
    return [
        f"-# {eye.names[seat]} {'holds ' * eye.faces.in_words}{eye.faces.cards(cards)}"
        for seat, cards in enumerate(eye.table.open_hands)
        if cards and seat != eye.seat
    ]
