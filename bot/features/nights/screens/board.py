"""A night's public messages: its board, and each round's call to the tables."""

from collections.abc import Mapping, Sequence

from bot.chat.widgets import parts
from bot.chat.widgets.parts import Screen, Style, box, button, divider, row, text
from bot.features.nights import views
from bot.features.nights.in_person.views import why_no_table
from bot.features.nights.model import COMPUTER, Night
from bot.features.nights.rules.knockout import latecomers
from bot.features.nights.screens import words as say
from bot.features.nights.screens.in_person import words as in_person
from bot.features.nights.screens.in_person.board import enter_button, progress
from bot.features.nights.screens.in_person.table import own_screen
from bot.features.nights.screens.places import (
    deals_button,
    manage_button,
    standings_button,
    standings_screen,
)
from bot.features.nights.screens.podium import podium_screen
from bot.features.nights.screens.sign_up import (
    invite_button,
    join_button,
    leave_button,
    partner_picker,
    sign_up_screen,
    when_line,
)
from bot.features.nights.sittings import Sitting
from bot.gathering.model import Stage
from bot.gathering.screens.places import LEADERS, standing_line
from bot.gathering.screens.words import mention_in, shown, thread_trouble, thread_url, under
from bot.tables.projection import Projection
from bot.text.words import count, score_words


def night_screen(
    night: Night, tables: Mapping[int, Projection], refused: int | None = None
) -> Screen:
    """`refused` is Discord's error code, while it will not make a thread."""
    if night.stage is Stage.SIGN_UP:
        return sign_up_screen(night)
    if night.stage is Stage.OVER:
        return podium_screen(night)
    return _board(night, tables, refused)


def latest_standings(night: Night, played: Night | None, user_id: int) -> Screen:
    """`played` is that night, or until it begins the one before it."""
    if played is None:
        return under(night_screen(night, {}), "Nobody has played yet.")
    screen = standings_screen(played, user_id)
    if played is night:
        return screen
    coming = f"Next: {status_line(night)}" if night.stage is Stage.SIGN_UP else None
    return under(screen, "**The last night that was played**", coming)


def status_line(night: Night) -> str:
    number = len(night.rounds)
    if night.stage is not Stage.PLAYING:
        waiting = when_line(night) or "Sign-up is open"
        return waiting if night.stage is Stage.SIGN_UP else "The night is over"
    if night.ending:
        return "The night is ending"
    if night.in_person:
        return in_person.status_line(night)
    if night.unfinished:
        done = f"{len(night.sittings) - len(night.unfinished)} of {len(night.sittings)} done"
        return f"**{night.round_name(number)}** · {'⏸️ Paused' if night.paused else done}"
    when = f"starts <t:{int(night.next_at or 0)}:R>" if number else "is being seated"
    return f"**{night.round_name(number + 1)}** {'· ⏸️ Paused' if night.paused else when}"


def _progress(night: Night, index: int, sitting: Sitting, table: Projection | None) -> str:
    name = f"Table {index + 1}"
    if sitting.called and sitting.thread_id and not night.secret:
        name = f"[{name}]({thread_url(night, sitting.thread_id)})"
    if sitting.done:
        counts = sitting.sheet.counts
        state, score = ("✅ done", sitting.sheet.score) if counts else ("no result", None)
    elif table and sitting.thread_id and night.knockout:
        state, score = night.match_name(index), table.game.score
    elif table and sitting.thread_id:
        hand = min(table.game.hands_scored + 1, night.rules.hands)
        state, score = f"hand {hand} of {night.rules.hands}", table.game.score
    else:
        state, score = "opening", None
    # The points from a duplicate deal would tell the slower tables what their cards are worth.
    if score and not (night.secret and night.unfinished):
        state += f" · {score_words(score)}"
    return f"{name} · {state}"


def _trouble(night: Night, refused: int | None) -> str | None:
    waiting = not all(sitting.thread_id for _, sitting in night.unfinished)
    return thread_trouble(refused, night.secret) if waiting else None


