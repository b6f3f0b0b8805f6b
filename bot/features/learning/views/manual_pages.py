"""What the manual says. Scores come from the engine's data, so they cannot drift from play."""

from typing import NamedTuple

from bot.art.trump_order import ranked
from bot.features.learning.views.scoring import TWINS, ending_line, scoring_lines
from bot.text.words import listed
from euchre.cards import DOUBLE_DECK, Suit
from euchre.conventions import EXPLANATIONS, REVERSE_NEXT
from euchre.forms import GAME_TYPES
from euchre.options import OPTIONS, PRESETS
from euchre.rules import Rules


class Page(NamedTuple):
    title: str
    #: `{JH}` stands for a card.
    body: str
    #: Other words that should find it.
    also: str = ""


_TRICKS = (
    "**Tricks.** Follow the suit led if you can; if not, play anything. The highest trump wins, "
    "or else the highest card of the suit led. The winner leads next."
)
_SEATING = {
    2: "Two play head to head, and nobody goes alone.",
    3: "Three play, each for themselves. In every hand the other two team up against whoever "
    "made trump.",
    4: "Four play in two teams, with partners opposite.",
    6: "Six play in two teams of three, in alternate seats. A loner leaves out both partners.",
}


def ranks_in(rules: Rules) -> str:
    def order(suit: Suit) -> str:
        return " ".join(f"{{{card}}}" for card in dict.fromkeys(ranked(rules, suit, "H")))

    top = "benny is highest, then the jack of trump" if rules.benny else "jack of trump is highest"
    return (
        f"**Ranks.** The {top}, then the other jack of its colour, which counts as trump too. "
        f"With hearts as trump:\n{order('H')}\nOther suits run down from the ace:\n{order('S')}"
    )


def _making_trump(rules: Rules) -> str:
    if (auction := rules.auction) is None:
        all_pass = (
            "The dealer must." if rules.stick_the_dealer else "If all pass, the deal moves on."
        )
        alone = " The maker may go alone, without a partner." * rules.allows_loners
        return (
            "**Trump.** One card is turned up. From the dealer's left, each passes or orders it "
            "up: its suit is then trump, and the dealer takes it and discards. If nobody does, "
            f"each may name another suit. {all_pass}{alone} The dealer's left leads."
        )
    if auction.once_round:
        turns = "Each speaks once, and the dealer must bid if nobody has."
    else:
        turns = (
            "Bidding goes round until three pass after a bid, and you may bid after passing. "
            "If all four pass at the start, the deal moves on."
        )
    bids = ", ".join(bid.label.lower() for bid in auction.bids)
    plain = "no-trump, high or low" if rules.low_no_trump else "no-trump"
    return (
        "**The auction.** From the dealer's left, pass or bid the tricks that your side will "
        f"take, above the last bid: {bids}. {turns} The winner names a suit or {plain}, and leads."
    )


def how_to_play(rules: Rules) -> str:
    deal = f"Each gets {rules.hand_size} of the {len(rules.pack)} cards."
    if rules.copies > 1:
        deal += f" Every card is in the pack twice. {TWINS}"
    scoring = "\n".join(["**Scoring**", *scoring_lines(rules), "", ending_line(rules)])
    return "\n\n".join(
        (
            f"{_SEATING[rules.players]} {deal}",
            _making_trump(rules),
            ranks_in(rules),
            _TRICKS,
            scoring,
        )
    )


_STRATEGY = """**Calling**
- Two bowers and any third trump are almost sure of three tricks.
- So, usually, are a few high trumps with an ace in another suit. A low trump or two are not.
- The dealer gets the up-card. Be bolder if that is your side, and warier if it is not.
- Go alone on both bowers with more trump, or when only 4 points will save the game.

**Playing**
- As makers with good trump, lead it first to draw theirs. Then cash your aces.
- On defence, lead an ace of another suit, not a small trump.
- If your partner is winning the trick, save your trump.
- When you cannot win, throw from your shortest suit, so that you can trump it later.
- There are seven trumps. Count them as they fall.
- **The left bower is trump.** Forgetting that is the commonest mistake.

-# In a real game, keep your cards and your advice to yourself."""

