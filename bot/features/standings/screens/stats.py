"""One player's statistics."""

from collections.abc import Sequence
from datetime import UTC, tzinfo
from functools import partial

from bot.art.charts import draw_rating_chart
from bot.chat.widgets import parts
from bot.chat.widgets.parts import Part, Screen, Style, Upload, box, button, picker, row, safe, text
from bot.features.standings.views.leaderboard import percent, record_text, streak_text
from bot.text.words import count
from db.stats import Record, Stats
from euchre.forms import GAME_TYPES
from euchre.scorebook.ladder import SETTLED_GAMES
from euchre.scorebook.tallies import DEALER, Count, Honour, Tally, at, luck_of

POSITIONS = {1: "1st", 2: "2nd", 3: "3rd", 4: "4th", 5: "5th", DEALER: "Dealer"}
HONOURS = {
    Honour.BOWERS: "bower{s} of the up-card's suit",
    Honour.JACKS: "jack{s}",
    Honour.ACES: "ace{s}",
}


def _standing(stats: Stats) -> list[str | None]:
    line = stats.line
    if line is None:
        games = stats.tally[Count.GAMES]
        return [f"{count(games, 'game')}, none of them rated." if games else "No rated games."]
    provisional = " (provisional)" * (line.games < SETTLED_GAMES)
    record = record_text(line.won, line.lost, line.tied)
    return [
        f"Rating **{line.rating}**{provisional}",
        f"Rank **{line.rank}** of {stats.among} · peak rating {line.peak}",
        f"{count(line.games, 'rated game')}: **{record}** · {percent(line.won, line.games)} won",
        f"Streak **{streak_text(line.streak)}**" + f" · best W{line.best_streak}" * bool(line.won),
    ]


def _play(tally: Tally, has_auction: bool) -> Part:
    hands, calls = tally[Count.HANDS], tally[Count.CALLS]
    called, euchres = ("Won the bid in", "Sets") if has_auction else ("Called trump in", "Euchres")
    return text(
        f"{called} **{percent(calls, hands)}** of {count(hands, 'hand')}",
        f"Made **{percent(tally[Count.CALLS_MADE], calls)}** of those" if calls else None,
        f"Loners: **{tally[Count.LONERS]}** tried · **{tally[Count.LONERS_MADE]}** made",
        f"Marches: **{tally[Count.MARCHES]}**",
        f"{euchres}: **{tally[Count.EUCHRES_GIVEN]}** given"
        f" · **{tally[Count.EUCHRES_SUFFERED]}** suffered",
    )


def _calls_by_seat(tally: Tally, has_auction: bool) -> Part | None:
    lines = []
    for position, title in POSITIONS.items():
        rounds = [
            f"**{tally[at(Count.CALLS_MADE, position, number)]}** of {calls}"
            + f" in round {number}" * (not has_auction)
            for number in (1, 2)
            if (calls := tally[at(Count.CALLS, position, number)])
        ]
        lines += [f"{title}: {', '.join(rounds)}"] * bool(rounds)
    heading = "**Bids made, by seat**" if has_auction else "**Calls made, by seat**"
    return text(heading, *lines, "-# 1st is left of the dealer.") if lines else None


def _shuffle(tally: Tally) -> Part:
    lucks = {title: luck for honour, title in HONOURS.items() if (luck := luck_of(tally, honour))}
    lines = (
        f"**{dealt}** {title.format(s='s' * (dealt != 1))}\n"
        f"-# Expected {expected:.1f} · normal range {low}–{high}"
        for title, (dealt, expected, low, high) in lucks.items()
    )
    usual = all(luck.low <= luck.dealt <= luck.high for luck in lucks.values())
    note = "A fair shuffle puts about one count in twenty outside its range."
    return text("**Cards dealt**", *lines, "All within the normal range." if usual else note)


def _people(stats: Stats, other: str | None) -> Part | None:
    def named(title: str, record: Record | None) -> str | None:
        return record and f"{title}: **{safe(record.name)}** · {record_text(*record[1:])}"

    def met(how: str, record: Record | None) -> str:
        return f"{how}: " + (f"**{record_text(*record[1:])}**" if record else "never")

    lines = [named("Best partner", stats.best_partner), named("Nemesis", stats.nemesis)]
    if other is not None:
        lines.append(f"Head to head with **{safe(other)}**")
        lines.append(f"{met('Against', stats.against)} · {met('as partners', stats.together)}")
    return text(*lines) if any(lines) else None


def stats_screen(
    user_id: int,
    name: str,
    stats: Stats,
    game_type: str,
    played: Sequence[str],
    other: str | None = None,
    zone: tzinfo = UTC,
) -> Screen:
    """`other` is the name of whoever the head to head is with."""
    form, history = GAME_TYPES[game_type], stats.history
    uploads = []
    if history:
        alt = f"{name}'s rating over time, from {history[0][1]} to {history[-1][1]}."
        uploads.append(Upload("rating.png", alt, partial(draw_rating_chart, name, history, zone)))
    sections, tally, has_auction = [_people(stats, other)], stats.tally, form.auction is not None
    if tally[Count.HANDS]:
        sections += [_play(tally, has_auction), _calls_by_seat(tally, has_auction), _shuffle(tally)]
    elif made := tally[Count.LONERS_MADE]:  # With real cards.
        sections.append(text(f"Loners: **{made}** made"))
    card = box(
        text(f"### {safe(name)} · {form.title}", *_standing(stats)),
        *map(parts.picture, uploads),
        *(part for section in sections if section for part in (parts.divider(), section)),
    )
    others = [
        button(GAME_TYPES[key].title, f"stats:{key}:{user_id}", Style.PRIMARY)
        for key in played
        if key != game_type
    ]
    versus = picker(parts.USER_MENU, f"stats-versus:{game_type}:{user_id}", "Head to head with…")
    return Screen([card, versus, *filter(None, [row(*others)])], tuple(uploads))