def _board(night: Night, tables: Mapping[int, Projection], refused: int | None) -> Screen:
    leaders = [standing_line(one) for one in views.standings(night)[:LEADERS] if one.place]
    if bracket := night.bracket:
        leaders = [f"{count(len(bracket.still_in), 'pair')} still in."]
    if night.in_person:
        note, lines, enter = in_person.clock_line(night), progress(night), enter_button(night)
    else:
        note, enter = _trouble(night, refused), None
        lines = [_progress(night, i, s, tables.get(i)) for i, s in enumerate(night.sittings)]
    screen = box(
        text(f"## {say.title(night)}", status_line(night), note, say.moderator_warning(night)),
        text(*lines, say.byes_line(night)) if lines else None,
        divider(),
        text(*(leaders or ["No scores yet."]), say.fairness_rule(night)),
        row(enter, in_person.my_table_button(night), standings_button(night), deals_button(night)),
        row(join_button(night), leave_button(night), invite_button(night), manage_button(night)),
        colour=parts.GREY if night.paused else parts.GREEN,
    )
    return Screen([screen])


def call_screen(night: Night, due: Mapping[int, Sequence[int]], first: bool) -> Screen:
    """Pings `due`, by table. After the `first` call, they are substitutes or have a new thread."""
    pings = []

    def ping(player: int | None) -> str:
        user_id = None if player is None else night.entrants[player].user_id
        if user_id is None:
            return COMPUTER
        pings.append(user_id)
        return mention_in(night, user_id)

    lines = [f"## {night.round_name(len(night.rounds))}" if first else "**Your table is ready**"]
    for index, players in due.items():
        sitting = night.sittings[index]
        name = night.match_name(index) or f"Table {index + 1}"
        lines.append(f"### [{name}]({thread_url(night, sitting.thread_id or 0)})")
        if first:
            a, b, c, d = map(ping, sitting.seated)
            lines.append(f"{a} & {c} vs {b} & {d}")
        else:
            lines.append(" ".join(map(ping, players)))
    if first and (resting := views.resting(night)):
        lines.append(f"{say.why_resting(night)} this round: {' '.join(map(ping, resting))}")
    # Discord may have refused to add someone to a private thread.
    otherwise = " If it will not open, press **My table** and play from here." * night.secret
    body = text(*lines, f"-# Open your table, then press **My hand**.{otherwise}")
    drawn, actions = say.bracket_uploads(night) * first, row(in_person.my_table_button(night))
    return Screen([box(body, *map(parts.picture, drawn), actions)], drawn, tuple(pings))


def my_table_screen(night: Night, player: int, has_pages: bool) -> Screen:
    if night.in_person:
        return own_screen(night, night.entrants[player].user_id, has_pages)
    seat = views.seating(night).get(player)
    if seat and seat.sitting.table_id and seat.sitting.thread_id:
        against = " & ".join(map(shown, seat.opponents))
        return parts.notice(
            f"**Table {seat.table}**: you and {shown(seat.partner)} against {against}.",
            buttons=[
                parts.link("Go to the table", thread_url(night, seat.sitting.thread_id)),
                button("My hand", f"hand:{seat.sitting.table_id}", Style.PRIMARY),
            ],
        )
    return parts.notice(
        "You have no game to play just now. I will ping you when you do.", status_line(night)
    )


def joined_line(night: Night, player: int) -> str:
    if night.in_person and player in latecomers(night):
        return parts.safe(why_no_table(night, player))
    if night.stage is not Stage.SIGN_UP:
        return f"You are in from round {len(night.rounds) + 1}. I will ping you with your table."
    wish = night.entrants[player].wish if night.in_teams else None
    partner = f" Your partner is {mention_in(night, wish)}, if they play." if wish else ""
    if night.timetable and not night.checking_in:
        return f"You are in.{partner} I will ping you to check in."
    state = "checked in" if night.checking_in else "in"
    return f"You are {state}.{partner} I will ping you when your table is ready."


def joined_screen(night: Night, player: int, has_pages: bool) -> Screen:
    if player in views.seating(night):
        return my_table_screen(night, player, has_pages)
    welcome = text(joined_line(night, player))
    needs_partner = (
        night.in_teams and night.stage is Stage.PLAYING and night.entry_of(player) is None
    )
    return Screen([welcome, partner_picker(night)] if needs_partner else [welcome])


def leaving_screen(night: Night, player: int) -> Screen:
    seated = player in views.seating(night)
    at_stake = (
        "A computer takes your seat. If a hand has been scored there, the round still counts "
        "for you, and the game is a loss on the leaderboard."
    )
    forfeit = "If your partner leaves too, you forfeit."
    if night.in_person:
        forfeit = "Without a stand-in, your pair forfeits."
    return parts.notice(
        "**Leave the night?** The scores that you have made stand.",
        at_stake if seated and not night.in_person else None,
        forfeit if night.knockout else None,
        "You can join again for a later round." if len(night.rounds) < night.length else None,
        buttons=[button("Leave the night", f"night-quit:{night.id}", Style.DANGER)],
    )