_CONVENTIONS = "\n\n".join(
    [
        "Agreements between partners. Choose any of the first three under **Your preferences**, "
        "in `/euchre help`. A club or expert partner then keeps them every time, and expects you "
        "to. They are off in the daily deal and in duplicate.",
        *(
            f"**{one.title}.** {one.rule} {one.detail}"
            for one in (*EXPLANATIONS.values(), REVERSE_NEXT)
        ),
    ]
)

GAMES = {
    **{
        key: Page(f"How to play {kind.title}", how_to_play(Rules.of({"game": key})), "scoring")
        for key, kind in GAME_TYPES.items()
    },
    "double": Page(
        "Double-deck Bid Euchre",
        how_to_play(Rules.of({"game": "bid", "deck": DOUBLE_DECK})),
        "48 cards",
    ),
    "two": Page("Two players", how_to_play(Rules.of({"players": 2})), "2 players"),
    "three": Page("Three players (cutthroat)", how_to_play(Rules.of({"players": 3})), "3 players"),
    "six": Page("Six players", how_to_play(Rules.of({"players": 6})), "6 players"),
    "strategy": Page("Strategy", _STRATEGY, "tips advice"),
    "conventions": Page(
        "Conventions", _CONVENTIONS, "lead trump, reverse next, donate, donation, agreement"
    ),
}

#: What an option's summary leaves out.
_FINE_PRINT = {
    "target": "If the top scores are level, play goes on.",
    "hands": "Thrown-in hands and redeals are not counted, and the target plays no part.",
    "mercy": "The lead is measured over the next best side.",
    "deck": "With 32, hands are still five cards, and six players always use them. With 48, hands "
    "are twelve cards: the host picks Double-deck Bid Euchre as the game.",
    "stick_the_dealer": "If all the others pass twice, the dealer has to name trump.",
    "benny": "{B} belongs to the trump suit, above the right bower. If it is the up-card there are "
    "no calls. The dealer names trump, then looks, takes it, discards, and may go alone.",
    "no_trump": "Every jack stays in its own suit, below the queen. Scoring is as usual.",
    "natural_trump": "The left bower and the up-card are not enough. A stuck dealer, and one who "
    "turns the benny, may name any suit.",
    "canadian_loner": "In round two they may call as usual.",
    "defend_alone": "Each defender is asked in turn, and the first to accept plays without a "
    "partner.",
    "loner_lead": "Without this rule, the dealer's left leads as usual.",
    "farmers_hand": "Ask on your turn in round one. The same dealer deals again.",
    "ace_no_face": "Ask on your turn in round one. The same dealer deals again.",
    "going_under": "Do it on your turn in round one, then pass or call. Only one player a deal "
    "may, and they cannot then ask for a redeal.",
    "partners_best": "It comes after any pick-up, and before the defenders are asked. The loner "
    "discards without seeing the card, and only those two ever see it. A dealer who sits out may "
    "give the up-card.",
    "alone_must_take_five": "Three or four tricks alone score nothing, and the defenders get 2.",
    "super_euchre": "Any other euchre scores as usual.",
    "low_no_trump": "There are no bowers, and an ace is the worst card. In Euchre it needs the "
    "No-trump rule too.",
}


def _house_rule(key: str) -> Page:
    option, limits = OPTIONS[key], []
    for other, values in option.needs.items():
        if other == "game":
            limits.append(f"Only in {listed([GAME_TYPES[str(game)].title for game in values])}.")
        elif other == "players":
            limits.append(f"For {' or '.join(map(str, values))} players.")
        else:
            limits.append(f"Not with {OPTIONS[other].title}.")
    said = f"{option.summary} {_FINE_PRINT.get(key, '')}"
    how = "The host sets it under **Rules** in the lobby."
    return Page(option.title, f"{said}\n-# {' '.join([*limits, how])}", "house rule")


def _presets() -> Page:
    lines = []
    for name, options in PRESETS.items():
        said = (
            OPTIONS[key].title.lower() + f" {value}" * (value is not True)
            for key, value in options.items()
        )
        lines.append(f"- **{name}:** {', '.join(said) or 'no house rules'}")
    return Page(
        "Presets",
        "\n".join([*lines, "\nPick one with `/euchre start preset:`."]),
        " ".join(PRESETS),
    )


HOUSE_RULES = {
    **{key: _house_rule(key) for key in OPTIONS if key not in ("game", "players")},
    "presets": _presets(),
}
