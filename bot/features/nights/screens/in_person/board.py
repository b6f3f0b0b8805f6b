"""What everyone sees: the board, the call to the tables, and the news of each score."""

from collections.abc import Iterable, Iterator

from bot.chat.outbox import Message
from bot.chat.widgets import parts
from bot.chat.widgets.parts import Part, Screen, Style, box, button, row, text
from bot.features.nights import views as night_views
from bot.features.nights.in_person import scores, views
from bot.features.nights.model import Night
from bot.features.nights.screens import words as say
from bot.features.nights.screens.in_person import words
from bot.features.nights.screens.places import manage_button
from bot.gathering.model import Stage
from bot.gathering.screens.words import shown
from bot.people.accounts import accounts, mention, mentions
from bot.text.words import listed

#: Seconds after a round's end at which its tables have long since stopped by themselves.
TOO_LATE_TO_CALL = 30 * 60


def enter_button(night: Night) -> Part | None:
    custom_id = f"room-mine:{night.id}:{len(night.rounds)}"
    return button("Enter score", custom_id, Style.PRIMARY) if night.unfinished else None


def progress(night: Night) -> list[str]:
    tables = views.tables(night)
    scored = [
        f"{'⚠️' if one.disputed_by else '✅'} `{one.number}` {words.table_line(one)}"
        + " · disputed" * bool(one.disputed_by)
        for one in tables
        if one.entry
    ]
    if playing := [str(index + 1) for index, _ in night.unfinished]:
        scored.append(f"⏳ Still playing: table{'s' * (len(playing) > 1)} {listed(playing)}")
    return scored


def _users(night: Night, players: Iterable[int | None]) -> list[int]:
    return [night.entrants[player].user_id for player in players if player is not None]


def call_screen(night: Night) -> Screen:
    def called(player: int | None) -> str:
        entrant = night.entrants[player or 0]
        return mention(entrant.user_id, shown(entrant.name))

    lines = [f"## {night.round_name(len(night.rounds))}", f"-# {views.about_rounds(night)}"]
    for index, sitting in enumerate(night.sittings):
        a, b, c, d = map(called, sitting.seated)
        match = f" · {night.match_name(index)}" * night.knockout
        lines.append(f"**Table {index + 1}**{match}\n{a} & {c} v {b} & {d}")
    if resting := night_views.resting(night):
        lines.append(f"**{say.why_resting(night)}**\n{', '.join(map(called, resting))}")
    pings = accounts(_users(night, [*(p for s in night.sittings for p in s.seated), *resting]))
    drawn, actions = (
        say.bracket_uploads(night),
        row(words.my_table_button(night), enter_button(night)),
    )
    return Screen([box(text(*lines), *map(parts.picture, drawn), actions)], drawn, pings)


def _message(
    night: Night, lines: Iterable[str | None], told: Iterable[int | None], *buttons: Part | None
) -> Iterator[Message]:
    """Nothing, if none of those whom it is for is on Discord."""
    if pings := accounts(dict.fromkeys(told)):
        said = [text(*lines, f"-# {mentions(pings)}"), *filter(None, [row(*buttons)])]
        yield Message(night.guild_id, night.channel_id, Screen(said, pings=pings), night.user_ids)


def news(old: Night, new: Night) -> Iterator[Message]:
    if new.stage is not Stage.PLAYING or len(old.rounds) != len(new.rounds):
        return
    if old.clock and old.clock.ends_at and new.clock and new.clock.time_is_up:
        playing = _users(new, (player for _, one in new.unfinished for player in one.seated))
        told = [*playing, new.organiser_id]
        for call in _message(new, [words.clock_line(new)], told, enter_button(new)):
            yield call._replace(until=old.clock.ends_at + TOO_LATE_TO_CALL)
    entered, told, by_players = [], [], False
    for before, after in zip(old.rounds, new.rounds, strict=True):
        for was, now in zip(before.sittings, after.sittings, strict=False):
            if was == now or not (entry := scores.entry_at(now)):
                continue
            table, four = views.table(new, entry.game_id), _users(new, now.seated)
            if now.disputed and not was.disputed and was.disputed_by is None:
                said = f"⚠️ **{shown(table.disputed_by)} disputes {words.place(table).lower()}**"
                buttons = words.my_table_button(new), manage_button(new)
                lines = [said, words.table_line(table)]
                yield from _message(new, lines, [*four, new.organiser_id], *buttons)
            elif not was.sheet.void and (
                was.sheet.score is None
                # The organiser's correction is announced as any other game's is.
                or (now.entered_by is not None and entry != scores.entry_at(was))
            ):
                entered.append(table)
                told += _users(new, (one for one in now.seated if one != now.entered_by))
                by_players |= now.entered_by is not None
    if len(entered) == 1 and (table := entered[0]).entry:
        by = f"**{words.place(table)}** · entered by {shown(table.entered_by or 'the organiser')}"
        lines = [by, words.table_line(table), words.loners_line(table) or ""]
        yield from _message(new, lines, told, words.dispute_button(new, table.entry))
    elif entered:
        lines = [f"**Round {entered[0].round}**"]
        lines += [f"`{one.number}` {words.table_line(one)}" for one in entered]
        yield from _message(new, lines, told, words.my_table_button(new))
    if by_players and old.unfinished and not new.unfinished:
        said = f"✅ Every score of round {len(new.rounds)} is in."
        go_on = manage_button(new, "Manage", Style.PRIMARY)
        yield from _message(new, [said], [new.organiser_id], go_on)
