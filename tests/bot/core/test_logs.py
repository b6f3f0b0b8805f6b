import asyncio
import logging

import pytest

from bot.core.logs import log_failure, set_up_logging
from db.connection import Database
from db.settings import write_note

TOKEN, CARD = "MTIz.abc.ghi", "JH"


@pytest.fixture
def logged(capsys):
    root = logging.getLogger()
    handlers, level = root.handlers[:], root.level

    def logged():
        set_up_logging("DEBUG", TOKEN)
        return capsys.readouterr

    yield logged
    root.handlers[:] = handlers
    root.setLevel(level)


def failure():
    try:
        try:
            raise KeyError(CARD)
        except KeyError as cause:
            raise ValueError(f"You do not hold {CARD}") from cause
    except ValueError as error:
        return error


def test_an_error_is_logged_without_its_words(logged):
    read = logged()
    log_failure(logging.getLogger("bot"), "Game 7 failed", failure())
    logging.getLogger("discord.client").error("Ignoring exception", exc_info=failure())
    text = read().err
    assert "Game 7 failed: ValueError" in text
    assert text.count("Caused by KeyError") == 2
    assert CARD not in text


def test_tokens_are_blanked_whoever_logs_them(logged):
    read = logged()
    logging.getLogger("discord.http").warning("%s at /webhooks/12/aW50ZXI/messages", TOKEN)
    assert read().err.endswith("[token] at /webhooks/12/[token]/messages\n")


async def test_the_libraries_keep_quiet_at_debug(logged, tmp_path):
    read = logged()
    db = Database(tmp_path / "euchre.db")
    await db.open()
    await write_note(db, "hand", CARD)
    await db.close()
    for name in ("discord.http", "discord.gateway", "discord.webhook.async_"):
        logging.getLogger(name).debug("payload %s", CARD)
    asyncio.get_running_loop().call_soon(int, CARD)
    await asyncio.sleep(0)
    text = read().err
    assert "Exception in callback" in text
    assert CARD not in text
