"""Lines about the people at a table: whom it waits for, and what has happened to them."""

from bot.features.play.screens.viewpoint import Viewpoint
from bot.features.play.views.headline import Awaiting, headline, headline_from
from bot.features.play.views.notices import Holds, closing_warning, notices
from bot.text import turns

NEWS_SHOWN = 3
_MARKS = {Holds.UNTIL_YOU_MOVE: "⏰", Holds.UNTIL_ANSWERED: "🏳️", Holds.UNTIL_START: "ℹ️"}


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
            return [f"{eye.mark('⏸️')}**{lead}.** {more}".rstrip(), clock_line(eye)]
    return [lead]


def clock_line(eye: Viewpoint) -> str | None:
    if warning := closing_warning(eye.table, eye.seat):
        return f"-# {eye.say(warning)}"
    due = eye.table.deadline
    return None if due is None else f"-# Time runs out <t:{round(due)}:R>"


def news_lines(eye: Viewpoint) -> list[str]:
    """Passing news shares a line, and gives way to later news."""
    if not (told := notices(eye.table)):
        return []
    news = [eye.say(words) for holds, words in told if holds is Holds.BRIEFLY][-NEWS_SHOWN:]
    return [eye.mark("📣") + " ".join(news)] * bool(news) + lasting_lines(eye)


def lasting_lines(eye: Viewpoint) -> list[str]:
    told = notices(eye.table)
    return [eye.mark(_MARKS[holds]) + eye.say(words) for holds, words in told if holds in _MARKS]
