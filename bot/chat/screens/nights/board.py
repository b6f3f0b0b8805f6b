"""A night's public messages: its sign-up, its board, and each round's call to the tables."""

from collections.abc import Mapping, Sequence

from bot.chat.screens.common import parts
from bot.chat.screens.common.parts import Part, Screen, Style, box, button, divider, row, text
from bot.chat.screens.nights import words as say
from bot.chat.screens.nights.podium import podium_screen
from bot.chat.screens.nights.standings import deals_button, manage_button, standings_button
from bot.events.nights.entering import teams_of
from bot.events.nights.night import Night, Sitting, Stage
from bot.events.nights.rounds import length_of, sign_up_ends
from bot.tables.projection import Projection
from bot.text.words import count, rules_line
from euchre.night.charts import FEWEST_PLAYERS, MOST_PLAYERS

LEADERS = 8
TOO_MANY_THREADS = 160006


def night_screen(
    night: Night, tables: Mapping[int, Projection], refused: int | None = None
) -> Screen:
    """`refused` is Discord's error code, while it will not make a thread."""
    if night.stage is Stage.SIGN_UP:
        return _sign_up(night)
    return podium_screen(night) if night.stage is Stage.OVER else _board(night, tables, refused)


def _join(night: Night) -> Part:
    return button("Join", f"night-join:{night.id}", Style.GOOD)


def _leave(night: Night) -> Part:
    return button("Leave", f"night-leave:{night.id}")


def partner_picker(night: Night) -> Part:
    return parts.picker(parts.USER_MENU, f"night-partner:{night.id}", "Choose your partner")


def _sign_up(night: Night) -> Screen:
    present = tuple(night.present)
    if night.in_teams:
        teams = (" & ".join(say.names(night, t[: 2 - t.count(None)])) for t in teams_of(night))
        entered = "\n".join(teams)
    else:
        entered = ", ".join(say.names(night, present))
    short = FEWEST_PLAYERS - len(present)
    room = f"{short} more to start" if short > 0 else f"room for {MOST_PLAYERS - len(present)} more"
    room = "full" if len(present) == MOST_PLAYERS else room
    spare = (
        "Anyone left over has a bye, in turn." if night.byes else "Computers fill any spare seats."
    )
    length = count(length_of(night), "round") + ("" if night.length else " at this head count")
    organiser = f"<@{night.organiser_id}>" if night.organiser_id else "The organiser"
    lapses = f"Otherwise the sign-up closes on <t:{int(sign_up_ends(night))}:D>."
    return Screen(
        [
            box(
                text(
                    f"## {say.title(night)}",
                    f"{say.ABOUT[night.format]} {spare}",
                    f"-# {length} · {rules_line(night.rules)}",
                ),
                divider(),
                text(f"**{count(len(present), 'player')}** · {room}", entered),
                text(say.moderator_warning(night), f"-# {organiser} starts the night. {lapses}"),
                row(
                    _join(night),
                    _leave(night),
                    button("Start", f"night-start:{night.id}", Style.PRIMARY),
                ),
                partner_picker(night) if night.in_teams else None,
                colour=parts.GOLD,
            )
        ]
    )


def status_line(night: Night) -> str:
    number = len(night.rounds)
    if night.stage is not Stage.PLAYING:
        return "Sign-up is open" if night.stage is Stage.SIGN_UP else "The night is over"
    if night.ending:
        return "The night is ending"
    if night.unfinished:
        done = f"{len(night.sittings) - len(night.unfinished)} of {len(night.sittings)} done"
        return f"**Round {number} of {night.length}** · {'⏸️ Paused' if night.paused else done}"
    when = f"starts <t:{int(night.next_at or 0)}:R>" if number else "is being seated"
    return f"**Round {number + 1} of {night.length}** {'· ⏸️ Paused' if night.paused else when}"


def _progress(night: Night, index: int, sitting: Sitting, table: Projection | None) -> str:
    name = f"Table {index + 1}"
    if sitting.called and sitting.thread_id and not night.secret:
        name = f"[{name}]({thread_url(night, sitting.thread_id)})"
    if sitting.done:
        state, score = ("✅ done" if sitting.sheet.score else "no result"), sitting.sheet.score
    elif table and sitting.thread_id:
        hand = min(table.game.hands_scored + 1, night.rules.hands)
        state, score = f"hand {hand} of {night.rules.hands}", table.game.score
    else:
        state, score = "opening", None
    # The points from a duplicate deal would tell the slower tables what their cards are worth.
    if score and not (night.secret and night.unfinished):
        state += f" · {score[0]}–{score[1]}"
    return f"{name} · {state}"


def thread_url(night: Night, thread_id: int) -> str:
    return f"https://discord.com/channels/{night.guild_id}/{thread_id}"


