"""What a page is sent, built from projections alone. page/frames.js has the same shapes."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

import msgspec

from bot.features.play.pages import choices
from bot.tables.projection import Projection
from bot.tables.setup import Status
from bot.text import hands, notices, turns, words
from bot.text.cards import CardText
from bot.web.outbox import encode
from db.results import StoredGame
from euchre.ai.evaluation import Evaluation
from euchre.cards import LOW_NO_TRUMP, SUIT_NAMES, Card, Suit, card_name
from euchre.coach.reasons import reason
from euchre.moves import Kind, Move
from euchre.rules import Rules
from euchre.scorebook.results import Ending, Participant, RatingChange
from euchre.scorecard import Scorecard
from euchre.state import Board, Phase
from euchre.views import View

Frame: TypeAlias = dict[str, Any]

#: The latest moves in each frame, so that a page that skipped some can still announce them.
MOVES_TOLD = 6
#: A six and a four can show no more.
MOST_MARKED = 10


class _InWords(CardText):
    """For a screen reader."""

    def cards(self, cards: Iterable[Card]) -> str:
        return words.listed([f"the {card_name(card)}" for card in cards])

    def suit(self, suit: Suit) -> str:
        return SUIT_NAMES[suit]


_IN_WORDS = _InWords()


@lru_cache(maxsize=4096)
def _told(move: Move, rules: Rules) -> str:
    return words.move_made(move, rules, _IN_WORDS)


def _calls(board: Board) -> dict[int, str]:
    """What each seat last said, until the first card is led."""
    said: dict[int, str] = {}
    if board.trick or board.tricks:
        return said
    for index, (seat, move) in enumerate(board.log):
        if move.kind is Kind.PASS:
            passes = sum(earlier.kind is Kind.PASS for _, earlier in board.log[:index])
            again = board.up_card and board.trump is None and passes >= board.rules.players
            said[seat] = "Pass again" if again else "Pass"
        elif move.kind is Kind.CALL:
            said = {seat: SUIT_NAMES[move.suit].capitalize() + ", alone" * move.alone}
        elif move.kind is Kind.BID:
            said[seat] = _told(move, board.rules).capitalize()
    return said


def _seats(table: Projection) -> list[Frame]:
    return [
        {
            "name": table.names[index],
            "side": table.rules.side(index),
            "computer": seat.person is None,
            "away": seat.away,
            "keptFor": seat.kept_for and seat.kept_for.name,
        }
        for index, seat in enumerate(table.seats)
    ]


def _places(table: Projection, board: Board) -> list[Frame]:
    said, played = _calls(board), {seat for seat, _ in board.trick}
    left = board.rules.hand_size - len(board.tricks)
    extra = board.turn if board.phase is Phase.DISCARD else None
    winners = [trick.winner for trick in board.tricks]
    return [
        {
            "held": left - (seat in played) + (seat == extra),
            "open": table.open_hands[seat] if table.open_hands else None,
            "tricks": winners.count(seat),
            "said": said.get(seat),
            "out": seat in board.sitting_out,
            "alone": seat == board.lone_defender or (board.alone and seat == board.maker),
        }
        for seat in range(board.rules.players)
    ]


def _last_trick(game: Scorecard) -> Frame | None:
    """A hand's last trick can be looked at until the next hand's first is done."""
    board = game.board if game.board.tricks else game.previous_board
    if board is None or not board.tricks:
        return None
    trick = board.tricks[-1]
    return {"plays": trick.plays, "winner": trick.winner, "why": words.why_won(trick, board.trump)}


def _outcome(table: Projection) -> Frame | None:
    """Of this hand, or until its first lead of the one before."""
    game = table.game
    board, names, number = game.board, table.callers, len(game.boards)
    if not board.outcome and game.previous_board and not (board.trick or board.tricks):
        board, names, number = game.previous_board, table.previous_callers, number - 1
    if not board.outcome:
        return None
    told = {"title": hands.exclamation(board), "words": hands.how_it_went(board, names)}
    return told | {"hand": number, "points": board.outcome.points}


def _hand(table: Projection) -> Frame:
    board, rules = table.game.board, table.rules
    best, bidding = board.winning_play, board.trump is None and board.outcome is None
    shown = next((move.cards for _, move in board.log if move.kind is Kind.UNDER), None)
    return {
        "number": len(table.game.boards),
        "dealer": board.dealer,
        "turn": board.turn,
        "trump": board.trump and {"suit": board.trump, "name": SUIT_NAMES[board.trump]},
        "maker": board.maker,
        "bid": board.bid and {"label": board.bid.label, "tricks": board.bid.tricks},
        "upCard": board.up_card,
        "kitty": ("down" if board.passes >= rules.players else "up") if bidding else None,
        "pickedUp": board.picked_up,
        "under": shown and {"seat": board.went_under, "cards": shown},
        "places": _places(table, board),
        "trick": board.trick,
        "winning": best and best.seat,
        "tricksDone": len(board.tricks),
        "lastTrick": _last_trick(table.game),
        "moves": len(board.log),
        "told": [(seat, _told(move, rules)) for seat, move in board.log[-MOVES_TOLD:]],
        "outcome": _outcome(table),
    }


def _result(
    game: Scorecard,
    ranks: tuple[int, ...] | None,
    participants: Sequence[Participant],
    changes: Sequence[RatingChange],
    note: str,
    *,
    daily: bool,
) -> Frame:
    rules, named = game.rules, {p.user_id: p.name for p in participants}
    names = {p.seat: p.name for p in participants}
    winners = [side for side, rank in enumerate(ranks or ()) if rank == 0]
    if daily and winners:  # It is played against other people's scores, not to win.
        title, winners = "All hands played", []
    elif len(winners) == 1:
        first = [names.get(seat, "") for seat in rules.seats_of(winners[0])]
        title = f"{words.listed(first)} {'win' if first[1:] else 'wins'}"
    else:
        title = "It's a tie" if winners else "Table closed"
    return {
        "title": title,
        "winners": winners,
        "sides": [
            {"names": [names.get(seat, "") for seat in rules.seats_of(side)], "score": points}
            for side, points in enumerate(game.score if game.boards else ())
        ],
        "note": note,
        "ratings": [(named[who], before, after) for who, before, after in changes if who in named],
    }


def _closing(table: Projection) -> Frame | None:
    closing, game = table.closing, table.game
    if closing is None:
        return None
    note, daily = closing.note, table.policy.private
    if closing.conceded_by is not None:
        conceded = [table.names[seat] for seat in table.rules.seats_of(closing.conceded_by)]
        note = f"{words.listed(conceded)} conceded."
    elif closing.ending is Ending.PLAYED:
        note = f"{hands.exclamation(game.board)} {hands.how_it_went(game.board, table.callers)}"
    note = " ".join([note, *notices.rating_exceptions(table, str)])
    if table.owner and not daily:
        note += " The standings are in Discord."
    elif daily and closing.ranks:
        note += " In Discord, /euchre daily shows how you did."
    people, changes = table.participants, closing.rating_changes
    return _result(game, closing.ranks, people, changes, note.strip(), daily=daily)


def _progress(game: Scorecard) -> str:
    if not game.rules.hands:
        return f"Game to {game.rules.target}"
    finished = bool(game.boards and game.board.outcome and game.board.outcome.scored)
    return f"Hand {game.hands_scored + (not finished)} of {game.rules.hands}"


def public_part(table: Projection) -> msgspec.Raw:
    """The same for every viewer, so it is built and encoded once."""
    rules, game = table.rules, table.game
    stopped = "Everyone is away, so play has stopped" if table.stalled and game.boards else None
    part = {
        "id": table.id,
        "decision": table.decision,
        "status": table.status,
        "title": "Practice, with open hands" if table.policy.practice else table.title,
        "rules": words.rules_line(rules),
        "progress": _progress(game),
        "channel": f"{table.guild_id}/{table.channel_id}",
        "seats": _seats(table),
        "score": game.score,
        "markers": rules.auction is None and max(*game.score, rules.target) <= MOST_MARKED,
        "gamePoint": hands.at_game_point(game),
        "stopped": "Paused" if table.paused else stopped,
        "timer": table.timer,
        "deadline": table.deadline,
        "hand": _hand(table) if game.boards else None,
        "result": _closing(table),
    }
    return msgspec.Raw(encode(part))


def offers_rematch(table: Projection) -> bool:
    played = table.status is Status.OVER and table.has_played and bool(table.game.boards)
    return played and table.policy.run_by_players and not table.policy.sealed


def _offers(table: Projection) -> list[str]:
    """What the viewer may ask for, besides a move."""
    seat, playing = table.seat, table.status is Status.PLAYING
    away = seat is not None and table.seats[seat].away and not table.hurried
    offered = {
        "start": table.status is Status.LOBBY and table.viewer_id == table.host_id,
        "back": playing and (away or table.kept_seat is not None),
        "resume": table.paused and table.may_resume,
        "hint": playing and table.allows_hints and seat is not None,
        "undo": playing and table.may_take_back,
        "rematch": offers_rematch(table),
    }
    return [name for name, is_offered in offered.items() if is_offered]


def _why_not(view: View) -> str:
    if view.board.led_suit is None:
        return ""
    return f"You must follow {SUIT_NAMES[view.board.led_suit]}. {turns.tip(view, _IN_WORDS)}"


def _question(view: View) -> str:
    asked = turns.question(view, _IN_WORDS).capitalize()
    return asked + ". Low cards win" * (view.board.trump == LOW_NO_TRUMP)


def _tip(view: View) -> str:
    """Only for a call. Once trump is made, the cards carry their own labels."""
    return turns.tip(view, _IN_WORDS) if view.board.trump is None else ""


def table_frame(table: Projection, public: msgspec.Raw, now: float) -> Frame:
    view, legal = table.view, table.legal
    told = [*notices.recent(table, _IN_WORDS), *notices.offers(table), notices.seat_offer(table)]
    if view and view.given and not view.board.tricks:
        told.append(f"{turns.gift(view, _IN_WORDS)}.")
    you = {
        "seat": table.seat,
        "cards": choices.held(view) if view else (),
        "question": _question(view) if view and legal else None,
        "restrictions": " ".join(turns.restrictions(view)) if view and legal else "",
        "tip": _tip(view) if view and legal else "",
        "whyNot": _why_not(view) if view and legal else "",
        "choices": choices.choices(legal, view.board) if view and legal else (),
        "offers": _offers(table),
        "notices": list(filter(None, told)),
    }
    return {"type": "table", "now": now, "table": public, "you": you}


def has_rematch(stored: StoredGame, *, daily: bool) -> bool:
    return stored.night_id is None and not daily and bool(stored.result.game.hands)


def ended_frame(stored: StoredGame, viewer_id: int, *, daily: bool) -> Frame:
    """For a page that comes back after its table has been cleared away."""
    last = stored.result
    seat = next((p.seat for p in last.participants if p.user_id == viewer_id), None)
    note = "How you did against the others is in Discord." if daily and last.ranks else ""
    game, changes = last.game.scorecard(), stored.rating_changes
    result = _result(game, last.ranks, last.participants, changes, note, daily=daily)
    return {
        "type": "ended",
        "result": result,
        "side": None if seat is None else last.game.rules.side(seat),
        "rematch": seat is not None and has_rematch(stored, daily=daily),
    }


def hint_frame(table: Projection, evaluation: Evaluation) -> Frame:
    view, best = table.view, evaluation.best
    assert view is not None
    blind = " It ignores the open hands." * table.policy.practice
    return {
        "type": "hint",
        "decision": table.decision,
        "move": str(best),
        "title": f"Hint: {words.move_words(best, view.board, _IN_WORDS)}",
        "words": reason(view, evaluation) + blind,
    }
