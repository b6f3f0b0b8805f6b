"""Lines about the hand in play, shared by the table and the panels. All of it is public."""

from collections.abc import Sequence

from bot.chat.screens.common import phrases
from bot.chat.screens.common.faces import Faces
from bot.chat.screens.common.parts import safe
from bot.chat.screens.common.phrases import SIDE_MARKS, by_side
from bot.tables.projection import Projection
from bot.tables.setup import Vote
from bot.text import words
from euchre.cards import LOW_NO_TRUMP, NO_TRUMP
from euchre.moves import Kind
from euchre.scorecard import Scorecard
from euchre.state import Board, Phase

WINNING = "⭐"
DOING = {
    Phase.ROUND_ONE: "order up or pass",
    Phase.ROUND_TWO: "name trump",
    Phase.TURNED_BENNY: "name trump unseen",
    Phase.AUCTION: "bid",
    Phase.NAME_TRUMP: "name trump",
    Phase.DISCARD: "discard",
    Phase.MAKE_ROOM: "discard, to make room for partner's card",
    Phase.GIVE: "give the loner a card",
    Phase.DEFEND: "defend alone or pass",
    Phase.PLAY: "play",
}


def names_at(table: Projection) -> list[str]:
    return [safe(name) for name in table.names]


def tricks_line(board: Board) -> str:
    return by_side([board.tricks_of_side(side) for side in range(board.rules.sides)])


def trump_line(board: Board, names: Sequence[str], faces: Faces) -> str:
    bid = f" bid {board.bid.label.lower()}" if board.bid else ""
    if board.trump and board.maker is not None:
        plain = {NO_TRUMP: "**No-trump**", LOW_NO_TRUMP: "No-trump, **low wins**"}
        trump = plain.get(board.trump) or f"Trump **{faces.suit(board.trump)}**"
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


def last_trick_line(table: Projection, names: Sequence[str], faces: Faces) -> str | None:
    """It stays until the next trick is done, and a hand's last until the next hand's play."""
    board = table.game.board
    if not board.tricks:
        before = table.game.previous_board
        if board.phase is Phase.PLAY or before is None or not before.tricks:
            return None
        board = before
    trick = board.tricks[-1]
    cards = " ".join([faces[card] + WINNING * (seat == trick.winner) for seat, card in trick.plays])
    why = f" {words.why_won(trick, board.trump)}" if table.policy.practice else ""
    return f"Last trick: {cards}\n-# {names[trick.winner]} won it.{why}"


def outcome_line(game: Scorecard, names: Sequence[str]) -> str | None:
    """A hand's result, from its end until the next hand's play begins."""
    board = game.board
    if board.outcome:
        return phrases.outcome_line(board, names)
    before = game.previous_board
    if before is None or board.phase is Phase.PLAY:
        return None
    return f"Last hand: {phrases.outcome_line(before, names)}"


def open_hand_lines(
    table: Projection, names: Sequence[str], faces: Faces, but: int | None
) -> list[str]:
    return [
        f"{SIDE_MARKS[table.rules.side(seat)]} {faces.cards(cards)} {names[seat]}"
        for seat, cards in enumerate(table.open_hands)
        if cards and seat != but
    ]


def time_left(table: Projection) -> str:
    due = table.deadline
    return "" if due is None else f"\n-# Time runs out <t:{round(due)}:R>"


def waiting_line(table: Projection, names: Sequence[str]) -> str:
    board = table.game.board
    if table.paused:
        by = "The host can `/euchre resume`." if table.policy.run_by_players else ""
        return f"⏸️ **Paused.** {by}"
    if table.stalled:
        return "⏸️ **Everyone is away**, so play has stopped."
    if board.turn is None:
        return "Shuffling…"
    return f"**{names[board.turn]}** to {DOING[board.phase]}{time_left(table)}"


def votes_line(table: Projection, names: Sequence[str]) -> str | None:
    offers = {
        Vote.CONCEDE: "offers to concede. Their own side can agree",
        Vote.CALL_OFF: "offers to call it off. Their opponents can agree",
    }
    latest = {vote: who for who, vote in table.votes}
    return "\n".join(
        f"🏳️ {names[table.seat_of(who) or 0]} {offers[vote]} with `/euchre end`."
        for vote, who in latest.items()
    )
