"""A league's public message: its sign-up, then the week's fixtures, and at last its podium."""

from bot.chat.widgets import parts
from bot.chat.widgets.parts import Part, Screen, Style, box, button, divider, row, text
from bot.features.leagues import views
from bot.features.leagues.model import Fixture, Kind, League
from bot.features.leagues.rules.schedule import full_pairs, weeks_of
from bot.features.leagues.screens import league_table
from bot.features.leagues.screens.fixture import fixture_line, side_names, team_names
from bot.gathering.model import Stage, name_of_pair
from bot.gathering.screens.bracket import bracket_picture
from bot.gathering.screens.places import LEADERS, names_on, podium_picture, standing_line
from bot.gathering.screens.words import (
    best_of,
    mention_in,
    moment,
    ping,
    rules_changed,
    shown,
    some,
    thread_trouble,
    thread_url,
    under,
)
from bot.text.words import count, rules_line
from euchre.tournaments.league import FEWEST_TEAMS

FIXTURES_LISTED = 16
#: For `page`: the reader's own fixtures, or if they have none, this week's.
OWN_PAGE = -1
#: Of the reader's open fixtures. Links are long, and the menu leads to the rest.
MOST_LINKS = 4
#: A menu's most.
PAGE = 25


def league_screen(league: League, refused: int | None = None) -> Screen:
    if league.stage is Stage.OVER:
        return _podium(league)
    if league.kind is Kind.SERIES:
        return _series(league)
    return _sign_up(league) if league.stage is Stage.SIGN_UP else _board(league, refused)


def _buttons(league: League) -> Part | None:
    fixtures = button("Fixtures", f"league-fixtures:{league.id}:{OWN_PAGE}", Style.PRIMARY)
    return row(
        fixtures if league.fixtures else None,
        league_table.standings_button(league),
        button("Manage", f"league-manage:{league.id}"),
    )


def _entered(league: League) -> list[str]:
    lines = []
    for team in league.teams_now():
        name = name_of_pair(league.entrants, team)
        players = " & ".join(league.entrants[p].name[:15] for p in team if p is not None)
        alone = " needs a partner" * (None in team)
        lines.append(f"**{shown(name)}**: " * bool(name) + shown(players) + alone)
    return lines


def _sign_up(league: League) -> Screen:
    pairs, places = len(full_pairs(league)), league.playoff_places
    playoffs = f"then play-offs for the top {places} ({best_of(league.best_of).lower()})"
    starts = f"📅 Starts {moment(league.starts_at)}" if league.starts_at else None
    if league.held_until:
        starts = f"📅 I was offline, so the sign-up stays open until {moment(league.held_until)}"
    short = f" · needs {FEWEST_TEAMS} to start" * (pairs < FEWEST_TEAMS)
    start = button("Start", f"league-start:{league.id}", Style.PRIMARY)
    screen = box(
        text(
            f"## {shown(league.name)}",
            starts,
            "A league for pairs. Everyone plays everyone, at any time in each fixture's week.",
            f"-# {count(weeks_of(league), 'week')} with these pairs{f', {playoffs}' * bool(places)}"
            f" · {rules_line(league.rules)}",
            rules_changed(league.overridden),
        ),
        divider(),
        text(f"**{count(pairs, 'pair')}**{short}", *_entered(league)),
        row(
            button("Join", f"league-join:{league.id}", Style.GOOD),
            button("Name my pair", f"league-name:{league.id}"),
            button("Leave", f"league-leave:{league.id}"),
            None if league.starts_at else start,
        ),
        parts.picker(parts.USER_MENU, f"league-partner:{league.id}", "Join with a partner"),
        colour=parts.GOLD,
    )
    return Screen([screen])


def _leaders(league: League) -> Part:
    lines = [standing_line(one) for one in views.standings(league)[:LEADERS]]
    return text(*(lines or ["Nobody has played yet."]), league_table.tie_breaks(league))


def _series(league: League) -> Screen:
    dates = None
    if league.starts_at is not None:
        ends_at = league.week_starts(league.weeks)
        played = count(len(league.nights), "night")
        dates = f"-# <t:{int(league.starts_at)}:D> to <t:{int(ends_at)}:D> · {played} so far"
    about = "Every night in this channel counts. `/night join` signs you up for the next."
    screen = box(
        text(f"## {shown(league.name)}", about, dates),
        divider(),
        _leaders(league),
        _buttons(league),
    )
    return Screen([screen])


def _way_to(league: League, one: Fixture) -> str:
    link = f"[Go to the thread]({thread_url(league, one.thread_id or 0)})"
    return f"-# {link}" + f" · due <t:{int(one.due_at)}:R>" * (not one.playing)


def _board(league: League, refused: int | None) -> Screen:
    bracket, week = league.bracket, league.week
    now = [one for one in league.fixtures if one.open or (one.week == week and not bracket)]
    now.sort(key=lambda one: not one.open)
    more = len(now) - FIXTURES_LISTED
    status = "**Play-offs**" if bracket else f"**Week {week + 1} of {league.weeks}**"
    if due := [one.due_at for one in now if one.open and not one.playing]:
        status += f" · play by <t:{int(min(due))}:f>"
    drawn = (bracket_picture(league.name, bracket, team_names(league)),) if bracket else ()
    lines = [fixture_line(league, one) for one in now[:FIXTURES_LISTED]]
    screen = box(
        text(
            f"## {shown(league.name)}",
            status,
            thread_trouble(refused),
            *lines,
            f"-# and {more} more" * (more > 0),
        ),
        *map(parts.picture, drawn),
        *(() if bracket else (divider(), _leaders(league))),
        _buttons(league),
    )
    return Screen([screen], drawn)


