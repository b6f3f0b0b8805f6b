"""A file's bytes as text."""

from json import detect_encoding


def text_of(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte order mark, or else Windows-1252."""
    if not data:  # The library would log a warning.
        return ""
    from bs4 import UnicodeDammit  # Slow to import, and most commands have no use for it.

    # A statistical detector would take some short UTF-8 files for something else.
    encodings = [detect_encoding(data), "cp1252", "latin-1"]
    return UnicodeDammit(data, user_encodings=encodings).unicode_markup or ""