def _trouble(night: Night, refused: int | None) -> str | None:
    if refused is None or all(sitting.thread_id for _, sitting in night.unfinished):
        return None
    kind = "Private" if night.secret else "Public"
    cure = f"Check that I have **Create {kind} Threads** here"
    if refused == TOO_MANY_THREADS:
        cure = "This server has too many open threads: close some"
    return f"⚠️ Discord will not let me make a table's thread. {cure}, and I will go on."


def _byes(night: Night) -> str | None:
    resting = _resting(night) if night.unfinished else ()
    return f"Sitting out: {say.some(say.names(night, resting))}" if resting else None


def _resting(night: Night) -> tuple[int, ...]:
    """Those with a bye, unless they have since gone home or been called in as a substitute."""
    free = set(night.present).difference(*(sitting.seated for sitting in night.sittings))
    players = (p for entrant in night.rounds[-1].byes for p in say.members(night, entrant))
    return tuple(p for p in players if p is not None and p in free)


def _board(night: Night, tables: Mapping[int, Projection], refused: int | None) -> Screen:
    rows = night.standings()
    uneven = say.is_uneven(rows)
    leaders = [say.standing_line(night, one, uneven) for one in rows[:LEADERS] if one.place]
    progress = [_progress(night, i, s, tables.get(i)) for i, s in enumerate(night.sittings)]
    heading = f"## {say.title(night)}", status_line(night), _trouble(night, refused)
    return Screen(
        [
            box(
                text(*heading, say.moderator_warning(night)),
                text(*progress, _byes(night)) if progress else None,
                divider(),
                text(*(leaders or ["No scores yet."]), say.fairness_rule(night)),
                row(_my_table(night), standings_button(night), deals_button(night)),
                row(_join(night), _leave(night), manage_button(night)),
                colour=parts.GREY if night.paused else parts.GREEN,
            )
        ]
    )


def _my_table(night: Night) -> Part:
    return button("My table", f"night-table:{night.id}", Style.PRIMARY)


def call_screen(night: Night, due: Mapping[int, Sequence[int]], first: bool) -> Screen:
    """Pings `due`, by table. After the `first` call, they are substitutes or have a new thread."""
    pings = []

    def ping(player: int | None) -> str:
        user_id = None if player is None else night.entrants[player].user_id
        if user_id is None:
            return say.COMPUTER
        pings.append(user_id)
        return f"<@{user_id}>"

    lines = [
        f"## Round {len(night.rounds)} of {night.length}" if first else "**Your table is ready**"
    ]
    for index, players in due.items():
        sitting = night.sittings[index]
        lines.append(f"### [Table {index + 1}]({thread_url(night, sitting.thread_id or 0)})")
        if first:
            a, b, c, d = map(ping, sitting.seated)
            lines.append(f"{a} & {c} vs {b} & {d}")
        else:
            lines.append(" ".join(map(ping, players)))
    if first and (resting := _resting(night)):
        lines.append(f"Sitting out this round: {' '.join(map(ping, resting))}")
    # Discord may have refused to add someone to a private thread.
    otherwise = " If it will not open, press **My table** and play from here." * night.secret
    body = text(*lines, f"-# Open your table, then press **My hand**.{otherwise}")
    return Screen([box(body, row(_my_table(night)))], pings=tuple(pings))


def my_table_screen(night: Night, player: int) -> Screen:
    for index, sitting in night.unfinished:
        if player in sitting.seated and sitting.table_id and sitting.thread_id:
            seat = sitting.seated.index(player)
            (partner,) = say.names(night, (sitting.seated[seat - 2],))
            against = say.pair(night, sitting.seated[1 - seat % 2 :: 2])
            return parts.notice(
                f"**Table {index + 1}**: you and {partner} against {against}.",
                buttons=[
                    parts.link("Go to the table", thread_url(night, sitting.thread_id)),
                    button("My hand", f"hand:{sitting.table_id}", Style.PRIMARY),
                ],
            )
    return parts.notice(
        "You have no game to play just now. I will ping you when you do.", status_line(night)
    )


def joined_screen(night: Night) -> Screen:
    if night.stage is Stage.SIGN_UP:
        return parts.notice("You are in. I will ping you when your table is ready.")
    welcome = text(
        f"You are in from round {len(night.rounds) + 1}. I will ping you with your table."
    )
    return Screen([welcome, partner_picker(night)] if night.in_teams else [welcome])


def leaving_screen(night: Night, player: int) -> Screen:
    seated = any(player in sitting.seated for _, sitting in night.unfinished)
    at_stake = (
        "A computer takes your seat. If a hand has been scored there, the round still counts "
        "for you, and the game is a loss on the leaderboard."
    )
    return parts.notice(
        "**Leave the night?** The scores that you have made stand.",
        at_stake if seated else None,
        "You can join again for a later round." if len(night.rounds) < night.length else None,
        buttons=[button("Leave the night", f"night-quit:{night.id}", Style.DANGER)],
    )
