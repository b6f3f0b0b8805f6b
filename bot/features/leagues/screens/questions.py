"""What is asked before a change to a league that is hard to take back.

`changes` are what would follow from it, in sentences with no markup.
"""

from collections.abc import Sequence
from enum import StrEnum

from bot.chat.widgets.parts import Part, Screen, Style, button
from bot.features.leagues.model import League
from bot.features.leagues.screens import manage
from bot.features.leagues.screens.board import OWN_PAGE
from bot.features.leagues.screens.fixture import game_name, side_names
from bot.gathering.screens.asking import confirm
from bot.gathering.screens.words import shown
from bot.text.words import score_words
from euchre.scorebook.in_person import doubt_about_score

Score = tuple[int, int]


class Drastic(StrEnum):
    FIRST_FORFEITS = "forfeit-0"
    SECOND_FORFEITS = "forfeit-1"
    CALL_OFF = "call-off"


def _back(league: League, index: int) -> Part:
    return button("Back", f"league-fixture:{league.id}:{index}")


def _about(
    league: League, index: int, score: Score, effect: str, yes: Part, changes: Sequence[str]
) -> Screen:
    first, second = map(shown, side_names(league, league.fixtures[index]))
    warnings = [*filter(None, [doubt_about_score(league.rules, score)]), *changes]
    question = f"**{first} {score_words(score)} {second}?** {effect}"
    return confirm(question, warnings, yes, _back(league, index))


def _next_game(league: League, index: int, score: Score) -> str:
    return f"{league.id}:{index}:{len(league.fixtures[index].match.legs)}:{score[0]}:{score[1]}"


def report(league: League, index: int, score: Score) -> Screen | None:
    """A player's score is questioned only if the rules could not produce it."""
    if score[0] == score[1] or not doubt_about_score(league.rules, score):
        return None
    yes = button("Report it", f"league-report:{_next_game(league, index, score)}", Style.PRIMARY)
    return _about(league, index, score, "", yes, ())


def enter(league: League, index: int, score: Score, changes: Sequence[str]) -> Screen:
    one, effect = league.fixtures[index], "It is recorded as a game played in person, and rated."
    if one.match.counted:
        effect = (
            f"This adds {game_name(one, len(one.match.legs))}, which is rated. "
            "To change an earlier game, go **Back** and correct it."
        )
    yes = button("Enter it", f"league-enter:{_next_game(league, index, score)}", Style.DANGER)
    return _about(league, index, score, effect, yes, changes)


def correct(league: League, index: int, game: int, score: Score, changes: Sequence[str]) -> Screen:
    one = league.fixtures[index]
    was = score_words(one.match.legs[game].score)
    effect = (
        f"This corrects {game_name(one, game)}, which is {was}. "
        "Ratings follow, and its players are told."
    )
    about = league.id, index, game, *score, was
    yes = button("Enter it", f"league-fixed:{':'.join(map(str, about))}", Style.DANGER)
    return _about(league, index, score, effect, yes, changes)


def drastic(league: League, index: int, what: Drastic, changes: Sequence[str]) -> Screen:
    name = side_names(league, league.fixtures[index])[what is Drastic.SECOND_FORFEITS]
    label, question = "Forfeit", f"**Do {shown(name)} forfeit?** Their opponents win this fixture."
    if what is Drastic.CALL_OFF:
        label = "Call it off"
        question = "**Call off this game?** It counts for nobody, and can be played again."
    yes = button(label, f"league-do:{league.id}:{index}:{what}", Style.DANGER)
    return confirm(question, changes, yes, _back(league, index))


def withdraw(league: League, team: int, changes: Sequence[str]) -> Screen:
    question = (
        f"**Withdraw {shown(league.name_of(team))} from the league?** "
        "Results so far stand, and every other fixture is forfeited."
    )
    yes = button("Withdraw", f"league-withdrawn:{league.id}:{team}:1", Style.DANGER)
    no = button("Back", f"league-fixtures:{league.id}:{OWN_PAGE}")
    return confirm(question, changes, yes, no)


def end(league: League) -> Screen:
    question = (
        "**End the league?** Nothing more is played, and the results so far decide the podium."
    )
    yes = button("End the league", f"league-end:{league.id}:1", Style.DANGER)
    return confirm(question, (), yes, manage.back(league))
