"""A file's bytes as text."""


def text_of(data: bytes) -> str:
    """UTF-8, Windows-1252, or the UTF-16 or UTF-32 that a byte order mark names."""
    if not data:  # The library would log a warning.
        return ""
    from bs4 import UnicodeDammit  # Slow to import, and most commands have no use for it.

    return UnicodeDammit(data, user_encodings=["utf-8", "cp1252", "latin-1"]).unicode_markup or ""
