"""What a hand scores, and what ends the game."""

from bot.text.words import count
from euchre.forms import Auction
from euchre.rules import Rules
from euchre.scoring import (
    EUCHRE_POINTS,
    LONE_DEFENCE_POINTS,
    MADE_POINTS,
    SUPER_EUCHRE_POINTS,
    TRICKS_TO_MAKE,
)

TWINS = "Of two identical cards, the one played first is the higher."


def scoring_lines(rules: Rules) -> list[str]:
    lines = _bid_scoring(rules.auction) if rules.auction else _call_scoring(rules)
    return [f"- {line}" for line in lines]


def _call_scoring(rules: Rules) -> list[str]:
    size, every = rules.size, rules.hand_size
    makers = "Makers take" if rules.partners(0) else "The maker takes"
    whom = {2: "the other player", 3: "each defender"}.get(rules.players, "the defenders")
    lines = [
        f"{makers} {TRICKS_TO_MAKE} or {every - 1} tricks: **{MADE_POINTS}**",
        f"All {every}, a march: **{size.march}**",
        size.lone_march and f"All {every} alone: **{size.lone_march}**",
        f"Fewer than {TRICKS_TO_MAKE}, euchred: **{EUCHRE_POINTS}** to {whom}",
        rules.alone_must_take_five and f"Alone, fewer than {every} is euchred too",
        rules.super_euchre and f"Euchred without a trick: **{SUPER_EUCHRE_POINTS}**",
        rules.defend_alone and f"Euchred by a lone defender: **{LONE_DEFENCE_POINTS}**",
    ]
    return [line for line in lines if isinstance(line, str)]


def _bid_scoring(auction: Auction) -> list[str]:
    ordinary = [bid for bid in auction.bids if bid.made is None]
    costs = {bid.set for bid in ordinary}
    return [
        "Bid made: **1** for each trick taken",
        f"Bid set: **minus {costs.pop() if len(costs) == 1 else 'the bid'}**",
        *(
            f"{bid.label}, all {bid.tricks} tricks{' alone' * bid.alone}: "
            f"**+{bid.made}** or **-{bid.set}**"
            for bid in auction.bids
            if bid.made
        ),
        "Defenders: always **1** for each trick",
    ]


def ending_line(rules: Rules) -> str:
    """What ends the game."""
    if rules.hands:
        return (
            f"The higher score after **{count(rules.hands, 'scored hand')}** wins, or it is a tie."
        )
    said = f"First to **{rules.target}** wins{', with a lead of 2' * rules.win_by_two}."
    if rules.mercy:
        said += f" So does a lead of {rules.mercy}."
    if rules.auction:
        both = (
            "bidders who made their bid win" if rules.auction.bidders_go_out else "the higher wins"
        )
        said += f" If both sides get there, {both}. Falling behind to -{rules.target} loses."
    return said
