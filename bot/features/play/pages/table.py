"""Lays a viewer's table out in frames."""

from collections.abc import Sequence

from msgspec import Raw

from bot.features.play.pages import frames
from bot.features.play.pages.lobby import lobby_part
from bot.features.play.reactions import reactions_for
from bot.features.play.views.headline import Awaiting, headline, sitting_out
from bot.features.play.views.lines import plain
from bot.features.play.views.notices import Holds, closing_warning, notices
from bot.features.play.views.offers import offers
from bot.features.play.views.result import Ended, ended, stored_end
from bot.people.guests import MARK, is_marked
from bot.tables.projection import Projection, between_moves
from bot.tables.setup import Status
from bot.text import hand_in_play, hands, turns, words
from bot.text.words import IN_WORDS
from bot.web import felt
from bot.web.site_map import Link
from bot.web.socket_writer import encode
from db.people import account_of
from db.results import StoredGame
from euchre.ai.evaluation import Evaluation
from euchre.cards import LOW_NO_TRUMP, SUIT_NAMES
from euchre.coach.reasons import reason
from euchre.scorecard import Scorecard
from euchre.state import Phase


@between_moves
def _seats(table: Projection) -> list[felt.Seat]:
    return [
        felt.Seat(
            table.names[index].removesuffix(MARK * is_marked(seat.person)),
            table.rules.side(index),
            computer=seat.person is None,
            away=seat.away,
            kept_for=seat.kept_for.name if seat.kept_for else None,
            guest=is_marked(seat.person),
        )
        for index, seat in enumerate(table.seats)
    ]


def _last_trick(game: Scorecard) -> felt.Trick | None:
    """A hand's last trick can be looked at until the next hand's first is done."""
    board = game.board if game.board.tricks else game.previous_board
    return felt.last_trick(board) if board else None


def _outcome(table: Projection) -> felt.Outcome | None:
    """Of this hand, or until its first lead of the one before."""
    game = table.game
    board, names, number = game.board, table.callers, len(game.boards)
    if not board.outcome and game.previous_board and not (board.trick or board.tricks):
        board, names, number = game.previous_board, table.previous_callers, number - 1
    return felt.outcome(board, names, number)


def _hand(table: Projection) -> felt.Hand:
    game = table.game
    last, number = _last_trick(game), len(game.boards)
    hand = felt.hand_of(game.board, number, table.open_hands, last, _outcome(table))
    if hand.maker is not None and table.callers[hand.maker] != table.names[hand.maker]:
        hand.caller = table.callers[hand.maker]
    return hand


def _result(
    end: Ended, game: Scorecard, callers: Sequence[str], links: tuple[Link, ...]
) -> frames.Result:
    note = [plain(end.how), plain(end.stakes)]
    if end.played_out:
        note[0] = f"{hands.exclamation(game.board)} {hands.how_it_went(game.board, callers)}"
    sides = [
        frames.Side([end.names[seat] for seat in game.rules.seats_of(side)], points)
        for side, points in enumerate(end.score)
    ]
    said = " ".join(filter(None, note)).strip()
    return frames.Result(plain(end.headline), end.winners, end.won, sides, said, end.ratings, links)


def public_part(table: Projection, links: tuple[Link, ...] = ()) -> Raw:
    """While a game that anyone may watch goes on, this is the same for every viewer.

    `links` are for its result.
    """
    rules, game = table.rules, table.game
    over = table.closing is not None
    result = _result(ended(table), game, table.callers, links) if over else None
    part = frames.Table(
        id=table.id,
        decision=table.decision,
        status=table.status,
        title=hand_in_play.title(table),
        rules=words.rules_line(rules),
        progress=f"Hand {hand_in_play.number(game)} of {rules.hands}"
        if rules.hands
        else f"Game to {rules.target}",
        seats=_seats(table),
        score=game.score,
        markers=hand_in_play.has_markers(game),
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


_reactions = between_moves(reactions_for)


def table_frame(
    table: Projection, public: Raw, now: float, links: tuple[Link, ...] = ()
) -> frames.State:
    view = table.view
    told = [frames.PageNotice(plain(n.words), n.holds is not Holds.BRIEFLY) for n in notices(table)]
    if table.seat is not None and (warning := closing_warning(table, table.seat)):
        told.append(frames.PageNotice(plain(warning), lasting=True))
    if view and view.given and not view.board.tricks:
        told.append(frames.PageNotice(f"{turns.gift(view, IN_WORDS)}.", lasting=False))
    if view and not view.board.tricks and table.seat in (allies := hand_in_play.allies(view.board)):
        ally = table.names[sum(allies) - (table.seat or 0)]
        told.append(
            frames.PageNotice(f"You and {ally} defend together in this hand.", lasting=False)
        )
    held = felt.held(hand_in_play.as_held(view), view.board.trump) if view else []
    you = frames.You(table.seat, held, _headline(table), offers(table), told, _reactions(table))
    you.guest = not account_of(table.viewer_id)
    you.links = links
    if table.status is Status.LOBBY:
        you.lobby = lobby_part(table)
    if view and table.legal:
        board, tip = view.board, turns.tip(view, IN_WORDS)
        you.choices = [hand_in_play.choice(move, board) for move in hand_in_play.in_order(table)]
        you.restrictions = " ".join(turns.restrictions(view))
        you.only_card = board.phase is Phase.PLAY and len(table.legal) == 1
        if board.trump is None:  # Once it is made, the cards carry their own labels.
            you.tip = tip
        elif board.led_suit:
            you.why_not = f"You must follow {SUIT_NAMES[board.led_suit]}. {tip}"
    return frames.State(now, public, you)


def ended_frame(stored: StoredGame, viewer_id: int, links: tuple[Link, ...]) -> frames.Ended:
    end = stored_end(stored, viewer_id)
    result = _result(end, stored.result.game.scorecard(), end.names, links)
    return frames.Ended(result, end.has_rematch)


def hint_frame(table: Projection, evaluation: Evaluation) -> frames.Advice:
    view, best = table.view, evaluation.best
    assert view is not None
    title = f"Hint: {words.move_words(best, view.board, IN_WORDS)}"
    blind = " It ignores the open hands." * table.policy.practice
    return frames.Advice(table.decision, str(best), title, reason(view, evaluation) + blind)