def _podium(league: League) -> Screen:
    title, bracket = shown(league.name), league.bracket
    if not (league.nights or any(one.match.settled or one.match.legs for one in league.fixtures)):
        said = text(f"## {title}", "Called off before there were any results.")
        return Screen([box(said, colour=parts.GREY)])
    final = views.final_places(league)
    winners = [names_on(one) for one in final if one.place == 1]
    undecided = not winners or (bracket and bracket.champion is None)
    headline = f"{title} is over" if undecided else f"🏆 {some(winners, 2)} won {title}"
    pictures = [] if undecided else [podium_picture(league.name, final)]
    pictures += [bracket_picture(league.name, bracket, team_names(league))] if bracket else []
    sheet = league_table.sheet_of(league)
    screen = box(
        text(f"## {headline}"),
        *map(parts.picture, pictures),
        text(
            *map(standing_line, final[:LEADERS]),
            "-# By how far each pair got in the play-offs, then by the table."
            if bracket
            else league_table.tie_breaks(league),
        ),
        parts.download(sheet),
        _buttons(league),
        colour=parts.GOLD,
    )
    return Screen([screen], (*pictures, sheet))


def news(old: League, new: League) -> Screen | None:
    """The ping in the league's channel that a change calls for."""
    if old.stage is not Stage.SIGN_UP:
        return None
    if old.starts_at and not new.starts_at and new.organiser_id:
        said = f"**{shown(new.name)}** could not start: it needs {FEWEST_TEAMS} pairs."
        return ping([new.organiser_id], f"{said} The sign-up stays open.")
    odd = [e.user_id for e in new.entrants if e.user_id and new.team_of(e.user_id) is None]
    if new.stage is Stage.PLAYING and odd:
        return ping(
            odd, "The league has started with no partner for you. You can still be a substitute."
        )
    return None


def _pages(league: League) -> list[tuple[str, list[int]]]:
    """Each week's fixtures, and then the play-offs, cut to fit a menu."""
    titled = dict[str, list[int]]()
    for index, one in enumerate(league.fixtures):
        if one.week is not None:
            titled.setdefault(f"Week {one.week + 1}", []).append(index)
        elif league.round_of(one) is not None:
            titled.setdefault("Play-offs", []).append(index)
    return [
        (title + ", continued" * bool(start), indexes[start : start + PAGE])
        for title, indexes in titled.items()
        for start in range(0, len(indexes), PAGE)
    ]


def fixtures_screen(league: League, user_id: int, page: int = OWN_PAGE) -> Screen:
    if league.kind is Kind.SERIES:
        return under(league_screen(league), "A series has nights, and no fixtures.")
    if not league.fixtures:
        return under(league_screen(league), "The fixtures are drawn when the league starts.")
    pages, every = _pages(league), league.fixtures
    own = [i for _, on in pages for i in on if league.side_of(every[i], user_id) is not None]
    mine = page == OWN_PAGE and bool(own)
    if page == OWN_PAGE:
        current = (n for n, (_, on) in enumerate(pages) if any(every[i].open for i in on))
        page = max(current, default=len(pages) if league.ended_at else league.week)
    page = max(0, min(page, len(pages) - 1))
    title, indexes = pages[page]
    if mine:
        # Around the present, if there are more than a menu holds.
        to_play = (n for n, i in enumerate(own) if not league.result(every[i]).settled)
        first = min(next(to_play, len(own)) - 3, len(own) - PAGE)
        title, indexes = "Your fixtures", own[max(0, first) :][:PAGE]
    linked = [i for i in indexes if i in own and every[i].open and every[i].thread_id][:MOST_LINKS]
    lines, options = [], []
    for index in indexes:
        one, when = every[index], league.title_of(every[index])
        lines.append(f"{when}: " * (mine or one.week is None) + fixture_line(league, one))
        lines += [_way_to(league, one)] * (index in linked)
        sides = " v ".join(name[:45] for name in side_names(league, one))
        options.append(parts.option(sides, str(index), when))
    turn = f"league-fixtures:{league.id}"
    buttons = [
        button("Previous", f"{turn}:{page - 1}") if page else None,
        button("Next", f"{turn}:{page + 1}") if page + 1 < len(pages) else None,
        button("Mine", f"{turn}:{OWN_PAGE}") if own else None,
    ]
    if mine:
        buttons = [button("Everyone's", f"{turn}:{page}")]
        still_in = league.team_of(user_id) not in (None, *league.withdrawn)
        if still_in and league.stage is Stage.PLAYING:
            buttons.append(button("Withdraw", f"league-leave:{league.id}"))
    screen = box(
        text(f"### {title} · {shown(league.name)}", *lines),
        parts.menu(f"league-pick:{league.id}", "Open a fixture", options),
        row(*buttons),
    )
    return Screen([screen])


def joined_screen(league: League, user_id: int) -> Screen:
    wish = league.entrants[league.player(user_id) or 0].wish
    unsure = " if they join" * (league.player(wish) is None)
    partner = f", with {mention_in(league, wish)}{unsure}"
    said = f"You are in{partner if wish else ', and I will find you a partner'}."
    name = button("Name my pair", f"league-name:{league.id}")
    return parts.notice(said, "I will ping you with each fixture.", buttons=[name])
