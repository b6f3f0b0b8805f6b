"""What nights and leagues say alike."""

from collections.abc import Sequence
from dataclasses import replace

from bot.chat.delivery.threads import NAME_REFUSED
from bot.chat.widgets.parts import Part, Screen, rows, safe, text
from bot.gathering.model import Gathering
from bot.people.accounts import mention, mentions
from bot.people.guests import apart
from bot.text.words import listed

#: Escaped, in Discord's units. At this length 64 names still fit in one message.
LONGEST_NAME = 36
TOO_MANY_THREADS = 160006


def moment(at: float) -> str:
    """Discord shows it in each reader's own time."""
    return f"<t:{int(at)}:F> (<t:{int(at)}:R>)"


def best_of(games: int) -> str:
    return f"Best of {games}" if games > 1 else "One game a match"


def rules_changed(changes: Sequence[str]) -> str | None:
    return f"-# Changed from the rules chosen, to suit: {', '.join(changes)}." if changes else None


def ping(user_ids: Sequence[int], said: str, *buttons: Part) -> Screen:
    return Screen([text(said, mentions(user_ids)), *rows(buttons)], pings=tuple(user_ids))


def mention_in(gathering: Gathering, user_id: int | None) -> str:
    """Of anyone whom it names, with a Discord account or without."""
    name = next((one.name for one in gathering.entrants if one.user_id == user_id), "A guest")
    return mention(user_id, shown(name))


def shown(name: str, longest: int = LONGEST_NAME) -> str:
    """A name that is safe to show, and short enough to show many."""
    kept, mark = apart(name)
    while len(safe(name).encode("utf-16-le")) > 2 * longest:
        kept = kept[:-1]
        name = f"{kept}…{mark}"
    return safe(name)


def some(items: list[str], most: int = 4) -> str:
    return listed(items if len(items) <= most + 1 else [*items[:most], f"{len(items) - most} more"])


def thread_url(gathering: Gathering, thread_id: int) -> str:
    return f"https://discord.com/channels/{gathering.guild_id}/{thread_id}"


def thread_trouble(refused: int | None, private: bool = False) -> str | None:
    if refused is None:
        return None
    kind = "Private" if private else "Public"
    cure = f"Check that I have **Create {kind} Threads** here"
    if refused in NAME_REFUSED:
        cure = "It refuses even a plain name: check this server's AutoMod rules"
    if refused == TOO_MANY_THREADS:
        cure = "This server has too many open threads: close some"
    return f"⚠️ Discord will not let me make a table's thread. {cure}, and I will go on."


def under(screen: Screen, *said: str | None) -> Screen:
    """A board again, for one person, wherever chat has buried the real one."""
    return replace(screen, parts=[text(*said), *screen.parts])
