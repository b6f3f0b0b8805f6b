"""The manual: finding a topic, and what its page says."""

import difflib
import re

from bot.features.learning.views.glossary import BOT_WORDS, GLOSSARY
from bot.features.learning.views.manual_pages import (
    GAMES,
    HOUSE_RULES,
    Page,
    how_to_play,
    ranks_in,
)
from bot.text.words import rules_line
from euchre.options import OPTIONS
from euchre.rules import Rules

IN_FORCE = "rules"
#: Discord's limit, for a menu and for autocomplete.
MOST_CHOICES = 25
#: All of them would not fit in one message.
_FIRST_WORDS = "trick trump bower follow up-card order kitty maker march euchred loner"
_WORDS = [*(GLOSSARY[key] for key in _FIRST_WORDS.split()), HOUSE_RULES["stick_the_dealer"]]
_GLOSSARY = Page(
    "Glossary",
    "\n\n".join([*(f"**{p.title}.** {p.body}" for p in _WORDS), "The menus below have the rest."]),
    "words",
)
_FRONT = {IN_FORCE: Page("The rules in force here", ""), **GAMES, "glossary": _GLOSSARY}
SHELVES = {
    "Games and strategy": _FRONT,
    "House rules": HOUSE_RULES,
    "Words of the game": GLOSSARY,
    "Ratings, nights and the bot": BOT_WORDS,
}
PAGES = _FRONT | GLOSSARY | HOUSE_RULES | BOT_WORDS


def _bare(words: str) -> str:
    return re.sub(r"[\W_]", "", words.casefold())


def find_topics(typed: str) -> list[str]:
    """The topics that someone may mean, likeliest first."""
    wanted = _bare(typed[:100])
    if not wanted:
        return list(PAGES)[:MOST_CHOICES]
    titles = {_bare(page.title): key for key, page in PAGES.items()}
    said = re.compile(rf"\b{re.escape(typed[:100].strip())}\b", re.IGNORECASE)
    found = [
        *(key for title, key in titles.items() if wanted in (title, _bare(key))),
        *(key for key, page in PAGES.items() if said.search(page.title)),
        *(key for key, page in PAGES.items() if said.search(page.also)),
        *(key for title, key in titles.items() if wanted in title),
        *(key for key, page in PAGES.items() if wanted in _bare(page.also)),
        *(titles[title] for title in difflib.get_close_matches(wanted, titles, cutoff=0.7)),
        *(key for key, page in PAGES.items() if said.search(page.body)),
    ]
    return list(dict.fromkeys(found))[:MOST_CHOICES]


def _in_force(rules: Rules, at_table: bool) -> Page:
    changed = [key for key in rules.changes() if key in HOUSE_RULES]
    if rules.copies > 1:  # The double deck is the game itself, which the page describes.
        changed.remove("deck")
    # The ending already tells of the options that are numbers.
    house = [
        f"- **{OPTIONS[key].title}.** {OPTIONS[key].summary}"
        for key in changed
        if not isinstance(OPTIONS[key].values, range)
    ]
    body = f"-# {rules_line(rules)}\n{how_to_play(rules)}"
    if house:
        body += "\n\n**House rules, which come first**\n" + "\n".join(house)
    return Page("The rules at this table" if at_table else "This server's usual rules", body)


def manual_page(topic: str, rules: Rules, *, at_table: bool) -> Page:
    """`rules` are a table's if `at_table`, and otherwise the server's."""
    page = _in_force(rules, at_table) if topic == IN_FORCE else PAGES[topic]
    if topic == "trump":
        return page._replace(body=f"{page.body}\n\n{ranks_in(rules)}")
    if topic in HOUSE_RULES and topic in OPTIONS:
        value = rules[topic] if type(rules[topic]) is int else topic in rules.changes()
        setting = "on" if value is True else value or "off"
        here = f"{'At this table' if at_table else 'In this server, by default'}: **{setting}**"
        return page._replace(body=f"{here}\n{page.body}")
    return page
