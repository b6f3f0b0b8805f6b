"""Lines about the people at a table: whom it waits for, and what has happened to them."""

from bot.features.play.screens.viewpoint import Viewpoint
from bot.features.play.views.headline import Awaiting, headline, headline_from
from bot.features.play.views.notices import Holds, notices
from bot.tables.projection import Projection
from bot.tables.setup import Happening
from bot.text import turns, words

NEWS_SHOWN = 3
_MARKS = {Holds.UNTIL_YOU_MOVE: "⏰", Holds.UNTIL_ANSWERED: "🏳️", Holds.UNTIL_START: "ℹ️"}


def time_left(table: Projection) -> str | None:
    due = table.deadline
    return None if due is None else f"-# Time runs out <t:{round(due)}:R>"


def closing_words(table: Projection, names: list[str]) -> str:
    """What happens if nobody acts. `names` are of the seats that it waits for."""
    costs = names and table.has_stakes and table.is_rated
    loss = f", as a loss for {words.listed(names)}" if costs else ""
    return f"The table closes <t:{round(table.closes_at or 0)}:R>{loss}."


def _closing_line(eye: Viewpoint) -> str | None:
    table = eye.table
    if table.closes_at is None:
        return None
    names = ["you" if seat == eye.seat else eye.names[seat] for seat in table.holding_up]
    return f"-# {closing_words(table, names)}"


def headline_lines(eye: Viewpoint) -> list[str | None]:
    table = eye.table
    told = headline(table) if eye.seat == table.seat else headline_from(table, eye.seat)
    lead, more = eye.say(told.lead), eye.say(told.more)
    match told.awaiting:
        case Awaiting.THEIR_MOVE:
            return [f"**{lead}** {more}", clock_line(eye)]
        case Awaiting.YOUR_MOVE if table.view:
            rules = [f"-# {rule}" for rule in turns.restrictions(table.view)]
            return [f"**{lead}:** {more}", *rules, clock_line(eye)]
        case Awaiting.YOUR_RETURN:
            return [f"{eye.mark('💤')}**{lead}.** {more}"]
        case Awaiting.ANYONE:
            return [f"{eye.mark('⏸️')}**{lead}.** {more}".rstrip(), _closing_line(eye)]
    return [lead]


def clock_line(eye: Viewpoint) -> str | None:
    table = eye.table
    latest = table.notices[-1] if table.notices else None
    if latest and latest.what is Happening.REMINDED and latest.decision == table.decision:
        return _closing_line(eye)
    return time_left(table)


def news_lines(eye: Viewpoint) -> list[str]:
    """Passing news shares a line, and gives way to later news."""
    if not (told := notices(eye.table)):
        return []
    news = [eye.say(words) for holds, words in told if holds is Holds.BRIEFLY][-NEWS_SHOWN:]
    return [eye.mark("📣") + " ".join(news)] * bool(news) + lasting_lines(eye)


def lasting_lines(eye: Viewpoint) -> list[str]:
    told = notices(eye.table)
    return [eye.mark(_MARKS[holds]) + eye.say(words) for holds, words in told if holds in _MARKS]
