"""The kinds of decision, by which puzzles are chosen and mistakes are counted."""

from enum import StrEnum

from euchre.moves import PASS, Move
from euchre.state import Phase
from euchre.views import View

#: An ending has no more cards than this in the hand.
ENDING_CARDS = 3


class Theme(StrEnum):
    ORDERING_UP = "ordering up"
    SECOND_ROUND = "the second round"
    GOING_ALONE = "going alone"
    DISCARD = "the discard"
    OPENING_LEAD = "the opening lead"
    DEFENDING_A_LONER = "defending a loner"
    SCORE = "playing to the score"
    ENDINGS = "endings"
    EARLY_TRICKS = "the early tricks"
    AUCTION = "the auction"


#: What a player is offered. The other two are there so that every mistake has a theme.
THEMES = tuple(theme for theme in Theme if theme not in (Theme.EARLY_TRICKS, Theme.AUCTION))

_BY_PHASE = {
    Phase.ROUND_ONE: Theme.ORDERING_UP,
    Phase.ROUND_TWO: Theme.SECOND_ROUND,
    Phase.TURNED_BENNY: Theme.ORDERING_UP,
    Phase.AUCTION: Theme.AUCTION,
    Phase.NAME_TRUMP: Theme.AUCTION,
    Phase.DISCARD: Theme.DISCARD,
    Phase.MAKE_ROOM: Theme.DISCARD,
    Phase.GIVE: Theme.DISCARD,
    Phase.DEFEND: Theme.DEFENDING_A_LONER,
}


def stage_of(view: View) -> Theme:
    """The theme, as far as it can be told without knowing the answer."""
    board = view.board
    if board.phase is not Phase.PLAY:
        return _BY_PHASE[board.phase]
    if board.alone and not board.is_maker(board.actor):
        return Theme.DEFENDING_A_LONER
    if not board.tricks and not board.trick:
        return Theme.OPENING_LEAD
    return Theme.ENDINGS if len(view.cards) <= ENDING_CARDS else Theme.EARLY_TRICKS


def theme_of(view: View, better: Move, worse: Move, for_the_score: bool) -> Theme:
    if for_the_score:
        return Theme.SCORE
    # Where a pass is best, the fault is in calling at all.
    if better.alone != worse.alone and better != PASS and view.board.phase is not Phase.DEFEND:
        return Theme.GOING_ALONE
    return stage_of(view)
