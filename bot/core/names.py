"""Names as users type them, made safe to store and to show."""

import unicodedata

_DIRECTION = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def one_line(words: str) -> str:
    """Without line breaks, control characters, or marks that would turn the text after it."""
    kept = (
        char
        for char in " ".join(words.split())
        if unicodedata.category(char) not in ("Cc", "Cs")
        and unicodedata.bidirectional(char) not in _DIRECTION
    )
    return "".join(kept).strip() or "?"
