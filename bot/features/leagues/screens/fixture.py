"""One fixture: its card, what its players can change, and the pings in its thread."""

from collections.abc import Iterator

import discord

from bot.chat.widgets import forms, parts
from bot.chat.widgets.parts import Part, Screen, Style, box, button, row, text
from bot.chat.widgets.phrases import SIDE_MARKS
from bot.features.leagues.model import Fixture, League
from bot.features.leagues.rules.fixtures import READY_SECONDS
from bot.gathering.model import Stage
from bot.gathering.screens.bracket import match_line
from bot.gathering.screens.words import best_of, moment, ping, shown, thread_url
from bot.results.proposals import Proposal
from bot.text.words import listed, rules_line, score_words

_NEEDS_SUBSTITUTE = "A player has gone, so this fixture needs a substitute. **More** chooses one."

#: Seconds given back. The card shows any less.
WORTH_A_PING = 15 * 60


def team_names(league: League) -> dict[int, str]:
    return {team: league.name_of(team) for team in range(len(league.teams))}


def side_names(league: League, one: Fixture) -> list[str]:
    return [league.name_of(team or 0) for team in one.match.sides]


def fixture_line(league: League, one: Fixture) -> str:
    names = {team or 0: league.name_of(team or 0) for team in one.match.sides}
    line = match_line(league.result(one), names)
    return f"{line} · playing now" if one.playing else line


def _ready_button(league: League, index: int) -> Part:
    return button("Ready", f"league-ready:{league.id}:{index}:1", Style.GOOD)


def _more_button(league: League, index: int) -> Part:
    return button("More", f"league-fixture:{league.id}:{index}")


def _side(league: League, one: Fixture, side: int) -> str:
    ready, standing_in = dict(one.ready), dict(one.substitutes)
    people = (
        "✅ " * (seat in ready) + shown(entrant.name) + " (sub)" * (seat in standing_in)
        for seat, entrant in enumerate(league.seated(one))
        if seat % 2 == side
    )
    name = league.team_names[one.match.sides[side] or 0]
    return f"{SIDE_MARKS[side]} {f'**{shown(name)}**: ' * bool(name)}{' & '.join(people)}"


def _asked(league: League, one: Fixture, proposal: Proposal) -> str:
    names = list(map(shown, side_names(league, one)))
    if proposal.score is None:
        return f"{names[proposal.side]} ask for another week."
    score = f"{names[0]} **{score_words(proposal.score)}** {names[1]}"
    if proposal.disputed:
        return (
            f"{names[1 - proposal.side]} dispute {score}, so it does not count. "
            "Either pair can report again under **More**, or the organiser can enter the score."
        )
    game = f"game {len(one.match.counted) + 1}" if one.match.best_of > 1 else "a game"
    return f"{names[proposal.side]} report {game} in person: {score}."


def _answers(league: League, index: int, proposal: Proposal | None) -> list[Part]:
    if proposal is None or proposal.disputed:
        return []
    a, b = proposal.score or (0, 0)
    asked = f"{league.id}:{index}:{proposal.side}:{a}:{b}"
    agree = button("Agree", f"league-agree:{asked}", Style.PRIMARY)
    return [agree, button("Dispute", f"league-dispute:{asked}")] if proposal.score else [agree]


def game_name(one: Fixture, game: int) -> str:
    """Void games are not numbered."""
    number = 1 + sum(not leg.void for leg in one.match.legs[:game])
    return "the score" if one.match.best_of == 1 and number == 1 else f"game {number}"


def _vacant(league: League, one: Fixture) -> list[int]:
    """The seats of those who have deleted their data."""
    return [seat for seat, entrant in enumerate(league.seated(one)) if entrant.erased]


def _game_line(one: Fixture, game: int) -> str:
    leg = one.match.legs[game]
    name = "void" if leg.void else game_name(one, game).removeprefix("the ")
    number = f"#{leg.game_id}" if leg.game_id else "in person"
    return f"{name}: {score_words(leg.score)} ({number}{', corrected' * leg.corrected})"


