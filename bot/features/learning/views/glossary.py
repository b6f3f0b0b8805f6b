"""A page for each word that the bot uses: the game's own, and those of playing it here."""

from bot.features.learning.views.manual_pages import Page
from euchre.forms import GAME_TYPES
from euchre.scorebook.ladder import SETTLED_GAMES
from euchre.scorebook.ratings import START


def _named_bids() -> dict[str, Page]:
    pages = {}
    for form in GAME_TYPES.values():
        for bid in form.auction.bids if form.auction else ():
            if not bid.label.isdecimal():
                body = (
                    f"In {form.title}, a bid to take every trick{', alone' * bid.alone}. With "
                    f"{bid.tricks} tricks it scores **{bid.made or bid.tricks}** if made, and "
                    f"costs **{bid.set}** if set."
                )
                body += " The double deck doubles all three." * bid.alone
                pages[bid.label.lower().replace(" ", "-")] = Page(bid.label, body)
    return pages


GLOSSARY = {
    "auction": Page(
        "Auction",
        "How Bid Euchre and Pepper choose trump. A **bid** is the number of tricks that your side "
        "will take. The highest bidder names trump, or no-trump.",
        "bidding bidder bids",
    ),
    "bower": Page(
        "Bower",
        "One of the two top trumps. The **right bower** is the jack of trump. The **left bower** "
        "is the other jack of that colour, and is trump in every way. With spades as trump, {JS} "
        "is the right and {JC} the left: it must follow spades, and cannot follow clubs.",
        "right bower left bower jack",
    ),
    "dealer": Page(
        "Dealer",
        "Speaks last, and takes the up-card if it is ordered up, then puts one card away: the "
        "**discard**. A dealer who may not pass is **stuck**. The deal moves left each hand.",
        "discard stuck",
    ),
    "euchred": Page(
        "Euchred", "Makers who take fewer than three tricks are euchred, and the defenders score."
    ),
    "follow": Page(
        "Follow suit",
        "Play a card of the suit that was led. You must if you can, so your other cards are "
        "greyed out. The left bower follows trump, not its printed suit.",
        "renege revoke",
    ),
    "hand": Page(
        "Hand",
        "Your cards, and also one deal played out. A side is at **game point** when one more point "
        "would win the game.",
        "deal game point",
    ),
    "kitty": Page("Kitty", "The cards left over after the deal. Only the top one is seen."),
    "lead": Page(
        "Lead",
        "Play the first card of a trick. The dealer's left leads first, or the winner of an "
        "auction. After that, whoever won the last trick leads.",
        "leader led",
    ),
    **_named_bids(),
    "loner": Page(
        "Loner",
        "A maker who plays the hand with no partner, or such a hand. It pays extra only for "
        "taking every trick.",
        "going alone go alone sit out",
    ),
    "maker": Page(
        "Maker",
        "The player who chose trump. That side, the makers, must take the most tricks. The "
        "others are the defenders.",
        "defender",
    ),
    "march": Page("March", "Every trick of a hand, taken by the makers.", "sweep"),
    "order": Page(
        "Order up",
        "Accept the up-card's suit as trump. The dealer takes that card and discards one, "
        "whoever ordered it. A dealer who accepts it *picks it up*.",
        "pick up order it up call",
    ),
    "pass": Page(
        "Pass",
        "Decline to make trump. Euchre has two **rounds** of calls: the first for the up-card's "
        "suit, and the second for any other.",
        "round one round two",
    ),
    "set": Page("Set", "In Bid Euchre and Pepper: to fall short of your bid, and lose points."),
    "side": Page(
        "Side suit",
        "Any suit but trump. A **side ace** is its ace. With no card of a suit you are **void** in "
        "it, and may trump when it is led.",
        "side ace void off suit",
    ),
    "team": Page(
        "Partner",
        "The player opposite, whose tricks count with yours. Together you are a **side**: "
        "**Us**, against **Them**.",
        "us them team",
    ),
    "thrown": Page(
        "Thrown in", "Nobody would make trump. Nothing is scored, and the deal moves on."
    ),
    "trick": Page("Trick", "One card from each player. Whoever wins it leads to the next."),
    "trump": Page(
        "Trump",
        "The suit that beats all others for one hand. Its top cards are the bowers.",
        "order ranks",
    ),
    "up-card": Page(
        "Up-card",
        "The kitty's top card, which offers its suit as trump. If all pass it is *turned down*, "
        "and that suit cannot be named.",
        "turned down",
    ),
}

