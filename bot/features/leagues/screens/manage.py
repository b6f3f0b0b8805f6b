"""A league organiser's controls."""

from bot.chat.widgets import parts
from bot.chat.widgets.parts import USER_MENU, Part, Screen, Style, box, button, picker, row, text
from bot.features.leagues.model import Kind, League
from bot.features.leagues.screens.board import OWN_PAGE, PAGE
from bot.gathering.model import Stage
from bot.gathering.screens.words import moment, shown
from bot.text.words import count


def back(league: League) -> Part:
    return button("Back", f"league-manage:{league.id}")


def manage_screen(league: League, done: str | None = None) -> Screen:
    at, pairs = league.id, league.kind is Kind.PAIRS
    controls: list[Part | None] = []
    status = "It is over." if league.stage is Stage.OVER else "It is under way."
    if league.stage is Stage.SIGN_UP:
        status = f"It starts {moment(league.starts_at) if league.starts_at else 'when you say'}."
        start = button("Start now", f"league-start:{at}", Style.PRIMARY)
        controls.append(row(start, button("Set the start", f"league-when:{at}")))
        if pairs:
            controls += [
                picker(USER_MENU, f"league-pair:{at}", "Set a pair: choose two", most=2),
                picker(USER_MENU, f"league-remove:{at}", "Remove a player"),
            ]
    elif league.fixtures:
        waiting = sum(one.open for one in league.fixtures)
        status += f" {count(waiting, 'fixture')} open." * bool(waiting)
        controls += [
            text("-# Open a fixture to enter or correct a score, substitute, postpone or forfeit."),
            row(button("Fixtures", f"league-fixtures:{at}:{OWN_PAGE}", Style.PRIMARY)),
        ]
    if league.stage is Stage.PLAYING:
        teams = [
            parts.option(league.name_of(n), str(n), league.players_of(n))
            for n in range(len(league.teams))
        ]
        for first in range(0, len(teams), PAGE):
            asked = "Withdraw or change a pair" + " (more)" * bool(first)
            controls.append(parts.menu(f"league-team:{at}:{first}", asked, teams[first:][:PAGE]))
    if league.stage is not Stage.OVER:
        controls.append(row(button("End the league", f"league-end:{at}:0", Style.DANGER)))
    heading = text(f"### Manage {shown(league.name)}", status, done and f"✅ {done}")
    return Screen([box(heading, *controls)])


def team_screen(league: League, team: int) -> Screen:
    at, out = f"{league.id}:{team}", team in league.withdrawn
    names = (league.entrants[player or 0].name for player in league.teams[team])
    replacing = (
        picker(USER_MENU, f"league-replace:{at}:{member}", f"Replace {name} for good")
        for member, name in enumerate(names)
    )
    toggle = button("Withdraw", f"league-withdraw:{at}", Style.DANGER)
    if out:
        toggle = button("Reinstate", f"league-withdrawn:{at}:0")
    about = f"**{shown(league.name_of(team))}**{' have withdrawn' * out}."
    said = text(about, "-# A pair keeps its results when a player changes.")
    return Screen([box(said, *replacing, row(toggle, back(league)))])


def created(league: League) -> str:
    if league.kind is Kind.SERIES:
        return "Now schedule its nights in this channel, with `/night start`."
    return "Sign-up is open."
