"""Lays a viewer's table out in frames."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Raw

from bot.features.play.pages import frames
from bot.features.play.pages.lobby import lobby_part
from bot.features.play.reactions import reactions_for
from bot.features.play.views import hand
from bot.features.play.views.headline import Awaiting, headline, sitting_out
from bot.features.play.views.lines import IN_WORDS, plain
from bot.features.play.views.notices import Holds, notices
from bot.features.play.views.offers import offers
from bot.features.play.views.result import Ended, ended, stored_end
from bot.people.guests import MARK, is_marked
from bot.tables.projection import Projection, between_moves
from bot.tables.setup import Status
from bot.text import hands, turns, words
from bot.web.outbox import encode
from db.people import account_of
from db.results import StoredGame
from euchre.ai.evaluation import Evaluation
from euchre.cards import LOW_NO_TRUMP, SUIT_NAMES, suit_of
from euchre.coach.reasons import reason
from euchre.moves import Kind, Move
from euchre.rules import Rules
from euchre.scorecard import Scorecard
from euchre.state import Board, Phase
from euchre.views import View

#: The latest moves in each frame, so that a page that skipped some can still announce them.
MOVES_TOLD = 6


@lru_cache(maxsize=4096)
def _told(move: Move, rules: Rules) -> str:
    return words.move_made(move, rules, IN_WORDS)


def _said(move: Move, rules: Rules) -> str:
    """Short enough for a speech bubble."""
    called = move.kind is Kind.CALL and SUIT_NAMES[move.suit] + ", alone" * move.alone
    return (called or _told(move, rules)).capitalize()


@between_moves
def _seats(table: Projection) -> list[frames.Seat]:
    return [
        frames.Seat(
            table.names[index].removesuffix(MARK * is_marked(seat.person)),
            table.rules.side(index),
            computer=seat.person is None,
            away=seat.away,
            kept_for=seat.kept_for.name if seat.kept_for else None,
            guest=is_marked(seat.person),
        )
        for index, seat in enumerate(table.seats)
    ]


def _places(table: Projection, board: Board) -> list[frames.Place]:
    said, played = hand.calls(board), {seat for seat, _ in board.trick}
    left = board.rules.hand_size - len(board.tricks)
    extra = board.turn if board.phase is Phase.DISCARD else None
    winners = [trick.winner for trick in board.tricks]
    return [
        frames.Place(
            held=left - (seat in played) + (seat == extra),
            open=table.open_hands[seat] if table.open_hands else None,
            tricks=winners.count(seat),
            said=_said(said[seat], board.rules) if seat in said else None,
            out=seat in board.sitting_out,
            alone=seat == board.lone_defender or (board.alone and seat == board.maker),
        )
        for seat in range(board.rules.players)
    ]


def _last_trick(game: Scorecard) -> frames.Trick | None:
    """A hand's last trick can be looked at until the next hand's first is done."""
    board = game.board if game.board.tricks else game.previous_board
    if board is None or not board.tricks:
        return None
    trick = board.tricks[-1]
    return frames.Trick(trick.plays, trick.winner, words.why_won(trick, board.trump))


def _outcome(table: Projection) -> frames.Outcome | None:
    """Of this hand, or until its first lead of the one before."""
    game = table.game
    board, names, number = game.board, table.callers, len(game.boards)
    if not board.outcome and game.previous_board and not (board.trick or board.tricks):
        board, names, number = game.previous_board, table.previous_callers, number - 1
    if not board.outcome:
        return None
    told = hands.exclamation(board), hands.how_it_went(board, names)
    return frames.Outcome(number, *told, board.outcome.points)


def _hand(table: Projection) -> frames.Hand:
    board = table.game.board
    best, bidding = board.winning_play, board.trump is None and board.outcome is None
    return frames.Hand(
        number=len(table.game.boards),
        dealer=board.dealer,
        turn=board.turn,
        trump=frames.Trump(board.trump, SUIT_NAMES[board.trump]) if board.trump else None,
        maker=board.maker,
        bid=frames.Bid(board.bid.label, board.bid.tricks) if board.bid else None,
        up_card=board.up_card,
        kitty=("down" if hand.is_turned_down(board) else "up") if bidding else None,
        picked_up=board.picked_up,
        under=frames.Under(*under) if (under := hand.gone_under(board)) else None,
        places=_places(table, board),
        allies=hand.allies(board),
        trick=board.trick,
        winning=best.seat if best else None,
        tricks_done=len(board.tricks),
        last_trick=_last_trick(table.game),
        moves=len(board.log),
        told=[(seat, _told(move, table.rules)) for seat, move in board.log[-MOVES_TOLD:]],
        outcome=_outcome(table),
    )


def _result(end: Ended, game: Scorecard, callers: Sequence[str]) -> frames.Result:
    note = [plain(end.how), plain(end.stakes)]
    if end.played_out:
        note[0] = f"{hands.exclamation(game.board)} {hands.how_it_went(game.board, callers)}"
    sides = [
        frames.Side([end.names[seat] for seat in game.rules.seats_of(side)], points)
        for side, points in enumerate(end.score)
    ]
    said = " ".join(filter(None, note)).strip()
    return frames.Result(plain(end.headline), end.winners, end.won, sides, said, end.ratings)


def public_part(table: Projection) -> Raw:
    """While a game that anyone may watch goes on, this is the same for every viewer."""
    rules, game = table.rules, table.game
    over = table.closing is not None
    result = _result(ended(table), game, table.callers) if over else None
    part = frames.Table(
        id=table.id,
        decision=table.decision,
        status=table.status,
        title=hand.title(table),
        rules=words.rules_line(rules),
        progress=f"Hand {hand.number(game)} of {rules.hands}"
        if rules.hands
        else f"Game to {rules.target}",
        seats=_seats(table),
        score=game.score,
        markers=hand.has_markers(game),
        game_point=hands.at_game_point(game),
        stopped=table.paused or table.stalled,
        timer=table.timer,
        deadline=table.deadline,
        hand=_hand(table) if game.boards else None,
        result=result,
    )
    return Raw(encode(part))


def _headline(table: Projection) -> tuple[str, str]:
    awaiting, lead, line = headline(table)
    more = plain(line)
    if awaiting is Awaiting.YOUR_MOVE:
        more = more.capitalize() + ". Low cards win" * (table.game.board.trump == LOW_NO_TRUMP)
    elif awaiting is Awaiting.THEIR_MOVE:
        aside = "You are watching" if table.seat is None else sitting_out(table)
        return f"{plain(lead)}’s turn", aside or more.capitalize()
    return plain(lead), more


def _held(view: View) -> list[frames.Held]:
    trump = view.board.trump
    return [
        frames.Held(card, words.role_of(card, trump), suit_of(card, trump) == trump)
        for card in hand.as_held(view)
    ]


_reactions = between_moves(reactions_for)


def table_frame(table: Projection, public: Raw, now: float) -> frames.State:
    view = table.view
    told = [frames.Notice(plain(n.words), n.holds is not Holds.BRIEFLY) for n in notices(table)]
    if view and view.given and not view.board.tricks:
        told.append(frames.Notice(f"{turns.gift(view, IN_WORDS)}.", lasting=False))
    if view and not view.board.tricks and table.seat in (allies := hand.allies(view.board)):
        ally = table.names[sum(allies) - (table.seat or 0)]
        told.append(frames.Notice(f"You and {ally} defend together in this hand.", lasting=False))
    held = _held(view) if view else []
    you = frames.You(table.seat, held, _headline(table), offers(table), told, _reactions(table))
    you.guest = not account_of(table.viewer_id)
    if table.status is Status.LOBBY:
        you.lobby = lobby_part(table)
    if view and table.legal:
        board, tip = view.board, turns.tip(view, IN_WORDS)
        you.choices = [hand.choice(move, board) for move in hand.in_order(table)]
        you.restrictions = " ".join(turns.restrictions(view))
        you.only_card = board.phase is Phase.PLAY and len(table.legal) == 1
        if board.trump is None:  # Once it is made, the cards carry their own labels.
            you.tip = tip
        elif board.led_suit:
            you.why_not = f"You must follow {SUIT_NAMES[board.led_suit]}. {tip}"
    return frames.State(now, public, you)


def ended_frame(stored: StoredGame, viewer_id: int) -> frames.Ended:
    end = stored_end(stored, viewer_id)
    result = _result(end, stored.result.game.scorecard(), end.names)
    return frames.Ended(result, end.has_rematch)


def hint_frame(table: Projection, evaluation: Evaluation) -> frames.Advice:
    view, best = table.view, evaluation.best
    assert view is not None
    title = f"Hint: {words.move_words(best, view.board, IN_WORDS)}"
    blind = " It ignores the open hands." * table.policy.practice
    return frames.Advice(table.decision, str(best), title, reason(view, evaluation) + blind)
