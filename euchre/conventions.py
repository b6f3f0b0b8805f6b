"""What partners can agree before a game, and how each agreement is explained to a player."""

from enum import StrEnum
from typing import NamedTuple, TypeAlias


class Convention(StrEnum):
    LEAD_TRUMP = "lead-trump"
    NEXT = "next"
    DONATE = "donate"


Conventions: TypeAlias = frozenset[Convention]


def written(conventions: Conventions) -> str:
    return ",".join(sorted(conventions))


def from_written(text: str) -> Conventions:
    return frozenset(Convention(name) for name in text.split(",") if name)


class Explanation(NamedTuple):
    title: str
    #: What to do. It is short enough for the description in a menu.
    rule: str
    #: When exactly, and why.
    detail: str


EXPLANATIONS = {
    Convention.LEAD_TRUMP: Explanation(
        "Lead trump",
        "On the opening lead to partner's call, lead a trump, and a bower first.",
        "It draws the defenders' trumps, and shows the maker where the bowers are. Any other lead "
        "says that you have no trump. The benny counts as a bower.",
    ),
    Convention.NEXT: Explanation(
        "Next",
        "First in round two, do not pass with two trumps of the turned-down colour and a side ace.",
        "The dealer's side turned that colour down, so they probably lack its bowers. Three "
        "trumps, or both bowers, will do without the ace. You may still call a better suit.",
    ),
    Convention.DONATE: Explanation(
        "Donate",
        "First to speak at 9–6 or 9–7, order it up unless you have a sure trump trick.",
        "You need one point, and only a loner would win the game for the dealer's side. A euchre "
        "gives them just 2, and then you deal. A sure trick is the right bower, the left with one "
        "more trump, or the ace with two more: pass with it, and partner knows that you are safe.",
    ),
}
#: People play it, and the coach names it, but it has no fixed holding to agree on.
REVERSE_NEXT = Explanation(
    "Reverse next",
    "As the dealer's partner in round two, lean towards the other colour.",
    "Your partner turned one colour down, and the first seat did not call it either, so your "
    "partner's jacks are more likely to be of the other.",
)
