"""Discord's limits on a message."""

from bot.chat.widgets.parts import TEXT, walk


def assert_fits(screen):
    parts = list(walk(screen.parts))
    texts = [part["content"] for part in parts if part["type"] == TEXT]
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    assert all(texts)
    assert len("".join(texts).encode("utf-16-le")) // 2 < 4000
    assert len(parts) <= 40
    assert len(ids) == len(set(ids))
    assert all(0 < len(part["options"]) <= 25 for part in parts if "options" in part)
    assert "@everyone" not in "".join(texts)