BOT_WORDS = {
    "rating": Page(
        "Rating",
        f"A measure of strength. Everyone starts at {START.mu:.0f}. It rises with a win and falls "
        "with a loss, by more when the result was a surprise. It is **provisional**, marked ?, "
        f"for the first {SETTLED_GAMES} games. Your **peak** is the highest that it has been.",
        "provisional peak elo rank leaderboard",
    ),
    "rated": Page(
        "Rated and unrated",
        "A rated game moves ratings. Practice, a very short game and a win with a hint are "
        "unrated. A **void game** has been struck from the standings by a manager.",
        "void game",
    ),
    "season": Page(
        "Season",
        "A stretch of time with standings of its own, in which everybody starts level. It ends "
        "with a **podium** of the top three.",
        "podium standings",
    ),
    "statistics": Page(
        "Statistics",
        "In `/stats`, a **streak** is wins (W) or losses (L) in a row. Your **nemesis** is the "
        "person whom you have done worst against. Euchres are **given** as a defender, and "
        "**suffered** as a maker.",
        "stats streak nemesis given suffered",
    ),
    "host": Page(
        "Host",
        "Whoever opened the table. In the **lobby**, before the first deal, they choose the rules "
        "and press Start. A **rematch** opens a lobby with the same rules and seats.",
        "lobby rematch table",
    ),
    "computers": Page(
        "Computer players",
        "They fill the empty seats, and see no card that you could not see in their place. From "
        "weakest to strongest, the levels are **beginner**, **club** and **expert**.",
        "club expert level",
    ),
    "timer": Page(
        "Timer",
        "When your time runs out, a move is made for you. If that keeps happening you are "
        "**away**, and a computer plays your seat until you come back.",
        "away timeout",
    ),
    "concede": Page(
        "Ending a game early",
        "To **concede** is to give the game to the other side. A game that is **called off** "
        "counts for nobody. One that is **abandoned** counts only against those who left: to "
        "leave a game under way is to **forfeit** it.",
        "conceded called off call off abandoned forfeit leave",
    ),
    "hint": Page(
        "Hint",
        "The coach's choice of move, from your cards alone. **Expected points** are what a move "
        "gains in this hand, on average, over the ways that the unseen cards could lie.",
        "coach expected points",
    ),
    "review": Page(
        "Review",
        "The coach's look at a finished game. A **mistake** is a move that was clearly worse than "
        "the best, and **accuracy** is the share of your decisions that were not mistakes. A "
        "**replay** steps through the game with every card showing.",
        "accuracy mistake replay",
    ),
    "practice": Page(
        "Practice",
        "A short unrated game with every hand face up, in which you may **take back** a move.",
        "take back open hands",
    ),
    "daily": Page(
        "Daily deal",
        "Four hands, the same for everyone in the server, with one attempt a day. `/euchre daily` "
        "deals them.",
    ),
    "night": Page(
        "Night",
        "A tournament in one sitting, of several rounds. Partners change each round in a "
        "**progressive** night, and stay in a **teams** night. A **bye** is a round off. Before a "
        "scheduled night you **check in**, to say that you are there.",
        "progressive teams bye tournament check in check-in",
    ),
    "duplicate": Page(
        "Duplicate",
        "Every table plays the same deals, so luck counts for less. In **duplicate pairs** you "
        "keep your partner. **Matchpoints** compare you with those who held your cards: you earn "
        "them for each one whom you outscore, and half as many for a tie.",
        "duplicate pairs matchpoints",
    ),
    "knockout": Page(
        "Knockout",
        "Losers drop out, until one pair is left in the **bracket**. A pair's **seed** is its rank "
        "at the start: the best seeds meet last, and get any byes.",
        "bracket seed seeded",
    ),
    "league": Page(
        "League",
        "A competition over weeks. Each **fixture** is a match between two pairs, and the top "
        "places go on to the **play-offs**. A **substitute** plays for someone who cannot. In a "
        "**series**, each person's best nights count.",
        "fixture play-offs substitute series",
    ),
}
