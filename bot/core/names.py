"""Names as users type them, made safe to store and to show."""

import re
import unicodedata
from functools import lru_cache

_DIRECTION = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
#: Letters that Unicode does not take apart into a plain one and an accent.
_STRUCK = str.maketrans("łøđðıæœ", "loddiao")


def one_line(words: str) -> str:
    """Without line breaks, control characters, or marks that would turn the text after it."""
    kept = (
        char
        for char in " ".join(words.split())
        if unicodedata.category(char) not in ("Cc", "Cs")
        and unicodedata.bidirectional(char) not in _DIRECTION
    )
    return "".join(kept).strip() or "?"


def alphabetical(name: str) -> str:
    """A sort key that puts Émile among the Es, ignores signs, and has Team 2 before Team 10."""
    plain = unicodedata.normalize("NFKD", name).casefold().translate(_STRUCK)
    kept = "".join(char for char in plain if char.isalnum() or char == " ").strip()
    return re.sub(r"\d+", lambda number: number[0].zfill(4), kept)


@lru_cache(maxsize=8192)
def spelling_of(name: str) -> str:
    """The same for names that differ only in case, accents, punctuation or spacing."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    kept = "".join(" " if unicodedata.category(char)[0] in "PC" else char for char in plain)
    return " ".join(kept.split()) or f"({plain})"