def _state(league: League, one: Fixture) -> list[str | None]:
    games = [_game_line(one, game) for game in range(len(one.match.legs))][-6:]
    record = f"-# {' · '.join(games)}" if games else None
    if one.playing:
        return ["**The game is on.** Press **My hand** on the table.", record]
    if league.result(one).settled:
        return [fixture_line(league, one), record]
    if not one.open:
        coming = one.week is not None and not (league.seeds or league.ended_at)
        said = f"Opens {moment(one.opens_at)}." if coming else "This fixture has no result."
        return [said, record]
    until = min((until for _, until in one.ready), default=None)
    vacant = _vacant(league, one)
    settled = {*dict(one.ready), *vacant}
    waiting = [shown(e.name) for n, e in enumerate(league.seated(one)) if n not in settled]
    return [
        fixture_line(league, one) if one.match.counted else None,
        f"Play by {moment(one.due_at)}. It starts when all four press **Ready**.",
        f"⚠️ {_NEEDS_SUBSTITUTE}" if vacant else None,
        f"Waiting for **{listed(waiting)}**." if one.ready and waiting else None,
        f"-# The first ✅ lapses <t:{int(until)}:R>." if until else None,
        one.proposal and f"📝 {_asked(league, one, one.proposal)}",
        record,
    ]


def _summary(league: League, one: Fixture) -> list[Part]:
    length = f"{best_of(one.match.best_of)} · " * (one.match.best_of > 1)
    heading = f"### {league.title_of(one)} · {shown(league.name)}"
    sides = (_side(league, one, side) for side in (0, 1))
    about = f"-# {length}{rules_line(league.rules)}"
    return [text(heading, *sides, about), text(*_state(league, one))]


def card_screen(league: League, index: int) -> Screen:
    one, at = league.fixtures[index], f"{league.id}:{index}"
    buttons = row(
        _ready_button(league, index),
        button("Not ready", f"league-ready:{at}:0") if one.ready else None,
        *_answers(league, index, one.proposal),
        _more_button(league, index),
    )
    waiting = one.open and not one.playing
    colour = parts.GOLD if waiting else parts.GREEN if one.playing else parts.GREY
    return Screen([box(*_summary(league, one), buttons if waiting else None, colour=colour)])


def options_screen(
    league: League, index: int, user_id: int, organiser: bool, done: str | None = None
) -> Screen:
    """A player speaks for their own pair, and an organiser for either."""
    one, at = league.fixtures[index], f"{league.id}:{index}"
    own, is_on = league.side_of(one, user_id), league.stage is Stage.PLAYING
    to_play = is_on and not league.result(one).settled
    sides = (0, 1) if organiser else () if own is None else (own,)
    names = side_names(league, one)
    here = []
    if own is not None and one.open and not one.playing:
        here.append(_ready_button(league, index))
    if own is not None and one.table_id:
        here.append(button("My hand", f"hand:{one.table_id}", Style.PRIMARY))
    if one.thread_id:
        here.append(parts.link("Go to the thread", thread_url(league, one.thread_id)))
    if one.playing and organiser:
        here.append(button("Call off the game", f"league-ask:{at}:call-off", Style.DANGER))
    controls: list[Part | None] = []
    if sides and not (one.playing or one.match.played_out) and (one.open or organiser):
        enter = button("Enter a score", f"league-score:{at}")
        controls.append(row(enter, button("Postpone", f"league-postpone:{at}") if is_on else None))
    if organiser:
        corrections = [
            button(f"Correct {game_name(one, game)}", f"league-fix:{at}:{game}")
            for game, leg in enumerate(one.match.legs)
            if not leg.void
        ]
        controls.append(row(*corrections[-5:]))
    if sides and to_play and not one.playing:
        seated = league.seated(one)
        for seat in (seat for side in sides for seat in (side, side + 2)):
            asked = f"A substitute for {seated[seat].name}"
            controls.append(parts.picker(parts.USER_MENU, f"league-sub:{at}:{seat}", asked))
        forfeits = (
            button(f"{names[side][:40]} forfeit", f"league-ask:{at}:forfeit-{side}", Style.DANGER)
            for side in sides
        )
        controls.append(row(*forfeits))
    notes = [f"✅ {done}"] * bool(done)
    if controls and not organiser:
        notes.append("-# A score or a postponement needs the other pair to agree.")
    said = text(*notes) if notes else None
    return Screen([box(*_summary(league, one), said, row(*here), *controls)])


