"""Every house rule: its key, its values, what it needs, and how to say it.

To add one: a line here, a field on `Rules`, and its effect in one of `phases/`.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from euchre.cards import DOUBLE_DECK
from euchre.forms import GAME_TYPES, TABLE_SIZES

Value: TypeAlias = bool | int | str
Needs: TypeAlias = Mapping[str, tuple[Value, ...]]


@dataclass(frozen=True, slots=True)
class Option:
    key: str
    title: str
    #: One sentence of at most 100 characters, so that it fits a menu.
    summary: str
    values: Collection[Value] = (False, True)
    #: The values that a menu offers, where that is not all of them.
    offered: tuple[Value, ...] = ()
    #: When this option is off its default, each option named here must have one of these values.
    needs: Needs = field(default_factory=dict)
    #: Further needs, each of which holds only while some option has some value.
    needs_when: Mapping[tuple[str, Value], Needs] = field(default_factory=dict)


_EUCHRE: dict[str, tuple[Value, ...]] = {"game": ("euchre",)}

OPTIONS = {
    option.key: option
    for option in (
        Option("game", "Game", "Euchre, Bid Euchre or Pepper.", tuple(GAME_TYPES)),
        Option(
            "players",
            "Players",
            "Two head to head, three cutthroat, four in pairs, or six in two teams of three.",
            tuple(TABLE_SIZES),
            needs=_EUCHRE,
        ),
        Option("target", "Target", "The score that wins.", range(1, 100), (5, 7, 10, 11, 15)),
        Option(
            "hands",
            "Fixed hands",
            "The game lasts this many scored hands. The higher score wins, and it may be a tie.",
            range(100),
            (0, 4, 8, 12),
            needs={"mercy": (0,), "win_by_two": (False,)},
        ),
        Option("mercy", "Mercy", "The game also ends at a lead this large.", range(100), (0, 8)),
        Option(
            "deck",
            "Deck",
            "32 cards add the 8s and 7s to Euchre. 48 give Bid Euchre two of every card.",
            (24, 32, DOUBLE_DECK),
            (24, 32),
            needs={"game": ("euchre", "bid")},
            needs_when={("deck", 32): _EUCHRE, ("deck", DOUBLE_DECK): {"game": ("bid",)}},
        ),
        Option(
            "win_by_two",
            "Win by two",
            "The winner needs the target and a lead of 2.",
            needs=_EUCHRE,
        ),
        Option(
            "stick_the_dealer",
            "Stick the dealer",
            "The dealer may not pass in round two.",
            needs=_EUCHRE,
        ),
        Option(
            "benny",
            "Benny",
            "A joker is the highest trump. A dealer who turns it up names trump unseen.",
            needs=_EUCHRE | {"no_trump": (False,)},
        ),
        Option(
            "no_trump",
            "No-trump",
            "Round two allows no-trump: no bowers, and aces are high.",
            needs=_EUCHRE,
        ),
        Option(
            "natural_trump",
            "Natural trump",
            "To call a suit you must hold a card printed with it.",
            needs=_EUCHRE,
        ),
        Option(
            "canadian_loner",
            "Canadian loner",
            "The dealer's partner may order up only by going alone.",
            needs=_EUCHRE | {"players": (4,)},
        ),
        Option(
            "defend_alone",
            "Defend alone",
            "One defender may face a loner alone. A euchre then scores 4.",
            needs=_EUCHRE | {"players": (4,)},
        ),
        Option(
            "loner_lead",
            "Loner's left leads",
            "Against a loner, the player to the loner's left leads first.",
            ("dealer", "loner"),
            needs=_EUCHRE | {"players": (4, 6)},
        ),
        Option(
            "farmers_hand",
            "Farmer's hand",
            "Five cards of 10 or lower may ask for a redeal.",
            needs=_EUCHRE,
        ),
        Option(
            "ace_no_face",
            "Ace, no face",
            "One ace and four cards of 10 or lower may ask for a redeal.",
            needs=_EUCHRE,
        ),
        Option(
            "going_under",
            "Going under",
            "Show three cards of 10 or lower, and swap them for the three under the up-card.",
            needs=_EUCHRE | {"players": (2, 3, 4)},
        ),
        Option(
            "partners_best",
            "Call for best",
            "A loner discards a card, and their partner gives them one face down.",
            needs=_EUCHRE | {"players": (4,)},
        ),
        Option(
            "alone_must_take_five",
            "Alone must take five",
            "A loner who takes fewer than five tricks is euchred.",
            needs=_EUCHRE | {"players": (4, 6)},
        ),
        Option(
            "super_euchre",
            "Super euchre",
            "A euchre scores 4 when the makers take no trick.",
            needs=_EUCHRE,
        ),
        Option(
            "low_no_trump",
            "Low no-trump",
            "No-trump may also be called low: the lowest card of the suit led wins.",
            needs_when={("game", "euchre"): {"no_trump": (True,)}},
        ),
    )
}

PRESETS: dict[str, dict[str, Value]] = {
    "Standard": {},
    "Beginner": {"target": 5},
    "Michigan": {"stick_the_dealer": True},
    "Ontario": {"stick_the_dealer": True, "canadian_loner": True},
    "British": {"benny": True, "target": 11, "defend_alone": True},
    "Tournament": {"stick_the_dealer": True, "hands": 8},
}
