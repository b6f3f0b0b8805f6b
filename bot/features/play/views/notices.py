"""What has happened to the people at a table. Nothing is told once it is no longer true."""

from enum import Enum, auto
from typing import NamedTuple

from bot.core.wording import Line, Typed, series
from bot.features.play.views.lines import IdleUntil, Made
from bot.tables import setup
from bot.tables.projection import Projection, once
from bot.tables.setup import Happening, Status, Vote, computer_name
from db.people import account_of
from euchre.scorebook.results import NIGHT


class Holds(Enum):
    """For how long."""

    #: News, which is stale after two turns round the table.
    BRIEFLY = auto()
    UNTIL_YOU_MOVE = auto()
    #: An offer to end the game, which also lapses with its hand.
    UNTIL_ANSWERED = auto()
    WHILE_UNSEATED = auto()
    UNTIL_START = auto()


class WordedNotice(NamedTuple):
    holds: Holds
    words: Line


#: After someone else's name, and to the viewer. The headline tells those who are away.
_SENTENCES = {
    Happening.TIMED_OUT: (" ran out of time: the timer ", "You ran out of time: the timer "),
    Happening.AWAY: (" is away.", ""),
    Happening.BACK: (" is back.", ""),
    Happening.LEFT: (" left.", ""),
    Happening.REPLACED: (" was away, and lost the seat.", ""),
    Happening.RETURNED: (" took the seat from ", ""),
    Happening.SAT_IN: (" sat in.", ""),
    Happening.HOSTS: (" is the host now.", "You are the host now."),
    Happening.RESUMED: (" resumed the game.", ""),
    Happening.WITHDREW: (" withdrew the offer.", "You withdrew your offer."),
    Happening.DECLINED: (" is not playing this one.", ""),
}
#: The others are a seat's comings and goings, of which only the latest is told.
_APART = (Happening.TIMED_OUT, Happening.HOSTS, Happening.WITHDREW, Happening.RESUMED)
_OFFERS = {Vote.CONCEDE: "to concede", Vote.CALL_OFF: "to call the game off"}
_LEFT_THE_NIGHT = " You have left the night too. {} seats you again from the next round."


def _is_overtaken(table: Projection, what: Happening, user_id: int) -> bool:
    seat = table.seat_of(user_id)
    match what:
        case Happening.TIMED_OUT if user_id == table.viewer_id:
            return seat is None or not (table.seats[seat].misses or table.seats[seat].away)
        case Happening.LEFT | Happening.DECLINED:
            return seat is not None  # A lobby gives no notice of who joins.
        case Happening.HOSTS:
            return user_id != table.host_id
        case Happening.RESUMED:
            return table.paused
        case Happening.WITHDREW:
            return user_id in dict(table.votes)
    return False


def _news(table: Projection, event: setup.Notice) -> WordedNotice | None:
    what, person, seat = event.what, event.person, event.seat or 0
    if person is None or what not in _SENTENCES or _is_overtaken(table, what, person.id):
        return None
    own = person.id == table.viewer_id
    if not (said := _SENTENCES[what][own]):
        return None
    words: Line = (said,) if own else (Typed(person.name), said)
    if event.move:
        words += Made(event.move, table.rules), "."
    elif what is Happening.RETURNED:
        words += (f"{computer_name(seat)}.",)
    elif what is Happening.LEFT and event.decision and not table.stalled:
        words += () if table.seats[seat].person else (f" {computer_name(seat)} plays on.",)
    elif what is Happening.AWAY and not table.stalled:
        words += (" A computer plays on.",)
    return WordedNotice(Holds.UNTIL_YOU_MOVE if own and event.move else Holds.BRIEFLY, words)


def _open_offer(table: Projection, choice: Vote) -> WordedNotice | None:
    voters = [table.seat_of(who) or 0 for who, vote in table.votes if vote is choice]
    own = ["You"] * (table.seat in voters)
    names = series([*own, *(Typed(table.names[seat]) for seat in voters if seat != table.seat)])
    verb = "offer" if own or voters[1:] else "offers"
    return (
        WordedNotice(Holds.UNTIL_ANSWERED, (*names, f" {verb} {_OFFERS[choice]}."))
        if voters
        else None
    )


def _why_unseated(table: Projection) -> str:
    """Empty for someone who only watches."""
    own = [n.what for n in table.notices if n.person and n.person.id == table.viewer_id]
    if table.holds_place:
        return "Your hand will appear here at the next deal."
    if table.kept_seat is not None and not table.has_played:
        return "A seat is held for you."
    if table.kept_seat is not None:
        until = "before the table closes" if table.deserted else "until this hand ends"
        cost = " After that, it counts as a loss." * table.has_forfeited
        return f"You left the table. You can take your seat back at no cost {until}.{cost}"
    if Happening.REPLACED in own:
        return "You were away, and someone else has taken your seat."
    if table.has_played or Happening.LEFT in own:
        cost = " The game was under way, so it counts as a loss." * table.has_forfeited
        join = "Join" if account_of(table.viewer_id) else "Join again, under Options and Standings,"
        night = _LEFT_THE_NIGHT.format(join) * bool(table.owner and table.owner.kind == NIGHT)
        return f"You left the table.{cost}{night}"
    return ""


@once
def notices(table: Projection) -> list[WordedNotice]:
    """The oldest first."""
    told: list[WordedNotice | None] = []
    if table.notices:
        latest = {(n.what if n.what in _APART else None, n.person): n for n in table.notices}
        told += [_news(table, n) for n in sorted(latest.values(), key=lambda n: n.number)]
    if table.votes:
        told += [_open_offer(table, choice) for choice in _OFFERS]
    if table.with_guest and table.status is Status.LOBBY:
        told.append(WordedNotice(Holds.UNTIL_START, ("With a guest, this game is unrated.",)))
    if table.seat is None and table.viewer_id is not None and (why := _why_unseated(table)):
        told.append(WordedNotice(Holds.WHILE_UNSEATED, (why,)))
    return [] if table.status is Status.OVER else [notice for notice in told if notice]


def closing_warning(table: Projection, seat: int | None) -> Line:
    """Empty unless play has stopped, or has waited so long that its players were reminded.

    `seat` is the viewer's own, or None to tell them as an onlooker is told.
    """
    latest = table.notices[-1] if table.notices else None
    reminded = latest and latest.what is Happening.REMINDED and latest.decision == table.decision
    if table.closes_at is None or not (reminded or table.paused or table.stalled):
        return ()
    losers = table.holding_up if table.has_stakes and table.is_rated else ()
    names = series(
        ["you"] * (seat in losers) + [Typed(table.names[s]) for s in losers if s != seat]
    )
    loss = (", as a loss for ", *names) if losers else ()
    return "The table closes ", IdleUntil(table.closes_at, since=table.touched_at), *loss, "."