def score_form(league: League, index: int, game: int | None = None) -> discord.ui.Modal:
    """For another game, or to correct the one at that place."""
    one, at = league.fixtures[index], f"{league.id}:{index}"
    title, custom_id = game_name(one, len(one.match.legs)), f"league-scored:{at}"
    old: list[str | None] = [None, None]
    if game is not None and game < len(one.match.legs):
        title, custom_id = f"correct {game_name(one, game)}", f"league-fixing:{at}:{game}"
        old = [str(points) for points in one.match.legs[game].score]
    fields = {
        f"side{side}": (f"{name[:34]}: points", old[side])
        for side, name in enumerate(side_names(league, one))
    }
    return forms.form(f"{league.title_of(one)}: {title}", custom_id, fields)


def _users(league: League, one: Fixture, seats: list[int] | None = None) -> list[int]:
    people = enumerate(league.seated(one))
    return [e.user_id for seat, e in people if not e.erased and (seats is None or seat in seats)]


def _side_and_organiser(league: League, one: Fixture, side: int) -> list[int]:
    called = [*_users(league, one, [side, side + 2]), league.organiser_id]
    return list(dict.fromkeys(filter(None, called)))


def _if_unplayed(one: Fixture) -> str:
    otherwise = "the better seed goes through" if one.week is None else "it is a loss for both"
    return f"-# If only one pair has been ready together by then, they win. Otherwise {otherwise}."


def news(old: League, new: League, index: int) -> Iterator[Screen]:
    """The pings in a fixture's thread that a change calls for."""
    was, one = old.fixtures[index], new.fixtures[index]
    everyone, ready, due = _users(new, one), _ready_button(new, index), moment(one.due_at)
    vacant, more = _vacant(new, one), _more_button(new, index)
    known = _vacant(old, was) if was.called else []
    if one.open and one.called and {*vacant} - {*known}:
        partners = _users(new, one, [seat ^ 2 for seat in vacant])
        yield ping(partners or [*filter(None, [new.organiser_id])], _NEEDS_SUBSTITUTE, more)
    if one.called and not was.called:
        yield ping(everyone, f"Your fixture is open. Agree a time here, and play by {due}.")
    elif one.playing and not was.playing:
        yield ping(everyone, "All four are ready, so the game is starting. Press **My hand**.")
    elif one.reminded and not was.reminded:
        yield ping(everyone, f"This fixture must be played by {due}.\n{_if_unplayed(one)}", ready)
    elif was.open and not one.open and not was.playing:
        how = new.result(one).settled and fixture_line(new, one)
        yield ping(everyone, f"This fixture is over. {how or 'It is no longer to be played.'}")
    elif not one.open or was.playing:
        return
    elif one.proposal and one.proposal.disputed and one.proposal != was.proposal:
        called = _side_and_organiser(new, one, one.proposal.side)
        yield ping(called, _asked(new, one, one.proposal), more)
    elif (report := one.last_call) and not was.last_call:
        said = f"{_asked(new, one, report)} Unless it is disputed by {due}, I go by it."
        called = _side_and_organiser(new, one, 1 - report.side)
        yield ping(called, said, *_answers(new, index, report))
    elif one.proposal and one.proposal != was.proposal:
        others = _users(new, one, [1 - one.proposal.side, 3 - one.proposal.side])
        yield ping(others, _asked(new, one, one.proposal), *_answers(new, index, one.proposal))
    elif one.given_back > was.given_back:
        if one.given_back - was.given_back >= WORTH_A_PING:
            said = f"I was offline, so you have that time back: play by {due}."
            yield ping(everyone, said, ready)
    elif one.due_at > was.due_at:
        yield ping(everyone, f"Postponed: play by {due}.")
    elif joined := [user for user in everyone if user not in _users(old, was)]:
        yield ping(joined, f"You are playing in this fixture, which is due by {due}.", ready)
    elif one.nudged_at > was.nudged_at:
        first = [shown(new.seated(one)[seat].name) for seat, _ in one.ready]
        waiting = _users(new, one, [seat for seat in range(4) if seat not in dict(one.ready)])
        said = f"{listed(first)} is ready to play, for the next {READY_SECONDS // 60} minutes."
        yield ping(waiting, said, ready)


def ready_screen(one: Fixture, ready: bool) -> Screen:
    said = f"You are ready for {READY_SECONDS // 60} minutes. I will ping you when all four are."
    if one.playing:
        said = f"That makes four. Press **My hand** in <#{one.thread_id}>."
    return parts.notice(said if ready else "You are not ready.")
