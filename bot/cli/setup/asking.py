"""Questions in a terminal. They are asked outside any event loop, so Ctrl-C ends one at once."""

import getpass
import shutil
import sys
import textwrap
from collections.abc import Sequence

from bot.cli.browser import open_page


def say(words: str, first: str = "") -> None:
    """Names come from Discord, so nothing in them may steer the terminal."""
    plain = "".join(each if each.isprintable() else " " for each in words)
    width = min(max(shutil.get_terminal_size().columns, 40), 100) - 1
    wrapper = textwrap.TextWrapper(
        width, first, " " * len(first), break_long_words=False, break_on_hyphens=False
    )
    print(wrapper.fill(plain), flush=True)


def heading(words: str) -> None:
    print(f"\n{words}\n{'-' * len(words)}")


def numbered(items: Sequence[str]) -> None:
    for number, item in enumerate(items, 1):
        say(item, f"{number:3}. ")


def show_page(url: str) -> None:
    print(f"     {url}", flush=True)
    open_page(url)


def yes(question: str, *, usually: bool) -> bool:
    while True:
        answer = input(f"{question} [{'Y/n' if usually else 'y/N'}]: ").strip().lower()
        if answer in ("", "y", "yes", "n", "no"):
            return answer[0] == "y" if answer else usually
        say("That is neither yes nor no. Type y or n.")


def pick(question: str, items: Sequence[str]) -> int | None:
    """The place of the item, or None for Enter."""
    numbered(items)
    places = {str(place + 1): place for place in range(len(items))}
    while answer := input(f"{question} Type its number, or Enter to skip: ").strip():
        if (number := answer.rstrip(".")) in places:
            return places[number]
        say(f"That is not a number from 1 to {len(items)}.")
    return None


def secret(what: str) -> str:
    """Nothing shows, so people paste twice, and some terminals take Ctrl-V for a letter."""
    prompt = f"Paste {what} and press Enter (it will not show): "
    while "\x16" in (text := (getpass.getpass if sys.stdin.isatty() else input)(prompt).strip()):
        say("Ctrl-V does not paste here. Right-click instead, or try Ctrl-Shift-V.")
    once = (text + text).find(text, 1)
    return text[:once] if once > 20 else text
