"""What a guest is called. The mark is part of the name, so that nothing can show them without."""

import unicodedata
from collections.abc import Iterable

from bot.core.names import alphabetical, one_line
from bot.core.refusal import Refusal
from bot.core.wording import Typed
from bot.tables.setup import Person, computer_name
from db.guests import Guest
from db.people import ANONYMOUS, account_of
from euchre.forms import TABLE_SIZES

MARK = " (guest)"
LONGEST_NAME = 20
_SIGNS = " .'’-&"
_RESERVED = (ANONYMOUS, "You", "Computer", *map(computer_name, range(max(TABLE_SIZES))))


def as_shown(guest: Guest) -> Person:
    return Person(guest.id, guest.name if guest.admitted else guest.name + MARK)


def is_marked(person: Person | None) -> bool:
    return person is not None and not account_of(person.id) and person.name.endswith(MARK)


def apart(name: str) -> tuple[str, str]:
    """The part of a name that may be cut short, and the mark, which may not."""
    own = name.removesuffix(MARK)
    return own, name[len(own) :]


def is_among(name: str, names: Iterable[str]) -> bool:
    """Capitals, accents and signs make no difference."""
    return alphabetical(name) in {alphabetical(one.removesuffix(MARK)) for one in names}


def checked_name(typed: str) -> str:
    # NFKC, or fancy letters could spell any name again.
    name = one_line(unicodedata.normalize("NFKC", typed))
    if not any(map(str.isalnum, name)):
        raise Refusal("Type the name that the others know you by.")
    if len(name) > LONGEST_NAME:
        raise Refusal(f"A name can have {LONGEST_NAME} letters at most.")
    # Some scripts need the two joiners.
    if any(
        unicodedata.category(c)[0] not in "LMN" and c not in _SIGNS + "\u200c\u200d" for c in name
    ):
        raise Refusal("A name can have only letters, numbers, spaces and . ' - &")
    if is_among(name, _RESERVED):
        raise Refusal("The game itself uses the name ", Typed(name), ". Choose another.")
    return name
