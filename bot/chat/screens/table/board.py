"""Lines about the hand in play, shared by the table and the panels. All of it is public."""

from collections.abc import Sequence

from bot.chat.screens.common import words
from bot.chat.screens.common.faces import Faces
from bot.chat.screens.common.parts import safe
from bot.chat.screens.common.words import SIDE_MARKS
from bot.tables import schedule
from bot.tables.table import Table, Vote
from euchre.cards import NO_TRUMP
from euchre.game import Game
from euchre.moves import Kind
from euchre.state import Board, Phase
from euchre.views import open_hands

WINNING = "⭐"
DOING = {
    Phase.ROUND_ONE: "order up or pass",
    Phase.ROUND_TWO: "name trump",
    Phase.TURNED_BENNY: "name trump unseen",
    Phase.AUCTION: "bid",
    Phase.NAME_TRUMP: "name trump",
    Phase.DISCARD: "discard",
    Phase.DEFEND: "defend alone or pass",
    Phase.PLAY: "play",
}


def names_at(table: Table) -> list[str]:
    return [safe(table.name_of(seat)) for seat in range(len(table.seats))]


def by_side(numbers: Sequence[object]) -> str:
    return "\u2002".join([f"{SIDE_MARKS[side]}\u00a0{n}" for side, n in enumerate(numbers)])


def tricks_line(board: Board) -> str:
    return by_side([board.tricks_of_side(side) for side in range(board.rules.sides)])


def trump_line(board: Board, names: Sequence[str], faces: Faces) -> str:
    bid = f" bid {board.bid.label.lower()}" if board.bid else ""
    if board.trump and board.maker is not None:
        trump = (
            "**No-trump**" if board.trump == NO_TRUMP else f"Trump **{faces.suit(board.trump)}**"
        )
        alone = " **alone**" if board.alone else ""
        return f"{trump} · {names[board.maker]}{bid or ' called'}{alone}"
    dealer = names[board.dealer]
    if board.up_card is None:
        high = "" if board.maker is None else f" · **{names[board.maker]}{bid}**"
        return f"Auction · {dealer} dealt{high}"
    turned = "down" if board.passes >= board.rules.players else "up"
    return f"{dealer} turned {turned} {faces[board.up_card]}"


def calls(board: Board, faces: Faces) -> dict[int, str]:
    """What each seat last said, before the play."""
    said: dict[int, str] = {}
    passes = 0
    for seat, move in board.log:
        if move.kind is Kind.PASS:
            passes += 1
            again = board.up_card and board.rules.players < passes and board.trump is None
            said[seat] = "passed twice" if again else "passed"
        elif move.kind is Kind.BID:
            said[seat] = words.move_words(move, board, faces)
        elif move.kind is Kind.CALL:
            said.pop(seat, None)
    return said


def shown_cards_line(board: Board, names: Sequence[str], faces: Faces) -> str | None:
    """The cards that everyone saw before the play."""
    said = []
    if board.up_card and board.trump:
        fate = f"{names[board.dealer]} picked up" if board.picked_up else "Out of play:"
        said.append(f"-# {fate} {faces[board.up_card]}")
    if board.went_under is not None:
        shown = next(move.cards for _, move in board.log if move.kind is Kind.UNDER)
        said.append(f"-# {names[board.went_under]} went under with {faces.cards(shown)}")
    return "\n".join(said)


def last_trick_line(table: Table, names: Sequence[str], faces: Faces) -> str | None:
    """It stays until the next trick is done, and a hand's last until the next hand's play."""
    board = table.game.hand.board
    if not board.tricks:
        before = previous_board(table.game)
        if board.phase is Phase.PLAY or before is None or not before.tricks:
            return None
        board = before
    trick = board.tricks[-1]
    cards = " ".join([faces[card] + WINNING * (seat == trick.winner) for seat, card in trick.plays])
    why = f" {words.why_won(trick, board.trump)}" if table.setup.practice else ""
    return f"Last trick: {cards}\n-# {names[trick.winner]} won it.{why}"


def previous_board(game: Game) -> Board | None:
    return game.hands[-2].board if len(game.hands) > 1 else None


def last_played(game: Game) -> Board | None:
    """The latest finished hand that had tricks."""
    boards = (hand.board for hand in reversed(game.hands))
    return next((board for board in boards if board.outcome and board.tricks), None)


def outcome_line(game: Game, names: Sequence[str]) -> str | None:
    """A hand's result, from its end until the next hand's play begins."""
    board = game.hand.board
    if board.outcome:
        return words.outcome_line(board, names)
    before = previous_board(game)
    if before is None or board.phase is Phase.PLAY:
        return None
    return f"Last hand: {words.outcome_line(before, names)}"


def open_hand_lines(table: Table, names: Sequence[str], faces: Faces, but: int | None) -> list[str]:
    if not table.setup.practice:
        return []
    return [
        f"{SIDE_MARKS[table.rules.side(seat)]} {faces.cards(cards)} {names[seat]}"
        for seat, cards in enumerate(open_hands(table.game))
        if cards and seat != but
    ]


def time_left(table: Table) -> str:
    due = schedule.deadline(table)
    return "" if due is None else f"\n-# Time runs out <t:{round(due)}:R>"


def waiting_line(table: Table, names: Sequence[str]) -> str:
    board = table.game.hand.board
    if table.setup.paused:
        by = "The host can `/euchre resume`." if table.setup.night_id is None else ""
        return f"⏸️ **Paused.** {by}"
    if table.stalled:
        return "⏸️ **Everyone is away**, so play has stopped."
    if board.turn is None:
        return "Shuffling…"
    return f"**{names[board.turn]}** to {DOING[board.phase]}{time_left(table)}"


def votes_line(table: Table, names: Sequence[str]) -> str | None:
    offers = {
        Vote.CONCEDE: "offers to concede. Their own side can agree",
        Vote.CALL_OFF: "offers to call it off. Their opponents can agree",
    }
    latest = {vote: who for who, vote in table.setup.votes}
    return "\n".join(
        f"🏳️ {names[table.own_seat(who)]} {offers[vote]} with `/euchre end`."
        for vote, who in latest.items()
    )
